/*
 * Arithmetic on Reals that never hides its own rounding: a result that a Real cannot hold is never
 * a double, nor halfway between two. So it is seen to be inexact, and rounds to the right float.
 */
#pragma once

#include "runner/types/scalar.h"

Real real_add(Real a, Real b);
Real real_multiply(Real a, Real b);
Real real_divide(Real a, Real b);
Real real_sqrt(Real a);
Real real_fma(Real a, Real b, Real c);

/* A sum or a product whose terms may be taken in any order. */
typedef struct {
    bool is_product;
    Real value;
    uint32_t terms;
    /* Bounds on every partial result. */
    Real grain;    /* it is a multiple of this */
    Real above;    /* it is at most this */
    Real below;    /* sums: it is at least the negative of this */
    Real odd_part; /* products: its significand, as an odd integer, is at most this */
} Total;

Total total_start(bool is_product);
void total_include(Total *total, Real term);
/* Whether a partial result may need rounding. It errs only towards yes. */
bool total_may_round(const Total *total, ScalarKind kind);
