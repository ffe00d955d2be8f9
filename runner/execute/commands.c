#include "runner/execute/commands.h"

#include <inttypes.h>
#include <string.h>

#include "runner/evidence/depends.h"
#include "runner/evidence/witness.h"
#include "runner/launch/dispatch.h"
#include "runner/verify/lanes.h"
#include "runner/verify/verify.h"

enum {
    /* Two prove an expectation that is known beforehand; the rest are for those that vary. */
    MAX_ROUNDS = 5
};

typedef struct {
    const Setup *setup;
    const Plan *plan;
    Outcome *outcome;
    GArray *memories;
    CheckState *states;          /* for each check */
    json_t *depends;             /* of the latest round, if that kept any values */
    ReferenceExchange *exchange; /* if the device is the reference */
    StandIn *expected;           /* otherwise, for `reference: true` */
    /* Within a round: */
    guint next;        /* command */
    unsigned launched; /* steps */
} Run;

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

static Memory *memory_at(const Run *run, unsigned index)
{
    return &g_array_index(run->memories, Memory, index);
}

/* NULL at the end. */
static const Command *next_command(const Run *run)
{
    const GArray *commands = run->plan->commands;
    return run->next < commands->len ? &g_array_index(commands, Command, run->next) : NULL;
}

static Site site_of(const Run *run, const Check *check, const Lane *lanes)
{
    const ReferenceExchange *reference = run->exchange;
    if (!reference && check->source == EXPECT_REFERENCE)
        reference = &run->expected->exchange;
    return (Site){memory_at(run, check->buffer),
                  &g_array_index(run->plan->steps, Step, run->launched - 1).grid, lanes, reference};
}

/* Gives the run the reference's values, if it needs them. */
static bool consult_reference(Run *run, const Lane *lanes, GError **error)
{
    if (run->exchange || run->setup->is_unrecorded || !plan_uses_reference(run->plan))
        return true;
    stand_in_free(run->expected);
    run->expected = stand_in_run(run->setup, run->memories, lanes, error);
    return run->expected;
}

static bool verify_nth(Run *run, unsigned index, const Lane *lanes, GError **error)
{
    const Check *check = run->plan->checks->pdata[index];
    if (verify_check(run->setup, check, site_of(run, check, lanes), &run->states[index],
                     run->outcome, error))
        return true;
    if (!run->exchange && error)
        stand_in_blame_spec(*error);
    return false;
}

/* The first check with the reference's values that left any element unchecked, or NULL. */
static const Audit *find_unchecked(const Run *run, uint64_t *total)
{
    const Audit *first = NULL;
    for (guint n = 0; n < run->plan->checks->len; n++) {
        const Audit *audit = &run->states[n].audit;
        if (((Check *)run->plan->checks->pdata[n])->source != EXPECT_REFERENCE || !audit->unchecked)
            continue;
        *total += audit->unchecked;
        first = first ? first : audit;
    }
    return first;
}

static void report_unchecked(const Run *run)
{
    Outcome *outcome = run->outcome;
    const Audit *first = find_unchecked(run, &outcome->unchecked);
    if (first)
        outcome_say(outcome,
                    "%" PRIu64
                    " element%s may rightly differ and went unchecked, the first because of %s",
                    outcome->unchecked, outcome->unchecked == 1 ? "" : "s", first->reason);
}

/* Only a launch of no invocations is tested by seeing that nothing is written. */
static bool require_not_vacuous(const Run *run, GError **error)
{
    bool is_empty = grid_invocations(&plan_last_step(run->plan)->grid) == 0;
    for (guint n = 0; n < run->plan->checks->len; n++) {
        if (run->states[n].any_written || (run->states[n].any_unwritten && is_empty))
            return true;
    }
    const Audit *left = find_unchecked(run, &(uint64_t){0});
    if (left)
        return backend_skip(
            error,
            "nothing is left to check: all that is written may rightly differ, because of %s",
            left->reason);
    return run->plan->unchecked || run->setup->is_unrecorded ||
           snippet_fail(
               &run->plan->checks_place, error, SPEC_ERROR_VACUOUS,
               "the spec checks nothing: every expected element is ignored or not written");
}

static bool judge_must_differ(Run *run, unsigned index, Site site, GError **error)
{
    g_autoptr(Outcome) comparison = outcome_new();
    CheckState *state = &run->states[index];
    if (!verify_check(run->setup, run->plan->checks->pdata[index], site, state, comparison, error))
        return false;
    state->stale_count = 0;
    if (comparison->status == STATUS_PASS) {
        run->outcome->status = STATUS_FAIL;
        outcome_say(run->outcome, "%s: has the values given, though the test is expected to fail",
                    site.memory->name);
    }
    return true;
}

static bool judge(Run *run, unsigned index, const Lane *lanes, GError **error)
{
    const Check *check = run->plan->checks->pdata[index];
    /* Nothing promises that this kernel has the subgroups of the one that recorded them. */
    if (run->setup->is_unrecorded &&
        (check->uses & USES_SUBGROUPS || check->source == EXPECT_REFERENCE))
        return true;
    Site site = site_of(run, check, lanes);
    if (check->must_differ)
        return judge_must_differ(run, index, site, error);
    g_autoptr(GError) cause = NULL;
    if (verify_nth(run, index, lanes, &cause))
        return true;
    /* An expression that reads what came back is undefined because of what came back. */
    if (check->uses & USES_FINAL && g_error_matches(cause, SPEC_ERROR, SPEC_ERROR_UNDEFINED)) {
        run->outcome->status = STATUS_FAIL;
        outcome_say(run->outcome, "%s: given what came back, %s", site.memory->name,
                    cause->message);
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

static void judge_guards(const Run *run)
{
    for (guint n = 0; n < run->memories->len; n++) {
        const Memory *memory = memory_at(run, n);
        g_autofree char *damage = memory_check_guards(memory);
        if (damage) {
            run->outcome->status = STATUS_FAIL;
            outcome_say(run->outcome, "%s: %s", memory->name, damage);
            picture_guard(run->outcome, memory);
        }
    }
}

static bool copy(const Run *run, const Command *command, GError **error)
{
    Memory *source = memory_at(run, command->source);
    Memory *target = memory_at(run, command->index);
    if ((!source->final && !memory_keep(source, run->plan, error)) ||
        !memory_keep(target, run->plan, error))
        return false;
    memcpy(target->kept + target->start, memory_final(source, 0), target->bytes);
    return true;
}

/* Those up to the next launch. */
static bool run_host_commands(Run *run, const Lane *lanes, GError **error)
{
    for (const Command *at; (at = next_command(run)) && at->kind != COMMAND_LAUNCH; run->next++) {
        if (at->kind == COMMAND_COPY ? !copy(run, at, error) : !judge(run, at->index, lanes, error))
            return false;
    }
    return true;
}

static bool observe_lanes(const Run *run, const Lane **lanes, GError **error)
{
    const Shader *shader = run->setup->shaders->pdata[run->launched - 1];
    if (!shader->variant.records_lanes)
        return true;
    *lanes = lanes_observe(memory_at(run, run->plan->buffers->len), shader,
                           &plan_last_step(run->plan)->grid, run->outcome, error);
    if (*lanes)
        run->outcome->subgroup_size = (*lanes)->size;
    return *lanes;
}

static bool has_values(const Run *run)
{
    for (guint n = 0; n < run->plan->checks->len; n++) {
        if (run->states[n].values)
            return true;
    }
    return false;
}

static bool inspect(void *context, GError **error)
{
    Run *run = context;
    const Lane *lanes = NULL;
    if (!observe_lanes(run, &lanes, error) || !consult_reference(run, lanes, error) ||
        !run_host_commands(run, lanes, error))
        return false;
    judge_guards(run);
    if (lanes && run->outcome->status == STATUS_FAIL) {
        const Grid *grid = &plan_last_step(run->plan)->grid;
        g_autofree Lane *usual = lanes_make_up(grid, lanes->size);
        witness_add_lanes(run->outcome, lanes, usual, grid_invocations(grid));
    }
    for (guint n = 0; next_command(run) && n < run->memories->len; n++) {
        if (!memory_keep(memory_at(run, n), run->plan, error))
            return false;
    }
    if (!next_command(run) && has_values(run)) {
        json_decref(run->depends);
        run->depends = depends_describe(run->setup, run->memories);
    }
    return true;
}

/* Launches that follow one another are one job. */
static bool run_round(Run *run, unsigned round, Device *device, Kernel *const *kernels,
                      GError **error)
{
    for (guint n = 0; n < run->plan->checks->len; n++)
        run->states[n].round = round;
    run->next = run->launched = 0;
    if (!memories_fill(run->memories, &plan_last_step(run->plan)->grid, round, error) ||
        !run_host_commands(run, NULL, error))
        return false;
    while (next_command(run) && run->outcome->status == STATUS_PASS) {
        unsigned first = run->launched;
        for (const Command *at; (at = next_command(run)) && at->kind == COMMAND_LAUNCH; run->next++)
            run->launched++;
        Submission submission = {run->setup, kernels,       run->memories,
                                 first,      run->launched, run->exchange};
        if (!dispatch_submit(&submission, device, inspect, run, error))
            return false;
    }
    return run->outcome->status != STATUS_PASS || require_not_vacuous(run, error);
}

/* A check that may have missed a lost store, or -1. */
static int find_stale(const Run *run, unsigned round)
{
    const GPtrArray *checks = run->plan->checks;
    for (guint n = 0; n < checks->len; n++) {
        /* An expectation that followed the poison from round to round asks for it to stay. */
        bool asked_for = round > 0 && ((Check *)checks->pdata[n])->reads_self;
        if (run->states[n].stale_count && !asked_for)
            return (int)n;
    }
    return -1;
}

static void report_stale(const Run *run, unsigned index)
{
    const CheckState *state = &run->states[index];
    const Check *check = run->plan->checks->pdata[index];
    const Symbol *symbol = memory_at(run, check->buffer)->buffer->symbol;
    run->outcome->status = STATUS_FAIL;
    outcome_say(run->outcome,
                "%s: %u of %u elements were never written in full, the first being %s[%u]",
                symbol->name, state->stale_count, symbol->count, symbol->name, state->first_stale);
}

/* Of a run that found nothing wrong. With a buffer that is only compared, that is no pass yet. */
static void report_values(Run *run)
{
    Outcome *outcome = run->outcome;
    if (!has_values(run))
        return;
    outcome->values = json_object();
    outcome->depends = g_steal_pointer(&run->depends);
    for (guint n = 0; n < run->plan->checks->len; n++) {
        const Check *check = run->plan->checks->pdata[n];
        const char *name = memory_at(run, check->buffer)->name;
        if (!run->states[n].values)
            continue;
        json_object_set(outcome->values, name, run->states[n].values);
        if (check->source == EXPECT_DEVICES) {
            outcome->status = STATUS_SKIP;
            outcome_say(outcome, "%s: no pass until another device agrees", name);
        }
    }
}

static bool run_rounds(const Setup *setup, Device *device, Kernel *const *kernels,
                       ReferenceExchange *exchange, Outcome *outcome, GError **error)
{
    g_auto(Run) run = run_start(setup, outcome);
    run.exchange = exchange;
    if (!memories_allocate(run.memories, setup->plan, error))
        return false;
    int stale = -1;
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        if (!run_round(&run, round, device, kernels, error))
            return false;
        if (outcome->status != STATUS_PASS)
            return true;
        stale = find_stale(&run, round);
        if (stale < 0) {
            report_unchecked(&run);
            report_values(&run);
            return true;
        }
    }
    report_stale(&run, stale);
    return true;
}

bool commands_run(const Setup *setup, Device *device, Kernel *const *kernels, Outcome *outcome,
                  GError **error)
{
    ReferenceExchange exchange = {.tracks_variation = plan_uses_reference(setup->plan)};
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
    g_autofree Lane *lanes = plan_uses(plan) & USES_SUBGROUPS ? lanes_make_up(grid, size) : NULL;
    if (!consult_reference(&run, lanes, error))
        return false;
    for (const Command *at; (at = next_command(&run)); run.next++) {
        run.launched += at->kind == COMMAND_LAUNCH;
        if (at->kind != COMMAND_CHECK)
            continue;
        const Check *check = plan->checks->pdata[at->index];
        CheckState *state = &run.states[at->index];
        if (check->uses & USES_FINAL)
            state->any_written = check->source != EXPECT_UNCHANGED;
        else if (!verify_nth(&run, at->index, lanes, error))
            return false;
    }
    return require_not_vacuous(&run, error);
}
