#include "runner/execute/judge.h"

#include "runner/verify/probes.h"

enum {
    MAX_CHECKS_AFTER_FAILURE = 15 /* partial ones, which a script may repeat without end */
};

static Site site_of(const Run *run, const Check *check, const Lane *lanes)
{
    const ReferenceExchange *reference = run->exchange;
    if (!reference && check->source == EXPECT_REFERENCE)
        reference = &run->expected->exchange;
    return (Site){run_memory(run, check->buffer),
                  &g_array_index(run->plan->steps, Step, MAX(run->launched, 1) - 1).grid, lanes,
                  reference};
}

bool judge_prepare(Run *run, const Lane *lanes, GError **error)
{
    if (run->exchange || !plan_uses_reference(run->plan))
        return true;
    stand_in_free(run->expected);
    /* Subgroups in order are only a guess there, so what goes wrong with them says nothing. */
    bool may_fail = run->setup->is_unrecorded;
    run->expected = stand_in_run(run->setup, run->memories, (Observed){lanes, run->kernels},
                                 may_fail ? NULL : error);
    return run->expected || may_fail;
}

bool judge_indirect_groups(const Run *run, GError **error)
{
    if (run->exchange || !plan_has_indirect(run->plan))
        return true;
    g_autoptr(GError) cause = NULL;
    stand_in_free(stand_in_run(run->setup, run->memories, (Observed){NULL, run->kernels}, &cause));
    /* What the reference cannot run, a device still may. */
    if (!cause || cause->domain != SPEC_ERROR)
        return true;
    g_propagate_error(error, g_steal_pointer(&cause));
    return false;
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

bool judge_spec(Run *run, unsigned index, const Lane *lanes, GError **error)
{
    const Check *check = run->plan->checks->pdata[index];
    if (!(check->uses & USES_FINAL) && !check_is_partial(check))
        return verify_nth(run, index, lanes, error);
    run->states[index].any_written = check->source != EXPECT_UNCHANGED;
    return true;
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

/* Before the first launch, nothing has come back. */
static bool fetch(const Run *run, unsigned buffer, GError **error)
{
    Memory *memory = run_memory(run, buffer);
    return memory->final || memory_keep(memory, run->plan, error);
}

static bool judge_partial(Run *run, unsigned index, Site site, GError **error)
{
    const Check *check = run->plan->checks->pdata[index];
    unsigned other = check->source == EXPECT_BUFFER ? check->likeness.other : check->buffer;
    if (run->outcome->status == STATUS_FAIL && run->late_checks++ >= MAX_CHECKS_AFTER_FAILURE)
        return true;
    if (!run->launched)
        site.reference = NULL;
    return fetch(run, check->buffer, error) && fetch(run, other, error) &&
           probes_verify(check, site, run_memory(run, other), &run->states[index], run->outcome,
                         error);
}

bool judge_check(Run *run, unsigned index, const Lane *lanes, GError **error)
{
    const Check *check = run->plan->checks->pdata[index];
    /* Nothing promises that this kernel has the subgroups of the one that recorded them. */
    if (run->setup->is_unrecorded &&
        (check->uses & USES_SUBGROUPS || (check->source == EXPECT_REFERENCE && !run->expected)))
        return true;
    Site site = site_of(run, check, lanes);
    if (check_is_partial(check))
        return judge_partial(run, index, site, error);
    if (check->must_differ)
        return judge_must_differ(run, index, site, error);
    g_autoptr(GError) cause = NULL;
    if (verify_nth(run, index, lanes, &cause))
        return true;
    if (run->setup->is_unrecorded && check->source == EXPECT_REFERENCE)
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

void judge_guards(const Run *run)
{
    for (guint n = 0; n < run->memories->len; n++) {
        const Memory *memory = run_memory(run, n);
        g_autofree char *damage = memory_check_guards(memory);
        if (damage) {
            run->outcome->status = STATUS_FAIL;
            outcome_say(run->outcome, "%s: %s", memory->name, damage);
            picture_guard(run->outcome, memory);
        }
    }
}

bool judge_stray_addresses(const Run *run, GError **error)
{
    for (guint n = 0; run->outcome->status == STATUS_FAIL && n < run->memories->len; n++) {
        const Memory *memory = run_memory(run, n);
        if (memory->has_stray_address)
            return snippet_fail(memory->buffer->name, error, SPEC_ERROR_VALUE,
                                "the kernel stores an address in %s, which needs "
                                "\"gets_addresses: true\"",
                                memory->name);
    }
    return true;
}
