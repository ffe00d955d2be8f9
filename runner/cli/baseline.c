/* crosslane baseline */
#include "runner/report/baseline.h"
#include "runner/cli/commands.h"

ExitStatus command_baseline(const Options *options, GError **error)
{
    g_autoptr(Results) results = results_merge((const char *const *)options->arguments + 1, error);
    if (!results)
        return EXIT_ERROR;
    g_autoptr(json_t) shortfalls = results_shortfalls(results);
    if (options->prune && json_array_size(shortfalls)) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH, "--prune needs a whole run, but %s",
                    record_text(json_array_get(shortfalls, 0), "message"));
        return EXIT_ERROR;
    }
    g_autoptr(GString) changes = g_string_new(NULL);
    bool updated = baseline_update(options->arguments[0], results, options->prune, changes, error);
    text_print(stdout, COLOUR_NONE, "%s", updated && !changes->len ? "no change\n" : changes->str);
    for (unsigned n = 0; n < results->results->len; n++) {
        const json_t *result = results->results->pdata[n];
        Status status = result_status(result);
        if (result_is_unexpected(result) && (status == STATUS_FLAKE || status == STATUS_ERROR)) {
            json_array_append_new(shortfalls,
                                  problem_new(EXIT_AS_EXPECTED, NULL,
                                              "%s on %s: a baseline has no place for its %s",
                                              record_text(result, "case"),
                                              record_text(result, "device"), status_names[status]));
        }
    }
    problems_print(shortfalls);
    return updated ? EXIT_AS_EXPECTED : EXIT_ERROR;
}
