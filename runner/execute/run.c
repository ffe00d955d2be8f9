/* A case on a real device: build it, hold the trial, and say whose fault a failure is. */
#include <inttypes.h>

#include "runner/execute/build.h"
#include "runner/execute/dispatch.h"
#include "runner/execute/fit.h"
#include "runner/execute/goals.h"
#include "runner/execute/trial.h"

static bool run_builtin(const Target *target, const char *name, GError **error)
{
    const BuiltinCase *builtin = backend_find_builtin(target->backend, name);
    if (builtin)
        return builtin->run(target->device, builtin->data, error);
    return backend_skip(error, "tests a call that %s does not have", target->backend->name);
}

static void add_notes(const Build *build, const Setup *setup, Outcome *outcome)
{
    const char *note = NULL;
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Grid *grid = &g_array_index(setup->plan->steps, Step, n).grid;
        uint64_t pieces = dispatch_pieces(grid, setup->facts.device);
        if (((Shader *)setup->shaders->pdata[n])->variant.split)
            outcome_say(outcome,
                        "over the group count limit, so split into %" PRIu64
                        " launch%s with rewritten built-ins",
                        pieces, pieces == 1 ? "" : "es");
        if (!note)
            note = ((Kernel *)build->kernels->pdata[n])->info.note;
    }
    if (note)
        outcome_say(outcome, "%s", note);
}

static bool run_setup(Build *build, Outcome *outcome, GError **error)
{
    const Setup *setup = build_settle(build, error);
    if (build->test->piglit && build->setups->len &&
        goal_ends_with_build(((Setup *)build->setups->pdata[0])->plan, outcome, error))
        return !*error;
    if (!setup || !fit_requirements(setup->plan, error))
        return false;
    if (setup->plan->builtin)
        return run_builtin(build->target, setup->plan->builtin, error);
    Kernel *const *kernels = (Kernel *const *)build->kernels->pdata;
    for (guint n = 0; n < setup->shaders->len; n++) {
        if (!fit_kernel(setup->shaders->pdata[n], &kernels[n]->info, error))
            return false;
    }
    if (setup->plan->goal != GOAL_VALUES)
        return goal_launch(setup, build->target->device, kernels, outcome, error);
    if (trial_run(setup, build->target->device, kernels, outcome, error)) {
        add_notes(build, setup, outcome);
        return true;
    }
    return false;
}

/* A case that is sound on other devices, but empty or too large when fitted to this one, skips. */
static void excuse_device(const Case *test, GError *error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    if (error->domain != SPEC_ERROR ||
        (error->code != SPEC_ERROR_VACUOUS && error->code != SPEC_ERROR_LIMIT) ||
        !case_check(test, notes, NULL))
        return;
    g_prefix_error(&error, "on this device, ");
    error->domain = BACKEND_ERROR;
    error->code = BACKEND_ERROR_UNSUPPORTED;
}

/* What the driver was given for the last step, for whoever debugs the failure. */
static void attach_sources(const Build *build, Outcome *outcome)
{
    const Setup *setup = build->setups->len ? build->setups->pdata[build->setups->len - 1] : NULL;
    if (!setup || setup->shaders->len == 0)
        return;
    const Shader *shader = setup_last_shader(setup);
    g_autofree char *given =
        build->target->backend->prepare(&shader->program, setup->facts.device, NULL, NULL);
    if (shader->glsl)
        json_object_set_new(outcome->fields, "glsl", json_text(shader->glsl));
    if (given)
        json_object_set_new(outcome->fields, "driver_source", json_text(given));
}

static Outcome *run_once(const Case *test, const Target *target, bool alone, bool *shared)
{
    g_autoptr(Build) build = build_new(test, target, alone);
    Outcome *outcome = outcome_new();
    g_autoptr(GError) error = NULL;
    if (!run_setup(build, outcome, &error)) {
        excuse_device(test, error);
        outcome_set_error(outcome, error);
    }
    if (outcome->status == STATUS_FAIL)
        attach_sources(build, outcome);
    *shared = build->shares;
    return outcome;
}

Outcome *case_run(const Case *test, const Target *target)
{
    bool shared;
    Outcome *outcome = run_once(test, target, false, &shared);
    if (outcome->status == STATUS_PASS || outcome->device_lost || !shared)
        return outcome;
    Outcome *alone = run_once(test, target, true, &shared);
    if (outcome->status != STATUS_FAIL || alone->status != STATUS_PASS) {
        outcome_free(outcome);
        return alone;
    }
    /* Unless the failure comes back with the shared program, it was a race, and it stands. */
    g_autoptr(Outcome) again = run_once(test, target, false, &shared);
    bool is_shared_fault = again->status != STATUS_PASS;
    if (is_shared_fault)
        outcome_say(alone, "passes alone, but fails in a program shared with other cases");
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
    target->backend->prebuild(target->device, (const Program *const *)programs->pdata,
                              programs->len);
}
