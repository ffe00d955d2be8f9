#include "shaders/reference/floats/modes.h"

#include <math.h>

#include "shaders/spirv/numbers.h"

/* From the nearest, steps to the neighbour that the mode asks for. */
uint64_t float_encode_rounded(double value, unsigned width, SpvFPRoundingMode mode)
{
    uint64_t bits = float_encode(value, width);
    double excess = fabs(float_decode(bits, width)) - fabs(value);
    if (mode == SpvFPRoundingModeRTE)
        return bits;
    bool away = mode == (value > 0 ? SpvFPRoundingModeRTP : SpvFPRoundingModeRTN);
    return away ? bits + (excess < 0) : bits - (excess > 0);
}

static bool is_denormal(double value, unsigned width)
{
    return value != 0 && fabs(value) < float_least_normal(width);
}

uint64_t float_flush(const FloatModes *modes, uint64_t bits, unsigned width)
{
    bool flushes = modes->flushes_denormals && is_denormal(float_decode(bits, width), width);
    return flushes ? bits & ~width_mask(width - 1) : bits;
}

/* With the sign of the true result less `rounded`, and scaled so that it does not underflow. */
static double product_error(double x, double y, double rounded)
{
    int x_exponent;
    int y_exponent;
    double x_fraction = frexp(x, &x_exponent);
    double y_fraction = frexp(y, &y_exponent);
    return fma(x_fraction, y_fraction, -ldexp(rounded, -x_exponent - y_exponent));
}

bool float_follow_modes(const FloatModes *modes, const Op *op, double x, double y, uint64_t *bits)
{
    const FloatFunction *function = op->function;
    unsigned width = op->width;
    bool is_product = function == float_function(SpvOpFMul);
    bool is_difference = function == float_function(SpvOpFSub);
    if (!(is_product || is_difference || function == float_function(SpvOpFAdd)) || !isfinite(x) ||
        !isfinite(y))
        return false;
    double value = function->value(x, y);
    double error = isinf(value) ? -value
                   : is_product ? product_error(x, y, value)
                                : float_sum_error(x, is_difference ? -y : y, value);
    *bits = float_encode_rounded(value, width, modes->rounding);
    bool is_held = float_decode(*bits, width) == value;
    bool is_too_large = error != 0 && value != 0 && (error < 0) == (value > 0);
    if (modes->rounding == SpvFPRoundingModeRTZ && is_held && is_too_large)
        --*bits;
    /* A mode flushes results, but only allows operands to be flushed. */
    bool denormals_are_fixed =
        modes->preserves_denormals || (!is_denormal(x, width) && !is_denormal(y, width) &&
                                       (modes->flushes_denormals || !is_denormal(value, width)));
    *bits = float_flush(modes, *bits, width);
    return denormals_are_fixed && (modes->has_rounding || (is_held && error == 0));
}
