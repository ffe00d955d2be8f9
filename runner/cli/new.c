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
    g_autoptr(Answer) answer = worker_call(worker, request, options->timeout_seconds);
    worker_free(worker);
    const char *trouble = answer ? answer_trouble(answer) : "interrupted";
    if (!trouble) {
        fputs(record_text(answer->reply, "text"), stdout);
        return EXIT_AS_EXPECTED;
    }
    bool may_lack_macros = strstr(trouble, "does not compile");
    g_set_error(error, SPEC_ERROR, SPEC_ERROR_KERNEL, "%s%s", trouble,
                may_lack_macros ? "; if it needs macros, give each as -D NAME=VALUE" : "");
    if (answer && !answer->reply)
        g_prefix_error(error, "%s: ", path);
    return EXIT_ERROR;
}
