/* SPIR-V's types as OpenCL C's. */
#include "shaders/translate/translator.h"

#include <math.h>

static const char *const scalar_names[CTYPE_FLOAT + 1][4] = {
    [CTYPE_BOOL] = {[2] = "int"},
    [CTYPE_SIGNED] = {"char", "short", "int", "long"},
    [CTYPE_UNSIGNED] = {"uchar", "ushort", "uint", "ulong"},
    [CTYPE_FLOAT] = {NULL, "half", "float", "double"},
};

static unsigned width_index(unsigned bits)
{
    return g_bit_storage(bits / 8) - 1;
}

bool ctype_is_numeric(const CType *type)
{
    return type->kind <= CTYPE_FLOAT;
}

bool ctype_is_scalar(const CType *type)
{
    return ctype_is_numeric(type) && type->count == 1;
}

bool ctype_is_integer(const CType *type)
{
    return type->kind == CTYPE_SIGNED || type->kind == CTYPE_UNSIGNED;
}

bool ctype_is_address(const CType *type)
{
    return type->storage == SpvStorageClassPhysicalStorageBuffer;
}

const CType *ctype_numeric(Translator *translator, CTypeKind kind, unsigned bits, unsigned count)
{
    CType *type = &translator->numeric[kind][width_index(bits)][count - 1];
    *type = (CType){.kind = kind, .bits = bits, .count = count, .scalar_count = count};
    return type;
}

const CType *ctype_with_kind(Translator *translator, const CType *type, CTypeKind kind)
{
    return ctype_numeric(translator, kind, type->bits, type->count);
}

const CType *ctype_of(Translator *translator, uint32_t value)
{
    return translator->ids[module_definition(translator->module, value)->type].type;
}

const CType *ctype_part(Translator *translator, const CType *type, unsigned index)
{
    if (ctype_is_numeric(type))
        return ctype_numeric(translator, type->kind, type->bits, 1);
    return type->kind == CTYPE_STRUCT ? type->members[index] : type->element;
}

static uint32_t layout_word(Translator *translator, const CType *type, uint32_t member,
                            SpvDecoration decoration)
{
    const uint32_t *word = module_decoration(translator->module, type->id, member, decoration);
    if (!word)
        translator_refuse_instruction(translator, module_definition(translator->module, type->id));
    return word ? *word : 0;
}

uint32_t ctype_offset(Translator *translator, const CType *type, unsigned member)
{
    return layout_word(translator, type, member, SpvDecorationOffset);
}

uint32_t ctype_stride(Translator *translator, const CType *type)
{
    return layout_word(translator, type, NO_MEMBER, SpvDecorationArrayStride);
}

static CType *new_type(Translator *translator, const Instruction *instruction, CTypeKind kind,
                       uint32_t element, unsigned count)
{
    CType *type = translator_allocate(translator, sizeof *type);
    *type = (CType){.kind = kind,
                    .count = count,
                    .id = instruction->result,
                    .element = translator->ids[element].type};
    type->scalar_count =
        kind == CTYPE_ARRAY && count ? count * type->element->scalar_count : INFINITY;
    return type;
}

static const CType *new_struct(Translator *translator, const Instruction *instruction)
{
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    CType *type = new_type(translator, instruction, CTYPE_STRUCT, 0, instruction->count);
    type->members = translator_allocate(translator, type->count * sizeof *type->members);
    type->member_names = translator_allocate(translator, type->count * sizeof(char *));
    type->scalar_count = 0;
    for (unsigned i = 0; i < type->count; i++) {
        const char *name = module_name(translator->module, type->id, i);
        type->members[i] = translator->ids[instruction->operands[i]].type;
        type->scalar_count += type->members[i]->scalar_count;
        type->member_names[i] = identifier_claim(translator, taken, name ? name : "part");
    }
    return type;
}

/* One that is declared forward points to a ulong until its OpTypePointer comes. */
static const CType *declare_address(Translator *translator, uint32_t id, const CType *element)
{
    const CType *number = ctype_numeric(translator, CTYPE_UNSIGNED, 64, 1);
    CType *type = (CType *)translator->ids[id].type;
    if (type && !ctype_is_address(type))
        return NULL;
    type = type ? type : translator_allocate(translator, sizeof *type);
    *type = *number;
    type->id = id;
    type->storage = SpvStorageClassPhysicalStorageBuffer;
    type->element = element ? element : number;
    return translator->ids[id].type = type;
}

static const CType *read_type(Translator *translator, const Instruction *instruction)
{
    const uint32_t *operands = instruction->operands;
    switch (instruction->opcode) {
    case SpvOpTypeVoid:
        return new_type(translator, instruction, CTYPE_VOID, 0, 0);
    case SpvOpTypeBool:
        return ctype_numeric(translator, CTYPE_BOOL, 32, 1);
    case SpvOpTypeInt:
        return ctype_numeric(translator, operands[1] ? CTYPE_SIGNED : CTYPE_UNSIGNED, operands[0],
                             1);
    case SpvOpTypeFloat:
        return ctype_numeric(translator, CTYPE_FLOAT, operands[0], 1);
    case SpvOpTypeVector: {
        const CType *component = translator->ids[operands[0]].type;
        return ctype_numeric(translator, component->kind, component->bits, operands[1]);
    }
    case SpvOpTypeMatrix:
        return new_type(translator, instruction, CTYPE_ARRAY, operands[0], operands[1]);
    case SpvOpTypeArray: {
        uint64_t length = literal_bits(translator, instruction, 1);
        if (length == 0 || length > INT32_MAX)
            return NULL;
        return new_type(translator, instruction, CTYPE_ARRAY, operands[0], length);
    }
    case SpvOpTypeRuntimeArray:
        return new_type(translator, instruction, CTYPE_ARRAY, operands[0], 0);
    case SpvOpTypeStruct:
        return new_struct(translator, instruction);
    case SpvOpTypePointer: {
        if (operands[0] == SpvStorageClassPhysicalStorageBuffer)
            return declare_address(translator, instruction->result,
                                   translator->ids[operands[1]].type);
        CType *pointer = new_type(translator, instruction, CTYPE_POINTER, operands[1], 0);
        pointer->storage = operands[0];
        pointer->scalar_count = 1;
        return pointer->element ? pointer : NULL;
    }
    default:
        return NULL;
    }
}

bool ctype_declare(Translator *translator, const Instruction *instruction)
{
    if (instruction->opcode == SpvOpTypeForwardPointer)
        return instruction->operands[1] == SpvStorageClassPhysicalStorageBuffer &&
               declare_address(translator, instruction->operands[0], NULL);
    const CType *type = read_type(translator, instruction);
    if (type)
        translator->ids[instruction->result].type = type;
    return type != NULL;
}

const char *ctype_component_name(Translator *translator, const CType *type)
{
    /* Without the extension a half is only stored and converted, so its bits will do. */
    if (type->kind == CTYPE_FLOAT && type->bits == 16 && !(translator->abilities & HAS_HALF))
        return "ushort";
    return scalar_names[type->kind][width_index(type->bits)];
}

/* glslang declares a type again for each layout. In OpenCL C they are all one. */
const char *ctype_define_struct(Translator *translator, const char *wish, const char *members)
{
    const char *key = translator_format(translator, "%s %s", wish, members);
    const char *name = g_hash_table_lookup(translator->structs, key);
    if (name)
        return name;
    name =
        translator_format(translator, "struct %s%s",
                          identifier_claim(translator, translator->tags, wish), translator->suffix);
    g_hash_table_insert(translator->structs, (void *)key, (void *)name);
    g_string_append_printf(translator->definitions, "\n%s {\n%s};\n", name, members);
    return name;
}

static const char *array_name(Translator *translator, const CType *type)
{
    const char *element = ctype_name(translator, type->element);
    const char *word = g_str_has_prefix(element, "struct ") ? element + strlen("struct ") : element;
    bool is_matrix = module_definition(translator->module, type->id)->opcode == SpvOpTypeMatrix;
    return ctype_define_struct(
        translator,
        translator_format(translator, "%s%u_%s", is_matrix ? "matrix" : "array", type->count, word),
        translator_format(translator, "    %s at[%u];\n", element, type->count));
}

static const char *struct_name(Translator *translator, const CType *type)
{
    g_autoptr(GString) members = g_string_new(NULL);
    for (unsigned i = 0; i < type->count; i++) {
        g_string_append_printf(members, "    %s %s;\n", ctype_name(translator, type->members[i]),
                               type->member_names[i]);
    }
    const char *name = module_name(translator->module, type->id, NO_MEMBER);
    return ctype_define_struct(translator, name ? name : "unnamed", members->str);
}

/* A pointer into a buffer counts bytes, since the module's decorations give the layout there. */
static const char *pointer_name(Translator *translator, const CType *type)
{
    if (type->storage == SpvStorageClassStorageBuffer)
        return "global uchar *";
    const char *space = global_address_space(type->storage);
    const char *pointee = ctype_name(translator, type->element);
    return type->element->kind == CTYPE_POINTER
               ? translator_format(translator, "%s%s *", pointee, space)
               : translator_format(translator, "%s %s *", space, pointee);
}

const char *ctype_declaration(Translator *translator, const CType *type, const char *name)
{
    return translator_format(translator, "%s%s%s", ctype_name(translator, type),
                             type->kind == CTYPE_POINTER ? "" : " ", name);
}

const char *ctype_name(Translator *translator, const CType *type)
{
    if (type->kind == CTYPE_ARRAY)
        return array_name(translator, type);
    if (type->kind == CTYPE_STRUCT)
        return struct_name(translator, type);
    if (type->kind == CTYPE_POINTER)
        return pointer_name(translator, type);
    if (!ctype_is_numeric(type))
        return "void";
    const char *component = ctype_component_name(translator, type);
    if (type->count > 1)
        return translator_format(translator, "%s%u", component, type->count);
    return type->kind == CTYPE_BOOL ? "bool" : component;
}
