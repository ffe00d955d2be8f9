#include "backends/vulkan/features.h"

#include "backends/vulkan/registry.h"

static const struct {
    Feature feature;
    const char *name;
    const char *partner; /* that it needs too, or NULL */
} meanings[] = {
    {FEATURE_INT8, "shaderInt8"},
    {FEATURE_INT16, "shaderInt16"},
    {FEATURE_INT64, "shaderInt64"},
    {FEATURE_FLOAT16, "shaderFloat16"},
    {FEATURE_FLOAT64, "shaderFloat64"},
    {FEATURE_STORAGE8, "storageBuffer8BitAccess"},
    {FEATURE_STORAGE16, "storageBuffer16BitAccess"},
    {FEATURE_UNIFORM8, "uniformAndStorageBuffer8BitAccess"},
    {FEATURE_UNIFORM16, "uniformAndStorageBuffer16BitAccess"},
    {FEATURE_VALUE8, "storagePushConstant8"},
    {FEATURE_VALUE16, "storagePushConstant16"},
    {FEATURE_BUFFER_ATOMIC64, "shaderBufferInt64Atomics"},
    {FEATURE_SHARED_ATOMIC64, "shaderSharedInt64Atomics"},
    {FEATURE_SCALAR_LAYOUT, "scalarBlockLayout"},
    {FEATURE_UNIFORM_STD430, "uniformBufferStandardLayout"},
    {FEATURE_MEMORY_MODEL, "vulkanMemoryModel"},
    {FEATURE_DEVICE_ORDERING, "vulkanMemoryModel"},
    {FEATURE_ZERO_INITIALIZED_SHARED, "shaderZeroInitializeWorkgroupMemory"},
    {FEATURE_BUFFER_VARIABLE_POINTERS, "variablePointersStorageBuffer"},
    {FEATURE_VARIABLE_POINTERS, "variablePointers"},
    {FEATURE_STORAGE_ARRAY_INDEXING, "shaderStorageBufferArrayDynamicIndexing"},
    {FEATURE_UNIFORM_ARRAY_INDEXING, "shaderUniformBufferArrayDynamicIndexing"},
    {FEATURE_RUNTIME_BUFFER_ARRAYS, "runtimeDescriptorArray"},
    {FEATURE_INTEGER_DOT_PRODUCT, "shaderIntegerDotProduct"},
    {FEATURE_LAUNCH_OFFSET, "Vulkan 1.1"},
    {FEATURE_EMPTY_LAUNCH, "Vulkan 1.0"},
    {FEATURE_INDIRECT_LAUNCH, "Vulkan 1.0"},
    {FEATURE_SUBGROUPS, "VK_SUBGROUP_FEATURE_BASIC_BIT"},
    {FEATURE_SUBGROUP_VOTE, "VK_SUBGROUP_FEATURE_VOTE_BIT"},
    {FEATURE_SUBGROUP_BALLOT, "VK_SUBGROUP_FEATURE_BALLOT_BIT"},
    {FEATURE_SUBGROUP_ARITHMETIC, "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT"},
    {FEATURE_SUBGROUP_SHUFFLE, "VK_SUBGROUP_FEATURE_SHUFFLE_BIT"},
    {FEATURE_SUBGROUP_SHUFFLE_RELATIVE, "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT"},
    {FEATURE_SUBGROUP_CLUSTERED, "VK_SUBGROUP_FEATURE_CLUSTERED_BIT"},
    {FEATURE_SUBGROUP_QUAD, "VK_SUBGROUP_FEATURE_QUAD_BIT"},
    {FEATURE_SUBGROUP_EXTENDED_TYPES, "shaderSubgroupExtendedTypes"},
    {FEATURE_SUBGROUP_DYNAMIC_BROADCAST, "subgroupBroadcastDynamicId"},
    {FEATURE_FULL_SUBGROUPS, "computeFullSubgroups"},
    {FEATURE_INF_NAN_MODE, "shaderSignedZeroInfNanPreserveFloat32"},
    {FEATURE_FLOAT_MODES, "Vulkan 1.2"},
    {FEATURE_FLOAT_MODES, "VK_KHR_shader_float_controls"},
    {FEATURE_SUBGROUP_UNIFORM_CONTROL_FLOW, "shaderSubgroupUniformControlFlow"},
    {FEATURE_EXPLICIT_SHARED_LAYOUT, "workgroupMemoryExplicitLayout"},
    {FEATURE_EXPLICIT_SHARED8, "workgroupMemoryExplicitLayout8BitAccess"},
    {FEATURE_EXPLICIT_SHARED16, "workgroupMemoryExplicitLayout16BitAccess"},
    {FEATURE_FLOAT_ATOMICS, "VK_EXT_shader_atomic_float"},
    {FEATURE_BUFFER_ADDRESS, "bufferDeviceAddress", "Vulkan 1.2"},
    {FEATURE_ROBUST_BUFFERS, "robustBufferAccess2", "robustBufferAccess"},
    /* By their extensions, so that headers without them are what a skip names, not the device. */
    {FEATURE_SUBGROUP_ROTATE, "VK_KHR_shader_subgroup_rotate"},
    {FEATURE_MAXIMAL_RECONVERGENCE, "VK_KHR_shader_maximal_reconvergence"},
    {FEATURE_COOPERATIVE_MATRIX, "VK_KHR_cooperative_matrix"},
};

bool vulkan_features_have(const VulkanFeatures *features, const char *name)
{
    return g_hash_table_contains(features->names, name);
}

static void add_versions(VulkanFeatures *features, uint32_t version)
{
    static const char *const names[] = {"Vulkan 1.0", "Vulkan 1.1", "Vulkan 1.2", "Vulkan 1.3"};
    for (size_t minor = 0; minor < G_N_ELEMENTS(names); minor++) {
        if (minor <= VK_API_VERSION_MINOR(version))
            g_hash_table_add(features->names, (char *)names[minor]);
    }
}

static void add_extensions(VulkanFeatures *features, uint32_t version, const char *const *offered)
{
    for (const RegistryExtension *row = registry_extensions; row->name; row++) {
        if (version < row->least_version || version >= row->core_version ||
            !g_strv_contains(offered, row->name))
            continue;
        g_ptr_array_add(features->extensions, (char *)row->name);
        g_hash_table_add(features->names, (char *)row->name);
    }
}

static bool is_available(const VulkanFeatures *features, const RegistryStruct *row,
                         uint32_t version)
{
    return version < row->end_version &&
           (version >= row->first_version ||
            (row->extension && vulkan_features_have(features, row->extension)));
}

static VkBaseOutStructure *find_struct(VulkanFeatures *features, VkStructureType type)
{
    VkBaseOutStructure *link = features->core.pNext;
    while (link && link->sType != type)
        link = link->pNext;
    return link;
}

static void chain_structs(VulkanFeatures *features, uint32_t version)
{
    for (const RegistryStruct *row = registry_structs; row->size; row++) {
        if (!is_available(features, row, version) || find_struct(features, row->type))
            continue;
        VkBaseOutStructure *link = g_malloc0(row->size);
        *link = (VkBaseOutStructure){row->type, features->core.pNext};
        features->core.pNext = link;
    }
}

/* The memory model without device scope would make every ordinary atomic invalid. */
static bool is_half_a_model(const void *supported, const RegistrySwitch *switches,
                            const RegistrySwitch *one)
{
    for (const RegistrySwitch *at = switches; at->name; at++) {
        if (g_str_equal(at->name, "vulkanMemoryModelDeviceScope"))
            return g_str_has_prefix(one->name, "vulkanMemoryModel") &&
                   !G_STRUCT_MEMBER(VkBool32, supported, at->offset);
    }
    return false;
}

/* Turns off all from byte `start` on that is not among the switches. */
static void keep_switches(VulkanFeatures *features, void *structure, size_t start, size_t size,
                          const RegistrySwitch *switches, bool robust)
{
    g_autofree void *supported = g_memdup2(structure, size);
    memset((char *)structure + start, 0, size - start);
    for (const RegistrySwitch *at = switches; at->name; at++) {
        if (!G_STRUCT_MEMBER(VkBool32, supported, at->offset) ||
            is_half_a_model(supported, switches, at))
            continue;
        g_hash_table_add(features->names, (char *)at->name);
        G_STRUCT_MEMBER(VkBool32, structure, at->offset) =
            robust || !g_str_has_prefix(at->name, "robust");
    }
}

VulkanFeatures *vulkan_features_choose(VkPhysicalDevice physical, uint32_t version,
                                       const char *const *offered, bool robust)
{
    VulkanFeatures *features = g_new(VulkanFeatures, 1);
    *features = (VulkanFeatures){{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2},
                                 g_ptr_array_new(),
                                 g_hash_table_new(g_str_hash, g_str_equal)};
    add_versions(features, version);
    add_extensions(features, version, offered);
    if (g_strv_contains(offered, "VK_KHR_portability_subset"))
        g_ptr_array_add(features->extensions, "VK_KHR_portability_subset");
    chain_structs(features, version);
    if (version >= VK_API_VERSION_1_1)
        VULKAN_CALL(vkGetPhysicalDeviceFeatures2, physical, &features->core);
    else
        VULKAN_CALL(vkGetPhysicalDeviceFeatures, physical, &features->core.features);
    keep_switches(features, &features->core.features, 0, sizeof features->core.features,
                  registry_core_features, robust);
    for (const RegistryStruct *row = registry_structs; row->size; row++) {
        void *link = find_struct(features, row->type);
        if (link)
            keep_switches(features, link, sizeof(VkBaseOutStructure), row->size, row->switches,
                          robust);
    }
    return features;
}

void vulkan_features_free(VulkanFeatures *features)
{
    if (!features)
        return;
    for (VkBaseOutStructure *link = features->core.pNext, *next; link; link = next) {
        next = link->pNext;
        g_free(link);
    }
    g_ptr_array_unref(features->extensions);
    g_hash_table_unref(features->names);
    g_free(features);
}

FeatureSet vulkan_features_describe(const VulkanFeatures *features, const char *const *offered)
{
    FeatureSet set = 0;
    for (size_t row = 0; row < G_N_ELEMENTS(meanings); row++) {
        const char *name = meanings[row].name;
        const char *partner = meanings[row].partner;
        if ((vulkan_features_have(features, name) || g_strv_contains(offered, name)) &&
            (!partner || vulkan_features_have(features, partner)))
            set |= FEATURE_BIT(meanings[row].feature);
    }
    return set;
}
