/* The reference's bounds hold every way that a correct device may compute, and little else. */
#include <float.h>
#include <math.h>

#include "shaders/reference/floats/functions.h"

enum {
    SAMPLES = 4000,
    MOST_TERMS = 24,
};

static Bound exactly(double value, unsigned width)
{
    return bound_between(value, value, width);
}

static void assert_within(Bound bound, double value)
{
    bound = bound_settle(bound);
    g_assert_cmpfloat(value, >=, bound.low);
    g_assert_cmpfloat(value, <=, bound.high);
}

static float draw(int least_exponent, int most_exponent)
{
    return (float)ldexp(g_test_rand_double_range(-1, 1),
                        g_test_rand_int_range(least_exponent, most_exponent + 1));
}

/* Up or down as it pleases, and a denormal sometimes to zero. */
static float device_round(long double exact)
{
    float rounded = (float)exact;
    if (rounded != exact && g_test_rand_bit())
        rounded = nextafterf(rounded, rounded < exact ? INFINITY : -INFINITY);
    return fabsf(rounded) < FLT_MIN && g_test_rand_bit() ? 0 : rounded;
}

/* Combines two at random, until one is left. */
static float in_any_order(long double *terms, int count, bool multiplies)
{
    for (; count > 1; count--) {
        int first = g_test_rand_int_range(0, count);
        long double taken = terms[first];
        terms[first] = terms[count - 1];
        long double *other = &terms[g_test_rand_int_range(0, count - 1)];
        *other = device_round(multiplies ? *other * taken : *other + taken);
    }
    return device_round(terms[0]);
}

static void test_dot_products(void)
{
    for (int sample = 0; sample < SAMPLES; sample++) {
        int scale = sample % 4 ? 0 : -64;
        int count = g_test_rand_int_range(1, MOST_TERMS);
        long double terms[MOST_TERMS];
        Bound sum = exactly(0, 32);
        for (int n = 0; n < count; n++) {
            float x = draw(scale - 4, scale + 4);
            float y = draw(scale - 4, scale + 4);
            bool is_fused = g_test_rand_bit();
            terms[n] = is_fused ? (long double)x * y : device_round((long double)x * y);
            sum = bound_add(sum, bound_multiply(exactly(x, 32), exactly(y, 32)));
        }
        assert_within(sum, in_any_order(terms, count, false));
    }
}

static void test_products(void)
{
    for (int sample = 0; sample < SAMPLES; sample++) {
        int count = g_test_rand_int_range(1, 8);
        long double terms[MOST_TERMS];
        Bound product = exactly(1, 32);
        for (int n = 0; n < count; n++) {
            terms[n] = draw(-2, 2);
            product = bound_multiply(product, exactly((double)terms[n], 32));
        }
        assert_within(product, in_any_order(terms, count, true));
        product = bound_settle(product);
        g_assert_cmpfloat(product.high - product.low, <=, 2.1 * count * FLT_EPSILON * product.mass);
    }
}

static void test_distribution(void)
{
    for (int sample = 0; sample < SAMPLES; sample++) {
        float factor = draw(-3, 3);
        float x = draw(-3, 3);
        float y = draw(-3, 3);
        Bound bound =
            bound_multiply(exactly(factor, 32), bound_add(exactly(x, 32), exactly(y, 32)));
        long double terms[] = {device_round((long double)factor * x),
                               device_round((long double)factor * y)};
        assert_within(bound, in_any_order(terms, 2, false));
        assert_within(bound, device_round(factor * (long double)device_round((long double)x + y)));
    }
}

static void test_small_integers_are_exact(void)
{
    Bound sum = exactly(0, 32);
    for (int n = 1; n <= 300; n++)
        sum = bound_add(sum, bound_multiply(exactly(n, 32), exactly(n % 2 ? n : -1, 32)));
    g_assert_true(bound_fixes_bits(bound_settle(sum)));
    g_assert_false(bound_fixes_bits(bound_settle(bound_add(exactly(0x1p24, 32), exactly(1, 32)))));
    g_assert_false(bound_fixes_bits(bound_settle(bound_divide(exactly(6, 32), exactly(3, 32)))));
}

static void test_ends_of_the_range(void)
{
    Bound large = exactly(60000, 16);
    assert_within(bound_add(bound_add(large, bound_negate(large)), large), INFINITY);
    assert_within(bound_multiply(large, large), INFINITY);
    assert_within(bound_multiply(large, large), 65504);
    g_assert_true(bound_is_unbounded(bound_divide(large, exactly(0x1p-20, 16))));
    /* The quotient is 16 of the least denormal, and may miss by 2.5. */
    Bound tiny = bound_divide(exactly(0x1p-10, 16), exactly(0x1p10, 16));
    assert_within(tiny, 0);
    assert_within(tiny, 18 * 0x1p-24);
    g_assert_cmpfloat(bound_settle(tiny).high, <, 21 * 0x1p-24);
    const FloatFunction *scale = float_glsl_function(GLSLstd450Ldexp);
    assert_within(scale->bound(exactly(0x1p100, 32), exactly(-140, 64)), 0);
    g_assert_true(bound_is_unbounded(scale->bound(exactly(0x1p-100, 32), exactly(129, 64))));
}

/* Vulkan's table, in relative ULPs and absolute error. Each bound allows that, but not twice that.
 */
static void test_precision_table(void)
{
    static const struct {
        enum GLSLstd450 instruction;
        double x, ulps, absolute;
    } rows[] = {
        {GLSLstd450InverseSqrt, 3, 2},  {GLSLstd450Sqrt, 3, 4.5},
        {GLSLstd450Exp, -5, 13},        {GLSLstd450Exp2, 0.5, 4},
        {GLSLstd450Log, 9, 3},          {GLSLstd450Log2, 1.25, 0, 0x1p-21},
        {GLSLstd450Sin, 3, 0, 0x1p-11}, {GLSLstd450Cos, -1, 0, 0x1p-11},
        {GLSLstd450Atan, 2, 4096},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(rows); n++) {
        const FloatFunction *function = float_glsl_function(rows[n].instruction);
        double value = function->value(rows[n].x, 0);
        double error = fabs(value) * rows[n].ulps * FLT_EPSILON + rows[n].absolute;
        Bound bound = bound_settle(function->bound(exactly(rows[n].x, 32), exactly(0, 32)));
        assert_within(bound, value - error);
        assert_within(bound, value + error);
        g_assert_cmpfloat(bound.high - bound.low, <, 4 * error);
    }
}

/* The bound over an interval holds the value at each point of it. */
static void test_functions_of_intervals(void)
{
    for (enum GLSLstd450 instruction = 0; instruction < GLSLstd450Count; instruction++) {
        const FloatFunction *function = float_glsl_function(instruction);
        for (int sample = 0; function && sample < SAMPLES; sample++) {
            double x = draw(-3, 3);
            double y = instruction == GLSLstd450Ldexp ? sample % 9 - 4 : draw(-3, 3);
            Bound around = bound_between(x - fabsf(draw(-12, 0)), x + fabsf(draw(-12, 0)), 32);
            if (!function->is_undefined || !function->is_undefined(x, y))
                assert_within(function->bound(around, exactly(y, 32)), function->value(x, y));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/bounds/dot_products", test_dot_products);
    g_test_add_func("/bounds/products", test_products);
    g_test_add_func("/bounds/distribution", test_distribution);
    g_test_add_func("/bounds/small_integers_are_exact", test_small_integers_are_exact);
    g_test_add_func("/bounds/ends_of_the_range", test_ends_of_the_range);
    g_test_add_func("/bounds/precision_table", test_precision_table);
    g_test_add_func("/bounds/functions_of_intervals", test_functions_of_intervals);
    return g_test_run();
}
