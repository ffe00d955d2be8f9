#include "shaders/spirv/requirements.h"

#include "shaders/spirv/assembly.h"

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
                                         NULL};

bool capability_features(SpvCapability capability, FeatureSet *features)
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

static void add_capability(Requirements *requirements, const Module *module, const Instruction *at)
{
    FeatureSet features;
    if (capability_features(at->operands[0], &features)) {
        requirements->features |= features;
    } else if (!requirements->unsupported) {
        g_autofree char *assembly = module_describe(module, at);
        requirements->unsupported =
            g_strconcat("the SPIR-V capability", assembly + strlen("OpCapability"), NULL);
    }
}

static void add_extension(Requirements *requirements, const char *name)
{
    if (!g_strv_contains(extensions, name))
        set_unsupported(requirements, g_strdup_printf("the extension %s", name));
    if (g_str_equal(name, "SPV_KHR_storage_buffer_storage_class"))
        requirements->spirv_version = MAX(requirements->spirv_version, SPIRV_VERSION(3));
}

static void add_execution_mode(Requirements *requirements, const Instruction *at)
{
    if (at->operands[1] == SpvExecutionModeSubgroupUniformControlFlowKHR)
        requirements->features |= FEATURE_BIT(FEATURE_SUBGROUP_UNIFORM_CONTROL_FLOW);
    if (at->operands[1] == SpvExecutionModeSignedZeroInfNanPreserve && at->operands[2] != 32)
        set_unsupported(requirements,
                        g_strdup_printf("SignedZeroInfNanPreserve for %u bits", at->operands[2]));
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
    if (module_pointee(module, pointer)->operands[0] != 64)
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
        shared_bytes = std430_offset(shared_bytes, pointer->element) + pointer->element->size;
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
            add_capability(&requirements, module, at);
        else if (at->opcode == SpvOpExecutionMode)
            add_execution_mode(&requirements, at);
        else if (at->opcode == SpvOpExtension)
            add_extension(&requirements, (const char *)at->operands);
        else if (at->opcode == SpvOpDecorationGroup) /* module_decoration would miss them */
            set_unsupported(&requirements, g_strdup("decoration groups"));
        else if (at->opcode == SpvOpTypeArray)
            add_array(&requirements, declarations, at);
        else if (at->opcode >= SpvOpGroupNonUniformElect &&
                 at->opcode <= SpvOpGroupNonUniformQuadSwap)
            add_subgroup_operation(&requirements, module, at);
        else if (at->opcode >= SpvOpAtomicLoad && at->opcode <= SpvOpAtomicXor)
            add_atomic(&requirements, module, at->operands[0]);
    }
    add_variables(&requirements, declarations);
    return requirements;
}
