/* Random values and edge values. Specs depend on these very numbers, so they never change. */
#include "runner/model/step.h"

#include <math.h>

enum {
    INTEGER_EDGES = 16,
    NORMAL_FLOAT_EDGES = 18,
    FLOAT_EDGES = 24,
};

/* An output of SplitMix64, started from the seed and the index. */
static uint64_t hash(const Step *step, uint32_t n)
{
    uint64_t bits = step->inputs[0]->bits[n] << 32 | step->inputs[1]->bits[n];
    bits += (step->parameter + 1) * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Moves an exponent field of all zeros or all ones to its neighbour. */
static uint64_t make_normal(const ScalarInfo *info, uint64_t bits)
{
    uint64_t unit = UINT64_C(1) << (info->precision - 1);
    uint64_t field = (2 * (uint64_t)info->max_exponent + 1) * unit;
    return (bits & field) == 0 || (bits & field) == field ? bits ^ unit : bits;
}

static void run_random(Step *step, Run *run)
{
    const ScalarInfo *info = &scalar_info[step->kind];
    for (uint32_t n = 0; n < run->size; n++) {
        uint64_t bits = scalar_wrap(step->kind, hash(step, n));
        if (info->is_float)
            bits = make_normal(info, bits);
        step->bits[n] = step->kind == SCALAR_BOOL ? bits & 1 : bits;
    }
    step_decode_floats(step, run);
}

/* In doubles, so that the numbers do not depend on how wide the host's Real is. */
static void run_uniform(Step *step, Run *run)
{
    for (uint32_t n = 0; n < run->size; n++) {
        double low = (double)float_round(step->kind, step->inputs[2]->reals[n]);
        double high = (double)float_round(step->kind, step->inputs[3]->reals[n]);
        double share = (double)(hash(step, n) >> 11) * 0x1p-53;
        double value = low * (1 - share) + high * share;
        step->bits[n] = float_to_bits(step->kind, CLAMP(value, low, high));
        if (!isfinite(low) || !isfinite(high))
            step_set_undefined(step, run, n, UNDEFINED_DOMAIN);
        if (low > high)
            step_set_undefined(step, run, n, UNDEFINED_BOUNDS);
    }
    step_decode_floats(step, run);
}

static void list_integer_edges(ScalarKind kind, uint64_t *edges)
{
    uint64_t width = 8 * scalar_info[kind].size;
    uint64_t top = UINT64_C(1) << (width - 1);
    uint64_t middle = UINT64_C(1) << width / 2;
    const uint64_t ones = UINT64_MAX;
    const uint64_t patterns[INTEGER_EDGES] = {
        0,       1,       2,        3,           ones,      ones - 1, top,        top + 1,
        top - 1, top - 2, ones / 3, ~(ones / 3), width - 1, width,    middle - 1, middle,
    };
    for (unsigned n = 0; n < INTEGER_EDGES; n++)
        edges[n] = scalar_wrap(kind, patterns[n]);
}

static void list_float_edges(ScalarKind kind, uint64_t *edges)
{
    const ScalarInfo *info = &scalar_info[kind];
    Real epsilon = float_ulp(kind, 1);
    Real least = ldexpl(1, info->min_exponent);
    Real greatest = ldexpl(2 - epsilon, info->max_exponent);
    Real tiny = least * epsilon;
    // clang-format off
    const Real values[FLOAT_EDGES] = {
        0, -0.0L, 1, -1, 0.5L, -0.5L, 1.5L, -1.5L, 2, 2.5L,
        1 + epsilon, 1 - epsilon / 2, 2 / epsilon - 1, 2 / epsilon,
        least, -least, greatest, -greatest,
        tiny, -tiny, least - tiny, INFINITY, -INFINITY, NAN,
    };
    // clang-format on
    for (unsigned n = 0; n < FLOAT_EDGES; n++)
        edges[n] = float_to_bits(kind, values[n]);
}

uint32_t edge_count(ScalarKind kind, bool normal_only)
{
    if (scalar_info[kind].is_float)
        return normal_only ? NORMAL_FLOAT_EDGES : FLOAT_EDGES;
    return kind == SCALAR_BOOL ? 2 : INTEGER_EDGES;
}

static void run_edge(Step *step, Run *run)
{
    uint64_t edges[FLOAT_EDGES];
    (scalar_info[step->kind].is_float ? list_float_edges : list_integer_edges)(step->kind, edges);
    uint32_t count = edge_count(step->kind, false);
    for (uint32_t n = 0; n < run->size; n++)
        step->bits[n] = edges[(step->inputs[0]->bits[n] + step->parameter) % count];
    step_decode_floats(step, run);
}

const Operation input_random = {run_random, 6};
const Operation input_uniform = {run_uniform, 50};
const Operation input_edge = {run_edge, 50, .copies_floats = true};
