#include "runner/kernel/interface.h"

static bool matches_buffer(const Module *module, const Instruction *variable,
                           const Program *program)
{
    int64_t binding = module_binding(module, variable->result);
    const uint32_t *set =
        module_decoration(module, variable->result, NO_MEMBER, SpvDecorationDescriptorSet);
    const Instruction *block = module_pointee(module, variable->result);
    bool is_storage = variable->operands[0] == SpvStorageClassStorageBuffer ||
                      module_decoration(module, block->result, NO_MEMBER, SpvDecorationBufferBlock);
    return binding >= 0 && (size_t)binding < program->parameter_count && set && set[1] == 0 &&
           block->opcode == SpvOpTypeStruct &&
           program->parameters[binding].kind ==
               (is_storage ? PARAMETER_STORAGE : PARAMETER_UNIFORM);
}

static bool matches_values(const Module *module, const Instruction *block, const Program *program)
{
    for (uint32_t member = 0; member < block->count; member++) {
        const uint32_t *offset =
            module_decoration(module, block->result, (int)member, SpvDecorationOffset);
        bool found = false;
        for (size_t n = 0; n < program->parameter_count; n++)
            found |= program->parameters[n].kind == PARAMETER_VALUE &&
                     program->parameters[n].offset == offset[1];
        if (!found)
            return false;
    }
    return true;
}

static bool check_variables(const Module *module, const Program *program, const Node *place,
                            GError **error)
{
    g_autofree bool *bound = g_new0(bool, program->parameter_count);
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpVariable));) {
        SpvStorageClass storage = at->operands[0];
        if (storage == SpvStorageClassPushConstant &&
            !matches_values(module, module_pointee(module, at->result), program))
            return node_fail(place, error, SPEC_ERROR_KERNEL,
                             "the kernel has push constants that \"values\" does not give");
        if (storage != SpvStorageClassUniform && storage != SpvStorageClassStorageBuffer)
            continue;
        if (!matches_buffer(module, at, program) || bound[module_binding(module, at->result)])
            return node_fail(place, error, SPEC_ERROR_KERNEL,
                             "the kernel has a block that is none of those under \"buffers\"; in "
                             "GLSL, declare it there alone");
        bound[module_binding(module, at->result)] = true;
    }
    return true;
}

static bool has_local_size(const Module *module, const Program *program)
{
    /* The built-in overrides the execution mode. */
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpDecorate));) {
        if (at->operands[1] != SpvDecorationBuiltIn || at->operands[2] != SpvBuiltInWorkgroupSize)
            continue;
        const Instruction *sizes = module_definition(module, at->operands[0]);
        bool equal = sizes->count == 3;
        for (int axis = 0; equal && axis < 3; axis++) {
            uint64_t size;
            equal = module_constant(module, program, sizes->operands[axis], &size) &&
                    size == program->local[axis];
        }
        return equal;
    }
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpExecutionMode));) {
        if (at->operands[1] == SpvExecutionModeLocalSize)
            return memcmp(at->operands + 2, program->local, sizeof program->local) == 0;
    }
    return false;
}

bool interface_check(const Module *module, const Program *program, const Node *place,
                     GError **error)
{
    const Instruction *entry = module_next(module, NULL, SpvOpEntryPoint);
    if (entry->operands[0] != SpvExecutionModelGLCompute ||
        !g_str_equal((const char *)&entry->operands[2], "main"))
        return node_fail(place, error, SPEC_ERROR_KERNEL,
                         "the entry point must be GLCompute, and named \"main\"");
    if (!has_local_size(module, program))
        return node_fail(place, error, SPEC_ERROR_KERNEL,
                         "the kernel's local size must be the one under \"local\", %u x %u x %u",
                         program->local[0], program->local[1], program->local[2]);
    return check_variables(module, program, place, error);
}

static Access instruction_access(const Module *module, const Instruction *at)
{
    if (at->opcode == SpvOpArrayLength)
        return ACCESS_MEASURES;
    if (at->opcode != SpvOpStore && at->opcode != SpvOpCopyMemory)
        return 0;
    SpvOp type = module_pointee(module, at->operands[0])->opcode;
    bool is_whole = type == SpvOpTypeStruct || type == SpvOpTypeArray || type == SpvOpTypeMatrix;
    return is_whole ? ACCESS_STORES_WHOLE : 0;
}

void interface_find_access(const Module *module, Access *access)
{
    for (guint n = 0; n < module->instructions->len; n++) {
        const Instruction *at = &g_array_index(module->instructions, Instruction, n);
        Access found = instruction_access(module, at);
        int64_t binding = found ? module_binding(module, at->operands[0]) : -1;
        if (binding >= 0)
            access[binding] |= found;
    }
}
