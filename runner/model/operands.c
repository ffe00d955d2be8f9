/* Reads literals, names, calls and constructors. */
#include "runner/model/compiler.h"

enum {
    MAX_DIMENSIONS = 8
};

static const Value *find_binding(const Compiler *compiler, const char *name)
{
    for (const Binding *binding = compiler->source.bindings; binding; binding = binding->outer) {
        if (g_str_equal(binding->name, name))
            return binding->value;
    }
    return NULL;
}

static const Symbol *find_symbol(const Compiler *compiler, const char *name)
{
    for (size_t n = compiler->options->symbol_count; !compiler->source.is_formula && n-- > 0;) {
        if (g_str_equal(compiler->options->symbols[n]->name, name))
            return compiler->options->symbols[n];
    }
    return NULL;
}

static const Type *find_type(const Compiler *compiler, const char *name)
{
    if (compiler->source.is_formula)
        return g_str_equal(name, "T") ? compiler->source.generic : type_builtin(name);
    return type_table_find(compiler->options->types, name);
}

/* The type that a name stands for where it is not called, unless a variable hides it. */
static const Type *find_visible_type(const Compiler *compiler, const char *name)
{
    bool hidden = find_binding(compiler, name) || find_symbol(compiler, name);
    return hidden ? NULL : find_type(compiler, name);
}

static GPtrArray *symbol_names(const Compiler *compiler, bool buffers_only)
{
    GPtrArray *names = g_ptr_array_new();
    for (size_t n = 0; n < compiler->options->symbol_count; n++) {
        const Symbol *symbol = compiler->options->symbols[n];
        if (symbol->is_buffer || !buffers_only)
            g_ptr_array_add(names, (char *)symbol->name);
    }
    return names;
}

static const Value *fail_unknown_variable(Compiler *compiler, const char *name)
{
    if (builtin_exists(compiler, name, true) || find_type(compiler, name))
        return fail(compiler, MODEL_ERROR_NAME, "'%s' is not a value; write %s(...)", name, name);
    GPtrArray *names = symbol_names(compiler, false);
    for (const Binding *binding = compiler->source.bindings; binding; binding = binding->outer)
        g_ptr_array_add(names, (char *)binding->name);
    builtin_list(names, false);
    return fail_unknown(compiler, "unknown name", name, names);
}

static const Value *fail_unknown_function(Compiler *compiler, const char *name)
{
    static const char *const forms[] = {"sum", "fold", "final"};
    GPtrArray *names = g_ptr_array_new();
    builtin_list(names, true);
    for (size_t n = 0; n < G_N_ELEMENTS(forms); n++)
        g_ptr_array_add(names, (char *)forms[n]);
    for (ScalarKind kind = 0; kind < SCALAR_COUNT; kind++) {
        for (unsigned length = 1; length <= 4; length++)
            g_ptr_array_add(names, (char *)type_vector(kind, length)->name);
    }
    return fail_unknown(compiler, "unknown function", name, names);
}

static const Value *parse_argument_or_type(Compiler *compiler)
{
    Token token = compiler->source.token;
    Token next = token_after(token);
    if (token.kind != TOKEN_NAME || !(token_is(next, ",") || token_is(next, ")")))
        return parse_expression(compiler);
    g_autofree char *name = g_strndup(token.start, (size_t)token.length);
    const Type *type = find_visible_type(compiler, name);
    if (!type)
        return parse_expression(compiler);
    skip_token(compiler);
    return compiler_own(compiler, g_memdup2(&(Value){type, .is_type = true}, sizeof(Value)));
}

/* What follows the opening bracket. */
static GPtrArray *parse_arguments(Compiler *compiler, const Value *(*parse)(Compiler *))
{
    g_autoptr(GPtrArray) arguments = g_ptr_array_new();
    if (accept_token(compiler, ")"))
        return g_steal_pointer(&arguments);
    do {
        const Value *argument = parse(compiler);
        if (!argument)
            return NULL;
        g_ptr_array_add(arguments, (Value *)argument);
    } while (accept_token(compiler, ","));
    return expect_token(compiler, ")") ? g_steal_pointer(&arguments) : NULL;
}

static const Value *parse_call(Compiler *compiler, const char *name)
{
    if (g_str_equal(name, "sum") || g_str_equal(name, "fold"))
        return parse_loop(compiler, g_str_equal(name, "fold"));
    const Type *type = find_type(compiler, name);
    if (!type && !builtin_exists(compiler, name, true))
        return fail_unknown_function(compiler, name);
    g_autoptr(GPtrArray) arguments =
        parse_arguments(compiler, type ? parse_expression : parse_argument_or_type);
    if (!arguments)
        return NULL;
    const Value *const *values = (const Value *const *)arguments->pdata;
    return type ? construct(compiler, type, values, arguments->len)
                : builtin_call(compiler, name, values, arguments->len);
}

/* What follows an opening square bracket. 0 stands for a length that is left out. */
static bool parse_length(Compiler *compiler, uint32_t *length)
{
    *length = 0;
    if (accept_token(compiler, "]"))
        return true;
    const Value *value = parse_expression(compiler);
    if (!value)
        return false;
    const Step *step = value->scalars[0];
    if (!type_is_integer_scalar(value->type) || step->operation != &source_constant ||
        step->parameter == 0 || step->parameter > TYPE_MAX_SCALARS)
        return fail(compiler, MODEL_ERROR_TYPE, "an array's length must be a number from 1 to %d",
                    TYPE_MAX_SCALARS);
    *length = (uint32_t)step->parameter;
    return expect_token(compiler, "]");
}

static const Value *parse_array(Compiler *compiler, const Type *type)
{
    uint32_t lengths[MAX_DIMENSIONS];
    unsigned dimensions = 0;
    while (dimensions < MAX_DIMENSIONS && accept_token(compiler, "[")) {
        if (!parse_length(compiler, &lengths[dimensions++]))
            return NULL;
    }
    g_autoptr(GPtrArray) arguments =
        expect_token(compiler, "(") ? parse_arguments(compiler, parse_expression) : NULL;
    if (!arguments)
        return NULL;
    if (arguments->len == 0)
        return fail(compiler, MODEL_ERROR_TYPE, "an array needs at least one element");
    const Value *const *values = (const Value *const *)arguments->pdata;
    const Type *inner = values[0]->type;
    for (unsigned n = 0; n < dimensions; n++) {
        if (lengths[n] == 0)
            lengths[n] = n == 0 ? arguments->len : inner->length;
        if (n > 0 && inner->kind == TYPE_ARRAY)
            inner = inner->element;
    }
    while (type && dimensions > 0)
        type = type_table_array(compiler->options->types, type, lengths[--dimensions]);
    if (!type)
        return fail(compiler, MODEL_ERROR_LIMIT, "an array has over %d scalars", TYPE_MAX_SCALARS);
    return construct(compiler, type, values, arguments->len);
}

static const Value *parse_final(Compiler *compiler)
{
    const char *name = take_name(compiler);
    if (!name || !expect_token(compiler, ")"))
        return NULL;
    const Symbol *symbol = find_symbol(compiler, name);
    if (!symbol || !symbol->is_buffer)
        return fail_unknown(compiler, "final() takes a buffer, and there is none named", name,
                            symbol_names(compiler, true));
    compiler->expression->uses |= USES_FINAL;
    return parse_symbol(compiler, symbol, true);
}

static const Value *parse_name(Compiler *compiler)
{
    const char *name = take_name(compiler);
    if (accept_token(compiler, "("))
        return g_str_equal(name, "final") ? parse_final(compiler) : parse_call(compiler, name);
    const Value *bound = find_binding(compiler, name);
    if (bound)
        return bound;
    const Symbol *symbol = find_symbol(compiler, name);
    if (symbol)
        return parse_symbol(compiler, symbol, false);
    if (builtin_exists(compiler, name, false))
        return builtin_variable(compiler, name);
    const Type *type = find_type(compiler, name);
    if (type && token_is(compiler->source.token, "["))
        return parse_array(compiler, type);
    return fail_unknown_variable(compiler, name);
}

static const Value *parse_primary(Compiler *compiler)
{
    Token token = compiler->source.token;
    if (token.kind == TOKEN_NAME)
        return parse_name(compiler);
    if (token.kind == TOKEN_NUMBER) {
        skip_token(compiler);
        return literal_value(compiler, token);
    }
    if (!accept_token(compiler, "("))
        return fail_expected(compiler, "a value");
    const Value *value = parse_expression(compiler);
    return value && expect_token(compiler, ")") ? value : NULL;
}

const Value *parse_operand(Compiler *compiler)
{
    const Value *value = parse_primary(compiler);
    return value ? parse_selectors(compiler, value) : NULL;
}
