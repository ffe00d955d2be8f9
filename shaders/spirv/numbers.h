/* SPIR-V's scalars, held in the low bits of a uint64_t. Widths are in bits. */
#pragma once

#include <stdint.h>

static inline uint64_t width_mask(unsigned width)
{
    return UINT64_MAX >> (64 - width);
}

static inline int64_t sign_extend(uint64_t bits, unsigned width)
{
    return (int64_t)(bits << (64 - width)) >> (64 - width);
}

/* Exact. */
double float_decode(uint64_t bits, unsigned width);
/* Rounds to nearest even; too large a value becomes infinite. */
uint64_t float_encode(double value, unsigned width);
