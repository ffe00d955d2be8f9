#include "runner/load/amber/requirements.h"

#include <string.h>

/* The kernel or its launch shows whether it is needed. */
#define IMPLIED FEATURE_COUNT

typedef struct {
    const char *name;
    Feature feature;
} Requirement;

/* By the name of the member, without that of its structure. */
static const Requirement features[] = {
    {"shaderInt8", FEATURE_INT8},
    {"shaderInt16", FEATURE_INT16},
    {"shaderInt64", FEATURE_INT64},
    {"shaderFloat16", FEATURE_FLOAT16},
    {"shaderFloat64", FEATURE_FLOAT64},
    {"storageBuffer8BitAccess", FEATURE_STORAGE8},
    {"storageBuffer16BitAccess", FEATURE_STORAGE16},
    {"uniformAndStorageBuffer8BitAccess", FEATURE_UNIFORM8},
    {"uniformAndStorageBuffer16BitAccess", FEATURE_UNIFORM16},
    {"storagePushConstant8", FEATURE_VALUE8},
    {"storagePushConstant16", FEATURE_VALUE16},
    {"shaderBufferInt64Atomics", FEATURE_BUFFER_ATOMIC64},
    {"shaderSharedInt64Atomics", FEATURE_SHARED_ATOMIC64},
    {"scalarBlockLayout", FEATURE_SCALAR_LAYOUT},
    {"vulkanMemoryModel", FEATURE_MEMORY_MODEL},
    {"vulkanMemoryModelDeviceScope", FEATURE_MEMORY_MODEL},
    {"shaderZeroInitializeWorkgroupMemory", FEATURE_ZERO_INITIALIZED_SHARED},
    {"variablePointersStorageBuffer", FEATURE_BUFFER_VARIABLE_POINTERS},
    {"variablePointers", FEATURE_VARIABLE_POINTERS},
    {"shaderStorageBufferArrayDynamicIndexing", FEATURE_STORAGE_ARRAY_INDEXING},
    {"shaderUniformBufferArrayDynamicIndexing", FEATURE_UNIFORM_ARRAY_INDEXING},
    {"shaderSubgroupExtendedTypes", FEATURE_SUBGROUP_EXTENDED_TYPES},
    {"shaderSignedZeroInfNanPreserveFloat32", FEATURE_INF_NAN_MODE},
    {"computeFullSubgroups", FEATURE_FULL_SUBGROUPS},
    {"bufferDeviceAddress", FEATURE_BUFFER_ADDRESS},
    {"cooperativeMatrix", FEATURE_COOPERATIVE_MATRIX},
    {"shaderMaximalReconvergence", FEATURE_MAXIMAL_RECONVERGENCE},
    {"shaderSubgroupRotate", FEATURE_SUBGROUP_ROTATE},
    {"subgroupSizeControl", IMPLIED},
    /* Of SubgroupSupportedOperations and SubgroupSupportedStages. */
    {"basic", FEATURE_SUBGROUPS},
    {"vote", FEATURE_SUBGROUP_VOTE},
    {"arithmetic", FEATURE_SUBGROUP_ARITHMETIC},
    {"ballot", FEATURE_SUBGROUP_BALLOT},
    {"shuffle", FEATURE_SUBGROUP_SHUFFLE},
    {"shuffleRelative", FEATURE_SUBGROUP_SHUFFLE_RELATIVE},
    {"clustered", FEATURE_SUBGROUP_CLUSTERED},
    {"quad", FEATURE_SUBGROUP_QUAD},
    {"compute", FEATURE_SUBGROUPS},
};

/* Any other could change what a kernel does without a sign in its module. */
static const Requirement extensions[] = {
    {"VK_EXT_descriptor_indexing", IMPLIED},
    {"VK_EXT_scalar_block_layout", IMPLIED},
    {"VK_EXT_shader_atomic_float", IMPLIED},
    {"VK_EXT_shader_atomic_float2", IMPLIED},
    {"VK_EXT_subgroup_size_control", IMPLIED},
    {"VK_KHR_16bit_storage", IMPLIED},
    {"VK_KHR_8bit_storage", IMPLIED},
    {"VK_KHR_buffer_device_address", IMPLIED},
    {"VK_KHR_cooperative_matrix", IMPLIED},
    {"VK_KHR_get_physical_device_properties2", IMPLIED},
    {"VK_KHR_maintenance4", IMPLIED},
    {"VK_KHR_relaxed_block_layout", IMPLIED},
    {"VK_KHR_shader_atomic_int64", IMPLIED},
    {"VK_KHR_shader_float16_int8", IMPLIED},
    {"VK_KHR_shader_float_controls", IMPLIED},
    {"VK_KHR_shader_integer_dot_product", IMPLIED},
    {"VK_KHR_shader_maximal_reconvergence", IMPLIED},
    {"VK_KHR_shader_non_semantic_info", IMPLIED},
    {"VK_KHR_shader_subgroup_extended_types", IMPLIED},
    {"VK_KHR_shader_subgroup_rotate", IMPLIED},
    {"VK_KHR_shader_subgroup_uniform_control_flow", FEATURE_SUBGROUP_UNIFORM_CONTROL_FLOW},
    {"VK_KHR_spirv_1_4", IMPLIED},
    {"VK_KHR_storage_buffer_storage_class", IMPLIED},
    {"VK_KHR_uniform_buffer_standard_layout", IMPLIED},
    {"VK_KHR_variable_pointers", IMPLIED},
    {"VK_KHR_vulkan_memory_model", IMPLIED},
    {"VK_KHR_workgroup_memory_explicit_layout", IMPLIED},
    {"VK_KHR_zero_initialize_workgroup_memory", IMPLIED},
};

/* NULL if the table has no such row. */
static const char *add(Script *script, const Requirement *table, size_t count, const char *name)
{
    for (const Requirement *row = table; row < table + count; row++) {
        if (!g_str_equal(row->name, name))
            continue;
        script->features |= row->feature == IMPLIED ? 0 : FEATURE_BIT(row->feature);
        return row->name;
    }
    return NULL;
}

bool requirement_is_feature(const char *name)
{
    return !strchr(name, '_') || strchr(name, '.');
}

void requirement_add_feature(Script *script, Cursor *cursor, const char *name)
{
    const char *dot = strrchr(name, '.');
    if (!add(script, features, G_N_ELEMENTS(features), dot ? dot + 1 : name))
        cursor_skip(cursor, "the feature %s", name);
}

void requirement_add_extension(Script *script, Cursor *cursor, const char *name)
{
    const char *known = add(script, extensions, G_N_ELEMENTS(extensions), name);
    if (!known)
        cursor_skip(cursor, "the extension %s", name);
    else if (!g_str_has_suffix(known, "properties2") &&
             !g_ptr_array_find(script->extensions, known, NULL))
        g_ptr_array_add(script->extensions, (char *)known);
}

char *requirements_find_unmet(const Script *script, const Facts *facts)
{
    const DeviceInfo *device = facts->device;
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (script->features & ~device->features & FEATURE_BIT(feature))
            return g_strconcat("device.", feature_name(feature), NULL);
    }
    bool lists_them = g_str_equal(facts->backend->name, "vulkan") && device->extensions;
    for (guint n = 0; lists_them && n < script->extensions->len; n++) {
        if (!g_strv_contains((const char *const *)device->extensions, script->extensions->pdata[n]))
            return g_strdup(script->extensions->pdata[n]);
    }
    return NULL;
}
