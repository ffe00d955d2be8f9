#include "runner/execute/goals.h"

#include "runner/execute/dispatch.h"
#include "runner/execute/verify.h"

bool goal_ends_with_build(const Plan *plan, Outcome *outcome, GError **error)
{
    bool refused = g_error_matches(*error, BACKEND_ERROR, BACKEND_ERROR_BUILD);
    if (refused || plan->unmet)
        json_object_set_new(outcome->fields, WHOLE_FILE_FIELD, json_true());
    if (plan->goal == GOAL_REFUSAL && refused) {
        g_clear_error(error);
    } else if (plan->goal == GOAL_REFUSAL && !*error) {
        outcome->status = STATUS_FAIL;
        outcome_say(outcome, "the program was built, though it must be refused");
    }
    return plan->goal == GOAL_BUILD || plan->goal == GOAL_REFUSAL;
}

static bool check_mismatch(const Setup *setup, unsigned index, const Memory *memory,
                           Outcome *outcome, GError **error)
{
    g_autoptr(Outcome) comparison = outcome_new();
    Proof proof = {0};
    Site site = {memory, &plan_last_step(setup->plan)->grid};
    bool judged = verify_buffer(setup, index, site, &proof, comparison, error);
    g_free(proof.stale);
    if (judged && comparison->status == STATUS_PASS) {
        outcome->status = STATUS_FAIL;
        outcome_say(outcome, "%s: has the values given, though the test is expected to fail",
                    memory->name);
    }
    return judged;
}

bool goal_launch(const Setup *setup, Device *device, Kernel *const *kernels, Outcome *outcome,
                 GError **error)
{
    const Plan *plan = setup->plan;
    g_autoptr(GArray) memories = memories_plan(setup);
    if (!memories_allocate(memories, plan, error) ||
        !memories_fill(memories, &plan_last_step(plan)->grid, 0, error) ||
        !dispatch_steps(setup, device, kernels, memories, error))
        return false;
    for (guint n = 0; n < memories->len; n++) {
        const Memory *memory = &g_array_index(memories, Memory, n);
        if (buffer_has_expectation(memory->buffer) &&
            !check_mismatch(setup, n, memory, outcome, error))
            return false;
        g_autofree char *damage = memory_check_guards(memory);
        if (damage) {
            outcome->status = STATUS_FAIL;
            outcome_say(outcome, "%s: %s", memory->name, damage);
        }
    }
    if (outcome->status == STATUS_PASS && plan->goal == GOAL_LAUNCH)
        outcome_say(outcome, "no arg_out, so only the launch and the guard bands are checked");
    return true;
}
