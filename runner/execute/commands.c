#include "runner/execute/commands.h"

#include <string.h>

#include "runner/evidence/depends.h"
#include "runner/evidence/witness.h"
#include "runner/execute/judge.h"
#include "runner/execute/verdict.h"
#include "runner/launch/dispatch.h"
#include "runner/launch/dump.h"
#include "runner/verify/lanes.h"

enum {
    /* Two prove an expectation that is known beforehand; the rest are for those that vary. */
    MAX_ROUNDS = 5
};

static Run run_start(const Setup *setup, Outcome *outcome)
{
    return (Run){setup, setup->plan, outcome, memories_plan(setup),
                 g_new0(CheckState, setup->plan->checks->len)};
}

static void run_clear(Run *run)
{
    for (guint n = 0; n < run->plan->checks->len; n++)
        check_state_clear(&run->states[n]);
    stand_in_free(run->expected);
    g_free(run->states);
    json_decref(run->depends);
    g_array_unref(run->memories);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_clear)

/* NULL at the end. */
static const Command *next_command(const Run *run)
{
    const GArray *commands = run->plan->commands;
    return run->next < commands->len ? &g_array_index(commands, Command, run->next) : NULL;
}

static bool copy(const Run *run, const Command *command, GError **error)
{
    Memory *source = run_memory(run, command->source);
    Memory *target = run_memory(run, command->index);
    if ((!source->final && !memory_keep(source, run->plan, error)) ||
        !memory_keep(target, run->plan, error))
        return false;
    memcpy(target->kept + target->start, memory_final(source, 0), target->bytes);
    return true;
}

static bool write_bytes(const Run *run, const Command *command, GError **error)
{
    Memory *target = run_memory(run, command->index);
    if (!memory_keep(target, run->plan, error))
        return false;
    memcpy(target->kept + target->start + command->offset, command->bytes, command->size);
    return true;
}

static bool run_host_command(Run *run, const Command *command, const Lane *lanes, GError **error)
{
    switch (command->kind) {
    case COMMAND_COPY:
        return copy(run, command, error);
    case COMMAND_WRITE:
        return write_bytes(run, command, error);
    default:
        return judge_check(run, command->index, lanes, error);
    }
}

/* Those up to the next launch. */
static bool run_host_commands(Run *run, const Lane *lanes, GError **error)
{
    for (const Command *at; (at = next_command(run)) && at->kind != COMMAND_LAUNCH; run->next++) {
        if (!run_host_command(run, at, lanes, error))
            return false;
    }
    return true;
}

static bool observe_lanes(const Run *run, const Lane **lanes, GError **error)
{
    const Shader *shader = run->setup->shaders->pdata[run->launched - 1];
    if (!shader->variant.records_lanes)
        return true;
    *lanes = lanes_observe(run_memory(run, run->plan->buffers->len), shader,
                           &plan_last_step(run->plan)->grid, run->outcome, error);
    if (*lanes)
        run->outcome->subgroup_size = (*lanes)->size;
    return *lanes;
}

static bool inspect(void *context, GError **error)
{
    Run *run = context;
    const Lane *lanes = NULL;
    if (run->outcome->dump &&
        !memories_dump(run->memories, run->outcome->dump, run->outcome->includes, error))
        return false;
    if (!observe_lanes(run, &lanes, error) || !judge_prepare(run, lanes, error) ||
        !run_host_commands(run, lanes, error))
        return false;
    if (!judge_stray_addresses(run, error))
        return false;
    judge_guards(run);
    if (lanes && run->outcome->status == STATUS_FAIL) {
        const Grid *grid = &plan_last_step(run->plan)->grid;
        g_autofree Lane *usual = lanes_make_up(grid, lanes->size);
        witness_add_lanes(run->outcome, lanes, usual, grid_invocations(grid));
    }
    for (guint n = 0; next_command(run) && n < run->memories->len; n++) {
        if (!memory_keep(run_memory(run, n), run->plan, error))
            return false;
    }
    if (!next_command(run) && verdict_has_values(run)) {
        json_decref(run->depends);
        run->depends = depends_describe(run->setup, run->memories);
    }
    return true;
}

/* Launches that follow one another are one job. */
static bool run_round(Run *run, unsigned round, Device *device, GError **error)
{
    for (guint n = 0; n < run->plan->checks->len; n++)
        run->states[n].round = round;
    run->next = run->launched = 0;
    if (!memories_fill(run->memories, &plan_last_step(run->plan)->grid, round, error) ||
        (round == 0 && !judge_indirect_groups(run, error)) || !run_host_commands(run, NULL, error))
        return false;
    while (next_command(run) && run->outcome->status == STATUS_PASS) {
        unsigned first = run->launched;
        for (const Command *at; (at = next_command(run)) && at->kind == COMMAND_LAUNCH; run->next++)
            run->launched++;
        Submission submission = {run->setup, run->kernels,  run->memories,
                                 first,      run->launched, run->exchange};
        if (!dispatch_submit(&submission, device, inspect, run, error))
            return false;
    }
    return run->outcome->status != STATUS_PASS || verdict_require_checked(run, error);
}

static bool run_rounds(const Setup *setup, Device *device, Kernel *const *kernels,
                       ReferenceExchange *exchange, Outcome *outcome, GError **error)
{
    g_auto(Run) run = run_start(setup, outcome);
    run.kernels = kernels;
    run.exchange = exchange;
    if (!memories_allocate(run.memories, setup->plan, error))
        return false;
    int stale = -1;
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        if (!run_round(&run, round, device, error))
            return false;
        if (outcome->status != STATUS_PASS)
            return true;
        stale = verdict_find_stale(&run, round);
        if (stale < 0) {
            verdict_pass(&run);
            return true;
        }
    }
    verdict_fail_stale(&run, stale);
    return true;
}

bool commands_run(const Setup *setup, Device *device, Kernel *const *kernels, Outcome *outcome,
                  GError **error)
{
    ReferenceExchange exchange = {.tracks_variation = true};
    bool is_reference = setup->facts.backend == &reference_backend;
    bool ran = run_rounds(setup, device, kernels, is_reference ? &exchange : NULL, outcome, error);
    reference_exchange_clear(&exchange);
    return ran;
}

bool commands_run_stand_in(StandIn *stand_in, Outcome *outcome, GError **error)
{
    return run_rounds(stand_in->setup, &stand_in->device, (Kernel *const *)stand_in->kernels->pdata,
                      &stand_in->exchange, outcome, error);
}

bool commands_dry_run(const Setup *setup, GError **error)
{
    const Plan *plan = setup->plan;
    const Grid *grid = &plan_last_step(plan)->grid;
    g_auto(Run) run = run_start(setup, NULL);
    if (!memories_allocate(run.memories, plan, error) ||
        !memories_fill(run.memories, grid, 0, error))
        return false;
    uint32_t size = plan->subgroup_size ? plan->subgroup_size : setup->facts.kernel.subgroup_size;
    bool has_lanes = plan_uses(plan) & USES_SUBGROUPS ||
                     (plan_uses_reference(plan) && setup_records_lanes(setup));
    g_autofree Lane *lanes = has_lanes ? lanes_make_up(grid, size) : NULL;
    if (!judge_indirect_groups(&run, error) || !judge_prepare(&run, lanes, error))
        return false;
    for (const Command *at; (at = next_command(&run)); run.next++) {
        run.launched += at->kind == COMMAND_LAUNCH;
        if (at->kind == COMMAND_CHECK && !judge_spec(&run, at->index, lanes, error))
            return false;
    }
    return verdict_require_checked(&run, error);
}
