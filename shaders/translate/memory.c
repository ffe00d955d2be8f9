/* Loads and stores. A pointer is never a value: each use follows it back to its variable. */
#include "shaders/translate/translator.h"

typedef enum {
    FORM_LVALUE,   /* `text` is an object of OpenCL C's own type */
    FORM_BYTES,    /* `text` plus `offset` is a byte address, and decorations give the layout */
    FORM_BLOCK,    /* `text` points to the elements of the block's only member */
    FORM_ELEMENTS, /* `text` points to the elements of this array */
    FORM_BUILTIN,
} Form;

typedef struct {
    Form form;
    const char *text;
    const CType *type;
    SpvStorageClass storage;
    bool is_volatile;
    uint64_t offset;
    uint32_t matrix_stride;
    const char *member;          /* bytes: the last member's name, for the reader */
    const Instruction *variable; /* built-in */
    Operand component;           /* built-in; without text for the whole */
} Place;

static bool is_marked_volatile(Translator *translator, uint32_t id, uint32_t member)
{
    return module_decoration(translator->module, id, member, SpvDecorationVolatile) ||
           module_decoration(translator->module, id, member, SpvDecorationCoherent);
}

static Place place_of_global(Translator *translator, const Global *global)
{
    Place place = {.text = global->name, .type = global->type, .storage = global->storage};
    if (global_is_variable(global)) {
        if (translator->routine->definition->result != translator->module->entry)
            place.text = translator_format(translator, "*%s", global->name);
    } else if (global->storage != SpvStorageClassPushConstant) {
        place.form = global->typed ? FORM_BLOCK : FORM_BYTES;
    }
    place.is_volatile = is_marked_volatile(translator, global->variable->result, NO_MEMBER);
    return place;
}

static const char *member_access(Translator *translator, const char *object, const char *member)
{
    if (*object == '*')
        return translator_format(translator, "%s->%s", object + 1, member);
    return translator_format(translator, "%s.%s", object, member);
}

static const char *address_of(Translator *translator, const Place *place)
{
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

static const char *cast_address(Translator *translator, const Place *place, const char *pointee)
{
    return translator_format(translator, "(%s%s %s *)%s", place->is_volatile ? "volatile " : "",
                             global_address_space(place->storage), pointee,
                             address_of(translator, place));
}

static Place step_into_member(Translator *translator, Place place, unsigned member)
{
    const Module *module = translator->module;
    const CType *type = place.type;
    place.type = type->members[member];
    place.is_volatile |= is_marked_volatile(translator, type->id, member);
    if (place.form == FORM_BLOCK) {
        place.form = FORM_ELEMENTS;
    } else if (place.form == FORM_LVALUE) {
        place.text = member_access(translator, place.text, type->member_names[member]);
    } else {
        const uint32_t *stride =
            module_decoration(module, type->id, member, SpvDecorationMatrixStride);
        place.matrix_stride = stride ? *stride : 0;
        place.offset += *module_decoration(module, type->id, member, SpvDecorationOffset);
        place.member = place.type->count ? type->member_names[member] : NULL;
    }
    return place;
}

static uint32_t stride_of(Translator *translator, const Place *place)
{
    if (ctype_is_numeric(place->type))
        return place->type->bits / 8;
    const uint32_t *stride =
        module_decoration(translator->module, place->type->id, NO_MEMBER, SpvDecorationArrayStride);
    return stride ? *stride : place->matrix_stride;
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
    return translator_format(translator, "(%s)[%s]", cast_address(translator, place, component),
                             index.text);
}

static Place step_into(Translator *translator, Place place, Operand index)
{
    if (place.type->kind == CTYPE_STRUCT)
        return step_into_member(translator, place, index.literal->bits);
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
        place.offset += index.literal->bits * stride_of(translator, &place);
    } else {
        place.text = translator_format(translator, "%s + (size_t)%s * %u", place.text,
                                       operand_enclose(translator, index.text),
                                       stride_of(translator, &place));
    }
    place.type = part;
    return place;
}

static Place step_to(Translator *translator, Place place, unsigned number)
{
    const CType *type = ctype_numeric(translator, CTYPE_SIGNED, 32, 1);
    Literal literal = {type, number};
    return step_into(translator, place,
                     (Operand){literal_text(translator, &literal), type, &literal});
}

/* With `repeated`, the place's text is fit to be used in several statements. */
static Place locate(Translator *translator, uint32_t pointer, bool repeated)
{
    const Instruction *definition = module_definition(translator->module, pointer);
    const IdState *state = &translator->ids[pointer];
    const CType *type = ctype_of(translator, pointer)->element;
    if (state->global)
        return place_of_global(translator, state->global);
    if (definition->opcode == SpvOpVariable && definition->operands[0] == SpvStorageClassInput)
        return (Place){.form = FORM_BUILTIN, .type = type, .variable = definition};
    if (definition->opcode != SpvOpAccessChain) {
        bool is_named =
            definition->opcode == SpvOpVariable || definition->opcode == SpvOpFunctionParameter;
        if (!is_named)
            translator_refuse_instruction(translator, definition);
        return (Place){
            .text = is_named ? state->text : "", .type = type, .storage = SpvStorageClassFunction};
    }

    const Global *global = global_at(translator, definition, 0);
    Place place = global ? place_of_global(translator, global)
                         : locate(translator, definition->operands[0], repeated);
    bool is_value = global && global->storage == SpvStorageClassPushConstant;
    for (unsigned i = is_value ? 2 : 1; i < definition->count; i++) {
        Operand index = operand_take(translator, definition->operands[i]);
        place =
            step_into(translator, place, repeated ? operand_simplify(translator, index) : index);
    }
    return place;
}

/* Whether one expression reads or writes all of it. */
static bool is_whole(const Place *place)
{
    if (ctype_is_scalar(place->type))
        return true;
    return !place->is_volatile && (place->form == FORM_LVALUE || ctype_is_numeric(place->type));
}

static Place locate_for_access(Translator *translator, uint32_t pointer, bool is_volatile)
{
    Place place = locate(translator, pointer, false);
    place.is_volatile |= is_volatile;
    if (place.form == FORM_BUILTIN || is_whole(&place))
        return place;
    place = locate(translator, pointer, true);
    place.is_volatile |= is_volatile;
    return place;
}

static const char *lvalue_of(Translator *translator, const Place *place)
{
    bool is_cast = g_str_has_prefix(place->text, "((volatile ");
    if (place->form == FORM_LVALUE && (!place->is_volatile || is_cast))
        return place->text;
    return translator_format(translator, "*%s",
                             cast_address(translator, place, ctype_name(translator, place->type)));
}

/* vloadN and vstoreN need only the alignment of a component, and leave padding alone. */
static const char *components_of(Translator *translator, const Place *place)
{
    if (place->form != FORM_BYTES || place->type->count == 1)
        return NULL;
    return cast_address(translator, place, ctype_component_name(translator, place->type));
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
        transfer(translator, step_into(translator, place, index), part, is_store);
        translator->depth--;
        emit_line(translator, "}");
    } else {
        for (unsigned i = 0; i < type->count; i++) {
            transfer(translator, step_to(translator, place, i), operand_part(translator, value, i),
                     is_store);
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

static void emit_load(Translator *translator, const Instruction *instruction)
{
    uint32_t id = instruction->result;
    Place place =
        locate_for_access(translator, instruction->operands[0], is_volatile_access(instruction, 1));
    if (place.form == FORM_BUILTIN) {
        const Operand *component = place.component.text ? &place.component : NULL;
        result_define(translator, id, builtin_read(translator, place.variable, component));
    } else if (!is_whole(&place)) {
        transfer(translator, place, result_declare(translator, id), false);
    } else if (place.is_volatile) {
        result_pin(translator, id, read_whole(translator, &place));
    } else {
        result_define(translator, id, read_whole(translator, &place));
    }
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
    Place place = locate(translator, pointer, false);
    if (place.form == FORM_LVALUE && place.type == type &&
        place.storage == SpvStorageClassWorkgroup)
        return address_of(translator, &place);
    place.is_volatile = true;
    return cast_address(translator, &place, ctype_name(translator, type));
}

const char *memory_address(Translator *translator, uint32_t pointer)
{
    Place place = locate(translator, pointer, false);
    if (place.form == FORM_LVALUE)
        return address_of(translator, &place);
    translator_refuse(translator, "no translation to OpenCL C for a pointer into a buffer or "
                                  "built-in as an argument");
    return "";
}

static void emit_array_length(Translator *translator, const Instruction *instruction)
{
    const Global *buffer = global_at(translator, instruction, 0);
    if (!buffer) {
        translator_refuse_instruction(translator, instruction);
        return;
    }
    Place block = {.form = FORM_BYTES, .type = buffer->type};
    Place array = step_into_member(translator, block, instruction->operands[1]);
    const char *bytes = global_size_of(translator, buffer)->name;
    if (array.offset)
        bytes = translator_format(translator, "(%s - %uu)", bytes, (unsigned)array.offset);
    result_define(translator, instruction->result,
                  translator_format(translator, "%s / %uu", bytes, stride_of(translator, &array)));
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
    default:
        return instruction->opcode == SpvOpAccessChain;
    }
}
