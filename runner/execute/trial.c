#include "runner/execute/trial.h"

#include "runner/execute/depends.h"
#include "runner/execute/dispatch.h"
#include "runner/execute/lanes.h"
#include "runner/execute/verify.h"

enum {
    /* Two prove an expectation that is known beforehand; the rest are for those that vary. */
    MAX_ROUNDS = 5
};

typedef struct {
    const Setup *setup;
    const Grid *grid;
    GArray *memories;
    Proof *proofs; /* for each buffer */
} Trial;

static Trial trial_start(const Setup *setup)
{
    return (Trial){setup, &plan_last_step(setup->plan)->grid, memories_plan(setup),
                   g_new0(Proof, setup->plan->buffers->len)};
}

static void trial_clear(Trial *trial)
{
    for (guint n = 0; n < trial->setup->plan->buffers->len; n++) {
        g_free(trial->proofs[n].stale);
        json_decref(trial->proofs[n].values);
    }
    g_free(trial->proofs);
    g_array_unref(trial->memories);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)

static Site site_of(const Trial *trial, unsigned index, const Lane *lanes)
{
    return (Site){&g_array_index(trial->memories, Memory, index), trial->grid, lanes};
}

/* Only a launch of no invocations is tested by seeing that nothing is written. */
static bool check_not_vacuous(const Trial *trial, GError **error)
{
    const Plan *plan = trial->setup->plan;
    for (guint n = 0; n < plan->buffers->len; n++) {
        const Proof *proof = &trial->proofs[n];
        if (proof->any_written || (proof->any_unwritten && grid_invocations(trial->grid) == 0))
            return true;
    }
    return node_fail(node_get(plan->document, "buffers"), error, SPEC_ERROR_VACUOUS,
                     "the spec checks nothing: every expected element is ignored or not written");
}

static bool judge_buffer(Trial *trial, unsigned index, const Lane *lanes, Outcome *outcome,
                         GError **error)
{
    Site site = site_of(trial, index, lanes);
    g_autoptr(GError) cause = NULL;
    if (verify_buffer(trial->setup, index, site, &trial->proofs[index], outcome, &cause))
        return true;
    /* An expression that reads what came back is undefined because of what came back. */
    if (site.memory->buffer->uses & USES_FINAL &&
        g_error_matches(cause, SPEC_ERROR, SPEC_ERROR_UNDEFINED)) {
        outcome->status = STATUS_FAIL;
        outcome_say(outcome, "%s: given what came back, %s", site.memory->name, cause->message);
        return true;
    }
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
}

static bool judge(Trial *trial, Outcome *outcome, GError **error)
{
    const Shader *shader = setup_last_shader(trial->setup);
    guint buffer_count = trial->setup->plan->buffers->len;
    const Lane *lanes = NULL;
    if (shader->variant.records_lanes) {
        const Memory *record = &g_array_index(trial->memories, Memory, buffer_count);
        lanes = lanes_observe(record, shader, trial->grid, outcome, error);
        if (!lanes)
            return false;
        json_object_set_new(outcome->fields, "subgroup_size", json_integer(lanes[0].size));
    }
    for (guint n = 0; n < trial->memories->len; n++) {
        const Memory *memory = &g_array_index(trial->memories, Memory, n);
        if (n < buffer_count && !judge_buffer(trial, n, lanes, outcome, error))
            return false;
        g_autofree char *damage = memory_check_guards(memory);
        if (damage) {
            outcome->status = STATUS_FAIL;
            outcome_say(outcome, "%s: %s", memory->name, damage);
            picture_guard(outcome, memory);
        }
    }
    return outcome->status != STATUS_PASS || check_not_vacuous(trial, error);
}

/* A buffer that may have lost a store unseen, or -1. */
static int find_unproven(const Trial *trial, unsigned round)
{
    const GPtrArray *buffers = trial->setup->plan->buffers;
    for (guint n = 0; n < buffers->len; n++) {
        /* An expectation that followed the poison from round to round asks for it to stay. */
        bool asked_for = round > 0 && ((Buffer *)buffers->pdata[n])->reads_self;
        if (trial->proofs[n].unproven && !asked_for)
            return (int)n;
    }
    return -1;
}

/* Of a trial that found nothing wrong. With a buffer that is only compared, that is no pass yet. */
static void report_values(const Trial *trial, Outcome *outcome)
{
    const GPtrArray *buffers = trial->setup->plan->buffers;
    g_autoptr(json_t) values = json_object();
    for (guint n = 0; n < buffers->len; n++) {
        const Buffer *buffer = buffers->pdata[n];
        if (!trial->proofs[n].values)
            continue;
        json_object_set(values, buffer->symbol->name, trial->proofs[n].values);
        if (buffer->compare) {
            outcome->status = STATUS_SKIP;
            outcome_say(outcome, "%s: no pass until another device agrees", buffer->symbol->name);
        }
    }
    if (!json_object_size(values))
        return;
    json_object_set(outcome->fields, "values", values);
    json_object_set_new(outcome->fields, "depends",
                        depends_describe(trial->setup, trial->memories));
}

bool trial_run(const Setup *setup, Device *device, Kernel *const *kernels, Outcome *outcome,
               GError **error)
{
    g_auto(Trial) trial = trial_start(setup);
    if (!memories_allocate(trial.memories, setup->plan, error))
        return false;
    int unproven = -1;
    for (unsigned round = 0; round < MAX_ROUNDS; round++) {
        for (guint n = 0; n < setup->plan->buffers->len; n++)
            trial.proofs[n].round = round;
        if (!memories_fill(trial.memories, trial.grid, round, error) ||
            !dispatch_steps(setup, device, kernels, trial.memories, error) ||
            !judge(&trial, outcome, error))
            return false;
        unproven = find_unproven(&trial, round);
        if (outcome->status != STATUS_PASS)
            return true;
        if (unproven < 0) {
            report_values(&trial, outcome);
            return true;
        }
    }
    const Proof *proof = &trial.proofs[unproven];
    const Symbol *symbol = site_of(&trial, unproven, NULL).memory->buffer->symbol;
    outcome->status = STATUS_FAIL;
    outcome_say(outcome, "%s: %u of %u elements were never written in full, the first being %s[%u]",
                symbol->name, proof->unproven, symbol->count, symbol->name, proof->first_unproven);
    return true;
}

bool trial_rehearse(const Setup *setup, GError **error)
{
    const Plan *plan = setup->plan;
    g_auto(Trial) trial = trial_start(setup);
    if (!memories_allocate(trial.memories, plan, error) ||
        !memories_fill(trial.memories, trial.grid, 0, error))
        return false;
    uint32_t size = plan->subgroup_size ? plan->subgroup_size : setup->facts.kernel.subgroup_size;
    g_autofree Lane *lanes =
        plan_uses(plan) & USES_SUBGROUPS ? lanes_make_up(trial.grid, size) : NULL;
    for (guint n = 0; n < plan->buffers->len; n++) {
        const Buffer *buffer = plan->buffers->pdata[n];
        if (buffer->uses & USES_FINAL)
            trial.proofs[n].any_written = buffer_has_expectation(buffer);
        else if (!verify_buffer(setup, n, site_of(&trial, n, lanes), &trial.proofs[n], NULL, error))
            return false;
    }
    return check_not_vacuous(&trial, error);
}
