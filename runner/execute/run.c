/* A case on a real device: build it, run its commands, and say whose fault a failure is. */
#include <inttypes.h>

#include "runner/build/build.h"
#include "runner/build/limits.h"
#include "runner/evidence/portrait.h"
#include "runner/evidence/witness.h"
#include "runner/execute/commands.h"
#include "runner/execute/execute.h"
#include "runner/launch/dispatch.h"

static bool run_builtin(const Target *target, const char *name, GError **error)
{
    IN_STAGE(STAGE_DRIVER);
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
    if (setup->plan->product.types[MATRIX_A] && outcome->status == STATUS_FAIL) {
        g_autofree char *product = matrix_shape_describe(&setup->plan->product);
        outcome_say(outcome, "the matrices are %s", product);
    }
    if (setup->plan->unchecked && outcome->status == STATUS_PASS)
        outcome_say(outcome, "%s", setup->plan->unchecked);
}

static const Setup *latest_setup(const Build *build)
{
    return build->setups->len ? build->setups->pdata[build->setups->len - 1] : NULL;
}

/* Returns whether the attempt to build, which left `error` as it is, lets the case go on. */
static bool judge_build(const Plan *plan, Outcome *outcome, GError **error)
{
    bool refused = g_error_matches(*error, BACKEND_ERROR, BACKEND_ERROR_BUILD);
    outcome->whole_file = plan->is_file_wide && (refused || plan->unmet);
    if (!plan->must_not_build)
        return !*error;
    if (!*error) {
        outcome->status = STATUS_FAIL;
        outcome_say(outcome, "the program was built, though it must be refused");
    }
    if (refused)
        g_clear_error(error);
    return false;
}

#define UNRECORDED "without the code that records subgroups, "

/* Of a case that has found nothing wrong so far. */
static bool run_without_recording(Build *build, const Setup *recorded, Outcome *outcome,
                                  GError **error)
{
    g_autoptr(Outcome) second = outcome_new();
    second->dump = outcome->dump;
    g_autoptr(GError) cause = NULL;
    const Setup *setup = build_without_recording(build, recorded, &cause);
    if (setup)
        commands_run(setup, build->target->device, (Kernel *const *)build->kernels->pdata, second,
                     &cause);
    if (g_error_matches(cause, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED))
        g_clear_error(&cause);
    if (!cause && second->status != STATUS_FAIL)
        return true;
    g_string_truncate(outcome->message, 0);
    json_decref(g_steal_pointer(&outcome->values));
    json_decref(g_steal_pointer(&outcome->depends));
    if (second->status == STATUS_FAIL) {
        outcome->status = STATUS_FAIL;
        outcome_say(outcome, UNRECORDED "%s", second->message->str);
        g_string_append(outcome->detail, second->detail->str);
        json_decref(outcome->outcomes);
        outcome->outcomes = g_steal_pointer(&second->outcomes);
        outcome->pictures = g_steal_pointer(&second->pictures);
        outcome->witness = g_steal_pointer(&second->witness);
    }
    if (!cause)
        return true;
    g_propagate_prefixed_error(error, g_steal_pointer(&cause), UNRECORDED);
    return false;
}

static bool run_setup(Build *build, Outcome *outcome, GError **error)
{
    const Setup *setup = build_settle(build, error);
    if (!latest_setup(build) || !judge_build(latest_setup(build)->plan, outcome, error))
        return !*error;
    if (!require_conditions(setup->plan, error))
        return false;
    if (setup->plan->builtin)
        return run_builtin(build->target, setup->plan->builtin, error);
    if (setup->plan->commands->len == 0) {
        if (setup->plan->unchecked)
            outcome_say(outcome, "%s", setup->plan->unchecked);
        return true;
    }
    Kernel *const *kernels = (Kernel *const *)build->kernels->pdata;
    for (guint n = 0; n < setup->shaders->len; n++) {
        if (!require_kernel(setup->shaders->pdata[n], &kernels[n]->info, error))
            return false;
    }
    if (!commands_run(setup, build->target->device, kernels, outcome, error))
        return false;
    add_notes(build, setup, outcome);
    return outcome->status == STATUS_FAIL || !setup_records_lanes(setup) ||
           build->target->backend == &reference_backend ||
           run_without_recording(build, setup, outcome, error);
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

/* The traits are those of the kernel that records lanes, which a pass and a failure both have. */
static void add_portrait(const Build *build, Outcome *outcome)
{
    const Setup *setup = latest_setup(build);
    if (!setup || (outcome->status == STATUS_SKIP && !outcome->values))
        return;
    if (outcome->status == STATUS_FAIL)
        portrait_add_sources(outcome, setup);
    portrait_add(outcome,
                 setup->is_unrecorded ? build->setups->pdata[build->setups->len - 2] : setup);
}

/* On the reference there is no one else to blame. For other devices that is settled later. */
static void prepare_blame(const Build *build, const GError *error, Outcome *outcome)
{
    if (build->target->backend == &reference_backend) {
        outcome->blame = BLAME_KERNEL;
        g_string_assign(outcome->blame_reason,
                        error ? "the kernel is undefined" : "the reference misses the expectation");
    } else if (build->kernels->len) {
        witness_add_kernel(outcome,
                           &((Kernel *)build->kernels->pdata[build->kernels->len - 1])->info);
    }
}

static Outcome *run_once(const Case *test, const Target *target, bool alone, bool *shared)
{
    g_autoptr(Build) build = build_new(test, target, alone);
    Outcome *outcome = outcome_new();
    g_autoptr(GError) error = NULL;
    build->includes = outcome->includes;
    outcome->values_folder = target->values_folder;
    outcome->dump = target->dump;
    if (!run_setup(build, outcome, &error)) {
        bool saw_wrong_value = outcome->status == STATUS_FAIL;
        excuse_device(test, error);
        outcome_set_error(outcome, error);
        if (saw_wrong_value && outcome->status == STATUS_SKIP)
            outcome->status = STATUS_FAIL;
    }
    add_portrait(build, outcome);
    if (outcome->status == STATUS_FAIL)
        prepare_blame(build, error, outcome);
    *shared = build->shares;
    return outcome;
}

Outcome *case_run(const Case *test, const Target *target)
{
    IN_STAGE(STAGE_RUNNER);
    bool shared;
    Outcome *outcome = run_once(test, target, false, &shared);
    /* Values that wait for another device's are as good as a pass, and must not be replaced. */
    if (outcome->status == STATUS_PASS || outcome->values || outcome->device_lost || !shared)
        return outcome;
    /* What the failure gave is to stay in the dump. */
    Target undumped = *target;
    undumped.dump = outcome->status == STATUS_FAIL ? NULL : target->dump;
    g_autoptr(Outcome) alone = run_once(test, &undumped, true, &shared);
    if (outcome->status != STATUS_FAIL || alone->status == STATUS_FAIL) {
        outcome_free(outcome);
        return g_steal_pointer(&alone);
    }
    if (alone->status != STATUS_PASS && !alone->values)
        return outcome;
    /* Unless the failure comes back with the shared program, it was a race. */
    g_autoptr(Outcome) again = run_once(test, &undumped, false, &shared);
    outcome->device_lost = again->device_lost;
    outcome->passes_alone = again->status == STATUS_FAIL;
    if (outcome->passes_alone)
        outcome_say(outcome, "passes alone, but fails in a program shared with other cases");
    return outcome;
}

void cases_prebuild(const Case *const *tests, size_t count, const Target *target)
{
    if (!target->backend->prebuild)
        return;
    Facts facts = facts_guess(target->backend, target->device->info);
    g_autoptr(GPtrArray) setups = g_ptr_array_new_with_free_func((GDestroyNotify)setup_free);
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    for (size_t n = 0; n < count; n++) {
        Setup *setup = setup_new(tests[n], &facts, false, NULL, NULL);
        g_ptr_array_add(setups, setup);
        if (!setup || setup->shaders->len == 0 || !require_device(setup, NULL))
            continue;
        for (guint k = 0; k < setup->shaders->len; k++)
            g_ptr_array_add(programs, &((Shader *)setup->shaders->pdata[k])->program);
        Setup *unrecorded =
            setup_records_lanes(setup) ? setup_without_recording(setup, NULL) : NULL;
        g_ptr_array_add(setups, unrecorded);
        if (unrecorded)
            g_ptr_array_add(programs, (Program *)&setup_last_shader(unrecorded)->program);
    }
    target->backend->prebuild(target->device, (const Program *const *)programs->pdata,
                              programs->len);
}
