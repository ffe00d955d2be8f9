/* Speaking as a dEQP test binary does, so that deqp-runner can drive crosslane. */
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/report/baseline.h"
#include "runner/workers/pool.h"

static const char *const deqp_statuses[STATUS_COUNT] = {
    [STATUS_PASS] = "Pass",           [STATUS_FAIL] = "Fail",       [STATUS_SKIP] = "NotSupported",
    [STATUS_CRASH] = "Crash",         [STATUS_TIMEOUT] = "Timeout", [STATUS_FLAKE] = "Fail",
    [STATUS_ERROR] = "InternalError",
};

typedef struct {
    FILE *log; /* or NULL */
    size_t unanswered;
    bool failed;
} Session;

static void print_start(const char *name)
{
    text_print(stdout, COLOUR_NONE, "Test case '%s'..\n", name);
    fflush(stdout);
}

/* In XML, and on lines that cannot be taken for the log's own. */
static char *log_text(const char *text)
{
    g_autofree char *safe = text_neutralise(text);
    g_autofree char *escaped = g_markup_escape_text(safe, -1);
    GString *result = g_string_new(escaped);
    g_string_replace(result, "#", "&#35;", 0);
    return g_string_free(result, false);
}

static void print_end(Session *session, const char *name, Status status, const char *message,
                      const char *text)
{
    const char *word = deqp_statuses[status];
    g_autofree char *line = g_strdelimit(g_strdup(*message ? message : word), "\r\n", ' ');
    if (session->log) {
        g_autofree char *path = log_text(name);
        g_autofree char *body = log_text(text);
        g_autofree char *summary = log_text(line);
        fprintf(session->log,
                "#beginTestCaseResult %s\n<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                "<TestCaseResult Version=\"0.3.4\" CasePath=\"%s\" CaseType=\"SelfValidate\">\n"
                " <Text>%s</Text>\n <Result StatusCode=\"%s\">%s</Result>\n</TestCaseResult>\n\n"
                "#endTestCaseResult\n",
                path, path, body, word, summary);
        fflush(session->log);
    }
    text_print(stdout, COLOUR_NONE, "  %s (%s)\n", word, line);
    fflush(stdout);
    session->failed |= status != STATUS_PASS && status != STATUS_SKIP;
}

static void case_starts(void *context G_GNUC_UNUSED, const Task *task)
{
    print_start(task->test->name);
}

static bool case_ends(void *context, const Task *task, Result *result)
{
    Session *session = context;
    g_autofree char *text = g_strconcat(result->detail, result->log, NULL);
    print_end(session, task->test->name, result->status, result->message, text);
    session->unanswered--;
    return true;
}

/* The answer if the name is one that deqp-runner asks for first, or else NULL. */
static char *answer_question(const char *name, const DeviceRecord *device)
{
    g_autofree char *extensions = g_strjoinv("\n", device->extensions);
    const char *answer = g_str_has_suffix(name, ".info.renderer")     ? device->name
                         : g_str_has_suffix(name, ".info.version")    ? device->details
                         : g_str_has_suffix(name, ".info.extensions") ? extensions
                                                                      : NULL;
    return g_strdup(answer && !*answer ? "none" : answer);
}

/* Queues the cases that a name or glob stands for; any other name is answered at once. */
static void plan_name(Session *session, char *name, GPtrArray *unplanned, const FoundDevice *device,
                      GArray *tasks)
{
    unsigned planned = tasks->len;
    bool is_glob = strchr(name, '*');
    for (unsigned n = 0; n < unplanned->len; n++) {
        const Case *test = unplanned->pdata[n];
        if (is_glob ? name_matches(test->name, (char *[]){name, NULL})
                    : g_str_equal(test->name, name)) {
            g_array_append_vals(tasks, &(Task){device, test}, 1);
            g_ptr_array_remove_index(unplanned, n--);
        }
    }
    if (tasks->len > planned || is_glob)
        return;
    g_autofree char *answer = answer_question(name, device->record);
    print_start(name);
    print_end(session, name, answer ? STATUS_PASS : STATUS_ERROR,
              answer ? "" : "no such case, or named twice", answer ? answer : "");
}

static GStrv read_names(const Options *options, GError **error)
{
    if (options->deqp_case_list)
        return list_read(options->deqp_case_list, error);
    return g_strsplit(options->deqp_cases ? options->deqp_cases : "*", ",", -1);
}

static void run_names(Session *session, const Options *options, char **names,
                      const CaseSelection *cases, const FoundDevice *device)
{
    static const PoolHooks hooks = {
        .case_starts = case_starts, .case_ends = case_ends, .warn = warning_print};
    g_autoptr(GArray) tasks = g_array_new(false, false, sizeof(Task));
    g_autoptr(GPtrArray) unplanned = g_ptr_array_copy(cases->cases, NULL, NULL);
    for (; *names; names++) {
        if (*g_strstrip(*names))
            plan_name(session, *names, unplanned, device, tasks);
    }
    session->unanswered = tasks->len;
    /* deqp-runner brings the parallelism and the retries. */
    pool_run(tasks, &(PoolOptions){
                        .worker = options_for_workers(options),
                        .jobs = 1,
                        .repeat = 1,
                        .hooks = &hooks,
                        .context = session,
                    });
}

ExitStatus command_deqp(const Options *options, GError **error)
{
    g_auto(GStrv) names = read_names(options, error);
    g_autoptr(DeviceSelection) devices = names ? devices_select(options, error) : NULL;
    if (!devices)
        return EXIT_ERROR;
    g_autoptr(CaseSelection) cases = cases_select(options, options->arguments, true);
    ExitStatus status = problems_print(cases->problems);
    status = exit_status_worse(status, problems_print(devices->problems));
    if (!device_selection_is_single(devices, "dEQP's protocol", error))
        return EXIT_ERROR;
    if (!devices->devices->len)
        return status;
    Session session = {.log = options->deqp_log ? fopen(options->deqp_log, "we") : NULL};
    if (session.log || !options->deqp_log)
        run_names(&session, options, names, cases, devices->devices->pdata[0]);
    if (options->deqp_log && (!session.log || (ferror(session.log) | fclose(session.log)))) {
        report_file_error(options->deqp_log, error);
        return EXIT_ERROR;
    }
    /* deqp-runner takes any status but 0 and 1 for a crash of the last case. */
    bool is_clean = status == EXIT_AS_EXPECTED && !session.unanswered && !session.failed;
    return is_clean ? EXIT_AS_EXPECTED : EXIT_UNEXPECTED;
}
