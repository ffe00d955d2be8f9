/* crosslane new */
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/workers/skeleton_request.h"

ExitStatus command_new(const Options *options, GError **error)
{
    const char *path = options->arguments[0];
    json_t *request =
        skeleton_request(path, options->defines, options->include_folders, options->entry, error);
    if (!request)
        return EXIT_ERROR;
    WorkerOptions worker_options = options_for_workers(options);
    Worker *worker = worker_start(NULL, &worker_options);
    answer_free(worker_call(worker, NULL, 0));
    g_autoptr(GError) cause = NULL;
    g_autofree char *text =
        worker_call_for_text(worker, request, options->timeout_seconds, path, &cause);
    worker_free(worker);
    if (text) {
        fputs(text, stdout);
        return EXIT_AS_EXPECTED;
    }
    bool may_lack_macros = strstr(cause->message, "does not compile");
    g_set_error(error, cause->domain, cause->code, "%s%s", cause->message,
                may_lack_macros ? "; if it needs macros, give each as -D NAME=VALUE" : "");
    return EXIT_ERROR;
}
