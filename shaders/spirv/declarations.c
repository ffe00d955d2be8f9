#include "shaders/spirv/declarations.h"

#include <math.h>

#include "shaders/spirv/fold.h"
#include "shaders/spirv/numbers.h"

typedef struct {
    Declarations *declarations;
    const Specialization *specializations;
    size_t count;
} Reader;

void *declarations_keep(Declarations *declarations, const void *bytes, size_t size)
{
    void *copy = bytes ? g_memdup2(bytes, size) : g_malloc0(MAX(size, 1));
    g_ptr_array_add(declarations->allocations, copy);
    return copy;
}

double std430_offset(double end, const SpirvType *type)
{
    return ceil(end / type->alignment) * type->alignment;
}

static SpirvType scalar_type(SpirvKind kind, unsigned width, bool is_signed)
{
    double size = kind == SPIRV_BOOL ? 4 : width / 8.0;
    return (SpirvType){kind, .width = width, is_signed, 1, 1, .size = size, .alignment = size};
}

static SpirvType repeated_type(SpirvKind kind, const SpirvType *element, uint32_t count)
{
    SpirvType type = {
        .kind = kind,
        .width = element->width,
        .is_signed = element->is_signed,
        .count = count,
        .scalars = count ? count * element->scalars : INFINITY,
        .element = element,
        .size = std430_offset(element->size, element) * count,
        .alignment = element->alignment,
    };
    if (kind == SPIRV_VECTOR)
        type.alignment *= count > 2 ? 4 : 2;
    return type;
}

static SpirvType struct_type(Declarations *declarations, const Instruction *at)
{
    SpirvType type = {SPIRV_STRUCT, .count = at->count, .alignment = 1};
    type.members = declarations_keep(declarations, NULL, at->count * sizeof *type.members);
    for (unsigned n = 0; n < at->count; n++) {
        const SpirvType *member = type.members[n] = declarations->types[at->operands[n]];
        type.scalars += member->scalars;
        type.size = std430_offset(type.size, member) + member->size;
        type.alignment = MAX(type.alignment, member->alignment);
    }
    type.size = std430_offset(type.size, &type);
    return type;
}

/* 0 if it is none that an array can have. */
static uint32_t array_length(const Constant *length)
{
    if (!length || length->is_undefined || length->bits > INT32_MAX)
        return 0;
    bool is_negative =
        length->type->is_signed && sign_extend(length->bits, length->type->width) < 0;
    return is_negative ? 0 : length->bits;
}

static bool read_type(Declarations *declarations, const Instruction *at, SpirvType *type)
{
    const uint32_t *operands = at->operands;
    const SpirvType **types = declarations->types;
    switch (at->opcode) {
    case SpvOpTypeVoid:
        *type = (SpirvType){SPIRV_VOID, .alignment = 1};
        return true;
    case SpvOpTypeBool:
        *type = scalar_type(SPIRV_BOOL, 1, false);
        return true;
    case SpvOpTypeInt:
        *type = scalar_type(SPIRV_INTEGER, operands[0], operands[1]);
        return true;
    case SpvOpTypeFloat:
        /* A second operand names another encoding than IEEE 754's. */
        *type = scalar_type(SPIRV_FLOAT, operands[0], false);
        return at->count == 1;
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
        *type = repeated_type(at->opcode == SpvOpTypeVector ? SPIRV_VECTOR : SPIRV_MATRIX,
                              types[operands[0]], operands[1]);
        return true;
    case SpvOpTypeArray:
        *type = repeated_type(SPIRV_ARRAY, types[operands[0]],
                              array_length(declarations->constants[operands[1]]));
        return type->count;
    case SpvOpTypeRuntimeArray:
        *type = repeated_type(SPIRV_ARRAY, types[operands[0]], 0);
        return true;
    case SpvOpTypeStruct:
        *type = struct_type(declarations, at);
        return true;
    case SpvOpTypePointer:
        *type = (SpirvType){SPIRV_POINTER,          .scalars = 1, .element = types[operands[1]],
                            .storage = operands[0], .size = 8,    .alignment = 8};
        return true;
    default:
        return false;
    }
}

static const Constant *scalar_constant(const Reader *reader, const Instruction *at, uint64_t bits)
{
    Declarations *declarations = reader->declarations;
    const SpirvType *type = declarations->types[at->type];
    const uint32_t *id =
        module_decoration(declarations->module, at->result, NO_MEMBER, SpvDecorationSpecId);
    for (size_t n = 0; id && n < reader->count; n++) {
        if (reader->specializations[n].id == *id)
            bits = reader->specializations[n].bits;
    }
    Constant constant = {type,
                         type->kind == SPIRV_BOOL ? bits != 0 : bits & width_mask(type->width)};
    return declarations_keep(declarations, &constant, sizeof constant);
}

static const Constant *composite_constant(Declarations *declarations, const Instruction *at)
{
    Constant constant = {declarations->types[at->type]};
    /* A specialised length can differ from the number of parts. */
    if (at->count != constant.type->count)
        return NULL;
    constant.parts = declarations_keep(declarations, NULL, at->count * sizeof *constant.parts);
    for (unsigned n = 0; n < at->count; n++)
        constant.parts[n] = declarations->constants[at->operands[n]];
    return declarations_keep(declarations, &constant, sizeof constant);
}

static const Constant *read_constant(const Reader *reader, const Instruction *at)
{
    Declarations *declarations = reader->declarations;
    const SpirvType *type = declarations->types[at->type];
    switch (at->opcode) {
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
        return scalar_constant(reader, at, 1);
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
        return scalar_constant(reader, at, 0);
    case SpvOpConstant:
    case SpvOpSpecConstant:
        return scalar_constant(
            reader, at, at->operands[0] | (at->count > 1 ? (uint64_t)at->operands[1] << 32 : 0));
    case SpvOpConstantNull:
    case SpvOpUndef:
        return declarations_keep(declarations,
                                 &(Constant){type, .is_undefined = at->opcode == SpvOpUndef},
                                 sizeof(Constant));
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite:
        return composite_constant(declarations, at);
    case SpvOpSpecConstantOp:
        return fold_operation(declarations, at);
    default:
        return NULL;
    }
}

static bool has_known_operands(const Declarations *declarations, const Instruction *at)
{
    for (unsigned n = 0; n < at->count; n++) {
        if (!at->is_id[n])
            continue;
        bool wants_type = !at->type && (at->opcode != SpvOpTypeArray || n == 0);
        uint32_t id = at->operands[n];
        if (wants_type ? !declarations->types[id] : !declarations->constants[id])
            return false;
    }
    return !at->type || declarations->types[at->type];
}

Declarations *declarations_read(const Module *module, const Specialization *specializations,
                                size_t count)
{
    Declarations *declarations = g_new(Declarations, 1);
    *declarations = (Declarations){module, g_new0(const SpirvType *, module->bound),
                                   g_new0(const Constant *, module->bound),
                                   g_ptr_array_new_with_free_func(g_free)};
    Reader reader = {declarations, specializations, count};
    /* An OpUndef may stand in a function too. */
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        SpirvType type;
        if (!at->result || !has_known_operands(declarations, at))
            continue;
        if (at->type) {
            declarations->constants[at->result] = read_constant(&reader, at);
        } else if (read_type(declarations, at, &type)) {
            type.id = at->result;
            declarations->types[at->result] = declarations_keep(declarations, &type, sizeof type);
        }
    }
    return declarations;
}

void declarations_free(Declarations *declarations)
{
    if (!declarations)
        return;
    g_free(declarations->types);
    g_free(declarations->constants);
    g_ptr_array_unref(declarations->allocations);
    g_free(declarations);
}

const SpirvType *declarations_type_of(const Declarations *declarations, uint32_t id)
{
    return declarations->types[module_definition(declarations->module, id)->type];
}

Constant constant_part(const Constant *constant, uint32_t index)
{
    if (constant->parts)
        return *constant->parts[index];
    return (Constant){spirv_part(constant->type, index), .is_undefined = constant->is_undefined};
}
