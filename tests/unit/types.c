#include <math.h>

#include "runner/types/layout.h"

static void test_names(void)
{
    g_assert_true(type_builtin("i32vec3") == type_builtin("ivec3"));
    g_assert_true(type_builtin("f64mat2") == type_matrix(SCALAR_FLOAT64, 2, 2));
    g_assert_true(type_builtin("mat2x3")->element == type_builtin("vec3"));
    g_assert_null(type_builtin("imat2"));
    g_autoptr(TypeTable) table = type_table_new();
    const Type *row = type_table_array(table, type_builtin("int"), 3);
    g_assert_cmpstr(type_table_array(table, row, 2)->name, ==, "int[2][3]");
    g_assert_true(type_table_array(table, type_builtin("int"), 3) == row);
    g_assert_null(type_table_array(table, row, TYPE_MAX_SCALARS));
}

static void test_extents(void)
{
    static const struct {
        const char *type;
        LayoutRule rule;
        Extent extent;
    } rows[] = {
        {"ivec3", LAYOUT_OPENCL, {16, 16, 16}}, {"ivec3", LAYOUT_STD430, {12, 16, 16}},
        {"ivec3", LAYOUT_STD140, {12, 16, 16}}, {"ivec3", LAYOUT_SCALAR, {12, 4, 12}},
        {"int", LAYOUT_STD140, {4, 4, 16}},     {"u8vec3", LAYOUT_STD430, {3, 4, 4}},
        {"dvec3", LAYOUT_STD140, {24, 32, 32}}, {"mat2", LAYOUT_STD140, {32, 16, 32}},
        {"mat3", LAYOUT_STD430, {48, 16, 48}},  {"mat3", LAYOUT_SCALAR, {36, 4, 36}},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(rows); n++) {
        Extent extent = layout_extent(type_builtin(rows[n].type), rows[n].rule);
        g_assert_cmpmem(&extent, sizeof extent, &rows[n].extent, sizeof extent);
    }
}

static void test_struct_offsets(void)
{
    /* The offsets of the second and third member, and the stride. */
    static const uint32_t expected[][3] = {
        [LAYOUT_STD430] = {16, 28, 32},
        [LAYOUT_STD140] = {16, 28, 32},
        [LAYOUT_SCALAR] = {4, 16, 20},
        [LAYOUT_OPENCL] = {16, 32, 48},
    };
    g_autoptr(TypeTable) table = type_table_new();
    Member members[] = {
        {"a", type_builtin("int8_t")}, {"b", type_builtin("vec3")}, {"c", type_builtin("int16_t")}};
    const Type *type = type_table_struct(table, "Mixed", members, 3);
    for (LayoutRule rule = 0; layout_names[rule]; rule++) {
        g_autofree Slot *slots = layout_slots(type, rule);
        g_assert_cmpuint(slots[1].offset, ==, expected[rule][0]);
        g_assert_cmpuint(slots[4].offset, ==, expected[rule][1]);
        g_assert_cmpuint(layout_extent(type, rule).stride, ==, expected[rule][2]);
    }
}

static void test_halves(void)
{
    for (uint64_t bits = 0; bits <= 0xffff; bits++) {
        Real value = float_from_bits(SCALAR_FLOAT16, bits);
        g_assert_cmphex(float_to_bits(SCALAR_FLOAT16, value), ==, isnan(value) ? 0x7e00 : bits);
    }
    g_assert_cmpfloat(float_from_bits(SCALAR_FLOAT16, 0x7bff), ==, 65504);
    g_assert_cmpfloat(float_round(SCALAR_FLOAT16, 2049), ==, 2048);
    g_assert_cmpfloat(float_round(SCALAR_FLOAT16, 2051), ==, 2052);
    g_assert_cmpfloat(float_round(SCALAR_FLOAT16, 65519), ==, 65504);
    g_assert_true(isinf(float_round(SCALAR_FLOAT16, 65520)));
    g_assert_cmpfloat(float_round(SCALAR_FLOAT16, 0x1p-25), ==, 0);
    g_assert_cmpfloat(float_ulp(SCALAR_FLOAT32, 1), ==, 0x1p-23);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/types/names", test_names);
    g_test_add_func("/types/extents", test_extents);
    g_test_add_func("/types/struct-offsets", test_struct_offsets);
    g_test_add_func("/types/halves", test_halves);
    return g_test_run();
}
