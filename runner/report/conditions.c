#include "runner/report/conditions.h"

#include "runner/load/files.h"
#include "runner/result/includes.h"

#include <inttypes.h>

enum {
    NAMES_SHOWN = 4,
};

G_GNUC_PRINTF(2, 3)
static void add_change(GPtrArray *changes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(changes, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

/* The keys whose values differ, or that one object lacks. None unless both were recorded. */
static GPtrArray *differing_keys(const json_t *one, const json_t *other)
{
    GPtrArray *keys = g_ptr_array_new();
    if (!json_is_object(one) || !json_is_object(other))
        return keys;
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)one, key, value) {
        if (!json_equal(value, json_object_get(other, key)))
            g_ptr_array_add(keys, (char *)key);
    }
    json_object_foreach ((json_t *)other, key, value) {
        if (!json_object_get(one, key))
            g_ptr_array_add(keys, (char *)key);
    }
    return keys;
}

static char *value_text(const json_t *value)
{
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (json_is_number(value))
        return g_strdup_printf("%g", json_number_value(value));
    return g_strdup(json_is_true(value) ? "given" : "not given");
}

/* A phrase for each key, with both values. */
static void compare_values(const json_t *before, const json_t *after, const char *prefix,
                           GPtrArray *changes)
{
    g_autoptr(GPtrArray) keys = differing_keys(before, after);
    for (unsigned n = 0; n < keys->len; n++) {
        const char *key = keys->pdata[n];
        g_autofree char *first = value_text(json_object_get(before, key));
        g_autofree char *second = value_text(json_object_get(after, key));
        add_change(changes, "another %s%s (%s, then %s)", prefix, key, first, second);
    }
}

/* One phrase, which names the keys. */
static void compare_keys(const json_t *before, const json_t *after, const char *phrase,
                         GPtrArray *changes)
{
    g_autoptr(GPtrArray) keys = differing_keys(before, after);
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned n = 0; n < MIN(keys->len, NAMES_SHOWN); n++)
        g_string_append_printf(names, "%s%s", n ? ", " : "", (char *)keys->pdata[n]);
    if (keys->len > NAMES_SHOWN)
        g_string_append_printf(names, " and %u more", keys->len - NAMES_SHOWN);
    if (keys->len)
        add_change(changes, "%s (%s)", phrase, names->str);
}

static void compare_texts(const char *before, const char *after, const char *phrase,
                          GPtrArray *changes)
{
    if (*before && *after && !g_str_equal(before, after))
        add_change(changes, "%s (%s, then %s)", phrase, before, after);
}

void conditions_compare_runs(const RunRecord *before, const RunRecord *after, GPtrArray *changes)
{
    compare_texts(before->version, after->version, "another version of crosslane", changes);
    if (before->repeat && after->repeat && before->repeat != after->repeat) {
        add_change(changes, "another --repeat (%" PRId64 ", then %" PRId64 ")", before->repeat,
                   after->repeat);
    }
    compare_values(before->options, after->options, "--", changes);
}

/* As the driver saw them, whether they came from --driver or were inherited. */
static json_t *variables_of(const DeviceRecord *device, bool with_inherited)
{
    json_t *variables = json_object();
    if (with_inherited)
        json_object_update(variables, device->environment);
    for (char **setting = device->settings; *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        if (parts[0] && parts[1])
            json_object_set_new(variables, parts[0], json_string(parts[1]));
    }
    return variables;
}

static json_t *abilities_of(const DeviceRecord *device)
{
    json_t *abilities = *device->features ? json_object() : NULL;
    for (char **feature = device->features; *feature; feature++)
        json_object_set_new(abilities, *feature, json_true());
    json_object_set(abilities, "subgroup_size", json_object_get(device->limits, "subgroup_size"));
    return abilities;
}

void conditions_compare_devices(const DeviceRecord *before, const DeviceRecord *after, bool in_full,
                                GPtrArray *changes)
{
    bool with_inherited = before->environment && after->environment;
    g_autoptr(json_t) earlier_variables = variables_of(before, with_inherited);
    g_autoptr(json_t) later_variables = variables_of(after, with_inherited);
    g_autoptr(json_t) earlier_abilities = abilities_of(before);
    g_autoptr(json_t) later_abilities = abilities_of(after);
    compare_keys(before->library, after->library, "another build of the driver", changes);
    compare_values(earlier_variables, later_variables, "", changes);
    compare_keys(earlier_abilities, later_abilities, "other features", changes);
    compare_keys(before->lists, after->lists, "other lists", changes);
    if (!in_full)
        return;
    compare_texts(before->name, after->name, "another device", changes);
    compare_texts(before->details, after->details, "another driver", changes);
    compare_keys(before->dependencies, after->dependencies, "other libraries", changes);
}

GHashTable *file_digests_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static const char *file_digest(GHashTable *digests, const char *path)
{
    if (!g_hash_table_contains(digests, path)) {
        g_autoptr(GBytes) file = map_file(NULL, path, NULL, NULL);
        g_hash_table_insert(digests, g_strdup(path), file ? digest_file(file) : NULL);
    }
    return g_hash_table_lookup(digests, path);
}

char *conditions_find_changed_include(const Result *result, const char *spec_path,
                                      GHashTable *digests)
{
    const char *name;
    json_t *digest;
    json_object_foreach (result->includes, name, digest) {
        g_autofree char *path = include_path(spec_path, name);
        if (g_strcmp0(file_digest(digests, path), json_string_value(digest)) != 0)
            return g_steal_pointer(&path);
    }
    return NULL;
}

static bool check_device(const Results *results, const DeviceRecord *device, GError **error)
{
    g_autoptr(GPtrArray) changes = g_ptr_array_new_with_free_func(g_free);
    const RunRecord *reference = NULL;
    for (unsigned n = 0; n < results->runs->len && !changes->len; n++) {
        const RunRecord *run = results->runs->pdata[n];
        const DeviceRecord *own = run_record_find_device(run, device->id);
        if (!own)
            continue;
        if (reference) {
            conditions_compare_runs(reference, run, changes);
            conditions_compare_devices(run_record_find_device(reference, device->id), own, false,
                                       changes);
        }
        /* A run that recorded its conditions is a better reference than an older one. */
        if (!reference || (!reference->options && run->options))
            reference = run;
    }
    if (changes->len) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH,
                    "the runs on %s can be compared, but not merged: one had %s", device->id,
                    (char *)changes->pdata[0]);
    }
    return !changes->len;
}

/* Takes `key`. Returns whether all that were seen under it have this digest. */
static bool see_digest(GHashTable *seen, char *key, json_t *digest)
{
    const json_t *earlier = g_hash_table_lookup(seen, key);
    g_hash_table_insert(seen, key, digest);
    return !earlier || json_equal(earlier, digest);
}

/* A file is known by its path, and by the spec that included it, which may have been moved. */
static bool check_includes(const Result *result, GHashTable *seen, GError **error)
{
    const char *name;
    json_t *digest;
    json_object_foreach (result->includes, name, digest) {
        g_autofree char *path = include_path(result->spec, name);
        g_autofree char *place = g_canonicalize_filename(path, "/");
        if (see_digest(seen, g_strjoin("\n", result->device, place, NULL), digest) &&
            see_digest(seen, g_strjoin("\n", result->device, result->spec_name, name, NULL),
                       digest))
            continue;
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH,
                    "the results on %s are from before and after a change to %s", result->device,
                    path);
        return false;
    }
    return true;
}

bool conditions_check_includes(const Results *results, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned n = 0; n < results->results->len; n++) {
        if (!check_includes(results->results->pdata[n], seen, error))
            return false;
    }
    return true;
}

bool conditions_check_merged(const Results *results, GError **error)
{
    for (unsigned n = 0; n < results->devices->len; n++) {
        if (!check_device(results, results->devices->pdata[n], error))
            return false;
    }
    return results->runs->len == 1 || conditions_check_includes(results, error);
}
