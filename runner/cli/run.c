/* crosslane run */
#include "runner/cli/again.h"
#include "runner/cli/agreements.h"
#include "runner/cli/commands.h"
#include "runner/cli/output.h"
#include "runner/cli/select.h"
#include "runner/report/baseline.h"
#include "runner/report/comparison.h"
#include "runner/report/conditions.h"
#include "runner/workers/pool.h"

typedef struct {
    const Options *options;
    CaseSelection *cases;
    DeviceSelection *devices;
    GHashTable *baselines; /* by FoundDevice */
    Output *output;
    Progress progress;
    bool trying_suspects;
    GError *error; /* the first in writing, which stops the run */
} Run;

static void run_clear(Run *run)
{
    output_free(run->output);
    g_clear_pointer(&run->baselines, g_hash_table_unref);
    device_selection_free(run->devices);
    case_selection_free(run->cases);
    g_clear_error(&run->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

static const Baseline *task_baseline(const Run *run, const Task *task)
{
    return g_hash_table_lookup(run->baselines, task->device);
}

static bool sync_results(Run *run)
{
    return !run->error &&
           (!run->output->writer || record_writer_sync(run->output->writer, &run->error));
}

static bool batch_starts(void *context, const FoundDevice *device, const GPtrArray *tests)
{
    Run *run = context;
    Journal *journal = run->output->journal;
    /* Were the last suspect's result lost, the next one's crash would be held against it too. */
    if (run->trying_suspects && !sync_results(run))
        return false;
    return !journal ||
           journal_add(journal, device->record->id, tests, run->trying_suspects, &run->error);
}

static bool wants_retry(void *context, const Task *task, Status status)
{
    const Run *run = context;
    return !run->options->no_retry && !run->options->in_process &&
           !baseline_lists(task_baseline(run, task), task->test->name, status);
}

static char *describe_again(const Run *run, const Task *task, const Result *result)
{
    if (!*result->neighbours)
        return again_command(run->options, task);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (unsigned n = 0; n < run->cases->cases->len; n++) {
        Case *test = run->cases->cases->pdata[n];
        if (test == task->test ||
            g_strv_contains((const char *const *)result->neighbours, test->name))
            g_ptr_array_add(tests, test);
    }
    return again_with_neighbours(run->options, task, tests);
}

static bool case_ends(void *context, const Task *task, Result *result)
{
    Run *run = context;
    const Spec *spec = task->test->spec;
    baseline_mark(task_baseline(run, task), result);
    text_set(&result->about, task->test->about);
    text_set(&result->spec, spec->path);
    text_set(&result->spec_name, spec->name);
    text_set(&result->digest, spec->digest);
    if (result_is_unexpected(result) || result_is_known(result)) {
        g_autofree char *again = describe_again(run, task, result);
        text_set(&result->again, again);
        text_set(&result->spec_text, spec->text);
    }
    bool stored = !run->error && output_add_result(run->output, result, &run->error);
    progress_add(&run->progress, result);
    return stored && !(run->options->fail_fast && result_is_unexpected(result));
}

static void warn(void *context, const char *message, const char *log)
{
    Run *run = context;
    g_autoptr(Problem) problem = problem_new(EXIT_AS_EXPECTED, log, "%s", message);
    if (!run->error)
        output_add_problem(run->output, problem, &run->error);
    progress_clear(&run->progress);
    problem_print(problem);
}

static BaselinePaths baseline_paths(const Options *options)
{
    return (BaselinePaths){options->baseline, (const char *const *)options->skips,
                           (const char *const *)options->flakes};
}

/* Entries for a spec that could not be loaded are not stale, so then none is called so. */
static bool load_baselines(Run *run, GPtrArray *problems, GError **error)
{
    BaselinePaths paths = baseline_paths(run->options);
    const Suite *suite = run->cases->suite;
    run->baselines = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)baseline_free);
    for (unsigned n = 0; n < run->devices->devices->len; n++) {
        FoundDevice *device = run->devices->devices->pdata[n];
        Baseline *baseline = baseline_load(&paths, device->record, error);
        if (!baseline)
            return false;
        g_hash_table_insert(run->baselines, device, baseline);
        device->record->lists = baseline_digests(baseline);
        baseline_check_version(paths.baseline, device->record, problems);
        if (!suite->problems->len)
            baseline_find_stale(baseline, suite->cases, problems);
    }
    return true;
}

static RunRecord *describe_run(const Run *run)
{
    RunRecord *record = output_describe_run(run->options, run->cases->problems, run->devices);
    record->cases = run->cases->cases->len;
    text_set(&record->selection, run->cases->digest);
    return record;
}

static bool prepare(Run *run, GError **error)
{
    const Options *options = run->options;
    if (!output_check(options, error))
        return false;
    run->cases = cases_select(options, options->arguments, false);
    run->devices = devices_select(options, error);
    if (!run->devices)
        return false;
    g_autoptr(RunRecord) record = describe_run(run);
    if (!load_baselines(run, record->problems, error))
        return false;
    run->output = output_open(options, record, run->cases, error);
    const GPtrArray *known = run->output ? run->output->results->problems : NULL;
    for (unsigned n = 0; known && n < known->len; n++)
        problem_print(known->pdata[n]);
    return run->output != NULL;
}

static bool settle(Run *run, const Task *task, Status status, const char *message)
{
    g_autoptr(Result) result = task_result(task, status, message);
    return case_ends(run, task, result);
}

/* Gives the task a result without running it, or adds it to an array. False stops the run. */
static bool plan_task(Run *run, const Task *task, GArray *ordinary, GArray *suspects)
{
    const char *name = task->test->name;
    if (results_find(run->output->results, name, task->device->record->id))
        return true;
    g_autoptr(Result) skip =
        baseline_skip(task_baseline(run, task), name, task->device->record->id);
    if (skip)
        return case_ends(run, task, skip);
    const Journal *journal = run->output->journal;
    Suspicion suspicion =
        journal ? journal_suspicion(journal, task->device->record->id, name) : SUSPICION_NONE;
    if (suspicion == SUSPICION_ALONE) {
        return settle(run, task, STATUS_CRASH,
                      "the whole run died twice, the second time while only this case ran");
    }
    g_array_append_vals(suspicion == SUSPICION_NONE ? ordinary : suspects, task, 1);
    return true;
}

static bool plan(Run *run, GArray *ordinary, GArray *suspects)
{
    const GPtrArray *devices = run->devices->devices;
    const GPtrArray *cases = run->cases->cases;
    for (unsigned device = 0; device < devices->len; device++) {
        for (unsigned n = 0; n < cases->len; n++) {
            if (!plan_task(run, &(Task){devices->pdata[device], cases->pdata[n]}, ordinary,
                           suspects))
                return false;
        }
    }
    return true;
}

static void announce(Run *run)
{
    const GPtrArray *earlier = run->output->results->results;
    unsigned cases = run->cases->cases->len;
    unsigned devices = run->devices->devices->len;
    run->progress = (Progress){
        .total = (size_t)cases * devices,
        .done = earlier->len,
        .verbose = run->options->verbose,
        /* A lone case needs no group, and a crash in this process would lose what is held back. */
        .in_full = run->options->verbose || cases == 1 || run->options->fail_fast ||
                   run->options->in_process,
    };
    if (!run->progress.total)
        return;
    printf("%u case%s on %u device%s", cases, plural(cases), devices, plural(devices));
    if (earlier->len)
        printf("; resuming after %u result%s", earlier->len, plural(earlier->len));
    putchar('\n');
    for (unsigned n = 0; n < earlier->len; n++) {
        if (result_is_unexpected(earlier->pdata[n])) {
            result_announce(earlier->pdata[n], run->progress.in_full);
            run->progress.unexpected++;
        }
    }
    fflush(stdout);
}

/* Cases that were under way when an earlier run died go last, with nothing beside them. */
static void execute(Run *run)
{
    static const PoolHooks hooks = {
        .batch_starts = batch_starts,
        .wants_retry = wants_retry,
        .case_ends = case_ends,
        .warn = warn,
    };
    PoolOptions pool = {
        .worker = options_for_workers(run->options),
        .jobs = run->options->in_process ? 1 : run->options->jobs,
        .repeat = run->options->repeat,
        .dump = run->options->dump,
        .blames = !run->options->in_process,
        .values_folder = run->output->values_folder,
        .hooks = &hooks,
        .context = run,
    };
    g_autoptr(GArray) ordinary = g_array_new(false, false, sizeof(Task));
    g_autoptr(GArray) suspects = g_array_new(false, false, sizeof(Task));
    if (!plan(run, ordinary, suspects) || !pool_run(ordinary, &pool))
        return;
    run->trying_suspects = true;
    pool.jobs = 1;
    pool.one_by_one = true;
    pool_run(suspects, &pool);
}

static void check_includes(Run *run)
{
    g_autoptr(GError) mix = NULL;
    if (run->error || conditions_check_includes(run->output->results, &mix))
        return;
    g_autoptr(Problem) problem = problem_new(EXIT_ERROR, NULL, "%s", mix->message);
    output_add_problem(run->output, problem, &run->error);
    problem_print(problem);
}

ExitStatus command_run(const Options *options, GError **error)
{
    g_auto(Run) run = {.options = options};
    if (!prepare(&run, error))
        return EXIT_ERROR;
    announce(&run);
    execute(&run);
    progress_clear(&run.progress);
    check_includes(&run);
    if (run.error ||
        !agreements_settle(run.output, run.cases, run.devices, run.baselines, run.progress.in_full,
                           &run.error) ||
        !output_finish(run.output, &run.error)) {
        g_propagate_error(error, g_steal_pointer(&run.error));
        return EXIT_ERROR;
    }
    groups_print(run.output->results, run.output->groups, !run.progress.in_full);
    g_autofree char *comparison = comparison_within(run.output->results, !options->verbose);
    text_print(stdout, COLOUR_NONE, "%s", comparison);
    summary_print(run.output->results);
    return results_verdict(run.output->results);
}
