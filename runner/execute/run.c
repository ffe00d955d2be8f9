/* A case on a real device: settle the kernel's facts, build, and hold the trial. */
#include <inttypes.h>

#include "runner/execute/dispatch.h"
#include "runner/execute/execute.h"
#include "runner/execute/fit.h"
#include "runner/execute/goals.h"
#include "runner/execute/trial.h"

enum {
    MAX_SETUPS = 4
};

typedef struct {
    const Case *test;
    const Target *target;
    bool alone;
    GPtrArray *setups;  /* each with truer facts than the one before */
    GPtrArray *shaders; /* that were built, whichever setup they are from */
    GPtrArray *built;   /* the kernel of each */
    GPtrArray *kernels; /* of the last setup's steps */
} Run;

/* Whether a kernel of this process may have come from a program shared with others. */
static bool has_prebuilt;

static Kernel *build(Run *run, const Shader *shader, GError **error)
{
    for (guint n = 0; n < run->shaders->len; n++) {
        if (shader_equal(run->shaders->pdata[n], shader))
            return run->built->pdata[n];
    }
    Program program = shader->program;
    program.alone = run->alone;
    Kernel *kernel = run->target->backend->build(run->target->device, &program, error);
    if (kernel) {
        g_ptr_array_add(run->shaders, (Shader *)shader);
        g_ptr_array_add(run->built, kernel);
    }
    return kernel;
}

static bool build_steps(Run *run, const Setup *setup, GError **error)
{
    g_ptr_array_set_size(run->kernels, 0);
    for (guint n = 0; n < setup->shaders->len; n++) {
        Kernel *kernel = build(run, setup->shaders->pdata[n], error);
        if (!kernel)
            return false;
        g_ptr_array_add(run->kernels, kernel);
    }
    return true;
}

static bool same_facts(const KernelInfo *a, const KernelInfo *b)
{
    return a->max_group_size == b->max_group_size && a->shared_bytes == b->shared_bytes &&
           a->subgroup_size == b->subgroup_size;
}

/* Sets the case up until the facts that it read are those of the kernel that it built. */
static const Setup *settle(Run *run, GError **error)
{
    Facts facts = facts_guess(run->target->backend, run->target->device->info);
    while (run->setups->len < MAX_SETUPS) {
        Setup *setup = setup_new(run->test, &facts, false, error);
        if (!setup)
            return NULL;
        g_ptr_array_add(run->setups, setup);
        if (setup->shaders->len == 0)
            return setup;
        if (!fit_device(setup, error) || !build_steps(run, setup, error))
            return NULL;
        const Kernel *last = run->kernels->pdata[run->kernels->len - 1];
        if (!setup->plan->reads_kernel ||
            (facts.kernel_is_built && same_facts(&facts.kernel, &last->info)))
            return setup;
        facts.kernel = last->info;
        facts.kernel_is_built = true;
    }
    g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                "the kernel's facts change whenever the case is fitted to them");
    return NULL;
}

static bool run_builtin(const Target *target, const char *name, GError **error)
{
    const BuiltinCase *builtin = backend_find_builtin(target->backend, name);
    if (builtin)
        return builtin->run(target->device, builtin->data, error);
    g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                "tests a call that %s does not have", target->backend->name);
    return false;
}

static void add_notes(const Run *run, const Setup *setup, Outcome *outcome)
{
    const char *note = NULL;
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Grid *grid = &g_array_index(setup->plan->steps, Step, n).grid;
        if (((Shader *)setup->shaders->pdata[n])->variant.split)
            outcome_say(outcome, "over the group count limit, so split into %" PRIu64 " launches",
                        dispatch_pieces(grid, setup->facts.device));
        if (!note)
            note = ((Kernel *)run->kernels->pdata[n])->info.note;
    }
    if (note)
        outcome_say(outcome, "%s", note);
}

static bool run_setup(Run *run, Outcome *outcome, GError **error)
{
    const Setup *setup = settle(run, error);
    if (run->test->piglit && run->setups->len &&
        goal_ends_with_build(((Setup *)run->setups->pdata[0])->plan, outcome, error))
        return !*error;
    if (!setup || !fit_requirements(setup->plan, error))
        return false;
    if (setup->plan->builtin)
        return run_builtin(run->target, setup->plan->builtin, error);
    Kernel *const *kernels = (Kernel *const *)run->kernels->pdata;
    for (guint n = 0; n < setup->shaders->len; n++) {
        if (!fit_kernel(setup->shaders->pdata[n], &kernels[n]->info, error))
            return false;
    }
    if (setup->plan->goal != GOAL_VALUES)
        return goal_launch(setup, run->target->device, kernels, outcome, error);
    if (trial_run(setup, run->target->device, kernels, outcome, error)) {
        add_notes(run, setup, outcome);
        return true;
    }
    /* What is left to check can depend on the device; `check` refuses a spec that never has any. */
    if (g_error_matches(*error, SPEC_ERROR, SPEC_ERROR_VACUOUS) && plan_varies(setup->plan)) {
        g_clear_error(error);
        g_set_error(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED,
                    "no element is left to check on this device");
    }
    return false;
}

/* What the driver was given for the last step, for whoever debugs the failure. */
static void attach_sources(const Run *run, Outcome *outcome)
{
    const Setup *setup = run->setups->len ? run->setups->pdata[run->setups->len - 1] : NULL;
    if (!setup || setup->shaders->len == 0)
        return;
    const Shader *shader = setup_last_shader(setup);
    g_autofree char *given =
        run->target->backend->prepare(&shader->program, setup->facts.device, NULL);
    if (shader->glsl)
        json_object_set_new(outcome->fields, "glsl", json_text(shader->glsl));
    if (given)
        json_object_set_new(outcome->fields, "driver_source", json_text(given));
}

static Outcome *run_once(const Case *test, const Target *target, bool alone, bool *built_any)
{
    g_autoptr(GPtrArray) setups = g_ptr_array_new_with_free_func((GDestroyNotify)setup_free);
    g_autoptr(GPtrArray) shaders = g_ptr_array_new();
    g_autoptr(GPtrArray) built =
        g_ptr_array_new_with_free_func((GDestroyNotify)target->backend->release);
    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    Run run = {test, target, alone, setups, shaders, built, kernels};
    Outcome *outcome = outcome_new();
    g_autoptr(GError) error = NULL;
    if (!run_setup(&run, outcome, &error))
        outcome_set_error(outcome, error);
    if (outcome->status == STATUS_FAIL)
        attach_sources(&run, outcome);
    *built_any = built->len;
    return outcome;
}

Outcome *case_run(const Case *test, const Target *target)
{
    bool built_any;
    Outcome *outcome = run_once(test, target, false, &built_any);
    if (outcome->status == STATUS_PASS || outcome->device_lost || !built_any || !has_prebuilt ||
        test->piglit)
        return outcome;
    Outcome *alone = run_once(test, target, true, &built_any);
    if (outcome->status != STATUS_FAIL || alone->status != STATUS_PASS) {
        outcome_free(outcome);
        return alone;
    }
    /* The shared program is to blame only if the failure comes back with it; else this is a race.
     */
    g_autoptr(Outcome) again = run_once(test, target, false, &built_any);
    bool is_shared_fault = again->status != STATUS_PASS;
    if (is_shared_fault)
        outcome_say(alone, "passes alone, but fails in a program shared with other kernels");
    outcome_free(is_shared_fault ? outcome : alone);
    return is_shared_fault ? alone : outcome;
}

void cases_prebuild(const Case *const *tests, size_t count, const Target *target)
{
    if (!target->backend->prebuild)
        return;
    Facts facts = facts_guess(target->backend, target->device->info);
    g_autoptr(GPtrArray) setups = g_ptr_array_new_with_free_func((GDestroyNotify)setup_free);
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    for (size_t n = 0; n < count; n++) {
        /* A piglit test's program is its whole file, never one shared with other files. */
        Setup *setup = tests[n]->piglit ? NULL : setup_new(tests[n], &facts, false, NULL);
        g_ptr_array_add(setups, setup);
        if (!setup || setup->shaders->len == 0 || !fit_device(setup, NULL))
            continue;
        for (guint k = 0; k < setup->shaders->len; k++)
            g_ptr_array_add(programs, &((Shader *)setup->shaders->pdata[k])->program);
    }
    has_prebuilt = programs->len > 1;
    target->backend->prebuild(target->device, (const Program *const *)programs->pdata,
                              has_prebuilt ? programs->len : 0);
}
