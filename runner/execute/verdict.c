#include "runner/execute/verdict.h"

#include <inttypes.h>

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

/* The reference runs one order of many, so its pass must not hide an expectation that needs it. */
static void report_unpromised(const Run *run)
{
    for (guint n = 0; n < run->plan->checks->len; n++) {
        const Audit *audit = &run->states[n].audit;
        const Check *check = run->plan->checks->pdata[n];
        if (audit->unpromised)
            outcome_say(run->outcome, "%s: %u element%s as expected here, but may rest on %s",
                        run_memory(run, check->buffer)->name, audit->unpromised,
                        audit->unpromised == 1 ? " is" : "s are", audit->unpromised_reason);
    }
}

/* Only a launch of no invocations is tested by seeing that nothing is written. */
bool verdict_require_checked(const Run *run, GError **error)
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

bool verdict_has_values(const Run *run)
{
    for (guint n = 0; n < run->plan->checks->len; n++) {
        if (run->states[n].values)
            return true;
    }
    return false;
}

int verdict_find_stale(const Run *run, unsigned round)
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

void verdict_fail_stale(const Run *run, unsigned index)
{
    const CheckState *state = &run->states[index];
    const Check *check = run->plan->checks->pdata[index];
    const Symbol *symbol = run_memory(run, check->buffer)->buffer->symbol;
    run->outcome->status = STATUS_FAIL;
    outcome_say(run->outcome,
                "%s: %u of %u elements were never written in full, the first being %s[%u]",
                symbol->name, state->stale_count, symbol->count, symbol->name, state->first_stale);
}

/* Of a run that found nothing wrong. With a buffer that is only compared, that is no pass yet. */
static void report_values(Run *run)
{
    Outcome *outcome = run->outcome;
    if (!verdict_has_values(run))
        return;
    outcome->values = json_object();
    outcome->depends = g_steal_pointer(&run->depends);
    for (guint n = 0; n < run->plan->checks->len; n++) {
        const Check *check = run->plan->checks->pdata[n];
        const char *name = run_memory(run, check->buffer)->name;
        if (!run->states[n].values)
            continue;
        json_object_set(outcome->values, name, run->states[n].values);
        if (check->source == EXPECT_DEVICES) {
            outcome->status = STATUS_SKIP;
            outcome_say(outcome, "%s: no pass until another device agrees", name);
        }
    }
}

/* Poison rules this out for other checks. */
static void report_idle(const Run *run)
{
    const Plan *plan = run->plan;
    bool is_idle = plan->checks->len && plan->commands->len == plan->steps->len + plan->checks->len;
    for (guint n = 0; n < plan->checks->len; n++)
        is_idle &= run->states[n].holds_at_first;
    if (is_idle)
        outcome_say(run->outcome, "all that is expected holds before any launch, too");
}

void verdict_pass(Run *run)
{
    for (guint n = 0; n < run->plan->checks->len; n++) {
        if (run->states[n].tally)
            tally_report(run->states[n].tally, run->outcome);
    }
    report_idle(run);
    report_unchecked(run);
    report_unpromised(run);
    report_values(run);
}
