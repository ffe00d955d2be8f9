/* failures.csv: the unexpected results, in deqp-runner's format. */
#include "runner/report/baseline.h"
#include "runner/report/groups.h"
#include "runner/report/reports.h"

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

char *report_failures(const Results *results, const GPtrArray *groups)
{
    GString *text = g_string_new(NULL);
    if (results->missing_shards->len)
        g_string_assign(text,
                        "# Incomplete: this lacks the failures of the shards that are missing.\n");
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
