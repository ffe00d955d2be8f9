/* Operations that choose among values, and those that make loops. */
#include "runner/model/step.h"

/* Running a step at all costs as much as this many elements do. */
enum {
    STEP_OVERHEAD = 6
};

void step_copy_element(Step *step, const Run *run, uint32_t n, const Step *source, uint32_t from)
{
    step->bits[n] = source->bits[from];
    if (scalar_info[step->kind].is_float) {
        step->reals[n] = source->reals[from];
        step->inexact[n] = source->inexact[from];
    }
    step_set_undefined(step, run, n, step_undefined(source, from));
}

static void copy_values(Step *step, const Run *run, const Step *source)
{
    memcpy(step->bits, source->bits, run->size * sizeof *step->bits);
    if (scalar_info[step->kind].is_float) {
        memcpy(step->reals, source->reals, run->size * sizeof *step->reals);
        memcpy(step->inexact, source->inexact, run->size);
    }
}

static void run_select(Step *step, Run *run)
{
    const Step *condition = step->inputs[0];
    const Step *yes = step->inputs[1];
    const Step *no = step->inputs[2];
    if (!scalar_info[step->kind].is_float && !condition->any_undefined && !yes->any_undefined &&
        !no->any_undefined) {
        for (uint32_t n = 0; n < run->size; n++)
            step->bits[n] = no->bits[n] ^ ((yes->bits[n] ^ no->bits[n]) & -condition->bits[n]);
        return;
    }
    for (uint32_t n = 0; n < run->size; n++) {
        step_set_undefined(step, run, n, step_undefined(condition, n));
        step_copy_element(step, run, n, condition->bits[n] ? yes : no, n);
    }
}

static void run_pick(Step *step, Run *run)
{
    const Step *index = step->inputs[0];
    for (uint32_t n = 0; n < run->size; n++) {
        bool in_range = index->bits[n] < step->input_count - 1;
        step_set_undefined(step, run, n, step_undefined(index, n));
        step_set_undefined(step, run, n, in_range ? 0 : UNDEFINED_INDEX);
        step_copy_element(step, run, n, step->inputs[in_range ? index->bits[n] + 1 : 1], n);
    }
}

/* The guard's reason comes before any that the value got from breaking the same rule. */
static void run_guard(Step *step, Run *run)
{
    const Step *value = step->inputs[0];
    const Step *condition = step->inputs[1];
    copy_values(step, run, value);
    for (uint32_t n = 0; n < run->size; n++) {
        step_set_undefined(step, run, n, step_undefined(condition, n));
        step_set_undefined(step, run, n, condition->bits[n] ? (Undefined)step->parameter : 0);
        step_set_undefined(step, run, n, step_undefined(value, n));
    }
}

static void run_copy(Step *step, Run *run)
{
    copy_values(step, run, step->inputs[0]);
}

static void run_assign(Step *step, Run *run)
{
    Step *target = step->inputs[0];
    const Step *source = step->inputs[1];
    copy_values(target, run, source);
    target->any_undefined = source->any_undefined;
    if (source->any_undefined)
        memcpy(target->undefined, source->undefined, run->size);
}

/* All of a loop's work is counted before it starts, so that too much is refused at once. */
static void run_begin(Step *step, Run *run)
{
    const Step *rounds = step->inputs[0];
    step->loop.round = 0;
    step->loop.rounds = 0;
    for (uint32_t n = 0; n < run->size; n++) {
        if (!step_undefined(rounds, n))
            step->loop.rounds = MAX(step->loop.rounds, rounds->bits[n]);
    }
    run->work += (double)step->loop.rounds * (double)step->loop.cost * (run->size + STEP_OVERHEAD);
    step->loop.work_before = run->work;
    if (step->loop.rounds == 0)
        run->next = step->loop.end->position + 1;
}

static void run_round(Step *step, Run *run)
{
    uint64_t round = step->enclosing_loop->loop.round;
    for (uint32_t n = 0; n < run->size; n++)
        step->bits[n] = round;
}

/* What inner loops ask for is known only as they start, so the rounds so far predict the rest. */
static void run_end(Step *step, Run *run)
{
    Step *begin = step->enclosing_loop;
    if (++begin->loop.round == begin->loop.rounds)
        return;
    run->next = begin->position + 1;
    double inner_work = run->work - begin->loop.work_before;
    if (inner_work < MODEL_MAX_WORK / 100)
        return;
    double predicted = inner_work / (double)begin->loop.round * (double)begin->loop.rounds;
    if (predicted > MODEL_MAX_WORK)
        run->work = predicted;
}

const Operation control_select = {run_select, 2, .spreads_own_undefined = true,
                                  .copies_floats = true};
const Operation control_pick = {run_pick, 6, .spreads_own_undefined = true, .copies_floats = true};
const Operation control_guard = {run_guard, 3, .spreads_own_undefined = true,
                                 .copies_floats = true};
const Operation control_copy = {run_copy, 1};
const Operation control_assign = {run_assign, 1, .spreads_own_undefined = true, .is_control = true};
const Operation loop_begin = {run_begin, 1, .spreads_own_undefined = true, .is_control = true};
const Operation loop_round = {run_round, 1};
const Operation loop_end = {run_end, 0, .is_control = true};
