/* Reads a whole expression and its operators. Only nesting recurses; a chain is a loop. */
#include "runner/model/compiler.h"

enum {
    MAX_TEXT_BYTES = 1 << 16,
    MAX_DEPTH = 200,
};

/* Formulas are shallow, and their depth is not the user's doing. */
static const Value *parse_nested(Compiler *compiler, const Value *(*parse)(Compiler *))
{
    if (compiler->depth > MAX_DEPTH && !compiler->source.is_formula)
        return fail(compiler, MODEL_ERROR_LIMIT, "the expression is nested more than %d deep",
                    MAX_DEPTH);
    compiler->depth++;
    const Value *value = parse(compiler);
    compiler->depth--;
    return compiler->error ? NULL : value;
}

static const Value *parse_unary(Compiler *compiler)
{
    Token token = compiler->source.token;
    if (token.length != 1 || !strchr("+-~!", *token.start))
        return parse_operand(compiler);
    skip_token(compiler);
    const Value *operand = parse_nested(compiler, parse_unary);
    return operand ? apply_unary(compiler, *token.start, operand) : NULL;
}

static Step *narrow(Compiler *compiler, Step *mask, Step *condition, bool wanted)
{
    return emit_and(compiler, mask, wanted ? condition : emit_not(compiler, condition));
}

static const Value *parse_binary(Compiler *compiler, int least_precedence)
{
    Step *mask = compiler->mask;
    const Value *left = parse_unary(compiler);
    while (left && !compiler->error) {
        Token token = compiler->source.token;
        const Operator *binary = operator_find(token);
        if (!binary || operator_precedence(binary) < least_precedence)
            return left;
        skip_token(compiler);
        if (token_is(token, "&&") || token_is(token, "||"))
            compiler->mask = narrow(compiler, mask, left->scalars[0], token_is(token, "&&"));
        const Value *right = parse_binary(compiler, operator_precedence(binary) + 1);
        compiler->mask = mask;
        left = right ? apply_binary(compiler, binary, left, right) : NULL;
    }
    return NULL;
}

static const Value *parse_choice(Compiler *compiler)
{
    const Value *first = parse_binary(compiler, 1);
    if (!first || !accept_token(compiler, "?"))
        return first;
    if (!convert(compiler, first, type_scalar(SCALAR_BOOL), "the condition of '?:'"))
        return NULL;
    Step *condition = first->scalars[0];
    Step *mask = compiler->mask;
    compiler->mask = narrow(compiler, mask, condition, true);
    const Value *yes = parse_expression(compiler);
    compiler->mask = narrow(compiler, mask, condition, false);
    const Value *no = yes && expect_token(compiler, ":") ? parse_expression(compiler) : NULL;
    compiler->mask = mask;
    return no ? apply_choice(compiler, condition, yes, no) : NULL;
}

const Value *parse_expression(Compiler *compiler)
{
    return parse_nested(compiler, parse_choice);
}

const Value *parse_text(Compiler *compiler, const char *text, Source source)
{
    Source outer = compiler->source;
    compiler->source = source;
    compiler->source.token = token_at(text);
    const Value *value = parse_expression(compiler);
    if (value && compiler->source.token.kind != TOKEN_END)
        value = fail_expected(compiler, "an operator or the end");
    compiler->source = outer;
    return value;
}

static const Value *parse_root(Compiler *compiler, const char *text)
{
    const Type *type = compiler->options->type;
    if (strnlen(text, MAX_TEXT_BYTES + 1) > MAX_TEXT_BYTES)
        return fail(compiler, MODEL_ERROR_LIMIT, "the expression is longer than %d bytes",
                    MAX_TEXT_BYTES);
    Token first = token_at(text);
    bool negative = token_is(first, "-");
    Token number = negative || token_is(first, "+") ? token_after(first) : first;
    if (compiler->options->typed_literal && type && type_is_basic(type) &&
        number.kind == TOKEN_NUMBER && token_after(number).kind == TOKEN_END)
        return literal_of_kind(compiler, number, negative, type->scalar);
    compiler->mask = emit_source(compiler, &source_active, SCALAR_BOOL, 0);
    return parse_text(compiler, text, (Source){0});
}

static bool repeats(const Expression *expression)
{
    for (guint n = 0; n < expression->steps->len; n++) {
        if (((const Step *)expression->steps->pdata[n])->enclosing_loop)
            return true;
    }
    return false;
}

Expression *expression_compile(const char *text, const ExpressionOptions *options, GError **error)
{
    g_autoptr(Expression) expression = g_new0(Expression, 1);
    expression->reads = g_ptr_array_new();
    expression->steps = g_ptr_array_new();
    expression->all_steps = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
    Compiler compiler = {options, expression, allocations};
    const Value *value = parse_root(&compiler, text);
    if (value && options->type)
        value = convert_result(&compiler, value, options->type);
    if (compiler.error) {
        g_propagate_error(error, compiler.error);
        return NULL;
    }
    expression->type = value->type;
    expression->results = g_memdup2(value->scalars, value->type->scalar_count * sizeof(Step *));
    expression_schedule(expression);
    if (options->cost)
        *options->cost =
            (ExpressionCost){compiler.size, expression->slot_count, repeats(expression)};
    return g_steal_pointer(&expression);
}
