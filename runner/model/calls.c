/* Finds the overload of a built-in that its arguments match, and expands it. */
#include "runner/model/builtin.h"

static const Builtin *const tables[] = {launch_builtins, maths_builtins, bit_builtins,
                                        subgroup_builtins};

/* An overload, with the arguments that it is tried on. */
typedef struct {
    const Builtin *builtin;
    uint32_t count;
    const Value *arguments[BUILTIN_MAX_PARAMETERS];
    char letters[BUILTIN_MAX_PARAMETERS]; /* 0 where the type is named */
    const Type *types[BUILTIN_MAX_PARAMETERS];
    const Type *generic; /* T, V or M, once it is known */
} Call;

/* The overloads of a name stand together. */
static const Builtin *find_first(const Compiler *compiler, const char *name)
{
    for (size_t table = 0; table < G_N_ELEMENTS(tables); table++) {
        for (const Builtin *builtin = tables[table]; builtin->name; builtin++) {
            if (*builtin->name == *name && g_str_equal(builtin->name, name))
                return builtin->is_private && !compiler->source.is_formula ? NULL : builtin;
        }
    }
    return NULL;
}

bool builtin_exists(const Compiler *compiler, const char *name, bool is_function)
{
    const Builtin *builtin = find_first(compiler, name);
    return builtin && (builtin->parameters != NULL) == is_function;
}

void builtin_list(GPtrArray *names, bool is_function)
{
    for (size_t table = 0; table < G_N_ELEMENTS(tables); table++) {
        for (const Builtin *builtin = tables[table]; builtin->name; builtin++) {
            if (!builtin->is_private && (builtin->parameters != NULL) == is_function)
                g_ptr_array_add(names, (char *)builtin->name);
        }
    }
}

/* Whether there are as many parameters as arguments. */
static bool read_parameters(Call *call)
{
    uint32_t count = 0;
    for (Token token = token_at(call->builtin->parameters); token.kind != TOKEN_END;
         token = token_after(token), count++) {
        g_autofree char *word = g_strndup(token.start, (size_t)token.length);
        call->letters[count] = word[1] ? '\0' : word[0];
        call->types[count] = word[1] ? type_builtin(word) : NULL;
    }
    return count == call->count;
}

static bool is_generic(char letter)
{
    return letter && strchr("TtSV3WMQY", letter);
}

/* The least kind that the overload has and every generic argument converts to. */
static bool choose_kind(const Call *call, ScalarKind *chosen)
{
    for (ScalarKind kind = 0; kind < SCALAR_COUNT; kind++) {
        bool serves = call->builtin->kinds & 1U << kind;
        bool is_given = false;
        for (uint32_t n = 0; n < call->count; n++) {
            if (!is_generic(call->letters[n]))
                continue;
            serves = serves && kind_converts(call->arguments[n]->type->scalar, kind);
            is_given |= call->arguments[n]->type->scalar == kind;
        }
        /* Small integers become floats rather than halves, where there is a choice. */
        if (serves && (kind != SCALAR_FLOAT16 || is_given || call->builtin->kinds == 1U << kind)) {
            *chosen = kind;
            return true;
        }
    }
    return !call->builtin->kinds;
}

static bool has_shape(char letter, const Type *type)
{
    if (letter == 'M' || letter == 'Q')
        return type->kind == TYPE_MATRIX &&
               (letter == 'M' || type->length == type->element->length);
    if (strchr("V3W", letter))
        return type->kind == TYPE_VECTOR && (letter != '3' || type->length == 3);
    return type->kind == TYPE_SCALAR || (type->kind == TYPE_VECTOR && letter != 'S');
}

static const Type *parameter_type(const Call *call, uint32_t n)
{
    char letter = call->letters[n];
    const Type *given = call->arguments[n]->type;
    if (letter == 'B' || letter == 'I')
        return type_vector(letter == 'B' ? SCALAR_BOOL : SCALAR_INT32, call->generic->length);
    if (letter == 'W' || letter == 'S' || (letter == 't' && given->kind == TYPE_SCALAR))
        return type_vector(call->generic->scalar, given->length);
    return letter ? call->generic : call->types[n];
}

static bool match(Call *call)
{
    ScalarKind kind = SCALAR_UINT32;
    if (!read_parameters(call) || !choose_kind(call, &kind))
        return false;
    call->generic = NULL;
    for (uint32_t n = 0; n < call->count; n++) {
        const Value *argument = call->arguments[n];
        char letter = call->letters[n];
        if (argument->is_type != (letter == 'Y') || (letter && !has_shape(letter, argument->type)))
            return false;
        if (!call->generic && is_generic(letter) && letter != 't')
            call->generic = type_with_kind(argument->type, kind);
    }
    if (!call->generic)
        call->generic = type_scalar(kind);
    for (uint32_t n = 0; n < call->count; n++) {
        call->types[n] = parameter_type(call, n);
        if (!type_converts(call->arguments[n]->type, call->types[n]))
            return false;
    }
    return true;
}

static const Value *emit_operation(Compiler *compiler, const Call *call)
{
    const Builtin *builtin = call->builtin;
    Step *inputs[BUILTIN_MAX_PARAMETERS + 1];
    for (uint32_t n = 0; n < call->count; n++)
        inputs[n] = call->arguments[n]->scalars[0];
    inputs[call->count] = compiler->mask;
    const Type *type = builtin->result ? type_builtin(builtin->result) : call->generic;
    Step *step = emit_list(compiler, builtin->operation, type->scalar, inputs,
                           call->count + builtin->across_lanes);
    step->parameter = builtin->parameter;
    step->function = builtin->function;
    return value_of(compiler, step);
}

static const Value *guard(Compiler *compiler, const Value *value, const Value *condition,
                          Undefined reason)
{
    Value *result = value_new(compiler, value->type);
    for (uint32_t n = 0; n < value->type->scalar_count; n++) {
        Step *step = value->scalars[n];
        result->scalars[n] =
            emit(compiler, &control_guard, step->kind, step, condition->scalars[0]);
        result->scalars[n]->parameter = reason;
    }
    return result;
}

static const Value *expand_once(Compiler *compiler, const Call *call)
{
    static const char *const names[BUILTIN_MAX_PARAMETERS] = {"a", "b", "c", "d"};
    const Builtin *builtin = call->builtin;
    Source source = {.is_formula = true, .generic = type_scalar(call->generic->scalar)};
    Binding bindings[BUILTIN_MAX_PARAMETERS];
    for (uint32_t n = 0; n < call->count; n++) {
        bindings[n] = (Binding){names[n], call->arguments[n], source.bindings};
        source.bindings = &bindings[n];
    }
    Binding let = {"t", builtin->let ? parse_text(compiler, builtin->let, source) : NULL,
                   source.bindings};
    if (let.value)
        source.bindings = &let;
    const Value *value;
    if (builtin->operation)
        value = emit_operation(compiler, call);
    else if (builtin->build)
        value = builtin->build(compiler, call->arguments);
    else if (builtin->bits_as)
        value = reinterpret(compiler, call->arguments[0], type_builtin(builtin->bits_as)->scalar);
    else
        value = parse_text(compiler, builtin->each ? builtin->each : builtin->whole, source);
    if (!value || !builtin->undefined_if)
        return value;
    const Value *condition = parse_text(compiler, builtin->undefined_if, source);
    return condition ? guard(compiler, value, condition, builtin->reason) : NULL;
}

static const Value *expand(Compiler *compiler, const Call *call)
{
    if (!compiler->source.is_formula)
        compiler->expression->uses |= call->builtin->uses;
    if (!call->builtin->operation && !call->builtin->each)
        return expand_once(compiler, call);
    Value *result = value_new(compiler, call->generic);
    for (uint32_t n = 0; n < call->generic->scalar_count; n++) {
        Call part = *call;
        for (uint32_t index = 0; index < call->count; index++)
            part.arguments[index] = value_of(compiler, value_component(call->arguments[index], n));
        const Value *value = expand_once(compiler, &part);
        if (!value)
            return NULL;
        result->scalars[n] = value->scalars[0];
    }
    result->type = type_with_kind(call->generic, result->scalars[0]->kind);
    return result;
}

const Value *builtin_variable(Compiler *compiler, const char *name)
{
    Call call = {find_first(compiler, name), .generic = type_scalar(SCALAR_UINT32)};
    return expand(compiler, &call);
}

static const Value *fail_to_match(Compiler *compiler, const char *name,
                                  const Value *const *arguments, uint32_t count)
{
    g_autoptr(GString) types = g_string_new(count ? "" : "no arguments");
    for (uint32_t n = 0; n < count; n++)
        g_string_append_printf(types, "%s%s%s", n ? ", " : "",
                               arguments[n]->is_type ? "the type " : "", arguments[n]->type->name);
    return fail(compiler, MODEL_ERROR_TYPE, "%s() cannot take (%s)", name, types->str);
}

const Value *builtin_call(Compiler *compiler, const char *name, const Value *const *arguments,
                          uint32_t count)
{
    Call call = {find_first(compiler, name), count};
    for (uint32_t n = 0; n < MIN(count, BUILTIN_MAX_PARAMETERS); n++)
        call.arguments[n] = arguments[n];
    for (; g_strcmp0(call.builtin->name, name) == 0; call.builtin++) {
        if (!match(&call))
            continue;
        for (uint32_t n = 0; n < count; n++)
            call.arguments[n] = value_with_kind(compiler, arguments[n], call.types[n]->scalar);
        return expand(compiler, &call);
    }
    return fail_to_match(compiler, name, arguments, count);
}
