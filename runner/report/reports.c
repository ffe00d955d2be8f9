#include "runner/report/reports.h"

#include <unistd.h>

enum {
    REPORT_FAILURES,
    REPORT_JUNIT,
    REPORT_PAGE,
    REPORT_COUNT,
};

static const char *const file_names[REPORT_COUNT] = {"failures.csv", "junit.xml", "report.html"};

/* Takes the text. */
static bool write_report(const char *folder, const char *name, char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    bool is_written = g_file_set_contents(path, text, -1, error);
    g_free(text);
    return is_written;
}

bool reports_write(const Results *results, const GPtrArray *groups, const char *folder,
                   GError **error)
{
    return write_report(folder, file_names[REPORT_FAILURES], report_failures(results, groups),
                        error) &&
           write_report(folder, file_names[REPORT_JUNIT], report_junit(results), error) &&
           write_report(folder, file_names[REPORT_PAGE], report_page(results, groups), error);
}

void reports_remove(const char *folder)
{
    for (size_t n = 0; n < REPORT_COUNT; n++) {
        g_autofree char *path = g_build_filename(folder, file_names[n], NULL);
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
