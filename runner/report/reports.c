#include "runner/report/reports.h"

#include "runner/report/baseline.h"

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

static void append_failures(GString *text, const Results *results, const char *device_id)
{
    bool needs_heading = results->devices->len > 1;
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        if (!g_str_equal(result->device, device_id) || !result_is_unexpected(result))
            continue;
        if (needs_heading) {
            g_autofree char *id = plain_name(device_id);
            g_string_append_printf(text, "# %s\n", id);
            needs_heading = false;
        }
        Status status = result->status;
        g_autofree char *name = plain_name(result->name);
        g_string_append_printf(text, "%s,%s\n", name,
                               status == STATUS_PASS   ? "UnexpectedPass"
                               : status == STATUS_SKIP ? "UnexpectedImprovement(Skip)"
                                                       : baseline_status_name(status));
    }
}

char *report_failures(const Results *results)
{
    GString *text = g_string_new(NULL);
    for (unsigned n = 0; n < results->devices->len; n++)
        append_failures(text, results, results_device_at(results, n)->id);
    return g_string_free(text, false);
}
