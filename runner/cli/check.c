/* crosslane check */
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/workers/pool.h"

/* Fewer do not repay starting the compiler in one more process. */
#define LEAST_CASES_FOR_A_JOB 16

typedef struct {
    GHashTable *results; /* by Case */
    bool worker_failed;
} Check;

static bool case_ends(void *context, const Task *task, Result *result)
{
    Check *check = context;
    const char *path = task->test->spec->path;
    /* Of a worker that died, and so could not say where. */
    if (result->status == STATUS_ERROR && !strstr(result->message, path))
        text_set_printf(&result->message, "%s: %s", path, result->message);
    g_hash_table_insert(check->results, (void *)task->test, result_ref(result));
    return true;
}

static void warn(void *context, const char *message, const char *log)
{
    ((Check *)context)->worker_failed = true;
    problem_report(EXIT_ERROR, log, "%s", message);
}

/* Cases that have the same thing said of them are reported together. */
static void add_remark(json_t *remarks, const char *text, const Case *test)
{
    if (!json_object_get(remarks, text))
        json_object_set_new(remarks, text, json_array());
    json_array_append_new(json_object_get(remarks, text), json_string(test->name));
}

static void print_remarks(json_t *remarks, FILE *stream, Colour colour, const char *label)
{
    const char *text;
    json_t *names;
    json_object_foreach (remarks, text, names) {
        text_print(stream, colour, "%s:", label);
        text_print(stream, COLOUR_NONE, " %s\n  in %s", text,
                   json_string_value(json_array_get(names, 0)));
        if (json_array_size(names) > 1)
            fprintf(stream, " and %zu more", json_array_size(names) - 1);
        fputc('\n', stream);
    }
}

/* Returns how many cases have an error. */
static size_t report_findings(GHashTable *results, const GPtrArray *cases)
{
    g_autoptr(json_t) errors = json_object();
    g_autoptr(json_t) notes = json_object();
    size_t faulty = 0;
    for (unsigned n = 0; n < cases->len; n++) {
        const Case *test = cases->pdata[n];
        const Result *result = g_hash_table_lookup(results, test);
        if (!result || result->status != STATUS_PASS) {
            add_remark(errors, result ? result->message : "no worker could check the case", test);
            faulty++;
        }
        for (char **note = result ? result->notes : NULL; note && *note; note++)
            add_remark(notes, *note, test);
    }
    print_remarks(notes, stdout, COLOUR_YELLOW, "note");
    fflush(stdout);
    print_remarks(errors, stderr, COLOUR_RED, "error");
    return faulty;
}

ExitStatus command_check(const Options *options, GError **error G_GNUC_UNUSED)
{
    static const PoolHooks hooks = {.case_ends = case_ends, .warn = warn};
    g_autoptr(CaseSelection) selection = cases_select(options, options->arguments, true);
    const GPtrArray *cases = selection->cases;
    ExitStatus status = problems_print(selection->problems);
    g_autoptr(GHashTable) results =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)result_unref);
    Check check = {results};
    g_autoptr(GArray) tasks = tasks_new(NULL, cases);
    PoolOptions pool = {
        .worker = options_for_workers(options),
        .jobs = CLAMP(cases->len / LEAST_CASES_FOR_A_JOB, 1, (unsigned)options->jobs),
        .repeat = 1,
        .hooks = &hooks,
        .context = &check,
    };
    if (!pool_run(tasks, &pool))
        return EXIT_UNTESTED;
    size_t faulty = report_findings(results, cases);
    unsigned left_out = selection->suite->problems->len;
    printf("%u case%s checked, %zu with errors", cases->len, plural(cases->len), faulty);
    if (left_out)
        printf("; %u file%s not loaded", left_out, plural(left_out));
    putchar('\n');
    return faulty || check.worker_failed ? EXIT_ERROR : status;
}
