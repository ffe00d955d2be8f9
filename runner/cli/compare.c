/* crosslane compare */
#include "runner/cli/commands.h"
#include "runner/cli/differences.h"
#include "runner/report/comparison.h"
#include "runner/report/reports.h"

/* A later run that did not get far has few regressions to show, which is no good news. */
static ExitStatus print_problems(const NamedRun *run, bool is_reference, bool anything_tested)
{
    g_autoptr(GPtrArray) problems = reports_problems(run->results);
    ExitStatus status = EXIT_AS_EXPECTED;
    for (unsigned n = 0; n < problems->len; n++) {
        const Problem *problem = problems->pdata[n];
        const char *message = problem->message;
        /* Answers that are only compared are skips in their own run. */
        bool is_mended = anything_tested && g_str_has_suffix(message, "every case skipped");
        if (problem->effect == EXIT_AS_EXPECTED || is_mended)
            continue;
        ExitStatus effect = is_reference ? EXIT_AS_EXPECTED : problem->effect;
        problem_report(effect, NULL, "%s: %s", run->name, message);
        status = exit_status_worse(status, effect);
    }
    return status;
}

static ExitStatus compare_runs(const NamedRun *runs, size_t count)
{
    g_autoptr(Comparison) comparison = comparison_new(runs, count);
    g_autofree char *text = comparison_text(comparison, false);
    const Pairing *pairing = comparison->pairing;
    bool has_subject = count > 1 ? pairing->pairs->len : pairing->devices->len > 1;
    ExitStatus status = has_subject ? comparison_verdict(comparison) : EXIT_UNTESTED;
    text_print(stdout, COLOUR_NONE, "%s", *text ? text + 1 : has_subject ? "no differences\n" : "");
    bool anything_tested = status != EXIT_UNTESTED;
    if (!anything_tested) {
        problem_report(EXIT_UNTESTED, NULL, "%s",
                       has_subject ? "two devices tested no case in common"
                                   : "no device has another to be compared with");
    }
    for (size_t n = 0; n < count; n++)
        status = exit_status_worse(status,
                                   print_problems(&runs[n], n == 0 && count > 1, anything_tested));
    return status;
}

ExitStatus command_compare(const Options *options, GError **error)
{
    size_t count = g_strv_length(options->arguments);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)results_free);
    g_autofree NamedRun *runs = g_new(NamedRun, count);
    for (size_t n = 0; n < count; n++) {
        Results *results = results_read(options->arguments[n], error);
        if (!results)
            return EXIT_ERROR;
        g_ptr_array_add(owned, results);
        runs[n] = (NamedRun){results, options->arguments[n]};
    }
    differences_blame(runs, count, NULL, options);
    return compare_runs(runs, count);
}
