/* Reads indices, members and swizzles. Of a symbol, only the part that is selected is loaded. */
#include "runner/model/compiler.h"

/* A part of a symbol, at `offset` + `fixed_offset` bytes. */
typedef struct {
    const Symbol *symbol;
    const Type *type;
    Step *offset;
    uint32_t fixed_offset;
} Place;

/* What follows the opening square bracket. */
static Step *parse_index(Compiler *compiler)
{
    const Value *index = parse_expression(compiler);
    if (!index || !expect_token(compiler, "]"))
        return NULL;
    if (!type_is_integer_scalar(index->type))
        return fail(compiler, MODEL_ERROR_TYPE, "an index must be an integer, not %s",
                    index->type->name);
    return index->scalars[0];
}

static bool has_length(const Type *type)
{
    return type->kind != TYPE_SCALAR && type->kind != TYPE_STRUCT;
}

/* Consumes ".length()" if it comes next. */
static bool accept_length(Compiler *compiler)
{
    static const char *const words[] = {".", "length", "(", ")"};
    Token token = compiler->source.token;
    for (size_t n = 0; n < G_N_ELEMENTS(words); n++, token = token_after(token)) {
        if (!token_is(token, words[n]))
            return false;
    }
    compiler->source.token = token;
    return true;
}

static const Value *length_of(Compiler *compiler, const Type *type)
{
    if (!has_length(type))
        return fail(compiler, MODEL_ERROR_TYPE, "%s has no length()", type->name);
    return value_of(compiler, emit_constant(compiler, SCALAR_INT32, type->length));
}

static const Value *fail_no_member(Compiler *compiler, const Type *type, const char *name)
{
    GPtrArray *names = g_ptr_array_new();
    for (uint32_t n = 0; type->kind == TYPE_STRUCT && n < type->length; n++)
        g_ptr_array_add(names, (char *)type->members[n].name);
    if (has_length(type))
        g_ptr_array_add(names, "length()");
    g_autofree char *what = g_strdup_printf("%s has no member", type->name);
    return fail_unknown(compiler, what, name, names);
}

/* The index of the member that is named next, or -1. */
static int parse_member(Compiler *compiler, const Type *type)
{
    const char *name = take_name(compiler);
    int index = name ? type_find_member(type, name) : -1;
    if (name && index < 0)
        fail_no_member(compiler, type, name);
    return index;
}

static const Value *parse_swizzle(Compiler *compiler, const Value *value)
{
    static const char *const sets[] = {"xyzw", "rgba", "stpq"};
    const char *name = take_name(compiler);
    if (!name)
        return NULL;
    size_t length = strlen(name);
    for (size_t set = 0; set < G_N_ELEMENTS(sets) && length <= 4; set++) {
        g_autofree char *letters = g_strndup(sets[set], value->type->length);
        if (strspn(name, letters) != length)
            continue;
        Value *result = value_new(compiler, type_vector(value->type->scalar, (unsigned)length));
        for (size_t n = 0; n < length; n++)
            result->scalars[n] = value->scalars[strchr(letters, name[n]) - letters];
        return result;
    }
    return fail_no_member(compiler, value->type, name);
}

static const Value *parse_element(Compiler *compiler, const Value *value)
{
    const Type *type = value->type;
    if (!has_length(type))
        return fail(compiler, MODEL_ERROR_TYPE, "%s cannot be indexed", type->name);
    Step *index = parse_index(compiler);
    if (!index)
        return NULL;
    if (index->operation == &source_constant && index->parameter < type->length)
        return value_part(compiler, value, (uint32_t)index->parameter);
    Value *result = value_new(compiler, type->element);
    g_autofree Step **inputs = g_new(Step *, type->length + 1);
    inputs[0] = index;
    for (uint32_t n = 0; n < type->element->scalar_count; n++) {
        for (uint32_t choice = 0; choice < type->length; choice++)
            inputs[choice + 1] = value->scalars[type_part_start(type, choice) + n];
        result->scalars[n] =
            emit_list(compiler, &control_pick, inputs[1]->kind, inputs, type->length + 1);
    }
    return result;
}

const Value *parse_selectors(Compiler *compiler, const Value *value)
{
    while (value && !compiler->error) {
        const Type *type = value->type;
        if (accept_length(compiler)) {
            value = length_of(compiler, type);
        } else if (accept_token(compiler, "[")) {
            value = parse_element(compiler, value);
        } else if (!accept_token(compiler, ".")) {
            return value;
        } else if (type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR) {
            value = parse_swizzle(compiler, value);
        } else {
            int member = parse_member(compiler, type);
            value = member < 0 ? NULL : value_part(compiler, value, (uint32_t)member);
        }
    }
    return NULL;
}

static const Value *load(Compiler *compiler, const Place *place, bool is_final)
{
    if (!is_final && !expression_reads(compiler->expression, place->symbol))
        g_ptr_array_add(compiler->expression->reads, (Symbol *)place->symbol);
    g_autofree Slot *slots = layout_slots(place->type, place->symbol->rule);
    Value *value = value_new(compiler, place->type);
    for (uint32_t n = 0; n < place->type->scalar_count; n++) {
        Step *step = emit(compiler, is_final ? &source_load_final : &source_load, slots[n].kind,
                          place->offset);
        step->symbol = place->symbol;
        step->parameter = (uint64_t)place->fixed_offset + slots[n].offset;
        value->scalars[n] = step;
    }
    return value;
}

static bool enter_buffer(Compiler *compiler, Place *place)
{
    const Symbol *symbol = place->symbol;
    if (!accept_token(compiler, "["))
        return fail(compiler, MODEL_ERROR_TYPE,
                    "'%s' is a buffer; name one of its elements, as in %s[i]", symbol->name,
                    symbol->name);
    Step *index = parse_index(compiler);
    if (!index)
        return false;
    place->offset = emit(compiler, &source_element_offset, SCALAR_UINT64, place->offset, index);
    place->offset->symbol = symbol;
    place->offset->parameter = layout_extent(symbol->type, symbol->rule).stride;
    return true;
}

static bool enter_element(Compiler *compiler, Place *place)
{
    Step *index = parse_index(compiler);
    if (!index)
        return false;
    place->offset = emit(compiler, &source_part_offset, SCALAR_UINT64, place->offset, index);
    place->offset->parameter = place->type->length;
    place->offset->stride = layout_part_offset(place->type, place->symbol->rule, 1);
    place->type = place->type->element;
    return true;
}

static bool enter_member(Compiler *compiler, Place *place)
{
    int member = parse_member(compiler, place->type);
    if (member < 0)
        return false;
    place->fixed_offset += layout_part_offset(place->type, place->symbol->rule, (uint32_t)member);
    place->type = type_part(place->type, (uint32_t)member);
    return true;
}

const Value *parse_symbol(Compiler *compiler, const Symbol *symbol, bool is_final)
{
    if (symbol->is_buffer && accept_length(compiler)) {
        Step *length = emit_source(compiler, &source_length, SCALAR_INT32, 0);
        length->symbol = symbol;
        return value_of(compiler, length);
    }
    Place place = {symbol, symbol->type, emit_constant(compiler, SCALAR_UINT64, 0)};
    bool entered = !symbol->is_buffer || enter_buffer(compiler, &place);
    while (entered) {
        if (accept_length(compiler))
            return length_of(compiler, place.type);
        if (has_length(place.type) && accept_token(compiler, "["))
            entered = enter_element(compiler, &place);
        else if (place.type->kind == TYPE_STRUCT && accept_token(compiler, "."))
            entered = enter_member(compiler, &place);
        else
            return load(compiler, &place, is_final);
    }
    return NULL;
}
