#include "shaders/spirv/interface.h"

static uint32_t decoration_or_zero(const Module *module, uint32_t id, uint32_t member,
                                   SpvDecoration decoration)
{
    const uint32_t *found = module_decoration(module, id, member, decoration);
    return found ? *found : 0;
}

static void read_local_size(const Declarations *declarations, uint32_t local[3])
{
    const Module *module = declarations->module;
    const Instruction *builtin = module_builtin(module, SpvBuiltInWorkgroupSize);
    const Constant *vector = builtin ? declarations->constants[builtin->result] : NULL;
    const uint32_t *literals = module_execution_mode(module, SpvExecutionModeLocalSize);
    const uint32_t *ids = module_execution_mode(module, SpvExecutionModeLocalSizeId);
    /* The built-in overrides the execution modes. */
    for (int axis = 0; axis < 3; axis++) {
        if (vector && vector->type->count == 3)
            local[axis] = constant_part(vector, axis).bits;
        else if (ids && declarations->constants[ids[axis]])
            local[axis] = declarations->constants[ids[axis]]->bits;
        else if (literals)
            local[axis] = literals[axis];
    }
}

static void add_buffer(Interface *interface, const Module *module, const Instruction *variable,
                       bool is_used)
{
    const Instruction *type = module_pointee(module, variable->result);
    bool is_array = type->opcode != SpvOpTypeStruct;
    uint32_t block = is_array ? type->operands[0] : type->result;
    BufferBlock buffer = {
        .variable = variable->result,
        .name = module_name(module, block, NO_MEMBER),
        .set = decoration_or_zero(module, variable->result, NO_MEMBER, SpvDecorationDescriptorSet),
        .binding = decoration_or_zero(module, variable->result, NO_MEMBER, SpvDecorationBinding),
        .is_uniform = variable->operands[0] == SpvStorageClassUniform &&
                      !module_decoration(module, block, NO_MEMBER, SpvDecorationBufferBlock),
        .is_array = is_array,
        .is_used = is_used,
    };
    g_array_append_val(interface->buffers, buffer);
}

static double member_size(const Module *module, const SpirvType *parent, uint32_t member);

/* A matrix's layout stands on the member that holds it, whatever arrays lie between. */
static double decorated_size(const Module *module, const SpirvType *type, uint32_t matrix_stride,
                             bool is_row_major)
{
    double end = 0;
    switch (type->kind) {
    case SPIRV_MATRIX: {
        uint32_t lines = is_row_major ? type->element->count : type->count;
        return (lines - 1.0) * matrix_stride + type->scalars / lines * type->width / 8;
    }
    case SPIRV_ARRAY:
        return (MAX(type->count, 1) - 1.0) *
                   decoration_or_zero(module, type->id, NO_MEMBER, SpvDecorationArrayStride) +
               decorated_size(module, type->element, matrix_stride, is_row_major);
    case SPIRV_STRUCT: {
        uint32_t last = 0;
        for (uint32_t n = 0; n < type->count; n++) {
            uint32_t offset = decoration_or_zero(module, type->id, n, SpvDecorationOffset);
            last = offset >= end ? n : last;
            end = MAX(end, offset);
        }
        return type->count ? end + member_size(module, type, last) : 0;
    }
    default:
        return type->size;
    }
}

static double member_size(const Module *module, const SpirvType *parent, uint32_t member)
{
    return decorated_size(module, parent->members[member],
                          decoration_or_zero(module, parent->id, member, SpvDecorationMatrixStride),
                          module_decoration(module, parent->id, member, SpvDecorationRowMajor));
}

double block_size(const Module *module, const SpirvType *block)
{
    return decorated_size(module, block, 0, false);
}

static void add_push_constants(Interface *interface, const Module *module, const SpirvType *block,
                               bool is_used)
{
    for (uint32_t n = 0; block->kind == SPIRV_STRUCT && n < block->count; n++) {
        double size = member_size(module, block, n);
        PushConstant member = {module_name(module, block->id, n),
                               decoration_or_zero(module, block->id, n, SpvDecorationOffset),
                               MIN(size, 0x1p63),
                               block,
                               n,
                               is_used};
        g_array_append_val(interface->push_constants, member);
    }
}

static void add_variable(Interface *interface, const Declarations *declarations,
                         const Instruction *variable, bool is_used)
{
    SpvStorageClass storage = variable->operands[0];
    const SpirvType *pointer = declarations->types[variable->type];
    if (storage == SpvStorageClassUniform || storage == SpvStorageClassStorageBuffer)
        add_buffer(interface, declarations->module, variable, is_used);
    if (storage == SpvStorageClassPushConstant && pointer)
        add_push_constants(interface, declarations->module, pointer->element, is_used);
}

static void add_constant(Interface *interface, const Declarations *declarations, uint32_t result,
                         uint32_t id)
{
    const SpirvType *type = declarations_type_of(declarations, result);
    SpecConstant constant = {module_name(declarations->module, result, NO_MEMBER), id,
                             type ? type->size : 0, declarations->constants[result]};
    g_array_append_val(interface->constants, constant);
}

/* What an instruction does through the pointer that is one of its operands. */
static Access operand_access(const Module *module, const Instruction *at, unsigned operand)
{
    if (at->opcode == SpvOpArrayLength)
        return ACCESS_MEASURES;
    if (at->opcode == SpvOpAccessChain || at->opcode == SpvOpInBoundsAccessChain ||
        at->opcode == SpvOpCopyObject)
        return 0;
    if (at->opcode == SpvOpLoad || at->opcode == SpvOpAtomicLoad ||
        (at->opcode == SpvOpCopyMemory && operand == 1))
        return ACCESS_READS;
    if ((at->opcode != SpvOpStore && at->opcode != SpvOpCopyMemory) || operand != 0)
        return ACCESS_READS | ACCESS_WRITES;
    SpvOp type = module_pointee(module, at->operands[0])->opcode;
    bool is_whole = type == SpvOpTypeStruct || type == SpvOpTypeArray || type == SpvOpTypeMatrix;
    return ACCESS_WRITES | (is_whole ? ACCESS_STORES_WHOLE : 0);
}

/* Of an instruction that has the block's variable as an operand. */
static void add_push_read(Interface *interface, const Declarations *declarations,
                          const Instruction *at)
{
    bool is_chain = at->opcode == SpvOpAccessChain || at->opcode == SpvOpInBoundsAccessChain;
    const Constant *index =
        is_chain && at->count > 1 ? declarations->constants[at->operands[1]] : NULL;
    for (guint n = 0; n < interface->push_constants->len; n++) {
        PushConstant *member = &g_array_index(interface->push_constants, PushConstant, n);
        member->is_read |= member->block_is_used && (!index || index->bits == member->member);
    }
}

static void add_accesses(Interface *interface, const Declarations *declarations,
                         const Instruction *at)
{
    const Module *module = declarations->module;
    for (unsigned operand = 0; operand < at->count; operand++) {
        const Instruction *root =
            at->is_id[operand] ? module_pointer_root(module, at->operands[operand]) : NULL;
        if (!root || root->opcode != SpvOpVariable || root->operands[0] == SpvStorageClassFunction)
            continue;
        if (root->operands[0] == SpvStorageClassPushConstant &&
            root->result == at->operands[operand])
            add_push_read(interface, declarations, at);
        for (guint n = 0; n < interface->buffers->len; n++) {
            BufferBlock *buffer = &g_array_index(interface->buffers, BufferBlock, n);
            if (buffer->variable == root->result)
                buffer->access |= operand_access(module, at, operand);
        }
    }
}

Interface *interface_reflect(const Declarations *declarations)
{
    const Module *module = declarations->module;
    Interface *interface = g_new(Interface, 1);
    *interface = (Interface){
        .buffers = g_array_new(false, false, sizeof(BufferBlock)),
        .push_constants = g_array_new(false, false, sizeof(PushConstant)),
        .constants = g_array_new(false, false, sizeof(SpecConstant)),
    };
    read_local_size(declarations, interface->local);
    g_autofree bool *is_used = module_find_used(module);
    bool in_used_function = false;
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        if (at->opcode == SpvOpFunction)
            in_used_function = is_used[at->result];
        else if (at->opcode == SpvOpVariable)
            add_variable(interface, declarations, at, is_used[at->result]);
        else if (at->opcode == SpvOpDecorate && at->operands[1] == SpvDecorationSpecId)
            add_constant(interface, declarations, at->operands[0], at->operands[2]);
        else if (in_used_function)
            add_accesses(interface, declarations, at);
    }
    return interface;
}

void interface_free(Interface *interface)
{
    if (!interface)
        return;
    g_array_unref(interface->buffers);
    g_array_unref(interface->push_constants);
    g_array_unref(interface->constants);
    g_free(interface);
}
