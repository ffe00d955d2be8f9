#include "runner/kernel/mend.h"

#include <spirv/unified1/GLSL.std.450.h>

/* Of OpExtInst. */
enum {
    FUNCTION_OPERAND = 1,
    FIRST_ARGUMENT = 2,
};

static const struct {
    SpvOp type;
    uint32_t width;
    SpvCapability capability;
} narrow_types[] = {
    {SpvOpTypeInt, 8, SpvCapabilityInt8},
    {SpvOpTypeInt, 16, SpvCapabilityInt16},
    {SpvOpTypeFloat, 16, SpvCapabilityFloat16},
};

bool glslang_overstates_needs(const Module *module)
{
    return module->version == 0x10000 &&
           module_has_capability(module, SpvCapabilityUniformAndStorageBuffer8BitAccess);
}

/* Storage capabilities allow only loads, stores and conversions of a narrow type. */
static bool computes_with(const Module *module, SpvOp opcode, uint32_t width)
{
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpExtInst));) {
        for (uint32_t n = FIRST_ARGUMENT; n < at->count; n++) {
            const Instruction *type = module_component_type(module, at->operands[n]);
            if (type->opcode == opcode && type->operands[0] == width)
                return true;
        }
    }
    return false;
}

static bool finds_bit_in_other_width(const Module *module)
{
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpExtInst));) {
        const Instruction *set = module_definition(module, at->operands[0]);
        if (g_str_equal((const char *)set->operands, "GLSL.std.450") &&
            at->operands[FUNCTION_OPERAND] == GLSLstd450FindILsb &&
            module_component_type(module, at->operands[FIRST_ARGUMENT])->operands[0] != 32)
            return true;
    }
    return false;
}

bool glslang_mend(Module **module, const Node *place, GError **error)
{
    if (finds_bit_in_other_width(*module))
        return node_fail(place, error, SPEC_ERROR_KERNEL,
                         "SPIR-V defines findLSB only for 32-bit operands");
    for (size_t n = 0; n < G_N_ELEMENTS(narrow_types); n++) {
        if (computes_with(*module, narrow_types[n].type, narrow_types[n].width))
            module_add_capability(module, narrow_types[n].capability);
    }
    return true;
}
