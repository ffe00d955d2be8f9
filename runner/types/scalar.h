/* GLSL's scalar types, and their values as bytes and as text. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SCALAR_BOOL,
    SCALAR_INT8,
    SCALAR_UINT8,
    SCALAR_INT16,
    SCALAR_UINT16,
    SCALAR_INT32,
    SCALAR_UINT32,
    SCALAR_INT64,
    SCALAR_UINT64,
    SCALAR_FLOAT16,
    SCALAR_FLOAT32,
    SCALAR_FLOAT64,
    SCALAR_COUNT,
} ScalarKind;

typedef struct {
    const char *name;          /* "uint16_t" */
    const char *vector_prefix; /* "u16", as in u16vec3 */
    unsigned size;             /* bytes; a bool takes four */
    bool is_signed;            /* integers only */
    bool is_float;
    int precision;    /* floats: bits of significand, the hidden one included */
    int min_exponent; /* floats: the least normal number is 2 to this power */
    int max_exponent; /* floats: the largest number is just under twice 2 to this power */
} ScalarInfo;

extern const ScalarInfo scalar_info[SCALAR_COUNT];

/* A float of any width, with precision to spare. */
typedef long double Real;

/* Cuts bits to the kind's width, and extends the sign if it has one: how integers are held. */
uint64_t scalar_wrap(ScalarKind kind, uint64_t bits);

/* The bits at an address of any alignment, wrapped. */
uint64_t scalar_load(ScalarKind kind, const void *address);
void scalar_store(ScalarKind kind, void *address, uint64_t bits);

Real float_from_bits(ScalarKind kind, uint64_t bits);
/* Rounds to nearest even; too large a value becomes infinite. */
uint64_t float_to_bits(ScalarKind kind, Real value);
Real float_round(ScalarKind kind, Real value);
/* The distance between the two floats around a finite value; at a power of two, the one above. */
Real float_ulp(ScalarKind kind, Real value);

/* One form for every NaN, and one for both zeros. */
uint64_t scalar_canonical(ScalarKind kind, uint64_t bits);
bool scalar_is_denormal(ScalarKind kind, uint64_t bits);
Real scalar_value(ScalarKind kind, uint64_t bits);

/* A kind's values, numbered in rising order. Floats have NaNs at both ends, and -0 before 0. */
uint64_t scalar_rank(ScalarKind kind, uint64_t bits);
uint64_t scalar_from_rank(ScalarKind kind, uint64_t rank);

/* Appends a value for people to read. A float has enough digits to tell it from its neighbours. */
void scalar_append(GString *text, ScalarKind kind, uint64_t bits, bool hexadecimal);
