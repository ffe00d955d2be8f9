#include "shaders/spirv/requirements.h"

#include "shaders/spirv/assembly.h"
#include "shaders/spirv/interface.h"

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
    {SpvCapabilitySignedZeroInfNanPreserve, NO_FEATURE}, /* and here on the width */
    {SpvCapabilityDenormPreserve, FEATURE_FLOAT_MODES},
    {SpvCapabilityDenormFlushToZero, FEATURE_FLOAT_MODES},
    {SpvCapabilityRoundingModeRTE, FEATURE_FLOAT_MODES},
    {SpvCapabilityRoundingModeRTZ, FEATURE_FLOAT_MODES},
    {SpvCapabilityAtomicFloat16AddEXT, FEATURE_FLOAT_ATOMICS},
    {SpvCapabilityAtomicFloat32AddEXT, FEATURE_FLOAT_ATOMICS},
    {SpvCapabilityAtomicFloat64AddEXT, FEATURE_FLOAT_ATOMICS},
    {SpvCapabilityAtomicFloat16MinMaxEXT, FEATURE_FLOAT_ATOMICS},
    {SpvCapabilityAtomicFloat32MinMaxEXT, FEATURE_FLOAT_ATOMICS},
    {SpvCapabilityAtomicFloat64MinMaxEXT, FEATURE_FLOAT_ATOMICS},
    {SpvCapabilityPhysicalStorageBufferAddresses, FEATURE_BUFFER_ADDRESS},
    {CAPABILITY_COOPERATIVE_MATRIX, FEATURE_COOPERATIVE_MATRIX},
    {SpvCapabilityVariablePointersStorageBuffer, FEATURE_BUFFER_VARIABLE_POINTERS},
    {SpvCapabilityVariablePointers, FEATURE_VARIABLE_POINTERS},
    {SpvCapabilityStorageBufferArrayDynamicIndexing, FEATURE_STORAGE_ARRAY_INDEXING},
    {SpvCapabilityUniformBufferArrayDynamicIndexing, FEATURE_UNIFORM_ARRAY_INDEXING},
    {SpvCapabilityRuntimeDescriptorArray, FEATURE_RUNTIME_BUFFER_ARRAYS},
    {SpvCapabilityDotProduct, FEATURE_INTEGER_DOT_PRODUCT},
    {SpvCapabilityDotProductInputAll, FEATURE_INTEGER_DOT_PRODUCT},
    {SpvCapabilityDotProductInput4x8Bit, FEATURE_INTEGER_DOT_PRODUCT},
    {SpvCapabilityDotProductInput4x8BitPacked, FEATURE_INTEGER_DOT_PRODUCT},
    {SpvCapabilityGroupNonUniform, FEATURE_SUBGROUPS},
    {SpvCapabilityGroupNonUniformVote, FEATURE_SUBGROUP_VOTE},
    {SpvCapabilityGroupNonUniformBallot, FEATURE_SUBGROUP_BALLOT},
    {SpvCapabilityGroupNonUniformArithmetic, FEATURE_SUBGROUP_ARITHMETIC},
    {SpvCapabilityGroupNonUniformShuffle, FEATURE_SUBGROUP_SHUFFLE},
    {SpvCapabilityGroupNonUniformShuffleRelative, FEATURE_SUBGROUP_SHUFFLE_RELATIVE},
    {SpvCapabilityGroupNonUniformClustered, FEATURE_SUBGROUP_CLUSTERED},
    {SpvCapabilityGroupNonUniformQuad, FEATURE_SUBGROUP_QUAD},
    {SpvCapabilityGroupNonUniformRotateKHR, FEATURE_SUBGROUP_ROTATE},
    {SpvCapabilityWorkgroupMemoryExplicitLayoutKHR, FEATURE_EXPLICIT_SHARED_LAYOUT},
    {SpvCapabilityWorkgroupMemoryExplicitLayout8BitAccessKHR, FEATURE_EXPLICIT_SHARED8},
    {SpvCapabilityWorkgroupMemoryExplicitLayout16BitAccessKHR, FEATURE_EXPLICIT_SHARED16},
};

/* Each comes with one of the features above, or with SPIR-V 1.3. */
static const char *const extensions[] = {"SPV_KHR_8bit_storage",
                                         "SPV_KHR_16bit_storage",
                                         "SPV_KHR_vulkan_memory_model",
                                         "SPV_KHR_float_controls",
                                         "SPV_KHR_variable_pointers",
                                         "SPV_EXT_descriptor_indexing",
                                         "SPV_KHR_integer_dot_product",
                                         "SPV_KHR_subgroup_uniform_control_flow",
                                         "SPV_KHR_workgroup_memory_explicit_layout",
                                         "SPV_KHR_storage_buffer_storage_class",
                                         "SPV_EXT_shader_atomic_float_add",
                                         "SPV_EXT_shader_atomic_float16_add",
                                         "SPV_EXT_shader_atomic_float_min_max",
                                         "SPV_KHR_physical_storage_buffer",
                                         "SPV_KHR_subgroup_rotate",
                                         "SPV_KHR_maximal_reconvergence",
                                         "SPV_KHR_cooperative_matrix",
                                         NULL};

static bool capability_features(SpvCapability capability, FeatureSet *features)
{
    for (size_t n = 0; n < G_N_ELEMENTS(capabilities); n++) {
        if (capabilities[n].capability != capability)
            continue;
        *features =
            capabilities[n].feature == NO_FEATURE ? 0 : FEATURE_BIT(capabilities[n].feature);
        return true;
    }
    return false;
}

/* Takes the text. The first is the one that is named. */
static void set_unsupported(Requirements *requirements, char *what)
{
    if (requirements->unsupported)
        g_free(what);
    else
        requirements->unsupported = what;
}

bool capability_is_known(SpvCapability capability)
{
    return capability_features(capability, &(FeatureSet){0});
}

char *requirements_find_unknown(const Module *module)
{
    for (const Instruction *at = module->instructions; at->opcode != SpvOpMemoryModel; at++) {
        if (at->opcode == SpvOpExtension && !g_strv_contains(extensions, (char *)at->operands))
            return g_strdup_printf("the extension %s", (const char *)at->operands);
        if (at->opcode != SpvOpCapability || capability_is_known(at->operands[0]))
            continue;
        g_autofree char *assembly = module_describe(module, at);
        return g_strconcat("the SPIR-V capability", assembly + strlen("OpCapability"), NULL);
    }
    return NULL;
}

bool module_has_float_mode(const Module *module, SpvExecutionMode mode, unsigned width)
{
    for (const Instruction *at = module->entry_point; at->opcode != SpvOpFunction; at++) {
        if (at->opcode == SpvOpExecutionMode && at->operands[0] == module->entry &&
            at->operands[1] == mode && at->operands[2] == width)
            return true;
    }
    return false;
}

const char *float_mode_name(SpvExecutionMode mode)
{
    static const char *const names[] = {"DenormPreserve", "DenormFlushToZero",
                                        "SignedZeroInfNanPreserve", "RoundingModeRTE",
                                        "RoundingModeRTZ"};
    return names[mode - FIRST_FLOAT_MODE];
}

static void add_capability(Requirements *requirements, SpvCapability capability)
{
    FeatureSet features = 0;
    capability_features(capability, &features);
    requirements->features |= features;
}

static void add_extension(Requirements *requirements, const char *name)
{
    if (g_str_equal(name, "SPV_KHR_storage_buffer_storage_class"))
        requirements->spirv_version = MAX(requirements->spirv_version, SPIRV_VERSION(3));
}

static void add_execution_mode(Requirements *requirements, const Instruction *at)
{
    SpvExecutionMode mode = at->operands[1];
    if (mode == SpvExecutionModeSubgroupUniformControlFlowKHR)
        requirements->features |= FEATURE_BIT(FEATURE_SUBGROUP_UNIFORM_CONTROL_FLOW);
    if (mode == MODE_MAXIMALLY_RECONVERGES)
        requirements->features |= FEATURE_BIT(FEATURE_MAXIMAL_RECONVERGENCE);
    if (mode == SpvExecutionModeSignedZeroInfNanPreserve)
        requirements->features |=
            FEATURE_BIT(at->operands[2] == 32 ? FEATURE_INF_NAN_MODE : FEATURE_FLOAT_MODES);
    if (mode == SpvExecutionModeDenormPreserve && at->operands[2] <= 64)
        requirements->promises |= FEATURE_BIT(denormal_feature(at->operands[2]));
}

static bool has_extended_type(const Module *module, uint32_t id)
{
    const Instruction *type = module_component_type(module, id);
    return (type->opcode == SpvOpTypeInt && type->operands[0] != 32) ||
           (type->opcode == SpvOpTypeFloat && type->operands[0] == 16);
}

static void add_subgroup_operation(Requirements *requirements, const Module *module,
                                   const Instruction *at)
{
    requirements->features |= FEATURE_BIT(FEATURE_SUBGROUPS);
    bool compares = at->opcode == SpvOpGroupNonUniformAllEqual;
    if (has_extended_type(module, compares ? at->operands[1] : at->result))
        requirements->features |= FEATURE_BIT(FEATURE_SUBGROUP_EXTENDED_TYPES);
    bool broadcasts = at->opcode == SpvOpGroupNonUniformBroadcast ||
                      at->opcode == SpvOpGroupNonUniformQuadBroadcast;
    SpvOp source = broadcasts ? module_definition(module, at->operands[2])->opcode : SpvOpConstant;
    if (source < SpvOpConstantTrue || source > SpvOpSpecConstantOp)
        requirements->features |= FEATURE_BIT(FEATURE_SUBGROUP_DYNAMIC_BROADCAST);
}

static void add_atomic(Requirements *requirements, const Module *module, uint32_t pointer)
{
    const Instruction *type = module_pointee(module, pointer);
    if (type->opcode == SpvOpTypeFloat)
        requirements->features |= FEATURE_BIT(FEATURE_FLOAT_ATOMICS);
    if (type->opcode != SpvOpTypeInt || type->operands[0] != 64)
        return;
    bool is_shared = module_type_of(module, pointer)->operands[0] == SpvStorageClassWorkgroup;
    requirements->features |=
        FEATURE_BIT(is_shared ? FEATURE_SHARED_ATOMIC64 : FEATURE_BUFFER_ATOMIC64);
}

/* The validator sees only defaults, and a driver may do anything with such an array. */
static void add_array(Requirements *requirements, const Declarations *declarations,
                      const Instruction *at)
{
    if (declarations->types[at->operands[0]] && !declarations->types[at->result])
        set_unsupported(requirements,
                        g_strdup("an array whose specialised length is not from 1 to 2147483647"));
}

static void add_variables(Requirements *requirements, const Declarations *declarations)
{
    double shared_bytes = 0;
    for (const Instruction *at = NULL;
         (at = module_next(declarations->module, at, SpvOpVariable));) {
        const SpirvType *pointer = declarations->types[at->type];
        if (at->operands[0] == SpvStorageClassUniformConstant)
            set_unsupported(requirements, g_strdup("images or samplers"));
        if (at->operands[0] != SpvStorageClassWorkgroup || !pointer)
            continue;
        const SpirvType *type = pointer->element;
        /* Blocks alias one another. */
        if (module_decoration(declarations->module, type->id, NO_MEMBER, SpvDecorationBlock))
            shared_bytes = MAX(shared_bytes, block_size(declarations->module, type));
        else
            shared_bytes = std430_offset(shared_bytes, type) + type->size;
        if (at->count > 1)
            requirements->features |= FEATURE_BIT(FEATURE_ZERO_INITIALIZED_SHARED);
    }
    requirements->shared_bytes = (uint64_t)MIN(shared_bytes, 0x1p63);
}

Requirements requirements_read(const Declarations *declarations)
{
    const Module *module = declarations->module;
    Requirements requirements = {.spirv_version = module->version};
    for (unsigned n = 0; n < module->count; n++) {
        const Instruction *at = &module->instructions[n];
        if (at->opcode == SpvOpCapability)
            add_capability(&requirements, at->operands[0]);
        else if (at->opcode == SpvOpExecutionMode)
            add_execution_mode(&requirements, at);
        else if (at->opcode == SpvOpExtension)
            add_extension(&requirements, (const char *)at->operands);
        else if (at->opcode == SpvOpDecorationGroup) /* module_decoration would miss them */
            set_unsupported(&requirements, g_strdup("decoration groups"));
        else if (at->opcode == SpvOpTypeArray)
            add_array(&requirements, declarations, at);
        else if (opcode_is_subgroup(at->opcode))
            add_subgroup_operation(&requirements, module, at);
        else if (opcode_is_atomic(at->opcode))
            add_atomic(&requirements, module, at->operands[0]);
    }
    add_variables(&requirements, declarations);
    return requirements;
}
