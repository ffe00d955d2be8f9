/* GLSL's trigonometric, exponential, common, geometric, matrix and relational functions. */
#include "runner/model/builtin.h"

#include <math.h>

static Real to_radians(Real degrees)
{
    return degrees * (M_PIl / 180);
}

static Real to_degrees(Real radians)
{
    return radians * (180 / M_PIl);
}

#define TRANSCENDENTAL(name, c_function)                                                           \
    name, "T", FLOATS, &float_transcendental, .function = (c_function)
#define ROUNDING(name, c_function) name, "T", FLOATS, &float_round_by, .function = (c_function)
#define OUTSIDE_DOMAIN(condition) .undefined_if = (condition), .reason = UNDEFINED_DOMAIN
#define NO_NANS .undefined_if = "isnan(a) || isnan(b)", .reason = UNDEFINED_NAN

const Builtin maths_builtins[] = {
    {TRANSCENDENTAL("radians", to_radians)},
    {TRANSCENDENTAL("degrees", to_degrees)},
    {TRANSCENDENTAL("sin", sinl)},
    {TRANSCENDENTAL("cos", cosl)},
    {TRANSCENDENTAL("tan", tanl)},
    {TRANSCENDENTAL("asin", asinl), OUTSIDE_DOMAIN("abs(a) > T(1)")},
    {TRANSCENDENTAL("acos", acosl), OUTSIDE_DOMAIN("abs(a) > T(1)")},
    {TRANSCENDENTAL("atan", atanl)},
    /* On the negative axis the sign of a zero decides between pi and -pi, and it may be lost. */
    {"atan", "T T", FLOATS, &float_atan2, OUTSIDE_DOMAIN("a == T(0) && b <= T(0)")},
    {TRANSCENDENTAL("sinh", sinhl)},
    {TRANSCENDENTAL("cosh", coshl)},
    {TRANSCENDENTAL("tanh", tanhl)},
    {TRANSCENDENTAL("asinh", asinhl)},
    {TRANSCENDENTAL("acosh", acoshl), OUTSIDE_DOMAIN("a < T(1)")},
    {TRANSCENDENTAL("atanh", atanhl), OUTSIDE_DOMAIN("abs(a) >= T(1)")},

    {"pow", "T T", FLOATS, &float_pow},
    {TRANSCENDENTAL("exp", expl)},
    {TRANSCENDENTAL("log", logl), OUTSIDE_DOMAIN("a <= T(0)")},
    {"exp2", "T", FLOATS, &float_exp2},
    {"log2", "T", FLOATS, &float_log2, OUTSIDE_DOMAIN("a <= T(0)")},
    {"sqrt", "T", FLOATS, &float_sqrt},
    {"inversesqrt", "T", FLOATS, .each = "T(1) / sqrt(a)", OUTSIDE_DOMAIN("a <= T(0)")},

    {"abs", "T", SIGNED, .each = "a < T(0) ? -a : a"},
    {"abs", "T", FLOATS, &float_abs},
    {"sign", "T", SIGNED | FLOATS, .each = "T(int(a > T(0)) - int(a < T(0)))",
     .undefined_if = "a != a", .reason = UNDEFINED_NAN},
    {ROUNDING("floor", floorl)},
    {ROUNDING("ceil", ceill)},
    {ROUNDING("trunc", truncl)},
    {ROUNDING("roundEven", rintl)},
    {"round", "T", FLOATS, &float_round_either},
    {"fract", "T", FLOATS, .whole = "a - floor(a)"},
    {"mod", "T t", FLOATS, .whole = "a - b * floor(a / b)"},
    {"modf", "T", FLOATS, .each = "isinf(a) ? T(0) : a - trunc(a)"},
    {"modfWhole", "T", FLOATS, .whole = "trunc(a)"},
    {"min", "T t", INTEGERS, .each = "b < a ? b : a"},
    {"min", "T t", FLOATS, .each = "b < a ? b : a", NO_NANS},
    {"max", "T t", INTEGERS, .each = "a < b ? b : a"},
    {"max", "T t", FLOATS, .each = "a < b ? b : a", NO_NANS},
    {"clamp", "T t t", NUMBERS, .each = "min(max(a, b), c)", .undefined_if = "b > c",
     .reason = UNDEFINED_BOUNDS},
    {"mix", "T T B", ANY_KIND, .each = "c ? b : a"},
    {"mix", "T T t", FLOATS, .whole = "a * (T(1) - c) + b * c"},
    {"step", "t T", FLOATS, .each = "b < a ? T(0) : T(1)", NO_NANS},
    {"smoothstep", "t t T", FLOATS, .let = "clamp((c - a) / (b - a), T(0), T(1))",
     .each = "t * t * (T(3) - T(2) * t)", .undefined_if = "a >= b", .reason = UNDEFINED_BOUNDS},
    {"isnan", "T", FLOATS, .each = "a != a"},
    {"isinf", "T", FLOATS, .each = "abs(a) == T(inf)"},
    {"fma", "T T T", FLOATS, &float_fma},
    {"frexp", "T", FLOATS, .whole = "scale(a, -frexpExponent(a))"},
    {"frexpExponent", "T", FLOATS, &float_exponent, .result = "int"},
    {"ldexp", "T I", FLOATS, &float_ldexp},
    {"scale", "T I", FLOATS, &float_scale, .is_private = true},
    {"rounded", "T", FLOATS, &float_rounded},
    {"rounded", "M", FLOATS, &float_rounded},
    {"ulp", "T", FLOATS, &float_spacing},

    {"length", "T", FLOATS, .whole = "sqrt(dot(a, a))"},
    {"distance", "T T", FLOATS, .whole = "length(a - b)"},
    {"dot", "T T", FLOATS, .build = build_dot},
    {"cross", "3 3", FLOATS, .whole = "a.yzx * b.zxy - a.zxy * b.yzx"},
    {"normalize", "T", FLOATS, .whole = "a / length(a)"},
    {"faceforward", "T T T", FLOATS, .whole = "dot(c, b) < T(0) ? a : -a"},
    {"reflect", "T T", FLOATS, .whole = "a - T(2) * dot(b, a) * b"},
    {"refract", "T T S", FLOATS, .let = "T(1) - c * c * (T(1) - dot(b, a) * dot(b, a))",
     .whole = "t < T(0) ? a - a : c * a - (c * dot(b, a) + sqrt(t)) * b"},

    {"matrixCompMult", "M M", FLOATS, &float_multiply},
    {"outerProduct", "V W", FLOATS, .build = build_outer_product},
    {"transpose", "M", FLOATS, .build = build_transpose},
    {"determinant", "Q", FLOATS, .build = build_determinant},
    {"inverse", "Q", FLOATS, .build = build_inverse},

    {"lessThan", "V V", NUMBERS, .each = "a < b"},
    {"lessThanEqual", "V V", NUMBERS, .each = "a <= b"},
    {"greaterThan", "V V", NUMBERS, .each = "a > b"},
    {"greaterThanEqual", "V V", NUMBERS, .each = "a >= b"},
    {"equal", "V V", ANY_KIND, .each = "a == b"},
    {"notEqual", "V V", ANY_KIND, .each = "a != b"},
    {"any", "V", BOOLS, .whole = "a != notEqual(a, a)"},
    {"all", "V", BOOLS, .whole = "a == equal(a, a)"},
    {"not", "V", BOOLS, .each = "!a"},
    {0},
};
