/*
 * The values that a correct device may hold in a float. Each operation may round either way, or not
 * at all; denormals may be flushed; and a sum or product may be taken in any order.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CHAIN_NONE,    /* no bound: the float's bits are all there is to know */
    CHAIN_SETTLED, /* the float is from `low` to `high` */
    /* `low` and `high` leave out the roundings, whose effect depends on the terms still to come. */
    CHAIN_SUM,
    CHAIN_PRODUCT,
} Chain;

typedef struct {
    double low;
    double high;
    double mass; /* the sum of the terms' magnitudes */
    float roundings;
    int16_t grain; /* every term is a multiple of 2 to this power; or GRAIN_NONE */
    uint8_t chain;
    uint8_t width;
} Bound;

enum {
    GRAIN_NONE = INT16_MIN
};

/* Settled. It takes in flushing and overflow, and is unbounded if an end is NaN. */
Bound bound_between(double low, double high, unsigned width);
Bound bound_unbounded(unsigned width);
/* A NaN that the module asked to keep. */
Bound bound_nan(unsigned width);

/* Ends a sum or product. The functions below do that themselves. */
Bound bound_settle(Bound bound);

bool bound_is_unbounded(Bound bound);
/* Whether a settled float has the same bits on every device. The sign of a zero may differ. */
bool bound_fixes_bits(Bound bound);

Bound bound_negate(Bound bound);
Bound bound_add(Bound left, Bound right);
Bound bound_multiply(Bound left, Bound right);
Bound bound_divide(Bound left, Bound right);
Bound bound_hull(Bound left, Bound right);
Bound bound_convert(Bound bound, unsigned width);
/* Allows for a function's error. A double is promised no more than a float's ULPs. */
Bound bound_widen(Bound bound, double ulps, double absolute);

double float_least_normal(unsigned width);
/* What is lacking in `sum`, the finite double that is nearest to left + right. */
double float_sum_error(double left, double right, double sum);
