/* crosslane list, and crosslane show */
#include "runner/cli/commands.h"
#include "runner/cli/select.h"

ExitStatus command_list(const Options *options, GError **error G_GNUC_UNUSED)
{
    g_autoptr(CaseSelection) selection = cases_select(options, options->arguments, false);
    for (unsigned n = 0; n < selection->cases->len; n++)
        puts(((const Case *)selection->cases->pdata[n])->name);
    return problems_print(selection->problems);
}

static bool show_case(Worker *worker, const Case *test, const Options *options, GError **error)
{
    json_t *request = json_pack("{ss so}", "do", "show", "case", case_reference(test));
    g_autofree char *text =
        worker_call_for_text(worker, request, options->timeout_seconds, test->spec->path, error);
    if (!text)
        return false;
    text_print(stdout, COLOUR_GREEN, "%s", test->name);
    text_print(stdout, COLOUR_NONE, " (%s)\n%s", test->spec->path, text);
    return true;
}

/* Without a PATH, a CASE that names a file stands for all of that file's cases. */
ExitStatus command_show(const Options *options, GError **error)
{
    g_autoptr(CaseSelection) selection = cases_select_named(options);
    ExitStatus status = problems_print(selection->problems);
    WorkerOptions worker_options = options_for_workers(options);
    Worker *worker = worker_start(NULL, &worker_options);
    answer_free(worker_call(worker, NULL, 0));
    bool shown = true;
    for (unsigned n = 0; shown && n < selection->cases->len; n++) {
        fputs(n ? "\n" : "", stdout);
        shown = show_case(worker, selection->cases->pdata[n], options, error);
    }
    worker_free(worker);
    return shown ? status : EXIT_ERROR;
}
