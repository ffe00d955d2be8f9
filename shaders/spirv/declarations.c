#include "shaders/spirv/declarations.h"

#include <math.h>

#include "shaders/spirv/fold.h"
#include "shaders/spirv/numbers.h"

typedef struct {
    Declarations *declarations;
    const Specialization *specializations;
    size_t count;
    uint32_t lanes;
} Reader;

enum {
    MAX_MATRIX_SIDE = 1024
};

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

static SpirvType pointer_type(SpvStorageClass storage, const SpirvType *element)
{
    SpirvType type = {SPIRV_POINTER,      .scalars = 1, .element = element,
                      .storage = storage, .size = 8,    .alignment = 8};
    type.width = spirv_is_address(&type) ? 64 : 0;
    return type;
}

/* Until its OpTypePointer comes, it points to nothing. */
static void declare_forward(Declarations *declarations, const Instruction *at)
{
    static const SpirvType nothing = {SPIRV_VOID, .alignment = 1};
    SpirvType type = pointer_type(at->operands[1], &nothing);
    type.id = at->operands[0];
    if (spirv_is_address(&type) && !declarations->types[type.id])
        declarations->types[type.id] = declarations_keep(declarations, &type, sizeof type);
}

static bool read_cooperative_matrix(const Reader *reader, const uint32_t *operands, SpirvType *type)
{
    const Constant **constants = reader->declarations->constants;
    const SpirvType *component = reader->declarations->types[operands[0]];
    uint64_t rows = constants[operands[2]]->bits;
    uint64_t columns = constants[operands[3]]->bits;
    if (constants[operands[1]]->bits != SpvScopeSubgroup || !spirv_is_scalar(component) ||
        rows - 1 >= MAX_MATRIX_SIDE || columns - 1 >= MAX_MATRIX_SIDE ||
        constants[operands[4]]->bits > MATRIX_C)
        return false;
    *type = repeated_type(SPIRV_VECTOR, component, (rows * columns - 1) / reader->lanes + 1);
    type->rows = rows;
    type->columns = columns;
    type->use = constants[operands[4]]->bits;
    return true;
}

static bool read_type(const Reader *reader, const Instruction *at, SpirvType *type)
{
    Declarations *declarations = reader->declarations;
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
        *type = pointer_type(operands[0], types[operands[1]]);
        return true;
    default:
        return at->opcode == OP_TYPE_COOPERATIVE_MATRIX &&
               read_cooperative_matrix(reader, operands, type);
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
    uint32_t count = constant.type->count;
    if (at->count != (constant.type->rows ? 1 : count))
        return NULL;
    constant.parts = declarations_keep(declarations, NULL, count * sizeof *constant.parts);
    for (unsigned n = 0; n < count; n++)
        constant.parts[n] = declarations->constants[at->operands[n % at->count]];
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
        bool has_sizes = at->opcode == SpvOpTypeArray || at->opcode == OP_TYPE_COOPERATIVE_MATRIX;
        bool wants_type = !at->type && (!has_sizes || n == 0);
        uint32_t id = at->operands[n];
        if (wants_type ? !declarations->types[id] : !declarations->constants[id])
            return false;
    }
    return !at->type || declarations->types[at->type];
}

/* What was declared forward is completed in its place, since structs point to it. */
static void declare_type(Declarations *declarations, const SpirvType *type)
{
    SpirvType *forward = (SpirvType *)declarations->types[type->id];
    if (!forward)
        declarations->types[type->id] = declarations_keep(declarations, type, sizeof *type);
    else if (spirv_is_address(type))
        *forward = *type;
}

Declarations *declarations_read(const Module *module, const Specialization *specializations,
                                size_t count)
{
    return declarations_read_for_lanes(module, specializations, count, 1);
}

Declarations *declarations_read_for_lanes(const Module *module,
                                          const Specialization *specializations, size_t count,
                                          uint32_t lanes)
{
    Declarations *declarations = g_new(Declarations, 1);
    *declarations = (Declarations){module, g_new0(const SpirvType *, module->bound),
                                   g_new0(const Constant *, module->bound),
                                   g_ptr_array_new_with_free_func(g_free)};
    Reader reader = {declarations, specializations, count, lanes};
    /* An OpUndef may stand in a function too. */
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        SpirvType type;
        if (at->opcode == SpvOpTypeForwardPointer)
            declare_forward(declarations, at);
        if (!at->result || !has_known_operands(declarations, at))
            continue;
        if (at->type) {
            declarations->constants[at->result] = read_constant(&reader, at);
        } else if (read_type(&reader, at, &type)) {
            type.id = at->result;
            declare_type(declarations, &type);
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
