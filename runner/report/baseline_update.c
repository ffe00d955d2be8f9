/* Rewriting baselines to agree with a run. */
#include "runner/report/baseline.h"

#include "runner/report/groups.h"

/* One device's file, as it is rewritten. */
typedef struct {
    const Results *results;
    const GPtrArray *groups;
    const char *device_id;
    bool prune;
    GHashTable *listed; /* the names that it had */
    GString *text;
    GString *changes;
} Update;

/* Only a steady result of the case itself says what its entry should be. */
static bool is_evidence(const Result *result)
{
    return (result->status == STATUS_PASS || status_is_failure(result->status) ||
            result_is_device_skip(result)) &&
           result->baseline != STATUS_FLAKE && !result->passes_alone;
}

static bool agrees(const ListedStatus *listed, Status status)
{
    return status_is_failure(status) ? listed_status_expects(listed, status) : !listed->failures;
}

static void add_entry(Update *update, const char *name, Status status, const char *comment)
{
    const char *word = baseline_status_name(status);
    g_string_append_printf(update->text, "%s,%s%s%s\n", name, word, *comment ? " " : "", comment);
    g_string_append_printf(update->changes, "  + %s,%s\n", name, word);
}

static bool update_line(Update *update, const char *line, GError **error)
{
    char *name;
    const ListedStatus *listed;
    if (!baseline_parse_line(line, &name, &listed, error))
        return false;
    const Result *result = name ? results_find(update->results, name, update->device_id) : NULL;
    bool stays =
        result ? !is_evidence(result) || agrees(listed, result->status) : !name || !update->prune;
    const char *comment = line + strcspn(line, "#");
    if (stays) {
        g_string_append_printf(update->text, "%s\n", line);
    } else {
        g_string_append_printf(update->changes, "  - %s,%s\n", name, listed->word);
        if (result && status_is_failure(result->status))
            add_entry(update, name, result->status, comment);
        else if (*comment)
            g_string_append_printf(update->text, "%s\n", comment);
    }
    if (name)
        g_hash_table_add(update->listed, name);
    return true;
}

static bool update_lines(Update *update, const char *source, GError **error)
{
    g_auto(GStrv) lines = list_read(source, error);
    for (unsigned n = 0; lines && lines[n]; n++) {
        if (!update_line(update, lines[n], error)) {
            g_prefix_error(error, "%s:%u: ", source, n + 1);
            return false;
        }
    }
    return lines != NULL;
}

static void add_new_failures(Update *update, const Group *group)
{
    bool needs_comment = true;
    for (unsigned n = 0; n < group->results->len; n++) {
        const Result *result = group->results->pdata[n];
        if (!is_evidence(result) || g_hash_table_contains(update->listed, result->name))
            continue;
        if (needs_comment)
            g_string_append_printf(update->text, "%s# %s\n", update->text->len ? "\n" : "",
                                   group->title);
        needs_comment = false;
        add_entry(update, result->name, result->status, "");
    }
}

/* The device's own file, so that one which other devices fall back on is not changed for them. */
static char *own_file(const char *folder, const DeviceRecord *device)
{
    const char *id = device->id;
    const char *alias = device->aliases[0];
    g_autofree char *name = g_strdup(alias && g_str_has_prefix(alias, id) ? alias : id);
    DeviceRecord alone = {.id = g_strdelimit(name, "/", '_'), .aliases = (char *[]){NULL}};
    char *existing = baseline_find_file(folder, &alone);
    g_autofree char *file = g_strconcat(name, "-fails.txt", NULL);
    return existing ? existing : g_build_filename(folder, file, NULL);
}

/* `source` is NULL or missing for a new baseline. */
static bool update_file(Update update, const char *source, const char *target, GString *all_changes,
                        GError **error)
{
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) changes = g_string_new(NULL);
    update.listed = listed;
    update.text = text;
    update.changes = changes;
    bool exists = source && g_file_test(source, G_FILE_TEST_EXISTS);
    if (exists && !update_lines(&update, source, error))
        return false;
    for (unsigned n = 0; n < update.groups->len; n++) {
        const Group *group = update.groups->pdata[n];
        if (g_str_equal(group->device->id, update.device_id))
            add_new_failures(&update, group);
    }
    if (exists && !changes->len)
        return true;
    g_string_append_printf(all_changes, "%s\n%s", target, changes->str);
    return g_file_set_contents(target, text->str, text->len, error);
}

static bool update_folder(Update update, const char *folder, GString *changes, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) < 0)
        return report_file_error(folder, error);
    /* All are looked up first: a file written for one device may be what another falls back on. */
    const GPtrArray *devices = update.results->devices;
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    for (unsigned n = 0; n < devices->len; n++)
        g_ptr_array_add(sources, baseline_find_file(folder, devices->pdata[n]));
    g_autofree bool *done = g_new0(bool, devices->len);
    /* For the same reason, those that fall back go first. */
    for (int pass = 0; pass < 2; pass++) {
        for (unsigned n = 0; n < devices->len; n++) {
            g_autofree char *target = own_file(folder, devices->pdata[n]);
            if (done[n] || (pass == 0 && g_strcmp0(sources->pdata[n], target) == 0))
                continue;
            done[n] = true;
            update.device_id = results_device_at(update.results, n)->id;
            if (!update_file(update, sources->pdata[n], target, changes, error))
                return false;
        }
    }
    return true;
}

bool baseline_update(const char *path, const Results *results, bool prune, GString *changes,
                     GError **error)
{
    g_autoptr(GPtrArray) groups = groups_find(results);
    Update update = {.results = results, .groups = groups, .prune = prune};
    if (g_file_test(path, G_FILE_TEST_IS_DIR) || g_str_has_suffix(path, "/"))
        return update_folder(update, path, changes, error);
    if (results->devices->len != 1) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH,
                    "%s: a file takes the results of one device, and these are of %u; name a "
                    "folder, with a closing slash if it is new",
                    path, results->devices->len);
        return false;
    }
    update.device_id = results_device_at(results, 0)->id;
    return update_file(update, path, path, changes, error);
}
