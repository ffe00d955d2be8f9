#include "runner/plan/formula.h"

#include <inttypes.h>

#include "shaders/common/stage.h"

enum {
    MAX_CASE_SIZE = 1500000,
    /* Even an empty formula takes as much memory as this many operations do. */
    FORMULA_SIZE = 16,
    BYTES_FOR_AN_OPERATION = 16, /* of text that is passed over, by time */
};

static void formula_free(gpointer data)
{
    Formula *formula = data;
    expression_free(formula->expression);
    g_free(formula);
}

Scope *scope_new(void)
{
    Scope *scope = g_new(Scope, 1);
    *scope = (Scope){
        .pool = pool_new(),
        .types = type_table_new(),
        .symbols = g_ptr_array_new(),
        .formulas = g_ptr_array_new_with_free_func(formula_free),
    };
    return scope;
}

void scope_free(Scope *scope)
{
    if (!scope)
        return;
    g_ptr_array_unref(scope->formulas);
    g_ptr_array_unref(scope->symbols);
    type_table_free(scope->types);
    g_ptr_array_unref(scope->pool);
    g_free(scope);
}

Symbol *scope_declare(Scope *scope, Symbol symbol)
{
    if (!symbol.is_buffer)
        symbol.bytes =
            pool_own(scope->pool, g_malloc0(layout_extent(symbol.type, symbol.rule).size));
    Symbol *copy = pool_own(scope->pool, g_memdup2(&symbol, sizeof symbol));
    g_ptr_array_add(scope->symbols, copy);
    return copy;
}

bool scope_grow(Scope *scope, const Snippet *place, size_t size, GError **error)
{
    scope->size += size;
    return scope->size <= MAX_CASE_SIZE ||
           snippet_fail(place, error, SPEC_ERROR_LIMIT,
                        "the case is too large: its types, lists and expressions come to over %d "
                        "scalars and operations",
                        MAX_CASE_SIZE);
}

bool scope_reads(const Scope *scope, const Symbol *symbol)
{
    for (guint n = 0; n < scope->formulas->len; n++) {
        if (expression_reads(((Formula *)scope->formulas->pdata[n])->expression, symbol))
            return true;
    }
    return false;
}

bool formula_reads_address(const Scope *scope, const Formula *formula)
{
    for (guint n = 0; n < scope->symbols->len; n++) {
        const Symbol *symbol = scope->symbols->pdata[n];
        if (symbol->holds_address && expression_reads(formula->expression, symbol))
            return true;
    }
    return false;
}

bool scope_reads_address_after(const Scope *scope, unsigned count)
{
    for (guint n = count; n < scope->formulas->len; n++) {
        if (formula_reads_address(scope, scope->formulas->pdata[n]))
            return true;
    }
    return false;
}

static bool check_uses(const Formula *formula, Uses allowed, GError **error)
{
    static const struct {
        Uses uses;
        const char *refusal;
    } refusals[] = {
        {USES_FINAL, "final() can be used only where a buffer is checked"},
        {USES_SUBGROUPS, "subgroups can be used only where a buffer is checked, and its count "
                         "equals invocations"},
        {USES_IDS, "the gl_* ids can be used only in a buffer whose count equals invocations"},
        {USES_INDEX, "this is the same for every element, so it cannot use i"},
        {USES_INVOCATIONS, "the size of the launch is not known yet here"},
    };
    Uses refused = expression_uses(formula->expression) & ~allowed;
    for (size_t n = 0; n < G_N_ELEMENTS(refusals); n++) {
        if (refused & refusals[n].uses)
            return snippet_fail(formula->source, error, SPEC_ERROR_VALUE, "%s",
                                refusals[n].refusal);
    }
    return true;
}

static void fail_from_model(const Snippet *source, const GError *cause, GError **error)
{
    enum {
        SHOWN_CHARACTERS = 200
    };
    g_autofree char *shown =
        g_utf8_substring(source->text, 0, MIN(g_utf8_strlen(source->text, -1), SHOWN_CHARACTERS));
    snippet_fail(source, error,
                 cause->code == MODEL_ERROR_LIMIT ? SPEC_ERROR_LIMIT : SPEC_ERROR_VALUE,
                 "%s (in \"%s\")", cause->message, g_strstrip(g_strdelimit(shown, "\n", ' ')));
}

const Formula *formula_new(Scope *scope, const Snippet *source, Context context, GError **error)
{
    IN_STAGE(STAGE_HOST_MODEL);
    ExpressionCost cost;
    ExpressionOptions options = {
        .types = scope->types,
        .symbols = (const Symbol *const *)scope->symbols->pdata,
        .symbol_count = scope->symbols->len,
        .type = context.type,
        .typed_literal = context.typed_literal,
        .cost = &cost,
    };
    g_autoptr(GError) cause = NULL;
    Expression *expression = expression_compile(source->text, &options, &cause);
    if (!expression) {
        fail_from_model(source, cause, error);
        return NULL;
    }
    Formula *formula = g_new(Formula, 1);
    *formula = (Formula){expression, source, cost, .is_constant = !(context.allowed & USES_INDEX)};
    g_ptr_array_add(scope->formulas, formula);
    size_t size = FORMULA_SIZE + cost.size + strlen(source->text) / BYTES_FOR_AN_OPERATION;
    return scope_grow(scope, source, size, error) && check_uses(formula, context.allowed, error)
               ? formula
               : NULL;
}

const Formula *formula_new_condition(Scope *scope, const Snippet *source, Uses allowed,
                                     GError **error)
{
    const Formula *formula = formula_new(scope, source, (Context){.allowed = allowed}, error);
    if (!formula || expression_type(formula->expression) == type_scalar(SCALAR_BOOL))
        return formula;
    snippet_fail(source, error, SPEC_ERROR_VALUE, "expected a condition, found a value of type %s",
                 expression_type(formula->expression)->name);
    return NULL;
}

const Column *formula_evaluate(const Formula *formula, const Block *block, const bool *active,
                               GError **error)
{
    IN_STAGE(STAGE_HOST_MODEL);
    g_autoptr(GError) cause = NULL;
    const Column *columns = expression_evaluate(formula->expression, block, active, &cause);
    if (!columns)
        fail_from_model(formula->source, cause, error);
    return columns;
}

bool formula_defined(const Formula *formula, const Column *column, const Block *block,
                     uint32_t place, GError **error)
{
    if (!column->undefined || !column->undefined[place])
        return true;
    uint32_t index = block->indices[place];
    g_autoptr(GString) where = g_string_new(NULL);
    if (expression_uses(formula->expression) & ~USES_INVOCATIONS)
        g_string_printf(where, " at element %u", index);
    if (block->lanes)
        g_string_append_printf(where, ", lane %u of a subgroup of size %u",
                               block->lanes[index].lane, block->lanes[index].size);
    return snippet_fail(formula->source, error, SPEC_ERROR_UNDEFINED,
                        "the result is undefined%s: %s", where->str,
                        undefined_reason(column->undefined[place]));
}

static const Column *evaluate_once(const Scope *scope, const Formula *formula, GError **error)
{
    Block block = block_single(scope->grid);
    const Column *columns = formula ? formula_evaluate(formula, &block, NULL, error) : NULL;
    for (uint32_t n = 0; columns && n < expression_type(formula->expression)->scalar_count; n++) {
        if (!formula_defined(formula, &columns[n], &block, 0, error))
            return NULL;
    }
    return columns;
}

const Column *scope_constant(Scope *scope, const Snippet *source, Context context, GError **error)
{
    context.allowed = scope->grid ? USES_INVOCATIONS : 0;
    return evaluate_once(scope, formula_new(scope, source, context, error), error);
}

bool scope_condition(Scope *scope, const Snippet *source, bool *holds, GError **error)
{
    const Column *value =
        evaluate_once(scope, formula_new_condition(scope, source, 0, error), error);
    *holds = value && value->bits[0];
    return value;
}

bool scope_number(Scope *scope, const Snippet *source, uint32_t least, uint32_t *number,
                  GError **error)
{
    if (!source)
        return true;
    Context context = {type_scalar(SCALAR_INT64), .typed_literal = true};
    const Column *value = scope_constant(scope, source, context, error);
    if (!value)
        return false;
    if (value->bits[0] < least || value->bits[0] > UINT32_MAX)
        return snippet_fail(source, error, SPEC_ERROR_VALUE,
                            "this is %" PRId64 ", and must be from %u to %u",
                            (int64_t)value->bits[0], least, UINT32_MAX);
    *number = (uint32_t)value->bits[0];
    return true;
}
