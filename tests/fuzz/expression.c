/* An expression, compiled for places of several types and evaluated over a small launch. */
#include "tests/fuzz/fuzz.h"

#include "runner/verify/lanes.h"

enum {
    SUBGROUP_SIZE = 4
};

/* Two groups, each with one full subgroup and one that is not. */
static const Grid grid = {.local = {3, 2, 1}, .groups = {2, 1, 1}, .offset = {1, 0, 0}};

/* The names that the examples of tests/unit/model.c use, since those are the seeds. */
static void declare_symbols(Scope *scope)
{
    static const uint32_t words[24] = {10, 20, 30, 0x7f800001, 0, 1, 0x80000000, 0xffffffff};
    const uint8_t *bytes = (const uint8_t *)words;
    const Member members[] = {
        {"position", type_builtin("ivec3")},
        {"alive", type_builtin("bool")},
        {"links", type_table_array(scope->types, type_builtin("int"), 2)},
    };
    const Type *particle = type_table_struct(scope->types, "Particle", members, 3);
    scope_declare(scope,
                  (Symbol){"words", type_builtin("uint"), LAYOUT_STD430, true, 3, bytes, bytes});
    scope_declare(scope, (Symbol){"particles", particle, LAYOUT_STD140, true, 2, bytes});
    scope_declare(scope, (Symbol){"device", particle});
    scope_declare(scope, (Symbol){"signalling", type_builtin("float")})->bytes = bytes + 12;
}

/* Formats the block's last element, which reads every column to its end. */
static void evaluate_block(const Formula *formula, const Block *block, GError **error)
{
    const Column *columns = formula_evaluate(formula, block, NULL, error);
    const Type *type = expression_type(formula->expression);
    g_autofree uint64_t *bits = g_new(uint64_t, type->scalar_count);
    for (uint32_t n = 0; n < type->scalar_count; n++) {
        if (!columns || !formula_defined(formula, &columns[n], block, block->size - 1, error))
            return;
        bits[n] = columns[n].bits[block->size - 1];
    }
    g_autoptr(GString) text = g_string_new(NULL);
    type_append_value(text, type, bits, false);
}

static void try_place(const char *text, const Type *type)
{
    g_autoptr(Scope) scope = scope_new();
    declare_symbols(scope);
    g_autoptr(GError) error = NULL;
    Snippet source = {"input", 1, text};
    Context context = {type, .allowed = ~(Uses)0, .typed_literal = type};
    const Formula *formula = formula_new(scope, &source, context, &error);
    g_autofree Lane *lanes = lanes_make_up(&grid, SUBGROUP_SIZE);
    g_autoptr(Walk) walk = walk_new(grid_invocations(&grid), &grid, lanes);
    for (const Block *block; formula && !error && (block = walk_next(walk));)
        evaluate_block(formula, block, &error);
    if (!formula || error)
        fuzz_check_refusal(error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    /* Files that are not UTF-8 are refused before any expression is read. */
    if (!text || !g_utf8_validate(text, -1, NULL))
        return 0;
    try_place(text, NULL);
    try_place(text, type_vector(size % SCALAR_COUNT, 1 + size / SCALAR_COUNT % 2));
    return 0;
}
