#include "shaders/spirv/numbers.h"

#include <math.h>

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_HIDDEN_BIT = 0x400,
};

typedef union {
    uint32_t bits;
    float value;
} Single;

typedef union {
    uint64_t bits;
    double value;
} Double;

static double half_decode(uint64_t bits)
{
    int exponent = bits >> 10 & 31;
    int fraction = bits & (HALF_HIDDEN_BIT - 1);
    double magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                       : exponent == 0 ? ldexp(fraction, -24)
                                       : ldexp(fraction + HALF_HIDDEN_BIT, exponent - 25);
    return bits & HALF_SIGN ? -magnitude : magnitude;
}

static uint64_t half_encode(double value)
{
    uint64_t sign = signbit(value) ? HALF_SIGN : 0;
    if (isnan(value))
        return sign | HALF_NAN;
    if (fabs(value) >= 65520)
        return sign | HALF_INFINITY;
    int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    /* A significand that rounds up to twice the hidden bit carries into the exponent. */
    uint64_t significand = (uint64_t)nearbyint(ldexp(fabs(value), 10 - exponent));
    return sign | (((uint64_t)(exponent + 14) << 10) + significand);
}

double float_decode(uint64_t bits, unsigned width)
{
    return width == 32   ? (Single){bits}.value
           : width == 64 ? (Double){bits}.value
                         : half_decode(bits);
}

uint64_t float_encode(double value, unsigned width)
{
    return width == 32   ? (Single){.value = (float)value}.bits
           : width == 64 ? (Double){.value = value}.bits
                         : half_encode(value);
}
