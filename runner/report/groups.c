#include "runner/report/groups.h"

#include "runner/report/contrast.h"
#include "runner/report/signs.h"
#include "runner/report/text.h"

enum {
    MAX_SIGN_CHARACTERS = 200,
    /* Each search for traits goes through all of a device's results, so their number is bounded. */
    MAX_SEARCHES = 200,
    /* Where most cases fail, in more specs than this, the fault is in what every case does. */
    MANY_SPECS = 50,
};

/* One device's failures, either the known or the unexpected, on their way into groups. */
typedef struct {
    const DeviceRecord *device;
    bool is_known;
    const GPtrArray *passes;
    GPtrArray *groups;
    unsigned searches;
} Sorter;

void group_free(void *pointer)
{
    Group *group = pointer;
    g_free(group->title);
    g_ptr_array_unref(group->results);
    g_free(group);
}

/* By the length of its kernel, and then by its launch. Without a kernel it tells the least. */
static bool is_smaller(const Result *one, const Result *other)
{
    size_t left = strlen(*one->glsl ? one->glsl : one->driver_source);
    size_t right = strlen(*other->glsl ? other->glsl : other->driver_source);
    if (!left != !right)
        return left;
    uint64_t left_size = left * g_bit_storage(one->invocations);
    uint64_t right_size = right * g_bit_storage(other->invocations);
    return left_size < right_size;
}

/* A title goes into comments of lists, so nothing in it may end the line. */
static char *make_title(const Sign *sign, const char *phrase)
{
    g_autofree char *valid = g_utf8_make_valid(sign->text, -1);
    bool is_long = g_utf8_strlen(valid, -1) > MAX_SIGN_CHARACTERS;
    if (is_long)
        *g_utf8_offset_to_pointer(valid, MAX_SIGN_CHARACTERS) = '\0';
    const char *joint = !phrase ? NULL : sign->ends_in_quote ? ", " : " ";
    g_autofree char *title = g_strconcat(valid, is_long ? "..." : "", joint, phrase, NULL);
    return text_neutralise(g_strdelimit(title, "\n\t", ' '));
}

static const Result *find_smallest(const GPtrArray *results)
{
    const Result *smallest = results->pdata[0];
    for (unsigned n = 1; n < results->len; n++) {
        if (is_smaller(results->pdata[n], smallest))
            smallest = results->pdata[n];
    }
    return smallest;
}

static void add_group(Sorter *sorter, GPtrArray *results, const char *phrase)
{
    const Result *smallest = find_smallest(results);
    g_auto(Sign) sign = sign_read(smallest);
    Group *group = g_new(Group, 1);
    *group = (Group){sorter->device, make_title(&sign, phrase), sorter->is_known,
                     g_ptr_array_ref(results), smallest};
    g_ptr_array_add(sorter->groups, group);
}

/* An array of arrays, each of the results with one key, in the order of their first results. */
static GPtrArray *split(const GPtrArray *results, char *(*find_key)(const Result *result))
{
    GPtrArray *parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned n = 0; n < results->len; n++) {
        g_autofree char *key = find_key(results->pdata[n]);
        GPtrArray *part = g_hash_table_lookup(by_key, key);
        if (!part) {
            part = g_ptr_array_new();
            g_ptr_array_add(parts, part);
            g_hash_table_insert(by_key, g_steal_pointer(&key), part);
        }
        g_ptr_array_add(part, results->pdata[n]);
    }
    return parts;
}

static char *sign_key(const Result *result)
{
    g_auto(Sign) sign = sign_read(result);
    return g_steal_pointer(&sign.key);
}

static char *spec_key(const Result *result)
{
    return g_strdup(*result->spec_name ? result->spec_name : result->name);
}

static void add_by_spec(Sorter *sorter, GPtrArray *failures)
{
    g_autoptr(GPtrArray) parts = split(failures, spec_key);
    unsigned passes = sorter->passes->len;
    if (parts->len > MANY_SPECS && failures->len > passes) {
        g_autofree char *phrase =
            g_strdup_printf("in %u cases of all kinds, while %u passed", failures->len, passes);
        add_group(sorter, failures, phrase);
        return;
    }
    for (unsigned n = 0; n < parts->len; n++) {
        GPtrArray *part = parts->pdata[n];
        const Result *first = part->pdata[0];
        g_autofree char *phrase = part->len == 1
                                      ? g_strconcat("in ", first->name, NULL)
                                      : g_strconcat("in cases of ", first->spec_name, ".*", NULL);
        add_group(sorter, part, phrase);
    }
}

static void add_by_traits(Sorter *sorter, const GPtrArray *failures)
{
    g_autoptr(Contrast) contrast = contrast_new(failures, sorter->passes);
    while (sorter->searches++ < MAX_SEARCHES) {
        g_autoptr(GPtrArray) taken = g_ptr_array_new();
        g_autofree char *phrase = contrast_take(contrast, false, taken);
        if (!phrase)
            break;
        add_group(sorter, taken, phrase);
    }
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    contrast_list_rest(contrast, rest);
    add_by_spec(sorter, rest);
}

/* The sign makes the group. Traits only add to its title. */
static void add_whole(Sorter *sorter, GPtrArray *failures)
{
    g_autoptr(Contrast) contrast = failures->len > 1 && sorter->searches++ < MAX_SEARCHES
                                       ? contrast_new(failures, sorter->passes)
                                       : NULL;
    g_autoptr(GPtrArray) taken = g_ptr_array_new();
    g_autofree char *phrase = contrast ? contrast_take(contrast, true, taken) : NULL;
    add_group(sorter, failures, phrase);
}

static int compare_sizes(const void *one, const void *other)
{
    unsigned left = (*(Group *const *)one)->results->len;
    unsigned right = (*(Group *const *)other)->results->len;
    return (left < right) - (left > right);
}

static void add_groups(GPtrArray *groups, const DeviceRecord *device, const GPtrArray *own,
                       bool known)
{
    g_autoptr(GPtrArray) passes = g_ptr_array_new();
    g_autoptr(GPtrArray) failures = g_ptr_array_new();
    for (unsigned n = 0; n < own->len; n++) {
        Result *result = own->pdata[n];
        if (result->status == STATUS_PASS)
            g_ptr_array_add(passes, result);
        else if (status_is_failure(result->status) && result_is_known(result) == known)
            g_ptr_array_add(failures, result);
    }
    Sorter sorter = {device, known, passes, g_ptr_array_new()};
    g_autoptr(GPtrArray) parts = split(failures, sign_key);
    for (unsigned n = 0; n < parts->len; n++) {
        GPtrArray *part = parts->pdata[n];
        g_auto(Sign) sign = sign_read(part->pdata[0]);
        if (sign.is_telling)
            add_whole(&sorter, part);
        else
            add_by_traits(&sorter, part);
    }
    g_ptr_array_sort(sorter.groups, compare_sizes);
    g_ptr_array_extend_and_steal(groups, sorter.groups);
}

GPtrArray *groups_find(const Results *results)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    for (unsigned n = 0; n < results->devices->len; n++) {
        const DeviceRecord *device = results_device_at(results, n);
        g_autoptr(GPtrArray) own = results_of_device(results, device->id);
        add_groups(groups, device, own, false);
        add_groups(groups, device, own, true);
    }
    return groups;
}

json_t *group_write(const Group *group)
{
    json_t *cases = json_array();
    for (unsigned n = 0; n < group->results->len; n++)
        json_array_append_new(cases, json_string(((Result *)group->results->pdata[n])->name));
    return json_pack("{ss ss ss so ss sb}", "type", "group", "device", group->device->id, "title",
                     group->title, "cases", cases, "smallest", group->smallest->name, "known",
                     group->is_known);
}
