#include "runner/kernel/needs.h"

#include <math.h>

#include "runner/kernel/compile.h"

#define NO_FEATURE FEATURE_COUNT

static const struct {
    SpvCapability capability;
    Feature feature;
} capabilities[] = {
    {SpvCapabilityShader, NO_FEATURE},
    {SpvCapabilityMatrix, NO_FEATURE},
    {SpvCapabilityInt64Atomics, NO_FEATURE}, /* which feature depends on the memory */
    {SpvCapabilityInt8, FEATURE_INT8},
    {SpvCapabilityInt16, FEATURE_INT16},
    {SpvCapabilityInt64, FEATURE_INT64},
    {SpvCapabilityFloat16, FEATURE_FLOAT16},
    {SpvCapabilityFloat64, FEATURE_FLOAT64},
    {SpvCapabilityStorageBuffer8BitAccess, FEATURE_STORAGE8},
    {SpvCapabilityStorageBuffer16BitAccess, FEATURE_STORAGE16},
    {SpvCapabilityUniformAndStorageBuffer8BitAccess, FEATURE_UNIFORM8},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess, FEATURE_UNIFORM16},
    {SpvCapabilityStoragePushConstant8, FEATURE_VALUE8},
    {SpvCapabilityStoragePushConstant16, FEATURE_VALUE16},
    {SpvCapabilityVulkanMemoryModel, FEATURE_MEMORY_MODEL},
    {SpvCapabilityVulkanMemoryModelDeviceScope, FEATURE_MEMORY_MODEL},
    {SpvCapabilitySignedZeroInfNanPreserve, FEATURE_INF_NAN_MODE},
    {SpvCapabilityGroupNonUniform, FEATURE_SUBGROUPS},
    {SpvCapabilityGroupNonUniformVote, FEATURE_SUBGROUP_VOTE},
    {SpvCapabilityGroupNonUniformBallot, FEATURE_SUBGROUP_BALLOT},
    {SpvCapabilityGroupNonUniformArithmetic, FEATURE_SUBGROUP_ARITHMETIC},
    {SpvCapabilityGroupNonUniformShuffle, FEATURE_SUBGROUP_SHUFFLE},
    {SpvCapabilityGroupNonUniformShuffleRelative, FEATURE_SUBGROUP_SHUFFLE_RELATIVE},
    {SpvCapabilityGroupNonUniformClustered, FEATURE_SUBGROUP_CLUSTERED},
    {SpvCapabilityGroupNonUniformQuad, FEATURE_SUBGROUP_QUAD},
};

/* Each comes with one of the features above, or with SPIR-V 1.3. */
static const char *const extensions[] = {"SPV_KHR_8bit_storage",
                                         "SPV_KHR_16bit_storage",
                                         "SPV_KHR_vulkan_memory_model",
                                         "SPV_KHR_float_controls",
                                         "SPV_KHR_storage_buffer_storage_class",
                                         NULL};

static void add_capability(Needs *needs, const Module *module, unsigned index)
{
    const Instruction *instruction = &g_array_index(module->instructions, Instruction, index);
    for (size_t n = 0; n < G_N_ELEMENTS(capabilities); n++) {
        if (capabilities[n].capability != instruction->operands[0])
            continue;
        if (capabilities[n].feature != NO_FEATURE)
            needs->features |= FEATURE_BIT(capabilities[n].feature);
        return;
    }
    g_autofree char *name = capability_name(module, index);
    if (!needs->foreign)
        needs->foreign = g_strdup_printf("the SPIR-V capability %s", name);
}

static void add_extension(Needs *needs, const char *name)
{
    if (!g_strv_contains(extensions, name) && !needs->foreign)
        needs->foreign = g_strdup_printf("the extension %s", name);
    if (g_str_equal(name, "SPV_KHR_storage_buffer_storage_class"))
        needs->spirv_version = MAX(needs->spirv_version, 0x10300);
}

static void add_execution_mode(Needs *needs, const Instruction *at)
{
    if (at->operands[1] == SpvExecutionModeSignedZeroInfNanPreserve && at->operands[2] != 32 &&
        !needs->foreign)
        needs->foreign = g_strdup_printf("SignedZeroInfNanPreserve for %u bits", at->operands[2]);
}

static bool has_extended_type(const Module *module, uint32_t id)
{
    const Instruction *type = module_component_type(module, id);
    return (type->opcode == SpvOpTypeInt && type->operands[0] != 32) ||
           (type->opcode == SpvOpTypeFloat && type->operands[0] == 16);
}

static void add_subgroup_operation(Needs *needs, const Module *module, const Instruction *at)
{
    bool compares = at->opcode == SpvOpGroupNonUniformAllEqual;
    if (has_extended_type(module, compares ? at->operands[1] : at->result))
        needs->features |= FEATURE_BIT(FEATURE_SUBGROUP_EXTENDED_TYPES);
    bool broadcasts = at->opcode == SpvOpGroupNonUniformBroadcast ||
                      at->opcode == SpvOpGroupNonUniformQuadBroadcast;
    SpvOp source = broadcasts ? module_definition(module, at->operands[2])->opcode : SpvOpConstant;
    if (source < SpvOpConstantTrue || source > SpvOpSpecConstantOp)
        needs->features |= FEATURE_BIT(FEATURE_SUBGROUP_DYNAMIC_BROADCAST);
}

static void add_atomic(Needs *needs, const Module *module, uint32_t pointer)
{
    if (module_pointee(module, pointer)->operands[0] != 64)
        return;
    bool is_shared = module_type_of(module, pointer)->operands[0] == SpvStorageClassWorkgroup;
    needs->features |= FEATURE_BIT(is_shared ? FEATURE_SHARED_ATOMIC64 : FEATURE_BUFFER_ATOMIC64);
}

typedef struct {
    const Module *module;
    const Program *program;
    bool unknown; /* a length is computed in a way that is not followed here */
} Sizer;

static double array_length(Sizer *sizer, uint32_t id)
{
    const Instruction *at = module_definition(sizer->module, id);
    uint64_t value;
    if (module_constant(sizer->module, sizer->program, id, &value))
        return (double)value;
    SpvOp operation = at->opcode == SpvOpSpecConstantOp && at->count == 3 ? at->operands[0] : 0;
    double left = operation ? array_length(sizer, at->operands[1]) : 0;
    double right = operation ? array_length(sizer, at->operands[2]) : 0;
    switch (operation) {
    case SpvOpIAdd:
        return left + right;
    case SpvOpISub:
        return left - right;
    case SpvOpIMul:
        return left * right;
    case SpvOpUDiv:
    case SpvOpSDiv:
        return floor(left / MAX(right, 1));
    case SpvOpShiftLeftLogical:
        return left * exp2(right);
    case SpvOpShiftRightLogical:
    case SpvOpShiftRightArithmetic:
        return floor(left / exp2(right));
    default:
        sizer->unknown = true;
        return 1;
    }
}

/* In doubles, which cannot wrap however large the kernel's arrays are. */
typedef struct {
    double size;
    double alignment;
} Room;

static void room_append(Room *room, Room next)
{
    room->size = ceil(room->size / next.alignment) * next.alignment + next.size;
    room->alignment = MAX(room->alignment, next.alignment);
}

static double room_stride(Room room)
{
    return ceil(room.size / room.alignment) * room.alignment;
}

static Room type_room(Sizer *sizer, uint32_t id)
{
    const Instruction *type = module_definition(sizer->module, id);
    Room room = {0, 1};
    switch (type->opcode) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return (Room){type->operands[0] / 8.0, type->operands[0] / 8.0};
    case SpvOpTypeVector:
        room = type_room(sizer, type->operands[0]);
        return (Room){room.size * type->operands[1], room.size * (type->operands[1] > 2 ? 4 : 2)};
    case SpvOpTypeMatrix:
        room = type_room(sizer, type->operands[0]);
        return (Room){room_stride(room) * type->operands[1], room.alignment};
    case SpvOpTypeArray:
        room = type_room(sizer, type->operands[0]);
        return (Room){room_stride(room) * array_length(sizer, type->operands[1]), room.alignment};
    case SpvOpTypeStruct:
        for (uint32_t n = 0; n < type->count; n++)
            room_append(&room, type_room(sizer, type->operands[n]));
        return (Room){room_stride(room), room.alignment};
    default:
        return (Room){4, 4};
    }
}

static void add_variables(Needs *needs, const Module *module, const Program *program)
{
    Sizer sizer = {module, program};
    Room shared = {0, 1};
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpVariable));) {
        if (at->operands[0] == SpvStorageClassWorkgroup)
            room_append(&shared, type_room(&sizer, module_pointee(module, at->result)->result));
        if (at->operands[0] == SpvStorageClassUniformConstant && !needs->foreign)
            needs->foreign = g_strdup("images or samplers");
    }
    needs->shared_bytes = (uint64_t)CLAMP(shared.size, 0, 0x1p63);
    if (sizer.unknown && !needs->foreign)
        needs->foreign = g_strdup("a shared array whose length comes from specialisation constants "
                                  "by more than + - * / << >>");
}

Needs needs_derive(const Module *module, const Program *program)
{
    Needs needs = {.spirv_version = module->version};
    for (guint n = 0; n < module->instructions->len; n++) {
        const Instruction *at = &g_array_index(module->instructions, Instruction, n);
        if (at->opcode == SpvOpCapability)
            add_capability(&needs, module, n);
        else if (at->opcode == SpvOpExecutionMode)
            add_execution_mode(&needs, at);
        else if (at->opcode == SpvOpExtension)
            add_extension(&needs, (const char *)at->operands);
        else if (at->opcode >= SpvOpGroupNonUniformElect &&
                 at->opcode <= SpvOpGroupNonUniformQuadSwap)
            add_subgroup_operation(&needs, module, at);
        else if (at->opcode >= SpvOpAtomicLoad && at->opcode <= SpvOpAtomicXor)
            add_atomic(&needs, module, at->operands[0]);
    }
    add_variables(&needs, module, program);
    return needs;
}
