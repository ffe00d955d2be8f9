/*
 * Each bound is that of Vulkan's table of precision, or of the formula that the table names. It is
 * widened to OpenCL's where that allows more.
 */
#include "shaders/reference/floats/functions.h"

#include <math.h>

#define VALUE(name, expression)                                                                    \
    static double name(double x, G_GNUC_UNUSED double y)                                           \
    {                                                                                              \
        return expression;                                                                         \
    }
#define DOMAIN(name, is_outside)                                                                   \
    static bool name(G_GNUC_UNUSED double x, G_GNUC_UNUSED double y)                               \
    {                                                                                              \
        return is_outside;                                                                         \
    }
#define BOUND(name) static Bound name(Bound x, G_GNUC_UNUSED Bound y)

static Bound constant(double value, Bound like)
{
    return bound_between(value, value, like.width);
}

/* The exact image under a function that only rises or only falls. */
static Bound image(double (*function)(double), Bound x)
{
    x = bound_settle(x);
    double first = function(x.low);
    double last = function(x.high);
    return first < last ? bound_between(first, last, x.width) : bound_between(last, first, x.width);
}

static double magnitude(Bound x)
{
    return fmax(fabs(x.low), fabs(x.high));
}

static double sign(double x)
{
    return x > 0 ? 1 : x < 0 ? -1 : x;
}

static double quantize(double x)
{
    if (fabs(x) < 0x1p-14)
        return copysign(0, x);
    double spacing = isfinite(x) ? ldexp(1, ilogb(x) - 10) : 1;
    double rounded = nearbyint(x / spacing) * spacing;
    return fabs(rounded) > 65504 ? copysign(INFINITY, x) : rounded;
}

static double significand_of(double x)
{
    return frexp(x, &(int){0});
}

static double exponent_of(double x)
{
    return x == 0 || !isfinite(x) ? 0 : logb(x) + 1;
}

static double scaled(double x, double exponent)
{
    return ldexp(x, (int)fmax(-5000, fmin(exponent, 5000)));
}

static double modulo(double x, double y)
{
    double remainder = fmod(x, y);
    return remainder != 0 && (remainder < 0) != (y < 0) ? remainder + y : remainder;
}

VALUE(first_value, x)
VALUE(add_value, x + y)
VALUE(subtract_value, x - y)
VALUE(multiply_value, (x * y))
VALUE(divide_value, x / y)
VALUE(negate_value, -x)
VALUE(quantize_value, quantize(x))
VALUE(abs_value, fabs(x))
VALUE(sign_value, sign(x))
VALUE(floor_value, floor(x))
VALUE(ceil_value, ceil(x))
VALUE(trunc_value, trunc(x))
VALUE(round_value, nearbyint(x))
VALUE(fraction_value, modf(x, &(double){0}))
VALUE(significand_value, significand_of(x))
VALUE(exponent_value, exponent_of(x))
VALUE(sqrt_value, sqrt(x))
VALUE(inverse_sqrt_value, 1 / sqrt(x))
VALUE(exp_value, exp(x))
VALUE(exp2_value, exp2(x))
VALUE(log_value, log(x))
VALUE(log2_value, log2(x))
VALUE(sin_value, sin(x))
VALUE(cos_value, cos(x))
VALUE(tan_value, tan(x))
VALUE(asin_value, asin(x))
VALUE(acos_value, acos(x))
VALUE(atan_value, atan(x))
VALUE(sinh_value, sinh(x))
VALUE(cosh_value, cosh(x))
VALUE(tanh_value, tanh(x))
VALUE(asinh_value, asinh(x))
VALUE(acosh_value, acosh(x))
VALUE(atanh_value, atanh(x))

DOMAIN(is_negative, x < 0)
DOMAIN(is_not_positive, x <= 0)
DOMAIN(is_beyond_one, fabs(x) > 1)
DOMAIN(is_not_within_one, fabs(x) >= 1)
DOMAIN(is_below_one, x < 1)
DOMAIN(is_not_finite, !isfinite(x))
DOMAIN(is_origin, x == 0 && y == 0)
DOMAIN(has_no_divisor, y == 0)
DOMAIN(has_no_power, x < 0 || (x == 0 && y <= 0))

BOUND(negate_bound)
{
    return bound_negate(x);
}

BOUND(subtract_bound)
{
    return bound_add(x, bound_negate(y));
}

BOUND(no_bound)
{
    return bound_unbounded(x.width);
}

BOUND(abs_bound)
{
    return x.low < 0 && x.high > 0 ? bound_between(0, magnitude(x), x.width) : image(fabs, x);
}

BOUND(min_bound)
{
    return bound_between(fmin(x.low, y.low), fmin(x.high, y.high), x.width);
}

BOUND(max_bound)
{
    return bound_between(fmax(x.low, y.low), fmax(x.high, y.high), x.width);
}

#define STEP_BOUND(name, function)                                                                 \
    BOUND(name)                                                                                    \
    {                                                                                              \
        return image(function, x);                                                                 \
    }

STEP_BOUND(sign_bound, sign)
STEP_BOUND(floor_bound, floor)
STEP_BOUND(ceil_bound, ceil)
STEP_BOUND(trunc_bound, trunc)
STEP_BOUND(round_even_bound, nearbyint)

/* A half may go either way. */
BOUND(round_bound)
{
    double low = floor(x.low);
    double high = ceil(x.high);
    return bound_between(low + (x.low - low > 0.5), high - (high - x.high > 0.5), x.width);
}

BOUND(quantize_bound)
{
    return bound_convert(bound_convert(x, 16), x.width);
}

BOUND(modulo_bound)
{
    Bound quotient = floor_bound(bound_divide(x, y), y);
    return subtract_bound(x, bound_multiply(y, quotient));
}

BOUND(remainder_bound)
{
    Bound quotient = trunc_bound(bound_divide(x, y), y);
    return subtract_bound(x, bound_multiply(y, quotient));
}

BOUND(fraction_bound)
{
    return subtract_bound(x, trunc_bound(x, y));
}

static bool is_in_one_binade(Bound x)
{
    return sign(x.low) == sign(x.high) && exponent_of(x.low) == exponent_of(x.high);
}

BOUND(significand_bound)
{
    return is_in_one_binade(x) ? image(significand_of, x) : bound_unbounded(x.width);
}

BOUND(exponent_bound)
{
    return is_in_one_binade(x) ? image(exponent_of, x) : bound_unbounded(x.width);
}

/* A device may multiply by the power of two, which then overflows or is flushed by itself. */
BOUND(ldexp_bound)
{
    Bound power = constant(scaled(1, y.low), x);
    if (isinf(constant(scaled(0.5, y.low), x).mass))
        return bound_unbounded(x.width);
    Bound exact = bound_between(scaled(x.low, y.low), scaled(x.high, y.low), x.width);
    return power.low == 0 ? bound_hull(exact, constant(0, x)) : exact;
}

static double inverse_sqrt(double x)
{
    return x > 0 ? 1 / sqrt(x) : NAN;
}

BOUND(inverse_sqrt_bound)
{
    return bound_widen(image(inverse_sqrt, x), 2, 0);
}

/* As 1 / inversesqrt(x). */
BOUND(sqrt_bound)
{
    return bound_widen(image(sqrt, x), 4.6, 0);
}

static Bound exponential(double (*function)(double), Bound x)
{
    x = bound_settle(x);
    /* Below this the result is zero in any width, whatever the error. */
    double reach = fmin(magnitude(x), 1100);
    Bound exact = image(function, x);
    return bound_widen(exact, (x.width == 16 ? 2 : 3) + 2 * reach, isinf(x.high) ? 0 : 0x1p-1074);
}

BOUND(exp_bound)
{
    return exponential(exp, x);
}

BOUND(exp2_bound)
{
    return exponential(exp2, x);
}

static Bound logarithm(double (*function)(double), Bound x)
{
    x = bound_settle(x);
    double near_one = x.width == 16 ? 0x1p-7 : 0x1p-21;
    if (x.low <= 0)
        return bound_unbounded(x.width);
    Bound exact = image(function, x);
    return bound_hull(bound_widen(exact, 3, 0),
                      bound_widen(exact, 0, x.low <= 2 && x.high >= 0.5 ? near_one : 0));
}

BOUND(log_bound)
{
    return logarithm(log, x);
}

BOUND(log2_bound)
{
    return logarithm(log2, x);
}

BOUND(pow_bound)
{
    if (x.low == 0 && x.high == 0 && y.low > 0)
        return x;
    return bound_widen(exponential(exp2, bound_multiply(y, logarithm(log2, x))), 13, 0);
}

/* Neither is steeper than 1. */
static Bound wave(double (*function)(double), Bound x)
{
    if (magnitude(x) > G_PI)
        return bound_unbounded(x.width);
    double middle = function(x.low / 2 + x.high / 2);
    double radius = x.high / 2 - x.low / 2 + (x.width == 16 ? 0x1p-7 : 0x1p-11);
    return bound_widen(constant(middle, x), 0, radius);
}

BOUND(sin_bound)
{
    return wave(sin, x);
}

BOUND(cos_bound)
{
    return wave(cos, x);
}

BOUND(tan_bound)
{
    return bound_divide(wave(sin, x), wave(cos, x));
}

static Bound angle(Bound rise, Bound run)
{
    if (rise.low <= 0 && rise.high >= 0 && run.low <= 0)
        return bound_unbounded(rise.width);
    Bound exact = constant(atan2(rise.low, run.low), rise);
    for (unsigned corner = 1; corner < 4; corner++) {
        double value = atan2(corner & 1 ? rise.high : rise.low, corner & 2 ? run.high : run.low);
        exact = bound_hull(exact, constant(value, rise));
    }
    return bound_widen(exact, rise.width == 16 ? 5 : 4096, 0);
}

BOUND(atan_bound)
{
    return angle(x, constant(1, x));
}

/* The square root of `square * x * x + offset`. */
static Bound root_of_quadratic(Bound x, double square, double offset)
{
    Bound term = bound_multiply(x, square < 0 ? bound_negate(x) : x);
    return sqrt_bound(bound_add(term, constant(offset, x)), x);
}

static Bound with_opencl(Bound formula, double (*function)(double), Bound x, double ulps)
{
    return bound_hull(formula, bound_widen(image(function, x), ulps, 0));
}

BOUND(asin_bound)
{
    return angle(x, root_of_quadratic(x, -1, 1));
}

BOUND(acos_bound)
{
    return angle(root_of_quadratic(x, -1, 1), x);
}

static Bound half_sum(Bound left, Bound right)
{
    return bound_multiply(bound_add(left, right), constant(0.5, left));
}

BOUND(sinh_bound)
{
    Bound falling = exponential(exp, bound_negate(x));
    return with_opencl(half_sum(exponential(exp, x), bound_negate(falling)), sinh, x, 4);
}

BOUND(cosh_bound)
{
    return half_sum(exponential(exp, x), exponential(exp, bound_negate(x)));
}

BOUND(tanh_bound)
{
    return with_opencl(bound_divide(sinh_bound(x, y), cosh_bound(x, y)), tanh, x, 5);
}

BOUND(asinh_bound)
{
    return with_opencl(logarithm(log, bound_add(x, root_of_quadratic(x, 1, 1))), asinh, x, 4);
}

BOUND(acosh_bound)
{
    return with_opencl(logarithm(log, bound_add(x, root_of_quadratic(x, 1, -1))), acosh, x, 4);
}

BOUND(atanh_bound)
{
    Bound one = constant(1, x);
    Bound ratio = bound_divide(bound_add(one, x), subtract_bound(one, x));
    return with_opencl(bound_multiply(logarithm(log, ratio), constant(0.5, x)), atanh, x, 5);
}

const FloatFunction float_either = {first_value, bound_hull};
const FloatFunction float_imprecise = {first_value, no_bound};
const FloatFunction float_frexp_exponent = {exponent_value, exponent_bound, is_not_finite};

const FloatFunction *float_function(SpvOp opcode)
{
    static const struct {
        SpvOp opcode;
        FloatFunction function;
    } rows[] = {
        {SpvOpFAdd, {add_value, bound_add, NULL, true, true}},
        {SpvOpFSub, {subtract_value, subtract_bound, NULL, true, true}},
        {SpvOpFMul, {multiply_value, bound_multiply, NULL, true, true}},
        {SpvOpFDiv, {divide_value, bound_divide, NULL, true}},
        {SpvOpFNegate, {negate_value, negate_bound, NULL, true, true}},
        {SpvOpFMod, {modulo, modulo_bound, has_no_divisor}},
        {SpvOpFRem, {fmod, remainder_bound, has_no_divisor}},
        {SpvOpQuantizeToF16, {quantize_value, quantize_bound}},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(rows); n++) {
        if (rows[n].opcode == opcode)
            return &rows[n].function;
    }
    return NULL;
}

const FloatFunction *float_glsl_function(enum GLSLstd450 instruction)
{
    static const FloatFunction rows[] = {
        [GLSLstd450Round] = {round_value, round_bound},
        [GLSLstd450RoundEven] = {round_value, round_even_bound},
        [GLSLstd450Trunc] = {trunc_value, trunc_bound},
        [GLSLstd450FAbs] = {abs_value, abs_bound},
        [GLSLstd450FSign] = {sign_value, sign_bound},
        [GLSLstd450Floor] = {floor_value, floor_bound},
        [GLSLstd450Ceil] = {ceil_value, ceil_bound},
        [GLSLstd450Sin] = {sin_value, sin_bound},
        [GLSLstd450Cos] = {cos_value, cos_bound},
        [GLSLstd450Tan] = {tan_value, tan_bound},
        [GLSLstd450Asin] = {asin_value, asin_bound, is_beyond_one},
        [GLSLstd450Acos] = {acos_value, acos_bound, is_beyond_one},
        [GLSLstd450Atan] = {atan_value, atan_bound},
        [GLSLstd450Sinh] = {sinh_value, sinh_bound},
        [GLSLstd450Cosh] = {cosh_value, cosh_bound},
        [GLSLstd450Tanh] = {tanh_value, tanh_bound},
        [GLSLstd450Asinh] = {asinh_value, asinh_bound},
        [GLSLstd450Acosh] = {acosh_value, acosh_bound, is_below_one},
        [GLSLstd450Atanh] = {atanh_value, atanh_bound, is_not_within_one},
        [GLSLstd450Atan2] = {atan2, angle, is_origin},
        [GLSLstd450Pow] = {pow, pow_bound, has_no_power},
        [GLSLstd450Exp] = {exp_value, exp_bound},
        [GLSLstd450Log] = {log_value, log_bound, is_not_positive},
        [GLSLstd450Exp2] = {exp2_value, exp2_bound},
        [GLSLstd450Log2] = {log2_value, log2_bound, is_not_positive},
        [GLSLstd450Sqrt] = {sqrt_value, sqrt_bound, is_negative},
        [GLSLstd450InverseSqrt] = {inverse_sqrt_value, inverse_sqrt_bound, is_not_positive},
        [GLSLstd450Modf] = {fraction_value, fraction_bound},
        [GLSLstd450FMin] = {fmin, min_bound},
        [GLSLstd450FMax] = {fmax, max_bound},
        [GLSLstd450Frexp] = {significand_value, significand_bound, is_not_finite},
        [GLSLstd450Ldexp] = {scaled, ldexp_bound},
        [GLSLstd450NMin] = {fmin, min_bound},
        [GLSLstd450NMax] = {fmax, max_bound},
    };
    return instruction < G_N_ELEMENTS(rows) && rows[instruction].value ? &rows[instruction] : NULL;
}
