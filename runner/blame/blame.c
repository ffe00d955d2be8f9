#include "runner/blame/blame.h"

#include "runner/blame/leeway.h"
#include "runner/evidence/witness.h"
#include "runner/execute/commands.h"
#include "runner/result/match.h"

G_GNUC_PRINTF(3, 4) static void conclude(Outcome *outcome, Blame blame, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    outcome->blame = blame;
    g_string_vprintf(outcome->blame_reason, format, arguments);
    va_end(arguments);
}

/* Why the reference cannot speak of what the device ran, or NULL. */
static const char *find_obstacle(const Setup *setup)
{
    if (setup->plan->builtin)
        return "the case tests the API's own calls";
    for (guint n = 0; n < setup->shaders->len; n++) {
        if (((const Shader *)setup->shaders->pdata[n])->program.language == LANGUAGE_OPENCL_C)
            return "the reference does not run OpenCL C";
    }
    return setup->plan->commands->len ? NULL : "the case launches nothing";
}

/* Nothing promises that these are formed in order, or at the size of the last step's. */
static bool has_unobserved_subgroups(const Setup *setup, const Result *failure)
{
    for (guint n = 0; n < setup->shaders->len; n++) {
        const Shader *shader = setup->shaders->pdata[n];
        if (shader->requirements.features & FEATURE_BIT(FEATURE_SUBGROUPS) &&
            !(shader->variant.records_lanes && failure->subgroup_size))
            return true;
    }
    return false;
}

/* Of a kernel that is well defined, and that meets the expectation on the reference. */
static void weigh_values(const Setup *setup, const StandIn *stand_in, const Result *failure,
                         Outcome *outcome)
{
    g_autofree char *leeway = leeway_find(stand_in, failure);
    bool rests_on_reference = result_has_answer(failure) || plan_uses_reference(setup->plan);
    if (leeway)
        conclude(outcome, BLAME_UNKNOWN, "%s", leeway);
    else if (rests_on_reference && failure->status != STATUS_CRASH &&
             failure->status != STATUS_TIMEOUT && has_unobserved_subgroups(setup, failure))
        conclude(outcome, BLAME_UNKNOWN,
                 "the answer may rest on subgroups that the kernel did not record");
    else
        conclude(outcome, BLAME_DRIVER, "the kernel is well defined, and the reference %s",
                 result_has_answer(failure) ? "has other values" : "meets the expectation");
}

static void run_stand_in(const Setup *setup, const Lane *lanes, const Result *failure,
                         Outcome *outcome)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Outcome) own = outcome_new();
    g_autoptr(StandIn) stand_in = stand_in_new(setup, lanes, &error);
    if (stand_in)
        commands_run_stand_in(stand_in, own, &error);
    if (g_error_matches(error, REFERENCE_ERROR, REFERENCE_ERROR_UNDEFINED))
        conclude(outcome, BLAME_KERNEL, "%s", error->message);
    else if (error)
        conclude(outcome, BLAME_UNKNOWN, "%s", error->message);
    else if (own->status == STATUS_FAIL)
        conclude(outcome, BLAME_KERNEL, "the reference misses the expectation too: %s",
                 own->message->str);
    else
        weigh_values(setup, stand_in, failure, outcome);
}

void case_blame(const Case *test, const Backend *backend, const DeviceInfo *device,
                const Result *failure, Outcome *outcome)
{
    Facts facts = facts_guess(backend, device);
    facts.kernel_is_built = witness_kernel(failure->witness, &facts.kernel);
    g_autoptr(GError) error = NULL;
    g_autoptr(Setup) setup = setup_new(test, &facts, true, NULL, &error);
    const char *obstacle = setup ? find_obstacle(setup) : error->message;
    g_autofree Lane *lanes = NULL;
    if (!obstacle && !witness_lanes(failure->witness,
                                    grid_invocations(&plan_last_step(setup->plan)->grid), &lanes))
        obstacle = "the device's subgroups are not in order, and too many to pass on";
    if (obstacle) {
        conclude(outcome, BLAME_UNKNOWN, "%s", obstacle);
        return;
    }
    if (failure->subgroup_size)
        setup->facts.kernel.subgroup_size = failure->subgroup_size;
    run_stand_in(setup, lanes, failure, outcome);
}
