/* crosslane baseline */
#include "runner/report/baseline.h"
#include "runner/cli/commands.h"

ExitStatus command_baseline(const Options *options, GError **error)
{
    g_autoptr(Results) results = results_merge((const char *const *)options->arguments + 1, error);
    if (!results)
        return EXIT_ERROR;
    g_autoptr(GPtrArray) shortfalls = results_shortfalls(results);
    if (options->prune && shortfalls->len) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH, "--prune needs a whole run, but %s",
                    ((Problem *)shortfalls->pdata[0])->message);
        return EXIT_ERROR;
    }
    g_autoptr(GString) changes = g_string_new(NULL);
    bool updated = baseline_update(options->arguments[0], results, options->prune, changes, error);
    text_print(stdout, COLOUR_NONE, "%s", updated && !changes->len ? "no change\n" : changes->str);
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        Status status = result->status;
        if (result_is_unexpected(result) &&
            (status == STATUS_FLAKE || status == STATUS_ERROR || result->passes_alone)) {
            g_ptr_array_add(shortfalls,
                            problem_new(EXIT_AS_EXPECTED, NULL,
                                        "%s on %s: a baseline has no place for its %s",
                                        result->name, result->device,
                                        result->passes_alone ? "failure in a shared program"
                                                             : status_names[status]));
        }
    }
    problems_print(shortfalls);
    return updated ? EXIT_AS_EXPECTED : EXIT_ERROR;
}
