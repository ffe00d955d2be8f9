/* Operations that take or give floats, which are carried as Reals without rounding. */
#include "runner/model/real.h"
#include "runner/model/step.h"

#include <math.h>

/* The operands of one element. */
typedef struct {
    Real a, b, c;
    const Step *step;
    ScalarKind kind; /* of the first */
    bool inexact;    /* of any operand, and then of the result */
    Undefined undefined;
} Reals;

void step_set_real(Step *step, uint32_t n, Real value, bool inexact)
{
    step->bits[n] = float_to_bits(step->kind, value);
    Real nearest = float_from_bits(step->kind, step->bits[n]);
    step->inexact[n] = inexact || (nearest != value && !isnan(value));
    /* No later step brings back a value that has overflowed. */
    step->reals[n] = isinf(nearest) ? nearest : value;
}

void step_decode_floats(Step *step, const Run *run)
{
    if (!scalar_info[step->kind].is_float)
        return;
    for (uint32_t n = 0; n < run->size; n++)
        step->reals[n] = float_from_bits(step->kind, step->bits[n]);
    memset(step->inexact, 0, run->size);
}

static inline Real read_operand(Reals *x, uint32_t index, uint32_t n)
{
    if (index >= x->step->input_count)
        return 0;
    const Step *input = x->step->inputs[index];
    const ScalarInfo *info = &scalar_info[input->kind];
    if (!info->is_float)
        return info->is_signed ? (Real)(int64_t)input->bits[n] : (Real)input->bits[n];
    x->inexact |= input->inexact[n];
    return input->reals[n];
}

static void run_reals(Step *step, const Run *run, Real (*function)(Reals *))
{
    for (uint32_t n = 0; n < run->size; n++) {
        Reals x = {.step = step, .kind = step->inputs[0]->kind};
        x.a = read_operand(&x, 0, n);
        x.b = read_operand(&x, 1, n);
        x.c = read_operand(&x, 2, n);
        Real result = function(&x);
        if (scalar_info[step->kind].is_float)
            step_set_real(step, n, result, x.inexact);
        else
            step->bits[n] = result < 0 ? (uint64_t)(int64_t)result : (uint64_t)result;
        step_set_undefined(step, run, n, x.undefined);
    }
}

/* Defines float_NAME, given its result for the operands `x`. */
#define FLOAT_OPERATION(name, operation_cost, result)                                              \
    static Real compute_##name(Reals *x)                                                           \
    {                                                                                              \
        return result;                                                                             \
    }                                                                                              \
    static void run_##name(Step *step, Run *run)                                                   \
    {                                                                                              \
        run_reals(step, run, compute_##name);                                                      \
    }                                                                                              \
    const Operation float_##name = {run_##name, operation_cost}

static Real undefined(Reals *x, Undefined reason)
{
    x->undefined = reason;
    return 0;
}

static Real exact(Reals *x, Real result)
{
    x->inexact = false;
    return result;
}

static Real inexact_unless(Reals *x, bool is_exact, Real result)
{
    x->inexact |= !is_exact;
    return result;
}

/*
 * The float next to a finite value on one side, 1 or -1. A Real has its own small errors, so one
 * that is all but equal to a float has the neighbours of that float.
 */
static Real neighbour(ScalarKind kind, Real value, int side)
{
    Real beyond = value + side * float_ulp(kind, value) / 256;
    Real spacing = float_ulp(kind, beyond);
    return (side > 0 ? ceill(beyond / spacing) : floorl(beyond / spacing)) * spacing;
}

/* For functions that jump: an inexact operand must not lie at a jump. */
static Real stepwise(Reals *x, Real (*function)(Reals *, Real))
{
    if (!x->inexact || !isfinite(x->a))
        return function(x, x->a);
    Real below = function(x, neighbour(x->kind, x->a, -1));
    Real above = function(x, neighbour(x->kind, x->a, 1));
    return below == above ? exact(x, below) : undefined(x, UNDEFINED_ROUNDING);
}

static Real whole_part(Reals *x, Real value)
{
    const ScalarInfo *info = &scalar_info[x->step->kind];
    Real limit = 2 * (Real)(UINT64_C(1) << (8 * info->size - info->is_signed - 1));
    Real whole = truncl(value);
    bool fits = whole < limit && (info->is_signed ? whole >= -limit : value >= 0);
    return fits ? whole : undefined(x, UNDEFINED_CONVERSION);
}

static Real round_by_function(Reals *x, Real value)
{
    return x->step->function(value);
}

static Real round_either_way(Reals *x, Real value)
{
    return fabsl(value - truncl(value)) == 0.5L ? undefined(x, UNDEFINED_TIE) : rintl(value);
}

static Real binary_exponent(Reals *x, Real value)
{
    if (!isfinite(value))
        return undefined(x, UNDEFINED_DOMAIN);
    return value == 0 ? 0 : ilogbl(value) + 1;
}

/* GLSL leaves open an exponent outside the type's range, and a product that overflows. */
static Real load_exponent(Reals *x)
{
    const ScalarInfo *info = &scalar_info[x->kind];
    if (x->b > info->max_exponent + 1 || x->b < info->min_exponent)
        return undefined(x, UNDEFINED_DOMAIN);
    Real result = ldexpl(x->a, (int)x->b);
    return isinf(float_round(x->kind, result)) ? undefined(x, UNDEFINED_DOMAIN) : result;
}

/* Vulkan may round the product. */
static Real multiply_and_add(Reals *x)
{
    Real product = real_multiply(x->a, x->b);
    bool is_exact = float_round(x->kind, product) == product || isnan(product);
    return inexact_unless(x, is_exact, real_fma(x->a, x->b, x->c));
}

static bool is_power_of_two(Real value)
{
    int exponent;
    return frexpl(value, &exponent) == 0.5L;
}

static Real power_of_two(Reals *x, Real exponent)
{
    Real result = exp2l(exponent);
    bool in_range = isinf(exponent) || isnormal(result);
    return inexact_unless(x, isnan(exponent) || (in_range && exponent == floorl(exponent)), result);
}

static Real power(Reals *x)
{
    if (x->a < 0 || (x->a == 0 && x->b <= 0))
        return undefined(x, UNDEFINED_DOMAIN);
    /* Vulkan defines it through exp2(b * log2(a)), which differs from C's at these. */
    if (!isfinite(x->a) || !isfinite(x->b))
        return undefined(x, UNDEFINED_DOMAIN);
    if (is_power_of_two(x->a))
        return power_of_two(x, real_multiply(ilogbl(x->a), x->b));
    if (x->b < 0 || x->b > 64 || x->b != floorl(x->b))
        return inexact_unless(x, x->a == 0, powl(x->a, x->b));
    Real result = 1;
    for (int n = (int)x->b; n > 0; n--)
        result = real_multiply(result, x->a);
    return inexact_unless(x, result != 0 || x->a == 0, result);
}

/* A Real may round an irrational result to a float, as it does cos(1e-20) to 1. */
static Real transcendental(Reals *x)
{
    return inexact_unless(x, x->a == 0 || x->a == 1 || !isfinite(x->a), x->step->function(x->a));
}

FLOAT_OPERATION(add, 30, real_add(x->a, x->b));
FLOAT_OPERATION(subtract, 30, real_add(x->a, -x->b));
FLOAT_OPERATION(multiply, 40, real_multiply(x->a, x->b));
FLOAT_OPERATION(divide, 50, x->b == 0 ? undefined(x, UNDEFINED_DIVISION) : real_divide(x->a, x->b));
FLOAT_OPERATION(negate, 20, -x->a);
FLOAT_OPERATION(abs, 20, fabsl(x->a));
FLOAT_OPERATION(fma, 100, multiply_and_add(x));
FLOAT_OPERATION(sqrt, 50, x->a < 0 ? undefined(x, UNDEFINED_DOMAIN) : real_sqrt(x->a));
FLOAT_OPERATION(pow, 600, power(x));
FLOAT_OPERATION(exp2, 200, power_of_two(x, x->a));
FLOAT_OPERATION(log2, 200,
                inexact_unless(x, is_power_of_two(x->a) || !isfinite(x->a), log2l(x->a)));
FLOAT_OPERATION(atan2, 200, inexact_unless(x, x->a == 0 || isnan(x->a + x->b), atan2l(x->a, x->b)));
FLOAT_OPERATION(transcendental, 300, transcendental(x));
FLOAT_OPERATION(equal, 20, x->a == x->b);
FLOAT_OPERATION(less, 20, x->a < x->b);
FLOAT_OPERATION(at_most, 20, x->a <= x->b);
FLOAT_OPERATION(convert, 20, x->a);
FLOAT_OPERATION(to_integer, 200, stepwise(x, whole_part));
FLOAT_OPERATION(round_by, 200, stepwise(x, round_by_function));
FLOAT_OPERATION(round_either, 200, stepwise(x, round_either_way));
FLOAT_OPERATION(exponent, 200, stepwise(x, binary_exponent));
FLOAT_OPERATION(scale, 50, ldexpl(x->a, (int)x->b));
FLOAT_OPERATION(ldexp, 60, load_exponent(x));
FLOAT_OPERATION(rounded, 30, exact(x, float_round(x->kind, x->a)));
FLOAT_OPERATION(spacing, 60,
                isfinite(x->a) ? exact(x, float_ulp(x->kind, x->a))
                               : undefined(x, UNDEFINED_DOMAIN));

static void run_total(Step *step, Run *run)
{
    for (uint32_t n = 0; n < run->size; n++) {
        Total total = total_start(false);
        bool inexact = false;
        for (uint32_t index = 0; index < step->input_count; index++) {
            total_include(&total, step->inputs[index]->reals[n]);
            inexact |= step->inputs[index]->inexact[n];
        }
        step_set_real(step, n, total.value, inexact || total_may_round(&total, step->kind));
    }
}

static void run_as_bits(Step *step, Run *run)
{
    const Step *input = step->inputs[0];
    for (uint32_t n = 0; n < run->size; n++) {
        step->bits[n] = input->bits[n];
        if (input->inexact[n])
            step_set_undefined(step, run, n, UNDEFINED_INEXACT_BITS);
        if (input->is_computed_float && isnan(input->reals[n]))
            step_set_undefined(step, run, n, UNDEFINED_NAN_BITS);
    }
}

static void run_of_bits(Step *step, Run *run)
{
    memcpy(step->bits, step->inputs[0]->bits, run->size * sizeof *step->bits);
    step_decode_floats(step, run);
}

const Operation float_total = {run_total, 300};
const Operation float_as_bits = {run_as_bits, 3};
const Operation float_of_bits = {run_of_bits, 10, .copies_floats = true};
