/*
 * Follows a pointer back through its access chains, at each use. Only a pointer that comes from
 * elsewhere than a variable, such as a phi or a parameter, is a value in OpenCL C.
 */
#include "shaders/translate/places.h"

static bool is_marked_volatile(Translator *translator, uint32_t id, uint32_t member)
{
    return module_decoration(translator->module, id, member, SpvDecorationVolatile) ||
           module_decoration(translator->module, id, member, SpvDecorationCoherent);
}

static Place place_of_global(Translator *translator, uint32_t variable)
{
    const Global *global = translator->ids[variable].global;
    Place place = {
        .text = global->name,
        .type = ctype_of(translator, variable)->element,
        .storage = global->storage,
        .is_volatile = global->is_punned || is_marked_volatile(translator, variable, NO_MEMBER),
    };
    if (global->storage == SpvStorageClassPushConstant) {
        place.form = FORM_VALUES;
    } else if (global->is_blocks) {
        bool is_here = translator->routine->definition->result == translator->module->entry;
        place.form = FORM_BYTES;
        place.text =
            translator_format(translator, "(local uchar *)%s%s", is_here ? "&" : "", global->name);
    } else if (!global_is_variable(global)) {
        place.form = place.type->kind == CTYPE_ARRAY ? FORM_BUFFERS
                     : global->typed                 ? FORM_BLOCK
                                                     : FORM_BYTES;
        place.global = global;
        place.size = global_size_of(translator, global)->name;
    } else if (translator->routine->definition->result != translator->module->entry) {
        place.text = translator_format(translator, "*%s", global->name);
    }
    return place;
}

static Place place_of_value(Translator *translator, uint32_t pointer, bool repeated)
{
    Operand value =
        repeated ? operand_take_simple(translator, pointer) : operand_take(translator, pointer);
    Place place = {.text = operand_enclose(translator, value.text),
                   .type = value.type->element,
                   .storage = value.type->storage};
    if (ctype_is_address(value.type)) {
        /* An address may be cast to any type, which only volatile makes safe in C. */
        place.form = FORM_BYTES;
        place.text = translator_format(translator, "(global uchar *)%s", place.text);
        place.storage = SpvStorageClassStorageBuffer;
        place.is_volatile = true;
    } else if (place.storage == SpvStorageClassStorageBuffer) {
        place.form = FORM_BYTES;
        place.is_volatile = translator->has_volatile_buffers;
    } else {
        place.text = translator_format(translator, "*%s", place.text);
    }
    return place;
}

static const char *member_access(Translator *translator, const char *object, const char *member)
{
    if (*object == '*')
        return translator_format(translator, "%s->%s", object + 1, member);
    return translator_format(translator, "%s.%s", object, member);
}

const char *place_address(Translator *translator, const Place *place)
{
    if (place->form == FORM_BLOCK || place->form == FORM_ELEMENTS)
        return place->text;
    if (place->form != FORM_BYTES)
        return *place->text == '*' ? place->text + 1
                                   : translator_format(translator, "&%s", place->text);
    const char *text = place->text;
    if (place->offset)
        text = translator_format(translator, "%s + %" G_GUINT64_FORMAT, text, place->offset);
    if (place->member)
        text = translator_format(translator, "%s /* %s */", text, place->member);
    return operand_enclose(translator, text);
}

const char *place_address_as(Translator *translator, const Place *place, const char *pointee)
{
    return translator_format(translator, "(%s%s %s *)%s", place->is_volatile ? "volatile " : "",
                             global_address_space(place->storage), pointee,
                             place_address(translator, place));
}

static Place step_into_member(Translator *translator, Place place, unsigned member)
{
    const Module *module = translator->module;
    const CType *type = place.type;
    place.type = type->members[member];
    place.is_volatile |= is_marked_volatile(translator, type->id, member);
    if (place.form == FORM_BLOCK) {
        place.form = FORM_ELEMENTS;
    } else if (place.form == FORM_VALUES) {
        place.form = FORM_LVALUE;
        place.text = global_value(translator, type, member)->name;
    } else if (place.form == FORM_LVALUE) {
        place.text = member_access(translator, place.text, type->member_names[member]);
    } else {
        const uint32_t *stride =
            module_decoration(module, type->id, member, SpvDecorationMatrixStride);
        place.matrix_stride = stride ? *stride : 0;
        place.is_row_major =
            stride && module_decoration(module, type->id, member, SpvDecorationRowMajor);
        place.offset += ctype_offset(translator, type, member);
        place.member = place.type->count ? type->member_names[member] : NULL;
    }
    return place;
}

uint32_t place_stride(Translator *translator, const Place *place)
{
    const CType *type = place->type;
    if (ctype_is_numeric(type))
        return place->is_row_major ? place->matrix_stride : type->bits / 8;
    if (module_definition(translator->module, type->id)->opcode == SpvOpTypeMatrix)
        return place->is_row_major ? type->element->bits / 8 : place->matrix_stride;
    return ctype_stride(translator, type);
}

/* The nth of the arguments from `first` on. */
static const char *choose_argument(Translator *translator, const Global *first, unsigned count,
                                   Operand index)
{
    if (index.literal || count == 1)
        return first[index.literal ? MIN(index.literal->bits, count - 1) : 0].name;
    g_autoptr(GString) choice = g_string_new(NULL);
    for (unsigned i = 0; i + 1 < count; i++)
        g_string_append_printf(choice, "%s == %u ? %s : ", index.text, i, first[i].name);
    return translator_format(translator, "(%s%s)", choice->str, first[count - 1].name);
}

static Place step_into_buffer(Translator *translator, Place place, Operand index)
{
    unsigned count = place.global->element_count;
    index = operand_simplify(translator, index);
    place.form = FORM_BYTES;
    place.type = place.type->element;
    place.text = choose_argument(translator, place.global, count, index);
    place.size =
        choose_argument(translator, global_size_of(translator, place.global), count, index);
    return place;
}

static const char *index_lvalue(Translator *translator, const Place *place, Operand index)
{
    if (place->form == FORM_ELEMENTS)
        return translator_format(translator, "%s[%s]", place->text, index.text);
    if (place->type->kind == CTYPE_ARRAY)
        return translator_format(translator, "%s[%s]", member_access(translator, place->text, "at"),
                                 index.text);
    /* A store through `.x` may rewrite the whole vector, and undo a neighbour's store. */
    bool is_shared = place->storage == SpvStorageClassStorageBuffer ||
                     place->storage == SpvStorageClassWorkgroup;
    if (index.literal && index.literal->bits < place->type->count && !is_shared &&
        !place->is_volatile)
        return operand_part(translator, (Operand){place->text, place->type}, index.literal->bits)
            .text;
    const char *component = ctype_component_name(translator, place->type);
    return translator_format(translator, "(%s)[%s]", place_address_as(translator, place, component),
                             index.text);
}

Place place_index(Translator *translator, Place place, Operand index)
{
    if (place.type->kind == CTYPE_STRUCT)
        return step_into_member(translator, place, index.literal->bits);
    if (place.form == FORM_BUFFERS)
        return step_into_buffer(translator, place, index);
    const CType *part = ctype_part(translator, place.type, 0);
    if (place.form == FORM_BUILTIN) {
        place.component = index;
    } else if (place.form != FORM_BYTES) {
        place.text = index_lvalue(translator, &place, index);
        place.form = FORM_LVALUE;
        /* The components of a vector of bools are ints. */
        if (place.type->kind == CTYPE_BOOL)
            part = ctype_with_kind(translator, part, CTYPE_SIGNED);
    } else if (index.literal) {
        place.offset += index.literal->bits * place_stride(translator, &place);
    } else {
        place.text = translator_format(translator, "%s + (size_t)%s * %u", place.text,
                                       operand_enclose(translator, index.text),
                                       place_stride(translator, &place));
    }
    place.type = part;
    return place;
}

Place place_part(Translator *translator, Place place, unsigned number)
{
    const CType *type = ctype_numeric(translator, CTYPE_SIGNED, 32, 1);
    Literal literal = {type, number};
    return place_index(translator, place,
                       (Operand){literal_text(translator, &literal), type, &literal});
}

/* To a neighbour in the same array, which may come before. */
static Place step_aside(Translator *translator, Place place, const CType *pointer, Operand steps)
{
    const char *count =
        operand_enclose(translator, operand_as(translator, steps, CTYPE_SIGNED).text);
    place.size = NULL;
    if (place.storage != SpvStorageClassStorageBuffer && place.form != FORM_BYTES) {
        place.text =
            translator_format(translator, "(%s)[%s]", place_address(translator, &place), count);
        return place;
    }
    if (place.form != FORM_BYTES)
        place.text = place_address_as(translator, &place, "uchar");
    place.form = FORM_BYTES;
    place.text = translator_format(translator, "%s + (ptrdiff_t)%s * %u", place.text, count,
                                   ctype_stride(translator, pointer));
    return place;
}

bool pointer_is_derived(Translator *translator, const Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    const CType *type = translator->ids[instruction->type].type;
    return opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain ||
           opcode == SpvOpPtrAccessChain ||
           (opcode == SpvOpCopyObject && type->kind == CTYPE_POINTER);
}

Place place_locate(Translator *translator, uint32_t pointer, bool repeated)
{
    const Instruction *definition = module_definition(translator->module, pointer);
    const IdState *state = &translator->ids[pointer];
    const CType *type = ctype_of(translator, pointer)->element;
    if (state->global)
        return place_of_global(translator, pointer);
    if (definition->opcode == SpvOpVariable && definition->operands[0] == SpvStorageClassInput)
        return (Place){.form = FORM_BUILTIN, .text = "", .type = type, .variable = definition};
    if (definition->opcode == SpvOpVariable) {
        if (!state->text)
            translator_refuse_instruction(translator, definition);
        return (Place){.text = state->text ? state->text : "",
                       .type = type,
                       .storage = SpvStorageClassFunction};
    }
    if (!pointer_is_derived(translator, definition))
        return place_of_value(translator, pointer, repeated);

    uint32_t base = definition->operands[0];
    Place place = place_locate(translator, base, repeated);
    for (unsigned i = 1; i < definition->count && !translator->error; i++) {
        Operand index = operand_take(translator, definition->operands[i]);
        index = repeated ? operand_simplify(translator, index) : index;
        place = i == 1 && definition->opcode == SpvOpPtrAccessChain
                    ? step_aside(translator, place, ctype_of(translator, base), index)
                    : place_index(translator, place, index);
    }
    return translator->error ? (Place){.text = "", .type = type} : place;
}

const char *pointer_value(Translator *translator, uint32_t pointer)
{
    Place place = place_locate(translator, pointer, false);
    const CType *type = ctype_of(translator, pointer);
    bool is_buffer = type->storage == SpvStorageClassStorageBuffer || ctype_is_address(type);
    /* Its type does not say how a matrix is laid out, and a bvec's component is no bool. */
    bool can_point = is_buffer ? place.form != FORM_BUFFERS && !place.matrix_stride
                               : place.form == FORM_LVALUE && place.type == type->element &&
                                     place.storage != SpvStorageClassUniform &&
                                     place.storage != SpvStorageClassStorageBuffer;
    if (!can_point && !(is_buffer && ctype_is_scalar(place.type)))
        translator_refuse(translator, "no translation to OpenCL C for a variable pointer to a "
                                      "matrix, a built-in, an array of buffers or part of a bvec");
    place.is_volatile = false;
    if (ctype_is_address(type))
        return translator_format(translator, "(ulong)%s",
                                 place_address_as(translator, &place, "uchar"));
    return is_buffer ? place_address_as(translator, &place, "uchar")
                     : place_address(translator, &place);
}
