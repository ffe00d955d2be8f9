/*
 * Fails each call in turn: while a driver is loaded, while its device is opened and closed, and in
 * each case of some specs. It does a worker's job in one process, since a run for each call would
 * take minutes. Each attempt is a line of JSON, and the last of a stage is the one where nothing
 * failed.
 *
 *     sweep BACKEND DRIVER FAULTY_LIBRARY SCRATCH trace|validate|COMPILER SPEC...
 *
 * An offline COMPILER is a path, and is traced too.
 */
#include <dlfcn.h>

#include "runner/execute/execute.h"
#include "tests/faulty/fault.h"

typedef struct {
    DriverOptions options;
    Target target;
    GPtrArray *infos;
    const Case *test;
    bool is_lost;
    __typeof__(fault_fail_call) *fail_call;
} Sweep;

typedef Outcome *Action(Sweep *sweep);

static Outcome *outcome_of(const GError *error)
{
    Outcome *outcome = outcome_new();
    if (error)
        outcome_set_error(outcome, error);
    return outcome;
}

static Outcome *load(Sweep *sweep)
{
    g_autoptr(GError) error = NULL;
    sweep->infos = sweep->target.backend->load(&sweep->options, &error);
    Outcome *outcome = outcome_of(error);
    if (sweep->infos && !sweep->infos->len)
        outcome_say(outcome, "no device");
    return outcome;
}

static Outcome *unload(Sweep *sweep)
{
    if (sweep->infos)
        sweep->target.backend->unload();
    g_clear_pointer(&sweep->infos, g_ptr_array_unref);
    return outcome_new();
}

static Outcome *open_device(Sweep *sweep)
{
    g_autoptr(GError) error = NULL;
    sweep->target.device = sweep->target.backend->open(sweep->infos->pdata[0], &error);
    return outcome_of(error);
}

static Outcome *close_device(Sweep *sweep)
{
    g_clear_pointer(&sweep->target.device, sweep->target.backend->close);
    return outcome_new();
}

static Outcome *run_case(Sweep *sweep)
{
    Outcome *outcome = case_run(sweep->test, &sweep->target);
    sweep->is_lost = outcome->device_lost;
    return outcome;
}

static Outcome *replace_lost_device(Sweep *sweep)
{
    if (!sweep->is_lost)
        return NULL;
    outcome_free(close_device(sweep));
    return open_device(sweep);
}

/* `undo` comes between two attempts. */
static void sweep_stage(Sweep *sweep, const char *name, Action *attempt, Action *undo)
{
    for (unsigned number = 1;; number++) {
        sweep->fail_call(number);
        g_autoptr(Outcome) outcome = attempt(sweep);
        const char *call = sweep->fail_call(0);
        g_autoptr(json_t) line =
            json_pack("{ss ss? ss so}", "stage", name, "call", call, "status",
                      status_names[outcome->status], "message", json_text(outcome->message->str));
        json_dumpf(line, stdout, 0);
        putchar('\n');
        if (!call)
            return;
        outcome_free(undo(sweep));
    }
}

int main(int argc, char **argv)
{
    g_assert(argc > 6);
    Sweep sweep = {
        .options = {.file = argv[2],
                    .scratch = argv[4],
                    .trace = !g_str_equal(argv[5], "validate"),
                    .validate = g_str_equal(argv[5], "validate"),
                    .opencl.compiler = g_path_is_absolute(argv[5]) ? argv[5] : NULL},
        .target.backend = backend_find(argv[1]),
        .fail_call = dlsym(dlopen(argv[3], RTLD_NOW), "fault_fail_call"),
    };
    g_assert(sweep.target.backend && sweep.fail_call);
    /* The validation layer is slow to load, and aborts if certain calls fail meanwhile. */
    if (sweep.options.validate)
        outcome_free(load(&sweep));
    else
        sweep_stage(&sweep, "load", load, unload);
    if (!sweep.infos || !sweep.infos->len)
        g_error("%s gives no device", sweep.options.file);
    sweep_stage(&sweep, "open", open_device, close_device);
    g_autoptr(Suite) suite = suite_load((const char *const *)argv + 6);
    if (suite->problems->len)
        g_error("%s", ((GError *)suite->problems->pdata[0])->message);
    for (unsigned index = 0; index < suite->cases->len; index++) {
        sweep.test = suite->cases->pdata[index];
        sweep_stage(&sweep, sweep.test->name, run_case, replace_lost_device);
    }
    sweep_stage(&sweep, "close", close_device, open_device);
    outcome_free(unload(&sweep));
    return 0;
}
