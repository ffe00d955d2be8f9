/* The operations across lanes from which every subgroup function is built. */
#include "runner/model/real.h"
#include "runner/model/step.h"

#include <math.h>

/* A reduction so far. */
typedef struct {
    ScalarKind kind;
    Combine combine;
    uint64_t bits;
    Total total; /* for floats; the least or greatest is kept in its value too */
    bool inexact;
    Undefined undefined;
} Reduction;

static const Lane *lane_at(const Run *run, uint32_t n)
{
    return &run->block->lanes[run->block->indices[n]];
}

static const Step *mask_of(const Step *step)
{
    return step->inputs[step->input_count - 1];
}

static uint64_t integer_identity(ScalarKind kind, Combine combine)
{
    uint64_t ones = kind == SCALAR_BOOL ? 1 : UINT64_MAX >> (64 - 8 * scalar_info[kind].size);
    uint64_t greatest = ones >> scalar_info[kind].is_signed;
    const uint64_t identities[COMBINE_XOR + 1] = {
        [COMBINE_MULTIPLY] = 1,
        [COMBINE_MIN] = greatest,
        [COMBINE_MAX] = ~greatest,
        [COMBINE_AND] = ones,
    };
    return scalar_wrap(kind, identities[combine]);
}

static Reduction reduction_start(const Step *step)
{
    Combine combine = (Combine)step->parameter;
    Reduction reduction = {step->kind, combine, integer_identity(step->kind, combine),
                           total_start(combine == COMBINE_MULTIPLY)};
    if (combine == COMBINE_MIN || combine == COMBINE_MAX)
        reduction.total.value = combine == COMBINE_MIN ? INFINITY : -INFINITY;
    return reduction;
}

static uint64_t combine_integers(const Reduction *reduction, uint64_t b)
{
    uint64_t a = reduction->bits;
    bool a_is_less = scalar_info[reduction->kind].is_signed ? (int64_t)a < (int64_t)b : a < b;
    const uint64_t results[] = {
        [COMBINE_ADD] = a + b,
        [COMBINE_MULTIPLY] = a * b,
        [COMBINE_MIN] = a_is_less ? a : b,
        [COMBINE_MAX] = a_is_less ? b : a,
        [COMBINE_AND] = a & b,
        [COMBINE_OR] = a | b,
        [COMBINE_XOR] = a ^ b,
    };
    return results[reduction->combine];
}

static void combine_floats(Reduction *reduction, Real value)
{
    Total *total = &reduction->total;
    if (reduction->combine == COMBINE_ADD || reduction->combine == COMBINE_MULTIPLY)
        total_include(total, value);
    else if (isnan(value))
        reduction->undefined = UNDEFINED_NAN;
    else
        total->value = (reduction->combine == COMBINE_MIN ? fminl : fmaxl)(total->value, value);
}

/* A lane that may or may not be active makes the result undefined. */
static void reduction_include(Reduction *reduction, const Step *step, uint32_t n)
{
    const Step *value = step->inputs[0];
    if (!reduction->undefined)
        reduction->undefined = step_undefined(mask_of(step), n);
    if (reduction->undefined || !mask_of(step)->bits[n])
        return;
    reduction->undefined = step_undefined(value, n);
    if (scalar_info[step->kind].is_float) {
        reduction->inexact |= value->inexact[n];
        combine_floats(reduction, value->reals[n]);
    } else {
        reduction->bits = combine_integers(reduction, value->bits[n]);
    }
}

static void reduction_store(const Reduction *reduction, Step *step, const Run *run, uint32_t n)
{
    step_set_undefined(step, run, n, reduction->undefined);
    if (scalar_info[step->kind].is_float)
        step_set_real(step, n, reduction->total.value,
                      reduction->inexact || total_may_round(&reduction->total, step->kind));
    else
        step->bits[n] = scalar_wrap(step->kind, reduction->bits);
}

/* Where the cluster that begins at `start` ends. An inactive lane's cluster size means nothing. */
static uint32_t cluster_end(const Step *step, const Run *run, uint32_t start)
{
    uint32_t limit = run->block->subgroup_end[start];
    if (step->input_count == 2)
        return limit;
    uint32_t end = start + 1;
    uint64_t size = mask_of(step)->bits[start] ? MAX(step->inputs[1]->bits[start], 1) : 1;
    uint64_t next_lane = (lane_at(run, start)->lane / size + 1) * size;
    while (end < limit && lane_at(run, end)->lane < next_lane)
        end++;
    return end;
}

static void run_reduce(Step *step, Run *run)
{
    const Reduction empty = reduction_start(step);
    for (uint32_t start = 0, end; start < run->size; start = end) {
        Reduction reduction = empty;
        end = cluster_end(step, run, start);
        for (uint32_t n = start; n < end; n++)
            reduction_include(&reduction, step, n);
        reduction_store(&reduction, step, run, start);
        for (uint32_t n = start + 1; n < end; n++)
            step_copy_element(step, run, n, step, start);
    }
}

static void run_scan(Step *step, Run *run)
{
    const Reduction empty = reduction_start(step);
    Reduction reduction = empty;
    for (uint32_t n = 0; n < run->size; n++) {
        if (n == run->block->subgroup_start[n])
            reduction = empty;
        if (step->operation == &subgroup_exclusive)
            reduction_store(&reduction, step, run, n);
        reduction_include(&reduction, step, n);
        if (step->operation == &subgroup_inclusive)
            reduction_store(&reduction, step, run, n);
    }
}

/* The place of a lane in the subgroup of element n, or of another lane if that one is absent. */
static uint32_t find_lane(const Run *run, uint32_t n, uint64_t lane)
{
    uint32_t low = run->block->subgroup_start[n];
    uint32_t high = (uint32_t)MIN(run->block->subgroup_end[n] - 1, low + lane);
    if (lane_at(run, high)->lane <= lane)
        return high;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (lane_at(run, middle)->lane < lane)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void run_shuffle(Step *step, Run *run)
{
    const Step *lanes = step->inputs[1];
    const Step *mask = mask_of(step);
    for (uint32_t n = 0; n < run->size; n++) {
        uint32_t source = find_lane(run, n, lanes->bits[n]);
        bool present = lane_at(run, source)->lane == lanes->bits[n];
        step_set_undefined(step, run, n, step_undefined(lanes, n));
        step_set_undefined(step, run, n, present ? step_undefined(mask, source) : UNDEFINED_LANE);
        step_set_undefined(step, run, n, mask->bits[source] ? 0 : UNDEFINED_LANE);
        step_copy_element(step, run, n, step->inputs[0], source);
    }
}

static void run_lane(Step *step, Run *run)
{
    for (uint32_t n = 0; n < run->size; n++)
        step->bits[n] = G_STRUCT_MEMBER(uint32_t, lane_at(run, n), step->parameter);
}

static void run_count(Step *step, Run *run)
{
    for (uint32_t n = 0; n < run->size; n++)
        step->bits[n] = run->block->subgroup_count[n];
}

const Operation subgroup_reduce = {run_reduce, 20, .spreads_own_undefined = true};
const Operation subgroup_inclusive = {run_scan, 20, .spreads_own_undefined = true};
const Operation subgroup_exclusive = {run_scan, 20, .spreads_own_undefined = true};
const Operation subgroup_shuffle = {run_shuffle, 10, .spreads_own_undefined = true,
                                    .copies_floats = true};
const Operation subgroup_lane = {run_lane, 2};
const Operation subgroup_count = {run_count, 1};
