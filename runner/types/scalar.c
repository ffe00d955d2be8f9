#include "runner/types/scalar.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "shaders/spirv/numbers.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

const ScalarInfo scalar_info[SCALAR_COUNT] = {
    [SCALAR_BOOL] = {"bool", "b", 4},
    [SCALAR_INT8] = {"int8_t", "i8", 1, .is_signed = true},
    [SCALAR_UINT8] = {"uint8_t", "u8", 1},
    [SCALAR_INT16] = {"int16_t", "i16", 2, .is_signed = true},
    [SCALAR_UINT16] = {"uint16_t", "u16", 2},
    [SCALAR_INT32] = {"int", "i", 4, .is_signed = true},
    [SCALAR_UINT32] = {"uint", "u", 4},
    [SCALAR_INT64] = {"int64_t", "i64", 8, .is_signed = true},
    [SCALAR_UINT64] = {"uint64_t", "u64", 8},
    [SCALAR_FLOAT16] = {"float16_t", "f16", 2, .is_float = true, 11, -14, 15},
    [SCALAR_FLOAT32] = {"float", "", 4, .is_float = true, 24, -126, 127},
    [SCALAR_FLOAT64] = {"double", "d", 8, .is_float = true, 53, -1022, 1023},
};

enum {
    HALF_SIGN = 0x8000,
    HALF_INFINITY = 0x7c00,
    HALF_NAN = 0x7e00,
    HALF_HIDDEN_BIT = 0x400,
};

uint64_t scalar_wrap(ScalarKind kind, uint64_t bits)
{
    unsigned spare = 64 - 8 * scalar_info[kind].size;
    if (scalar_info[kind].is_signed)
        return (uint64_t)((int64_t)(bits << spare) >> spare);
    return bits << spare >> spare;
}

uint64_t scalar_load(ScalarKind kind, const void *address)
{
    uint64_t bits = 0;
    memcpy(&bits, address, scalar_info[kind].size);
    return scalar_wrap(kind, bits);
}

void scalar_store(ScalarKind kind, void *address, uint64_t bits)
{
    memcpy(address, &bits, scalar_info[kind].size);
}

/* Not through float_encode, whose double would round a Real twice. */
static uint64_t half_to_bits(Real value)
{
    if (isnan(value))
        return HALF_NAN;
    uint64_t sign = signbit(value) ? HALF_SIGN : 0;
    if (isinf(value))
        return sign | HALF_INFINITY;
    /* A significand that rounds up to the next power of two carries into the exponent. */
    Real ulp = float_ulp(SCALAR_FLOAT16, value);
    uint64_t exponent_bits = (uint64_t)(ilogbl(ulp) + 24) * HALF_HIDDEN_BIT;
    return sign | MIN(exponent_bits + (uint64_t)rintl(fabsl(value) / ulp), HALF_INFINITY);
}

typedef union {
    uint64_t bits;
    float narrow;
    double wide;
} FloatBits;

Real float_from_bits(ScalarKind kind, uint64_t bits)
{
    return float_decode(bits, 8 * scalar_info[kind].size);
}

uint64_t float_to_bits(ScalarKind kind, Real value)
{
    if (kind == SCALAR_FLOAT16)
        return half_to_bits(value);
    if (kind == SCALAR_FLOAT32)
        return (uint32_t)(FloatBits){.narrow = (float)value}.bits;
    return (FloatBits){.wide = (double)value}.bits;
}

Real float_round(ScalarKind kind, Real value)
{
    return float_from_bits(kind, float_to_bits(kind, value));
}

Real float_ulp(ScalarKind kind, Real value)
{
    const ScalarInfo *info = &scalar_info[kind];
    int exponent = value == 0 ? info->min_exponent : MAX(ilogbl(value), info->min_exponent);
    return ldexpl(1, exponent - info->precision + 1);
}

void scalar_append(GString *text, ScalarKind kind, uint64_t bits, bool hexadecimal)
{
    const ScalarInfo *info = &scalar_info[kind];
    if (kind == SCALAR_BOOL) {
        g_string_append(text, bits ? "true" : "false");
    } else if (hexadecimal) {
        g_string_append_printf(text, "0x%" PRIx64, bits & (UINT64_MAX >> (64 - 8 * info->size)));
    } else if (info->is_float) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        const char *format = info->size == 2 ? "%.5g" : info->size == 4 ? "%.9g" : "%.17g";
        double value = (double)float_from_bits(kind, bits);
        g_string_append(text, g_ascii_formatd(digits, sizeof digits, format, value));
    } else if (info->is_signed) {
        g_string_append_printf(text, "%" PRId64, (int64_t)bits);
    } else {
        g_string_append_printf(text, "%" PRIu64, bits);
    }
}

uint64_t scalar_canonical(ScalarKind kind, uint64_t bits)
{
    if (!scalar_info[kind].is_float)
        return bits;
    Real value = float_from_bits(kind, bits);
    return isnan(value) ? float_to_bits(kind, NAN) : value == 0 ? 0 : bits;
}

bool scalar_is_denormal(ScalarKind kind, uint64_t bits)
{
    const ScalarInfo *info = &scalar_info[kind];
    uint64_t magnitude = bits & ~((uint64_t)1 << (8 * info->size - 1));
    return info->is_float && magnitude && magnitude >> (info->precision - 1) == 0;
}

Real scalar_value(ScalarKind kind, uint64_t bits)
{
    if (scalar_info[kind].is_float)
        return float_from_bits(kind, bits);
    return scalar_info[kind].is_signed ? (Real)(int64_t)bits : (Real)bits;
}

uint64_t scalar_rank(ScalarKind kind, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * scalar_info[kind].size - 1);
    uint64_t all = sign | (sign - 1);
    if (scalar_info[kind].is_float && bits & sign)
        return ~bits & all;
    return (scalar_info[kind].is_float || scalar_info[kind].is_signed ? bits ^ sign : bits) & all;
}

uint64_t scalar_from_rank(ScalarKind kind, uint64_t rank)
{
    uint64_t sign = (uint64_t)1 << (8 * scalar_info[kind].size - 1);
    if (scalar_info[kind].is_float && !(rank & sign))
        return scalar_wrap(kind, ~rank);
    return scalar_wrap(kind, rank ^ scalar_rank(kind, 0));
}
