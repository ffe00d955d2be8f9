#include "runner/report/reports.h"

#include "runner/report/baseline.h"
#include "runner/report/groups.h"

#include <unistd.h>

static const struct {
    const char *name;
    char *(*make)(const Results *results);
} reports[] = {
    {"failures.csv", report_failures},
    {"junit.xml", report_junit},
    {"report.html", report_page},
};

bool reports_write(const Results *results, const char *folder, GError **error)
{
    for (size_t n = 0; n < G_N_ELEMENTS(reports); n++) {
        g_autofree char *path = g_build_filename(folder, reports[n].name, NULL);
        g_autofree char *text = reports[n].make(results);
        if (!g_file_set_contents(path, text, -1, error))
            return false;
    }
    return true;
}

void reports_remove(const char *folder)
{
    for (size_t n = 0; n < G_N_ELEMENTS(reports); n++) {
        g_autofree char *path = g_build_filename(folder, reports[n].name, NULL);
        unlink(path);
    }
}

GPtrArray *reports_problems(const Results *results)
{
    GPtrArray *problems = problems_new();
    problems_extend(problems, results->problems);
    g_autoptr(GPtrArray) shortfalls = results_shortfalls(results);
    problems_extend(problems, shortfalls);
    return problems;
}

/* deqp-runner knows no quoting. Only a results file from elsewhere has a name that needs this. */
static char *plain_name(const char *name)
{
    return g_strcanon(g_strdup(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.-", '_');
}

static void append_entry(GString *text, const Result *result)
{
    Status status = result->status;
    g_autofree char *name = plain_name(result->name);
    g_string_append_printf(text, "%s,%s\n", name,
                           status == STATUS_PASS   ? "UnexpectedPass"
                           : status == STATUS_SKIP ? "UnexpectedImprovement(Skip)"
                                                   : baseline_status_name(status));
}

/* What is in no group comes first, where it stands under no group's comment. */
static void append_failures(GString *text, const Results *results, const GPtrArray *groups,
                            const DeviceRecord *device)
{
    g_autoptr(GPtrArray) own = results_of_device(results, device->id);
    for (unsigned n = 0; n < own->len; n++) {
        const Result *result = own->pdata[n];
        if (result_is_unexpected(result) && !status_is_failure(result->status))
            append_entry(text, result);
    }
    for (unsigned n = 0; n < groups->len; n++) {
        const Group *group = groups->pdata[n];
        if (group->device != device || group->is_known)
            continue;
        /* To a reader of CSV the comment is then one field. */
        g_autofree char *title = g_strdelimit(g_strdup(group->title), ",", ';');
        g_string_append_printf(text, "# %s\n", title);
        for (unsigned k = 0; k < group->results->len; k++)
            append_entry(text, group->results->pdata[k]);
    }
}

char *report_failures(const Results *results)
{
    GString *text = g_string_new(NULL);
    if (results->missing_shards->len)
        g_string_assign(text,
                        "# Incomplete: this lacks the failures of the shards that are missing.\n");
    g_autoptr(GPtrArray) groups = groups_find(results);
    for (unsigned n = 0; n < results->devices->len; n++) {
        const DeviceRecord *device = results_device_at(results, n);
        g_autoptr(GString) entries = g_string_new(NULL);
        append_failures(entries, results, groups, device);
        g_autofree char *id = plain_name(device->id);
        if (entries->len && results->devices->len > 1)
            g_string_append_printf(text, "# %s\n", id);
        g_string_append(text, entries->str);
    }
    return g_string_free(text, false);
}
