/* A results.jsonl, and everything that `report` and `compare` make from it. */
#include "tests/fuzz/fuzz.h"

#include "runner/report/agreement.h"
#include "runner/report/comparison.h"
#include "runner/report/groups.h"
#include "runner/report/reports.h"
#include "runner/report/terminal.h"

static void make_reports(const Results *results)
{
    g_autoptr(GPtrArray) groups = groups_find(results);
    char *reports[] = {report_junit(results), report_failures(results, groups),
                       report_page(results, groups)};
    for (size_t n = 0; n < G_N_ELEMENTS(reports); n++) {
        g_autofree char *text = reports[n];
        g_assert_true(g_utf8_validate(text, -1, NULL));
    }
    for (guint n = 0; n < results->results->len; n++)
        result_print(results->results->pdata[n]);
    groups_print(results, groups, true);
    summary_print(results);
    results_verdict(results);
}

static void compare(const Results *results)
{
    const NamedRun runs[] = {{results, "before"}, {results, "after"}};
    for (size_t count = 1; count <= G_N_ELEMENTS(runs); count++) {
        g_autoptr(Comparison) comparison = comparison_new(runs, count);
        g_free(comparison_text(comparison, false));
        comparison_verdict(comparison);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *paths[] = {fuzz_save("input.jsonl", data, size), NULL};
    g_autoptr(GError) error = NULL;
    g_autoptr(Results) results = results_read(paths[0], &error);
    if (!results) {
        fuzz_check_refusal(error);
        return 0;
    }
    results_free(results_merge(paths, NULL));
    g_autoptr(GPtrArray) agreements = agreements_find(results);
    for (guint n = 0; n < agreements->len; n++)
        g_assert_true(results_add_agreement(results, agreements->pdata[n], NULL));
    make_reports(results);
    compare(results);
    return 0;
}
