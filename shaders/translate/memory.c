/* Loads, stores and copies, and comparisons of pointers. */
#include "shaders/translate/places.h"

/* Whether one expression reads or writes all of it. */
static bool is_whole(const Place *place)
{
    if (ctype_is_scalar(place->type))
        return true;
    bool is_vector = ctype_is_numeric(place->type) && !place->is_row_major;
    return !place->is_volatile && (place->form == FORM_LVALUE || is_vector);
}

static Place locate_for_access(Translator *translator, uint32_t pointer, bool is_volatile)
{
    Place place = place_locate(translator, pointer, false);
    place.is_volatile |= is_volatile;
    if (place.form == FORM_BUILTIN || is_whole(&place))
        return place;
    place = place_locate(translator, pointer, true);
    place.is_volatile |= is_volatile;
    return place;
}

static const char *lvalue_of(Translator *translator, const Place *place)
{
    bool is_cast = g_str_has_prefix(place->text, "((volatile ");
    if (place->form == FORM_LVALUE && (!place->is_volatile || is_cast))
        return place->text;
    return translator_format(
        translator, "*%s",
        place_address_as(translator, place, ctype_name(translator, place->type)));
}

/* vloadN and vstoreN need only the alignment of a component, and leave padding alone. */
static const char *components_of(Translator *translator, const Place *place)
{
    if (place->form != FORM_BYTES || place->type->count == 1)
        return NULL;
    return place_address_as(translator, place, ctype_component_name(translator, place->type));
}

static const char *read_whole(Translator *translator, const Place *place)
{
    const char *components = components_of(translator, place);
    if (components)
        return translator_format(translator, "vload%u(0, %s)", place->type->count, components);
    return lvalue_of(translator, place);
}

static void write_whole(Translator *translator, const Place *place, const char *value)
{
    const char *components = components_of(translator, place);
    if (components)
        emit_line(translator, "vstore%u(%s, 0, %s);", place->type->count, value, components);
    else
        emit_line(translator, "%s = %s;", lvalue_of(translator, place), value);
}

/* Copies between a place and a private value, leaf by leaf. */
static void transfer(Translator *translator, Place place, Operand value, bool is_store)
{
    const CType *type = place.type;
    if (is_whole(&place) && is_store) {
        write_whole(translator, &place, value.text);
    } else if (is_whole(&place)) {
        emit_line(translator, "%s = %s;", value.text, read_whole(translator, &place));
    } else if (type->kind == CTYPE_ARRAY && type->count > MAX_COMPONENTS) {
        const char *name = identifier_for_local(translator, "element");
        Operand index = {name, ctype_numeric(translator, CTYPE_UNSIGNED, 32, 1)};
        Operand part = {translator_format(translator, "%s.at[%s]",
                                          operand_enclose(translator, value.text), name),
                        type->element};
        emit_line(translator, "for (uint %s = 0; %s < %u; %s++) {", name, name, type->count, name);
        translator->depth++;
        transfer(translator, place_index(translator, place, index), part, is_store);
        translator->depth--;
        emit_line(translator, "}");
    } else {
        for (unsigned i = 0; i < type->count; i++) {
            transfer(translator, place_part(translator, place, i),
                     operand_part(translator, value, i), is_store);
        }
    }
}

/* Under the Vulkan memory model, `coherent` and `volatile` mark the access, not the variable. */
static bool is_volatile_access(const Instruction *instruction, unsigned mask_operand)
{
    return instruction->count > mask_operand &&
           instruction->operands[mask_operand] &
               (SpvMemoryAccessVolatileMask | SpvMemoryAccessMakePointerAvailableMask |
                SpvMemoryAccessMakePointerVisibleMask);
}

static const char *read_builtin(Translator *translator, const Place *place)
{
    return builtin_read(translator, place->variable,
                        place->component.text ? &place->component : NULL);
}

static void emit_load(Translator *translator, const Instruction *instruction)
{
    uint32_t id = instruction->result;
    Place place =
        locate_for_access(translator, instruction->operands[0], is_volatile_access(instruction, 1));
    if (place.form == FORM_BUILTIN)
        result_define(translator, id, read_builtin(translator, &place));
    else if (!is_whole(&place))
        transfer(translator, place, result_declare(translator, id), false);
    else if (place.is_volatile)
        result_pin(translator, id, read_whole(translator, &place));
    else
        result_define(translator, id, read_whole(translator, &place));
}

static void emit_copy(Translator *translator, const Instruction *instruction)
{
    /* A second set of memory operands would be the source's. Any operand errs on the safe side. */
    bool is_volatile = instruction->count > 3 || is_volatile_access(instruction, 2);
    uint32_t source = instruction->operands[1];
    Place place = locate_for_access(translator, source, is_volatile);
    Operand value = operand_declare(translator, ctype_of(translator, source)->element);
    if (place.form == FORM_BUILTIN)
        emit_line(translator, "%s = %s;", value.text, read_builtin(translator, &place));
    else
        transfer(translator, place, value, false);
    memory_store(translator, instruction->operands[0], value, is_volatile);
}

void memory_store(Translator *translator, uint32_t pointer, Operand value, bool is_volatile)
{
    Place place = locate_for_access(translator, pointer, is_volatile);
    if (!is_whole(&place))
        value = operand_simplify(translator, value);
    emit_pending(translator);
    transfer(translator, place, value, true);
}

const char *memory_atomic_pointer(Translator *translator, uint32_t pointer, const CType *type)
{
    Place place = place_locate(translator, pointer, false);
    if (place.form == FORM_LVALUE && place.type == type &&
        place.storage == SpvStorageClassWorkgroup)
        return place_address(translator, &place);
    place.is_volatile = true;
    return place_address_as(translator, &place, ctype_name(translator, type));
}

static void emit_array_length(Translator *translator, const Instruction *instruction)
{
    Place block = place_locate(translator, instruction->operands[0], false);
    if (!block.size) {
        translator_refuse(translator, "no translation to OpenCL C for the length of an array "
                                      "behind a variable pointer");
        return;
    }
    block.form = FORM_BYTES;
    Place array = place_part(translator, block, instruction->operands[1]);
    const char *bytes = block.size;
    if (array.offset)
        bytes = translator_format(translator, "(%s - %uu)", bytes, (unsigned)array.offset);
    result_define(
        translator, instruction->result,
        translator_format(translator, "%s / %uu", bytes, place_stride(translator, &array)));
}

static void emit_comparison(Translator *translator, const Instruction *instruction)
{
    Operand operands[3] = {operand_take(translator, instruction->operands[0]),
                           operand_take(translator, instruction->operands[1])};
    const CType *pointer = operands[0].type;
    const char *pattern = instruction->opcode == SpvOpPtrEqual      ? "$1 == $2"
                          : instruction->opcode == SpvOpPtrNotEqual ? "$1 != $2"
                                                                    : "($T)(($1 - $2) / $3)";
    bool counts_bytes =
        instruction->opcode == SpvOpPtrDiff && pointer->storage == SpvStorageClassStorageBuffer;
    operands[2].text =
        translator_format(translator, "%u", counts_bytes ? ctype_stride(translator, pointer) : 1);
    result_define(
        translator, instruction->result,
        operand_expand(translator, pattern, ctype_of(translator, instruction->result), operands));
}

static void emit_variable(Translator *translator, const Instruction *instruction)
{
    uint32_t id = instruction->result;
    const char *name =
        identifier_for_local(translator, module_name(translator->module, id, NO_MEMBER));
    translator->ids[id].text = name;
    g_string_append_printf(translator->declarations, "    %s %s;\n",
                           ctype_name(translator, ctype_of(translator, id)->element), name);
    if (instruction->count > 1)
        memory_store(translator, id, operand_take(translator, instruction->operands[1]), false);
}

bool emit_memory(Translator *translator, const Instruction *instruction)
{
    const uint32_t *operands = instruction->operands;
    switch (instruction->opcode) {
    case SpvOpVariable:
        emit_variable(translator, instruction);
        return true;
    case SpvOpLoad:
        emit_load(translator, instruction);
        return true;
    case SpvOpStore:
        memory_store(translator, operands[0], operand_take(translator, operands[1]),
                     is_volatile_access(instruction, 2));
        return true;
    case SpvOpArrayLength:
        emit_array_length(translator, instruction);
        return true;
    case SpvOpCopyMemory:
        emit_copy(translator, instruction);
        return true;
    case SpvOpPtrEqual:
    case SpvOpPtrNotEqual:
    case SpvOpPtrDiff:
        emit_comparison(translator, instruction);
        return true;
    default:
        return pointer_is_derived(translator, instruction);
    }
}
