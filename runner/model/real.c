#include "runner/model/real.h"

#include <float.h>
#include <math.h>

G_STATIC_ASSERT(LDBL_MANT_DIG >= 64);

#define POWER_OF_TWO(exponent) ((Real)(UINT64_C(1) << (exponent)))

/* The value without its last `dropped` bits, by Veltkamp's splitting. */
static inline Real leading_part(Real value, unsigned dropped)
{
    Real scaled = value * (POWER_OF_TWO(dropped) + 1);
    return scaled - (scaled - value);
}

/* What the rounded sum lacks, exactly, by Knuth's method. */
static Real sum_error(Real a, Real b, Real sum)
{
    Real b_part = sum - a;
    return (a - (sum - b_part)) + (b - b_part);
}

/* What the rounded product lacks, exactly, by Dekker's method; fmal() is far slower. */
static Real product_error(Real a, Real b, Real product)
{
    Real a_high = leading_part(a, (LDBL_MANT_DIG + 1) / 2);
    Real b_high = leading_part(b, (LDBL_MANT_DIG + 1) / 2);
    Real a_low = a - a_high;
    Real b_low = b - b_high;
    return a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
}

/* Whether it is a double, or halfway between two. */
static bool looks_exact(Real value)
{
    return isfinite(value) && leading_part(value, LDBL_MANT_DIG - DBL_MANT_DIG - 1) == value;
}

static Real nudge(Real value, Real error)
{
    return error > 0 || error < 0 ? nextafterl(value, copysignl(INFINITY, error)) : value;
}

Real real_add(Real a, Real b)
{
    Real sum = a + b;
    return looks_exact(sum) ? nudge(sum, sum_error(a, b, sum)) : sum;
}

Real real_multiply(Real a, Real b)
{
    Real product = a * b;
    return looks_exact(product) ? nudge(product, product_error(a, b, product)) : product;
}

/* target - a * b, where the two are close. */
static Real shortfall(Real target, Real a, Real b)
{
    Real product = a * b;
    return target - product - product_error(a, b, product);
}

Real real_divide(Real a, Real b)
{
    Real quotient = a / b;
    return looks_exact(quotient) ? nudge(quotient, shortfall(a, quotient, b) / b) : quotient;
}

Real real_sqrt(Real a)
{
    Real root = sqrtl(a);
    return looks_exact(root) ? nudge(root, shortfall(a, root, root)) : root;
}

Real real_fma(Real a, Real b, Real c)
{
    Real product = a * b;
    Real sum = product + c;
    if (!isfinite(sum))
        return sum;
    Real lost_in_sum = sum_error(product, c, sum);
    Real lost_in_product = product_error(a, b, product);
    return real_add(sum, real_add(lost_in_sum, lost_in_product));
}

/* The worth of the lowest set bit. A term that is not a double is inexact anyway. */
static Real lowest_bit(Real magnitude)
{
    int exponent;
    uint64_t significand = (uint64_t)(frexpl(magnitude, &exponent) * POWER_OF_TWO(DBL_MANT_DIG));
    return ldexpl(significand & -significand, exponent - DBL_MANT_DIG);
}

Total total_start(bool is_product)
{
    if (is_product)
        return (Total){.is_product = true, .value = 1, .grain = 1, .above = 1, .odd_part = 1};
    return (Total){.grain = LDBL_MAX};
}

void total_include(Total *total, Real term)
{
    Real magnitude = fabsl(term);
    total->value = (total->is_product ? real_multiply : real_add)(total->value, term);
    total->terms += total->is_product || term != 0;
    if (term == 0 || !isfinite(term))
        return;
    Real grain = lowest_bit(magnitude);
    if (total->is_product) {
        total->grain *= MIN(grain, 1);
        total->above *= MAX(magnitude, 1);
        total->odd_part *= magnitude / grain;
    } else {
        total->grain = MIN(total->grain, grain);
        *(term > 0 ? &total->above : &total->below) += magnitude;
    }
}

bool total_may_round(const Total *total, ScalarKind kind)
{
    if (total->terms <= 2)
        return false;
    Real largest = MAX(total->above, total->below);
    Real significand = total->is_product ? total->odd_part : largest / total->grain;
    return significand > POWER_OF_TWO(scalar_info[kind].precision) ||
           isinf(float_round(kind, largest)) || total->grain < float_ulp(kind, 0);
}
