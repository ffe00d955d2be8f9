/* What a module's execution modes make of a float: its rounding, and whether a denormal stays. */
#pragma once

#include "shaders/reference/floats/functions.h"

static inline const FloatModes *float_modes(const Workgroup *group, unsigned width)
{
    return &group->code->float_modes[width / 32];
}

uint64_t float_encode_rounded(double value, unsigned width, SpvFPRoundingMode mode);

/* Zero for a denormal, if the modes say so. */
uint64_t float_flush(const FloatModes *modes, uint64_t bits, unsigned width);

/*
 * Corrects the bits of a sum, difference or product of `x` and `y`, which were rounded to nearest.
 * Returns whether the modes leave a device no other result of this one operation.
 */
bool float_follow_modes(const FloatModes *modes, const Op *op, double x, double y, uint64_t *bits);
