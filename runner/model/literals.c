/* Reads numbers. */
#include "runner/model/compiler.h"

#include <errno.h>
#include <math.h>

typedef struct {
    ScalarKind kind;
    bool has_suffix;
    bool is_decimal;
    bool too_large; /* for 64 bits */
    uint64_t integer;
    double real;
} Number;

static const struct {
    const char *text;
    ScalarKind kind;
} suffixes[] = {
    {"", SCALAR_INT32},     {"u", SCALAR_UINT32},   {"l", SCALAR_INT64},  {"ul", SCALAR_UINT64},
    {"s", SCALAR_INT16},    {"us", SCALAR_UINT16},  {"", SCALAR_FLOAT32}, {"f", SCALAR_FLOAT32},
    {"hf", SCALAR_FLOAT16}, {"lf", SCALAR_FLOAT64},
};

static bool read_number(Compiler *compiler, Token token, Number *number)
{
    g_autofree char *text = g_ascii_strdown(token.start, token.length);
    bool is_float = !g_str_has_prefix(text, "0x") && strpbrk(text, ".e");
    char *suffix;
    *number = (Number){.is_decimal = is_float || text[0] != '0'};
    errno = 0;
    if (is_float) {
        number->real = g_ascii_strtod(text, &suffix);
    } else {
        number->integer = g_ascii_strtoull(text, &suffix, 0);
        number->too_large = errno == ERANGE;
        number->real = number->too_large ? g_ascii_strtod(text, NULL) : (double)number->integer;
    }
    number->has_suffix = *suffix;
    for (size_t n = 0; n < G_N_ELEMENTS(suffixes); n++) {
        number->kind = suffixes[n].kind;
        if (scalar_info[number->kind].is_float == is_float && g_str_equal(suffix, suffixes[n].text))
            return true;
    }
    fail(compiler, MODEL_ERROR_SYNTAX, "'%.*s' is not a number", token.length, token.start);
    return false;
}

static uint64_t all_ones(ScalarKind kind)
{
    return UINT64_MAX >> (64 - 8 * scalar_info[kind].size);
}

static const Value *fail_to_fit(Compiler *compiler, Token token, bool negative, ScalarKind kind)
{
    return fail(compiler, MODEL_ERROR_TYPE, "%s%.*s does not fit in %s", negative ? "-" : "",
                token.length, token.start, scalar_info[kind].name);
}

static const Value *float_literal(Compiler *compiler, Token token, Real value, ScalarKind kind)
{
    if (isinf(float_round(kind, value)))
        return fail_to_fit(compiler, token, value < 0, kind);
    return value_of(compiler, emit_constant(compiler, kind, float_to_bits(kind, value)));
}

const Value *literal_value(Compiler *compiler, Token token)
{
    Number number;
    if (!read_number(compiler, token, &number))
        return NULL;
    if (scalar_info[number.kind].is_float)
        return float_literal(compiler, token, number.real, number.kind);
    /* As in GLSL, it is the bits that must fit: 4294967295 is -1. */
    if (number.too_large || number.integer > all_ones(number.kind))
        return fail_to_fit(compiler, token, false, number.kind);
    return value_of(compiler, emit_constant(compiler, number.kind, number.integer));
}

static bool integer_fits(const Number *number, bool negative, ScalarKind kind)
{
    uint64_t greatest = kind == SCALAR_BOOL ? 1 : all_ones(kind);
    if (!scalar_info[kind].is_signed)
        return number->integer <= (negative ? 0 : greatest);
    if (negative)
        return number->integer <= greatest / 2 + 1;
    return number->integer <= (number->is_decimal ? greatest / 2 : greatest);
}

const Value *literal_of_kind(Compiler *compiler, Token token, bool negative, ScalarKind kind)
{
    Number number;
    if (!read_number(compiler, token, &number))
        return NULL;
    bool is_float = scalar_info[number.kind].is_float;
    if (scalar_info[kind].is_float) {
        Real value = is_float || number.too_large ? (Real)number.real : (Real)number.integer;
        if (is_float && number.has_suffix)
            value = float_round(number.kind, value);
        return float_literal(compiler, token, negative ? -value : value, kind);
    }
    /* The caller refuses a float, as it does any other. */
    if (is_float)
        return literal_value(compiler, token);
    if (number.too_large || !integer_fits(&number, negative, kind))
        return fail_to_fit(compiler, token, negative, kind);
    uint64_t bits = negative ? -number.integer : number.integer;
    return value_of(compiler, emit_constant(compiler, kind, bits));
}
