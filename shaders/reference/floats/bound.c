#include "shaders/reference/floats/bound.h"

#include <float.h>
#include <glib.h>
#include <math.h>

#include "shaders/spirv/numbers.h"

enum {
    GRAIN_OF_ZERO = 4096 /* above any other */
};

#define DIVISION_ULPS 2.5F

typedef struct {
    int digits;
    int least_exponent;
    double epsilon; /* the largest relative error of one rounding, either way */
    double function_epsilon;
    double smallest; /* that is normal */
    double largest;
} Format;

static const Format *format_of(unsigned width)
{
    static const Format formats[] = {
        {11, -14, 0x1p-10, 0x1p-10, 0x1p-14, 65504},
        {24, -126, FLT_EPSILON, FLT_EPSILON, FLT_MIN, FLT_MAX},
        {53, -1022, DBL_EPSILON, FLT_EPSILON, DBL_MIN, DBL_MAX},
    };
    return &formats[width / 32];
}

/* Of the highest bit, and of the lowest that is set. */
static int exponent_of(double value)
{
    return (int)(float_encode(value, 64) >> 52 & 0x7ff) - 1023;
}

static int grain_of(double value)
{
    if (value == 0)
        return GRAIN_OF_ZERO;
    return exponent_of(value) - 52 + __builtin_ctzll(float_encode(value, 64) | UINT64_C(1) << 52);
}

/* The host's own arithmetic must round outward too. `error` is the true value less `rounded`. */
static double downward(double rounded, double error)
{
    return error < 0 ? nextafter(rounded, -INFINITY) : rounded;
}

double float_least_normal(unsigned width)
{
    return format_of(width)->smallest;
}

double float_sum_error(double left, double right, double sum)
{
    double part = sum - left;
    return (left - (sum - part)) + (right - part);
}

static double add_down(double left, double right)
{
    double sum = left + right;
    if (sum == INFINITY && isfinite(left) && isfinite(right))
        return DBL_MAX;
    return downward(sum, float_sum_error(left, right, sum));
}

static double add_up(double left, double right)
{
    return -add_down(-left, -right);
}

static double multiply_down(double left, double right)
{
    double product = left * right;
    if (fabs(product) < DBL_MIN && left != 0 && right != 0)
        return (left < 0) != (right < 0) ? -DBL_MIN : 0;
    return downward(product, fma(left, right, -product));
}

static double round_down(double value, const Format *format)
{
    if (!isfinite(value))
        return value;
    double spacing = ldexp(1, MAX(exponent_of(value), format->least_exponent) - format->digits + 1);
    return floor(value / spacing) * spacing;
}

static double magnitude(Bound bound)
{
    return MAX(fabs(bound.low), fabs(bound.high));
}

static bool has_zero(Bound bound)
{
    return bound.low <= 0 && bound.high >= 0;
}

Bound bound_unbounded(unsigned width)
{
    return (Bound){-INFINITY, INFINITY, INFINITY, 0, GRAIN_NONE, CHAIN_SETTLED, width};
}

Bound bound_nan(unsigned width)
{
    return (Bound){NAN, NAN, NAN, 0, GRAIN_NONE, CHAIN_SETTLED, width};
}

bool bound_is_unbounded(Bound bound)
{
    return bound.low == -INFINITY && bound.high == INFINITY;
}

/* Too large a value rounds to the largest or to infinity, and a denormal may become zero. */
static double lower_end(double low, const Format *format)
{
    if (low < -format->largest)
        return -INFINITY;
    if (low > format->largest)
        return isinf(low) ? low : format->largest;
    if (fabs(low) >= format->smallest)
        return low;
    return low >= 0 ? 0 : round_down(low, format);
}

Bound bound_between(double low, double high, unsigned width)
{
    const Format *format = format_of(width);
    if (!(low <= high))
        return bound_unbounded(width);
    Bound bound = {lower_end(low, format), -lower_end(-high, format), .chain = CHAIN_SETTLED,
                   .width = width};
    bound.mass = magnitude(bound);
    bound.grain = (int16_t)(bound.low == bound.high && isfinite(low) ? grain_of(low) : GRAIN_NONE);
    return bound;
}

bool bound_fixes_bits(Bound bound)
{
    return bound.low == bound.high && bound.low != 0;
}

static Bound rounded_outward(Bound bound, unsigned width)
{
    const Format *format = format_of(width);
    return bound_between(round_down(bound.low, format), -round_down(-bound.high, format), width);
}

static Bound widened(Bound bound, double relative, double absolute)
{
    double low = bound.low;
    double high = bound.high;
    return bound_between(isinf(low) ? low : add_down(low, -(fabs(low) * relative + absolute)),
                         isinf(high) ? high : add_up(high, fabs(high) * relative + absolute),
                         bound.width);
}

/* The relative error of so many roundings. */
static double compounded(double roundings, const Format *format)
{
    double first_order = roundings * format->epsilon;
    return first_order < 0.5 ? first_order / (1 - first_order) * (1 + 0x1p-20) : INFINITY;
}

/* Among the denormals a unit in the last place shrinks no further. */
static Bound widened_by_ulps(Bound bound, double relative, double absolute)
{
    const Format *format = format_of(bound.width);
    bool is_tiny = bound.low < format->smallest && bound.high > -format->smallest;
    double least = is_tiny && magnitude(bound) != 0 ? relative * format->smallest : 0;
    return widened(bound, relative, absolute + least);
}

/* Whether every partial result, in any order, fits the significand. */
static bool is_exact(int grain, double mass, const Format *format)
{
    return grain != GRAIN_NONE && mass <= format->largest &&
           (mass == 0 || exponent_of(mass) < format->digits + grain);
}

static Bound sum_with_error(Bound sum, double roundings, double largest_partial)
{
    const Format *format = format_of(sum.width);
    if (isfinite(largest_partial) && largest_partial > format->largest && roundings > 1)
        return bound_unbounded(sum.width);
    return widened(sum, 0,
                   compounded(roundings, format) * largest_partial + roundings * format->smallest);
}

Bound bound_settle(Bound bound)
{
    if (bound.chain <= CHAIN_SETTLED)
        return bound;
    const Format *format = format_of(bound.width);
    bool may_flush = bound.chain == CHAIN_SUM && bound.grain < format->least_exponent;
    if (is_exact(bound.grain, bound.mass, format) && !may_flush)
        return bound_between(bound.low, bound.high, bound.width);
    if (bound.roundings <= 1)
        return rounded_outward(bound, bound.width);
    if (bound.chain == CHAIN_PRODUCT)
        return widened_by_ulps(bound, compounded(bound.roundings, format), 0);
    /* No partial sum exceeds that of the positive terms, or that of the negative ones. */
    return sum_with_error(bound, bound.roundings, bound.mass / 2 + magnitude(bound) / 2);
}

Bound bound_negate(Bound bound)
{
    double low = bound.low;
    bound.low = -bound.high;
    bound.high = -low;
    return bound;
}

Bound bound_add(Bound left, Bound right)
{
    if (left.chain != CHAIN_SUM)
        left = bound_settle(left);
    if (right.chain != CHAIN_SUM)
        right = bound_settle(right);
    if (isnan(left.low + right.high) || isnan(left.high + right.low))
        return bound_unbounded(left.width);
    Bound sum = {
        .low = add_down(left.low, right.low),
        .high = add_up(left.high, right.high),
        .mass = left.mass + right.mass,
        /* To add a zero rounds nothing. */
        .roundings = left.roundings + right.roundings + (float)(left.mass != 0 && right.mass != 0),
        .grain = MIN(left.grain, right.grain),
        .chain = CHAIN_SUM,
        .width = left.width,
    };
    bool overflows = isinf(sum.mass) || magnitude(sum) > format_of(sum.width)->largest;
    return overflows ? bound_settle(sum) : sum;
}

/* A compiler may multiply each term of a sum by the other factor. */
static Bound as_factor(Bound bound, Bound other)
{
    if (bound.chain != CHAIN_SUM)
        return bound;
    if (bound.roundings == 0 ||
        (bound.grain != GRAIN_NONE && other.grain != GRAIN_NONE &&
         is_exact(bound.grain + other.grain, bound.mass * other.mass, format_of(bound.width))))
        return bound_settle(bound);
    return bound_hull(bound, sum_with_error(bound, bound.roundings + 1, bound.mass));
}

/* Near the ends of the range the product cannot wait, as it may be flushed or overflow here. */
static Bound continued(Bound product)
{
    const Format *format = format_of(product.width);
    bool is_ordinary = !has_zero(product) && product.mass < format->largest / 2 &&
                       MIN(fabs(product.low), fabs(product.high)) > 2 * format->smallest;
    return is_ordinary ? product : bound_settle(product);
}

Bound bound_multiply(Bound left, Bound right)
{
    Bound first = as_factor(left, right);
    Bound second = as_factor(right, left);
    if ((isinf(first.mass) && has_zero(second)) || (isinf(second.mass) && has_zero(first)))
        return bound_unbounded(left.width);
    Bound product = {
        .low = INFINITY,
        .high = -INFINITY,
        .roundings = first.roundings + second.roundings + 1,
        .grain = GRAIN_NONE,
        .chain = CHAIN_PRODUCT,
        .width = left.width,
    };
    unsigned corners = first.low == first.high && second.low == second.high ? 1 : 4;
    for (unsigned corner = 0; corner < corners; corner++) {
        double x = corner & 1 ? first.low : first.high;
        double y = corner & 2 ? second.low : second.high;
        double low = multiply_down(x, y);
        double high = -multiply_down(-x, y);
        product.low = MIN(product.low, low);
        product.high = MAX(product.high, high);
    }
    product.mass = magnitude(product);
    if (product.low == product.high && isfinite(product.low))
        product.grain = (int16_t)grain_of(product.low);
    if (product.low != 0 && (first.grain == GRAIN_NONE || second.grain == GRAIN_NONE))
        product.grain = GRAIN_NONE;
    return continued(product);
}

Bound bound_divide(Bound left, Bound right)
{
    const Format *format = format_of(left.width);
    Bound divisor = bound_settle(right);
    /* Its reciprocal must be normal too. */
    if (has_zero(divisor) || divisor.mass > 1 / format->smallest)
        return bound_unbounded(left.width);
    Bound reciprocal = bound_between(1 / divisor.high, 1 / divisor.low, left.width);
    reciprocal = widened(reciprocal, DBL_EPSILON, 0);
    reciprocal.chain = CHAIN_PRODUCT;
    /* The product counts one more. */
    reciprocal.roundings = DIVISION_ULPS * (float)(format->function_epsilon / format->epsilon) - 1;
    return bound_multiply(left, reciprocal);
}

Bound bound_hull(Bound left, Bound right)
{
    left = bound_settle(left);
    right = bound_settle(right);
    return bound_between(fmin(left.low, right.low), fmax(left.high, right.high), left.width);
}

Bound bound_convert(Bound bound, unsigned width)
{
    return rounded_outward(bound_settle(bound), width);
}

Bound bound_widen(Bound bound, double ulps, double absolute)
{
    /* The extra covers the error of the host's own function. */
    double relative = ulps * format_of(bound.width)->function_epsilon + 0x1p-48;
    return widened_by_ulps(bound_settle(bound), relative, absolute);
}
