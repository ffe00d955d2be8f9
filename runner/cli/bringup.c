/* crosslane bringup */
#include "runner/cli/again.h"
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/workers/signals.h"

#define LADDER "bringup"

/* One device on its way up. */
typedef struct {
    const Options *options;
    const FoundDevice *device;
    const GPtrArray *rungs;
    unsigned climbed;
    unsigned skipped;
    GPtrArray *calls; /* the API calls made so far, each once */
    ExitStatus status;
} Climb;

/* Adds the log's calls that are new, and returns the driver's own lines. */
static char *sort_log(Climb *climb, const char *log)
{
    g_auto(GStrv) lines = g_strsplit(log, "\n", -1);
    GString *rest = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        const char *call =
            g_str_has_prefix(*line, TRACE_PREFIX) ? *line + strlen(TRACE_PREFIX) : NULL;
        if (!call && **line)
            g_string_append_printf(rest, "%s\n", *line);
        if (call && !g_ptr_array_find_with_equal_func(climb->calls, call, g_str_equal, NULL))
            g_ptr_array_add(climb->calls, g_strdup(call));
    }
    return g_string_free(rest, false);
}

/* Both a call's error and a traced crash or hang put the call's name in the message. */
static const char *find_named_call(const Climb *climb, const char *message)
{
    g_auto(GStrv) words = g_regex_split_simple("\\W+", message, G_REGEX_RAW, 0);
    for (char **word = words; *word; word++) {
        guint index;
        if (g_ptr_array_find_with_equal_func(climb->calls, *word, g_str_equal, &index))
            return climb->calls->pdata[index];
    }
    return NULL;
}

static void print_rung(const Case *rung, Status status)
{
    static const Colour colours[STATUS_COUNT] = {
        [STATUS_PASS] = COLOUR_GREEN, [STATUS_SKIP] = COLOUR_YELLOW};
    text_print(stdout, colours[status] ? colours[status] : COLOUR_RED, "  %-8s",
               status_names[status]);
    text_print(stdout, COLOUR_NONE, "%-21s%s\n", rung->name + strlen(LADDER "."),
               rung->about ? rung->about : "");
}

static void print_break(Climb *climb, Status status, const char *message, const char *detail,
                        const char *log)
{
    const Task task = {climb->device, climb->rungs->pdata[climb->climbed]};
    guint known = climb->calls->len;
    g_autofree char *printed = sort_log(climb, log);
    const char *call = find_named_call(climb, message);
    print_rung(task.test, status);
    printf("\nBroken at rung %u of %u.\n", climb->climbed + 1, climb->rungs->len);
    text_print_lines(stdout, "  cause: ", message);
    text_print_lines(stdout, "    ", detail);
    text_print_lines(stdout, "  failed call: ", call ? call : "none reported a failure");
    fputs("  calls that no earlier rung made:", stdout);
    for (guint n = known; n < climb->calls->len; n++)
        text_print(stdout, COLOUR_NONE, " %s", (const char *)climb->calls->pdata[n]);
    puts(known == climb->calls->len ? " none" : "");
    text_print_lines(stdout, "  log: ", printed);
    Options debugged = *climb->options;
    debugged.in_process = true;
    g_autofree char *again = again_command(&debugged, &task);
    text_print_lines(stdout, "  debug: gdb --args ", again);
    climb->status = status == STATUS_ERROR ? EXIT_ERROR : EXIT_UNEXPECTED;
}

static bool case_ends(void *context, const Task *task, Result *result)
{
    Climb *climb = context;
    Status status = result->status;
    const char *message = result->message;
    if (status != STATUS_PASS && status != STATUS_SKIP) {
        print_break(climb, status, message, result->detail, result->log);
        return false;
    }
    g_autofree char *printed = sort_log(climb, result->log);
    print_rung(task->test, status);
    text_print_lines(stdout, "          ", message);
    text_print_lines(stdout, "          log: ", printed);
    fflush(stdout);
    climb->climbed++;
    climb->skipped += status == STATUS_SKIP;
    return true;
}

/* The device could not be opened for the next rung, or closed after the last. */
static void warn(void *context, const char *message, const char *log)
{
    Climb *climb = context;
    if (climb->climbed < climb->rungs->len) {
        print_break(climb, STATUS_FAIL, message, "", log);
        return;
    }
    g_autofree char *printed = sort_log(climb, log);
    problem_report(EXIT_UNEXPECTED, printed, "%s", message);
    climb->status = EXIT_UNEXPECTED;
}

static ExitStatus climb_ladder(const Options *options, const GPtrArray *rungs,
                               const FoundDevice *device)
{
    static const PoolHooks hooks = {.case_ends = case_ends, .warn = warn};
    g_autoptr(GPtrArray) calls = g_ptr_array_new_with_free_func(g_free);
    Climb climb = {options, device, rungs, .calls = calls};
    g_autoptr(GArray) tasks = tasks_new(device, rungs);
    text_print(stdout, COLOUR_NONE, "%s (%s)\n", device->record->id, device->record->name);
    fflush(stdout);
    pool_run(tasks, &(PoolOptions){options_for_workers(options), .jobs = 1, .repeat = 1,
                                   .hooks = &hooks, .context = &climb});
    if (climb.climbed == rungs->len)
        printf("\n%u rungs passed, and %u skipped.\n", climb.climbed - climb.skipped,
               climb.skipped);
    return climb.status;
}

static void print_next_steps(const Options *options, bool is_broken)
{
    g_autofree char *run = again_for_suite(options);
    g_autoptr(GString) coverage = g_string_new(NULL);
    command_append(coverage, options->command_line[0]);
    text_print(stdout, COLOUR_NONE,
               "\n%s, run the suite, and see what fails, what is untested and what is lacking:\n"
               "  %s --output results\n  %s coverage results\n",
               is_broken ? "Once no rung is broken" : "Next", run, coverage->str);
}

ExitStatus command_bringup(const Options *given, GError **error)
{
    Options options = *given;
    options.trace = true;
    options.no_shortcuts = true;
    options.filters = (char *[]){LADDER ".*", NULL};
    g_autoptr(CaseSelection) cases = cases_select(&options, options.arguments, false);
    ExitStatus status = problems_print(cases->problems);
    if (status != EXIT_AS_EXPECTED)
        return status;
    g_autoptr(DeviceSelection) devices = devices_select(&options, error);
    if (!devices)
        return EXIT_ERROR;
    status = problems_print(devices->problems);
    for (guint n = 0; n < devices->devices->len && !signals_stop_request(); n++) {
        fputs(n ? "\n" : "", stdout);
        status = exit_status_worse(
            status, climb_ladder(&options, cases->cases, devices->devices->pdata[n]));
    }
    if (devices->devices->len && !signals_stop_request())
        print_next_steps(given, status == EXIT_UNEXPECTED);
    return status;
}
