/* The host model. Expected values are worked out from the specifications, apart from the model. */
#include "runner/model/expression.h"

#include <math.h>
#include <string.h>

typedef struct {
    const char *text;
    const char *wanted;
} Example;

typedef struct {
    const char *text;
    ModelError code;
    const char *message; /* a part of it */
} Refusal;

static ExpressionOptions options;

/* "int 3", with "~" before an inexact value, or "undefined: " and the reason. */
static void append_element(GString *text, const Type *type, const Column *columns, uint32_t n)
{
    g_autofree uint64_t *bits = g_new(uint64_t, type->scalar_count);
    bool inexact = false;
    for (uint32_t scalar = 0; scalar < type->scalar_count; scalar++) {
        const Column *column = &columns[scalar];
        if (column->undefined && column->undefined[n]) {
            g_string_append_printf(text, "?%s", undefined_reason(column->undefined[n]));
            return;
        }
        bits[scalar] = column->bits[n];
        inexact |= column->inexact && column->inexact[n];
    }
    g_string_append(text, inexact ? "~" : "");
    type_append_value(text, type, bits, false);
}

static Expression *compile(const char *text, const ExpressionOptions *with)
{
    g_autoptr(GError) error = NULL;
    Expression *expression = expression_compile(text, with, &error);
    if (error)
        g_error("%s: %s", text, error->message);
    return expression;
}

static const Column *evaluate(Expression *expression, const Block *block, const bool *active)
{
    g_autoptr(GError) error = NULL;
    const Column *columns = expression_evaluate(expression, block, active, &error);
    g_assert_no_error(error);
    return columns;
}

static void check_text(const char *text, const char *got, const char *wanted)
{
    bool matches =
        *wanted == '?' ? *got == '?' && strstr(got, wanted + 1) : g_str_equal(got, wanted);
    if (!matches) {
        g_printerr("%s\n  gave   %s\n  wanted %s\n", text, got, wanted);
        g_test_fail();
    }
}

/* A scalar is shown after its type, "~" marks an inexact value, and "?" a part of a reason. */
static void check_example(Example example, const ExpressionOptions *with)
{
    g_autoptr(Expression) expression = compile(example.text, with);
    Block block = block_single(NULL);
    const Type *type = expression_type(expression);
    g_autoptr(GString) got = g_string_new(NULL);
    append_element(got, type, evaluate(expression, &block, NULL), 0);
    if (type->kind == TYPE_SCALAR && type->scalar != SCALAR_BOOL && got->str[0] != '?')
        g_string_prepend(g_string_prepend_c(got, ' '), type->name);
    check_text(example.text, got->str, example.wanted);
}

static void test_examples(gconstpointer data)
{
    for (const Example *example = data; example->text; example++)
        check_example(*example, &options);
}

static void check_refusal(Refusal refusal, const ExpressionOptions *with)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Expression) expression = expression_compile(refusal.text, with, &error);
    Block block = block_single(NULL);
    if (expression)
        expression_evaluate(expression, &block, NULL, &error);
    if (!g_error_matches(error, MODEL_ERROR, (int)refusal.code) ||
        !strstr(error->message, refusal.message)) {
        g_printerr("%.80s\n  gave   %s\n  wanted %s\n", refusal.text,
                   error ? error->message : "no error", refusal.message);
        g_test_fail();
    }
}

#include "tests/unit/model_examples.h"

static void test_refusals(void)
{
    for (size_t n = 0; n < G_N_ELEMENTS(refusals); n++)
        check_refusal(refusals[n], &options);
}

static void test_result_types(void)
{
    static const struct {
        const char *type;
        bool typed_literal;
        Example example;
    } rows[] = {
        {"uint8_t", false, {"300", "uint8_t 44"}},
        {"ivec3", false, {"true", "ivec3(1, 1, 1)"}},
        {"u16vec2", false, {"ivec2(-1, 65536)", "u16vec2(65535, 0)"}},
        {"float", false, {"16777217", "float ~16777216"}},
        {"double", false, {"0.1", "double 0.10000000149011612"}},
        {"double", true, {"0.1", "double 0.10000000000000001"}},
        {"double", true, {"0.1f", "double 0.10000000149011612"}},
        {"half", true, {"-0.1", "float16_t -0.099976"}},
        {"uint64_t", true, {"18446744073709551615", "uint64_t 18446744073709551615"}},
        {"int64_t", true, {"-9223372036854775808", "int64_t -9223372036854775808"}},
        {"int8_t", true, {"0xff", "int8_t -1"}},
        {"i8vec2", true, {"-128", "i8vec2(-128, -128)"}},
        {"uint8_t", true, {"255 + 1", "uint8_t 0"}},
        {"int8_t", true, {"128", NULL}},
        {"uint", true, {"-1", NULL}},
        {"half", true, {"65520", NULL}},
        {"int", true, {"1.0", NULL}},
        {"bool", false, {"1.0", NULL}},
        {"ivec2", false, {"ivec3(1)", NULL}},
        {"ivec3", false, {"ivec2(1)", NULL}},
        {"Particle", false, {"1", NULL}},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(rows); n++) {
        ExpressionOptions with = options;
        with.type = type_table_find(options.types, rows[n].type);
        with.typed_literal = rows[n].typed_literal;
        if (rows[n].example.wanted)
            check_example(rows[n].example, &with);
        else
            check_refusal((Refusal){rows[n].example.text, MODEL_ERROR_TYPE, with.type->name},
                          &with);
    }
}

static char *repeat(const char *before, const char *middle, const char *after, unsigned times)
{
    GString *text = g_string_new(NULL);
    for (unsigned n = 0; n < 2 * times + 1; n++)
        g_string_append(text, n < times ? before : n == times ? middle : after);
    return g_string_free(text, false);
}

static void test_limits(void)
{
    static const char *const nests[][2] = {
        {"(", ")"}, {"- ", ""}, {"abs(", ")"}, {"true?1:", ""}, {"words[", "]"}, {"int[", "](1)"},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(nests); n++) {
        g_autofree char *text = repeat(nests[n][0], "1", nests[n][1], 5000);
        check_refusal((Refusal){text, MODEL_ERROR_LIMIT, "nested more than 200"}, &options);
    }
    g_autofree char *deep = repeat("abs(", "-1", ")", 199);
    check_example((Example){deep, "int 1"}, &options);
    g_autofree char *chain = repeat("", "0", "+1", 32767);
    check_example((Example){chain, "int 32767"}, &options);
    g_autofree char *too_long = repeat("", "0", "+1", 32768);
    check_refusal((Refusal){too_long, MODEL_ERROR_LIMIT, "65536 bytes"}, &options);
    g_autofree char *too_large = repeat("", "mat4(1)", "+inverse(mat4(1))", 3000);
    check_refusal((Refusal){too_large, MODEL_ERROR_LIMIT, "too large"}, &options);
}

static void test_uses(void)
{
    static const struct {
        const char *text;
        Uses uses;
        bool reads_words;
    } rows[] = {
        {"random(1u, 2u) + words.length()", 0},
        {"words[i]", USES_INDEX, true},
        {"random(vec2, 1u)", USES_INDEX},
        {"uniform(1u, 0.0, 1.0)", USES_INDEX},
        {"final(words)[0]", USES_FINAL},
        {"gl_NumWorkGroups + invocations", USES_INVOCATIONS},
        {"gl_LocalInvocationIndex + invocation_index()", USES_IDS},
        {"subgroupBallot(true)", USES_SUBGROUPS},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(rows); n++) {
        g_autoptr(Expression) expression = compile(rows[n].text, &options);
        g_assert_cmpint(expression_uses(expression), ==, rows[n].uses);
        g_assert_cmpint(expression_reads(expression, options.symbols[0]), ==, rows[n].reads_words);
    }
}

/* Whether a condition holds, and is defined, for each invocation of a launch. */
static void check_everywhere(const char *condition, const Grid *grid, const Lane *lanes)
{
    g_autoptr(Expression) expression = compile(condition, &options);
    g_autoptr(Walk) walk = walk_new(grid_invocations(grid), grid, lanes);
    g_autofree uint8_t *visits = g_new0(uint8_t, grid_invocations(grid));
    for (const Block *block; (block = walk_next(walk));) {
        const Column *column = evaluate(expression, block, NULL);
        for (uint32_t n = 0; n < block->size; n++) {
            if (!column->bits[n] || column->undefined)
                g_error("%s fails at %u", condition, block->indices[n]);
            visits[block->indices[n]]++;
        }
    }
    for (uint32_t n = 0; n < grid_invocations(grid); n++)
        g_assert_cmpuint(visits[n], ==, 1);
}

static void test_launch(void)
{
    const Grid grid = {{5, 3, 2}, {7, 4, 3}, {10, 20, 30}};
    Position position = grid_position(&grid, 13 + 35 * (7 + 12 * 5));
    g_assert_cmpmem(&position, sizeof position, &((Position){{12, 22, 32}, {3, 1, 1}}),
                    sizeof position);
    g_assert_cmpuint(grid_index(&grid, 2 + 7 * (2 + 4 * 2), 3 + 5 * (1 + 3)), ==, 2358);
    static const char *const conditions[] = {
        "invocations == 2520u && gl_WorkGroupSize == uvec3(5, 3, 2)",
        "gl_NumWorkGroups == uvec3(7, 4, 3) && invocation_index() == i",
        "gl_GlobalInvocationID == uvec3(i % 35u + 50u, i / 35u % 12u + 60u, i / 420u + 60u)",
        "gl_WorkGroupID * gl_WorkGroupSize + gl_LocalInvocationID == gl_GlobalInvocationID",
        "gl_LocalInvocationIndex == i % 5u + i / 35u % 3u * 5u + i / 420u % 2u * 15u",
        "sum(k, 0u, i % 50u, k) == i % 50u * (i % 50u - 1u) / 2u",
        "i % 3u == 0u || 6u / (i % 3u) >= 3u",
        "random(7u) == random(uint, 7u) && random(7u) == random(7u, i)",
        "abs(random(half, 1u)) >= 0.00006103515625 && !isinf(random(half, 1u))",
        "clamp(uniform(3u, vec2(-1, 5), 6.0), vec2(-1, 5), vec2(6)) == uniform(3u, vec2(-1, 5), 6)",
    };
    for (size_t n = 0; n < G_N_ELEMENTS(conditions); n++)
        check_everywhere(conditions[n], &grid, NULL);
}

/* Invocations are dealt to subgroups in turn, and take their lanes from the top down. */
static void test_any_mapping(void)
{
    static const uint32_t sizes[] = {1, 3, 37, 128, 4096};
    for (size_t n = 0; n < G_N_ELEMENTS(sizes); n++) {
        uint32_t size = sizes[n];
        const Grid grid = {{3 * size, 1, 1}, {4, 1, 1}};
        g_autofree Lane *lanes = g_new(Lane, 12 * size);
        for (uint32_t index = 0; index < 12 * size; index++)
            lanes[index] = (Lane){index % 3 * 2, size - 1 - index / 3 % size, size};
        check_everywhere("gl_NumSubgroups == 3u && subgroupAdd(1u) == gl_SubgroupSize && "
                         "subgroupExclusiveAdd(1u) == gl_SubgroupInvocationID && "
                         "subgroupBroadcastFirst(i) == i + 3u * gl_SubgroupInvocationID && "
                         "subgroupAllEqual(uvec2(gl_SubgroupID, gl_WorkGroupID.x)) && "
                         "(subgroupElect() ? i : subgroupAdd(0u) + i) == i",
                         &grid, lanes);
    }
}

/* The results of one subgroup, in lane order; "?" is undefined and "-" is inactive. */
static void check_lanes(Example example, const Lane *lanes, uint32_t count, const bool *active)
{
    const Grid grid = {{count, 1, 1}, {1, 1, 1}};
    g_autoptr(Expression) expression = compile(example.text, &options);
    g_autoptr(Walk) walk = walk_new(count, &grid, lanes);
    const Column *columns = evaluate(expression, walk_next(walk), active);
    g_autoptr(GString) got = g_string_new(NULL);
    for (uint32_t n = 0; n < count; n++) {
        size_t start = g_string_append_c(got, ' ')->len;
        if (active && !active[n])
            g_string_append_c(got, '-');
        else
            append_element(got, expression_type(expression), columns, n);
        if (got->str[start] == '?')
            g_string_truncate(got, start + 1);
    }
    g_autofree char *wanted = g_strconcat(" ", example.wanted, NULL);
    check_text(example.text, got->str, wanted);
}

static void test_subgroups(void)
{
    Lane lanes[6];
    for (uint32_t n = 0; n < G_N_ELEMENTS(lanes); n++)
        lanes[n] = (Lane){0, n, 8};
    for (size_t n = 0; n < G_N_ELEMENTS(six_lanes_of_eight); n++)
        check_lanes(six_lanes_of_eight[n], lanes, 6, NULL);
    const bool active[] = {false, true, true, false, true, true};
    check_lanes((Example){"subgroupInclusiveAdd(10u / i)", "- 10 15 - 17 19"}, lanes, 6, active);
    check_lanes((Example){"subgroupShuffleUp(i, 1u)", "- ? 1 - ? 4"}, lanes, 6, active);

    const Lane sparse[] = {{0, 1, 128}, {0, 33, 128}, {0, 127, 128}};
    static const Example sparse_examples[] = {
        {"subgroupBallot(true) == uvec4(2, 2, 0, 0x80000000u)", "true true true"},
        {"subgroupShuffle(i, uvec3(127, 1, 2)[i])", "2 0 ?"},
        {"subgroupShuffle(i, 33u)", "1 1 1"},
        {"gl_SubgroupGtMask.y", "4294967295 4294967292 0"},
        {"subgroupBallotFindMSB(gl_SubgroupLeMask)", "1 33 127"},
        {"subgroupBallotFindLSB(gl_SubgroupGeMask)", "1 33 127"},
        {"subgroupClusteredAdd(i + 1u, 64u)", "3 3 3"},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(sparse_examples); n++)
        check_lanes(sparse_examples[n], sparse, 3, NULL);

    const Lane wide[] = {{0, 0, 256}, {0, 128, 256}};
    check_lanes((Example){"subgroupBallot(true).x", "? ?"}, wide, 2, NULL);
    check_lanes((Example){"i == 0u ? subgroupBallot(true).x : 7u", "1 7"}, wide, 2, NULL);
}

static void test_reals(void)
{
    static const struct {
        const char *text;
        Real wanted;
    } rows[] = {
        {"1.0 / 3.0", 1.0L / 3},
        {"1.0 + 1e10 - 1e10", 1},
        {"sin(1.0)", 0.84147098480789650665L},
        {"cos(1.0)", 0.54030230586813971740L},
        {"tan(1.0)", 1.55740772465490223051L},
        {"6.0 * asin(0.5)", M_PIl},
        {"3.0 * acos(0.5)", M_PIl},
        {"4.0 * atan(1.0)", M_PIl},
        {"atan(-1.0, -1.0)", -0.75L * M_PIl},
        {"radians(180.0)", M_PIl},
        {"degrees(1.0)", 57.295779513082320877L},
        {"sinh(1.0)", (M_El - 1 / M_El) / 2},
        {"cosh(1.0)", (M_El + 1 / M_El) / 2},
        {"tanh(log(2.0))", 0.6L},
        {"asinh(0.75)", M_LN2l},
        {"acosh(1.25)", M_LN2l},
        {"atanh(3.0 / 5.0)", M_LN2l},
        {"exp(1.0lf)", M_El},
        {"exp2(0.5hf)", M_SQRT2l},
        {"log2(10.0)", M_LN10l / M_LN2l},
        {"pow(10.0, -2.0)", 0.01L},
        {"inversesqrt(2.0)", M_SQRT1_2l},
        {"normalize(vec2(3, 4)).x", 0.6L},
        {"refract(vec2(3, -4) / 5.0, vec2(0, 1), 4.0 / 3.0).y", -0.6L},
        {"unpackUnorm4x8(0x3300u).y", 0.2L},
    };
    Block block = block_single(NULL);
    for (size_t n = 0; n < G_N_ELEMENTS(rows); n++) {
        g_autoptr(Expression) expression = compile(rows[n].text, &options);
        const Column *column = evaluate(expression, &block, NULL);
        if (!column->inexact || !(fabsl(column->reals[0] / rows[n].wanted - 1) < 1e-18L))
            g_error("%s gave %.21Lg", rows[n].text, column->reals[0]);
    }
}

/* The host's own doubles round correctly, so they judge rounded(), double rounding included. */
static void test_rounding(void)
{
    enum {
        COUNT = 20000
    };
    g_autoptr(Expression) expression =
        compile("fold(k, 0, 1, x, uniform(1u, dvec3(1), 2.0).xyzx, x)", &options);
    g_autoptr(Expression) results =
        compile("fold(k, 0, 1, x, uniform(1u, dvec3(1), 2.0).xyzx,"
                "     rounded(dvec4(x.x * x.y, x.x / x.y, sqrt(x.x), fma(x.x, x.y, x.z))))",
                &options);
    g_autoptr(Walk) walk = walk_new(COUNT, NULL, NULL);
    for (const Block *block; (block = walk_next(walk));) {
        const Column *operands = evaluate(expression, block, NULL);
        const Column *got = evaluate(results, block, NULL);
        for (uint32_t n = 0; n < block->size; n++) {
            double a = (double)operands[0].reals[n];
            double b = (double)operands[1].reals[n];
            const double wanted[] = {a * b, a / b, sqrt(a),
                                     fma(a, b, (double)operands[2].reals[n])};
            for (size_t column = 0; column < G_N_ELEMENTS(wanted); column++)
                g_assert_true(!got[column].inexact && got[column].reals[n] == wanted[column]);
        }
    }
}

static void test_nearest_word(void)
{
    const char *const words[] = {"expect", "exclude", "init", "buffers", NULL};
    g_assert_cmpstr(nearest_word("expcet", words), ==, "expect");
    g_assert_cmpstr(nearest_word("expected", words), ==, "expect");
    g_assert_cmpstr(nearest_word("INIT", words), ==, "init");
    g_assert_null(nearest_word("kernel", words));
    g_assert_null(nearest_word("", words));
}

static void add_tests(void)
{
    g_test_add_data_func("/model/operators", operator_examples, test_examples);
    g_test_add_data_func("/model/aggregates", aggregate_examples, test_examples);
    g_test_add_data_func("/model/floats", float_examples, test_examples);
    g_test_add_data_func("/model/functions", function_examples, test_examples);
    g_test_add_data_func("/model/bits", bit_examples, test_examples);
    g_test_add_data_func("/model/inputs", input_examples, test_examples);
    g_test_add_data_func("/model/undefined", undefined_examples, test_examples);
    g_test_add_func("/model/refusals", test_refusals);
    g_test_add_func("/model/result-types", test_result_types);
    g_test_add_func("/model/limits", test_limits);
    g_test_add_func("/model/uses", test_uses);
    g_test_add_func("/model/launch", test_launch);
    g_test_add_func("/model/any-mapping", test_any_mapping);
    g_test_add_func("/model/subgroups", test_subgroups);
    g_test_add_func("/model/reals", test_reals);
    g_test_add_func("/model/rounding", test_rounding);
    g_test_add_func("/model/nearest-word", test_nearest_word);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    g_autoptr(TypeTable) types = type_table_new();
    const Member members[] = {
        {"position", type_builtin("ivec3")},
        {"alive", type_builtin("bool")},
        {"links", type_table_array(types, type_builtin("int"), 2)},
    };
    const Type *particle = type_table_struct(types, "Particle", members, G_N_ELEMENTS(members));
    static const uint32_t words[] = {10, 20, 30, 0x7f800001};
    static const uint32_t final_words[] = {11, 22, 33};
    static const int32_t particles[] = {1,  2,  3,  0, 4,  0, 0, 0, 5,  0, 0, 0,
                                        -6, -7, -8, 2, -9, 0, 0, 0, 10, 0, 0, 0};
    const Type *word = type_builtin("uint");
    const Symbol *symbols[] = {
        &(Symbol){"words", word, LAYOUT_STD430, true, 3, (void *)words, (void *)final_words},
        &(Symbol){"particles", particle, LAYOUT_STD140, true, 2, (void *)particles},
        &(Symbol){"device", particle, LAYOUT_STD140, .bytes = (void *)particles},
        &(Symbol){"signalling", type_builtin("float"), .bytes = (void *)&words[3]},
        &(Symbol){"min", word, .bytes = (void *)&words[0]},
        &(Symbol){"min", word, .bytes = (void *)&words[1]},
    };
    options = (ExpressionOptions){types, symbols, G_N_ELEMENTS(symbols)};
    add_tests();
    return g_test_run();
}
