/*
 * Values as expressions. One that is used once, in its own block, waits as "pending" and is written
 * where it is used. Before memory changes, all that is pending is evaluated into temporaries.
 */
#include "shaders/translate/translator.h"

enum {
    INDENT = 4,
    LONGEST_PENDING = 72
};

void emit_line(Translator *translator, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(translator->body, "%*s", (int)translator->depth * INDENT, "");
    g_string_append_vprintf(translator->body, format, arguments);
    g_string_append_c(translator->body, '\n');
    va_end(arguments);
}

static const char *new_temporary(Translator *translator)
{
    return identifier_for_local(translator,
                                translator_format(translator, "t%u", ++translator->temporaries));
}

Operand operand_declare(Translator *translator, const CType *type)
{
    Operand variable = {new_temporary(translator), type};
    g_string_append_printf(translator->declarations, "    %s;\n",
                           ctype_declaration(translator, type, variable.text));
    return variable;
}

Operand operand_pin(Translator *translator, Operand operand)
{
    const char *name = new_temporary(translator);
    emit_line(translator, "%s = %s;", ctype_declaration(translator, operand.type, name),
              operand.text);
    return (Operand){name, operand.type};
}

Operand result_declare(Translator *translator, uint32_t id)
{
    Operand variable = operand_declare(translator, ctype_of(translator, id));
    translator->ids[id].text = variable.text;
    return variable;
}

void result_pin(Translator *translator, uint32_t id, const char *text)
{
    IdState *state = &translator->ids[id];
    if (state->escapes)
        emit_line(translator, "%s = %s;", result_declare(translator, id).text, text);
    else
        state->text = operand_pin(translator, (Operand){text, ctype_of(translator, id)}).text;
}

void result_define(Translator *translator, uint32_t id, const char *text)
{
    IdState *state = &translator->ids[id];
    state->text = text;
    if (state->uses > 1 || state->escapes || strlen(text) > LONGEST_PENDING)
        result_pin(translator, id, text);
    else if (state->uses == 1)
        g_array_append_val(translator->pending, id);
}

void emit_pending(Translator *translator)
{
    for (unsigned i = 0; i < translator->pending->len; i++) {
        uint32_t id = g_array_index(translator->pending, uint32_t, i);
        result_pin(translator, id, translator->ids[id].text);
    }
    g_array_set_size(translator->pending, 0);
}

static bool has_literal_text(const CType *type)
{
    return ctype_is_numeric(type) || type->kind == CTYPE_POINTER;
}

/* Element by element, because a compound literal crashes rusticl. */
static void fill_constant(Translator *translator, Operand target, const Literal *literal)
{
    if (has_literal_text(target.type)) {
        g_string_append_printf(translator->declarations, "    %s = %s;\n", target.text,
                               literal_text(translator, literal));
        return;
    }
    for (unsigned i = 0; i < target.type->count; i++) {
        fill_constant(translator, operand_part(translator, target, i),
                      literal_part(translator, literal, i));
    }
}

static Operand take_constant(Translator *translator, IdState *state)
{
    const Literal *literal = state->literal;
    if (has_literal_text(literal->type))
        return (Operand){literal_text(translator, literal), literal->type, literal};
    if (state->owner != translator->routine) {
        Operand variable = operand_declare(translator, literal->type);
        fill_constant(translator, variable, literal);
        state->text = variable.text;
        state->owner = translator->routine;
    }
    return (Operand){state->text, literal->type};
}

Operand operand_take(Translator *translator, uint32_t id)
{
    IdState *state = &translator->ids[id];
    if (state->literal)
        return take_constant(translator, state);
    const Instruction *definition = module_definition(translator->module, id);
    const CType *type = ctype_of(translator, id);
    if (definition->opcode == SpvOpVariable || pointer_is_derived(translator, definition))
        return (Operand){pointer_value(translator, id), type};
    for (unsigned i = translator->pending->len; i-- > 0;) {
        if (g_array_index(translator->pending, uint32_t, i) == id) {
            g_array_remove_index(translator->pending, i);
            break;
        }
    }
    if (!state->text)
        translator_refuse_instruction(translator, definition);
    return (Operand){state->text ? state->text : "", type};
}

Operand operand_simplify(Translator *translator, Operand operand)
{
    if (operand.literal || !strpbrk(operand.text, " (["))
        return operand;
    return operand_pin(translator, operand);
}

Operand operand_take_simple(Translator *translator, uint32_t id)
{
    return operand_simplify(translator, operand_take(translator, id));
}

/* `prefixes` are the first characters that call for parentheses, as a module operator does. */
static const char *enclose(Translator *translator, const char *text, const char *prefixes)
{
    bool loose = *text && strchr(prefixes, *text);
    int depth = 0;
    for (const char *next = text; *next && !loose; next++) {
        depth += (*next == '(' || *next == '[') - (*next == ')' || *next == ']');
        loose = depth == 0 && *next == ' ';
    }
    return loose ? translator_format(translator, "(%s)", text) : text;
}

const char *operand_enclose(Translator *translator, const char *text)
{
    return enclose(translator, text, "-!~*&(");
}

Operand operand_part(Translator *translator, Operand whole, unsigned index)
{
    const CType *type = ctype_part(translator, whole.type, index);
    if (ctype_is_scalar(whole.type))
        return whole;
    if (whole.literal) {
        const Literal *part = literal_part(translator, whole.literal, index);
        return (Operand){literal_text(translator, part), type, part};
    }
    const char *text = operand_enclose(translator, whole.text);
    if (whole.type->kind == CTYPE_ARRAY)
        text = translator_format(translator, "%s.at[%u]", text, index);
    else if (whole.type->kind == CTYPE_STRUCT)
        text = translator_format(translator, "%s.%s", text, whole.type->member_names[index]);
    else
        text = translator_format(translator, "%s.%c", text, "xyzw"[index]);
    return (Operand){text, type};
}

Operand operand_as(Translator *translator, Operand operand, CTypeKind kind)
{
    if (!ctype_is_integer(operand.type) || operand.type->kind == kind)
        return operand;
    const CType *type = ctype_with_kind(translator, operand.type, kind);
    if (operand.literal && ctype_is_scalar(type)) {
        Literal *literal = translator_allocate(translator, sizeof *literal);
        *literal = (Literal){type, operand.literal->bits};
        return (Operand){literal_text(translator, literal), type, literal};
    }
    const char *original = g_hash_table_lookup(translator->originals, operand.text);
    if (original)
        return (Operand){original, type};
    const char *text = operand_expand(translator, "as_$T($1)", type, &operand);
    g_hash_table_insert(translator->originals, (void *)text, (void *)operand.text);
    return (Operand){text, type};
}

static const char *expand_type(Translator *translator, char letter, const CType *type,
                               const Operand *operands)
{
    switch (letter) {
    case 'A':
        return ctype_name(translator, operands[0].type);
    case 'E':
        return ctype_component_name(translator, type);
    case 'S':
        return ctype_name(translator, ctype_with_kind(translator, type, CTYPE_SIGNED));
    case 'U':
        return ctype_name(translator, ctype_with_kind(translator, type, CTYPE_UNSIGNED));
    default:
        return ctype_name(translator, type);
    }
}

/* The operand, with the parentheses that it needs between these neighbours. */
static const char *parenthesize(Translator *translator, const char *before, const char *operand,
                                char after)
{
    if ((g_str_has_suffix(before, "(") || g_str_has_suffix(before, ", ")) &&
        (after == ')' || after == ','))
        return operand;
    if (after == '.')
        return operand_enclose(translator, operand);
    return enclose(translator, operand, g_str_has_suffix(before, "-") ? "-!" : "!");
}

const char *operand_expand(Translator *translator, const char *pattern, const CType *type,
                           const Operand *operands)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *next = pattern; *next; next++) {
        if (*next != '$') {
            g_string_append_c(text, *next);
        } else if (*++next == 'C') {
            const Operand *operand = &operands[*++next - '1'];
            const char *form = operand->type == type ? "$1" : "convert_$T($1)";
            g_string_append(text, operand_expand(translator, form, type, operand));
        } else if (g_ascii_isdigit(*next)) {
            g_string_append(
                text, parenthesize(translator, text->str, operands[*next - '1'].text, next[1]));
        } else {
            g_string_append(text, expand_type(translator, *next, type, operands));
        }
    }
    return translator_format(translator, "%s", text->str);
}
