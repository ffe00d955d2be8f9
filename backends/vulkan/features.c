#include "backends/vulkan/features.h"

#define AT(member) offsetof(VulkanFeatures, member)
#define TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name##_FEATURES
#define KHR_TYPE(name) VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##name##_FEATURES_KHR
#define NEVER_CORE UINT32_MAX

/* A structure of the chain. */
typedef struct {
    size_t offset;
    VkStructureType type;
    uint32_t core;         /* the version that has it without an extension; 0: see below */
    const char *extension; /* before that version */
} Link;

/* Those without `core` are part of `vulkan12` from 1.2 on, and may not be chained beside it. */
static const Link links[] = {
    {AT(storage16), TYPE(16BIT_STORAGE), VK_API_VERSION_1_1},
    {AT(pointers), TYPE(VARIABLE_POINTERS), VK_API_VERSION_1_1},
    {AT(vulkan12), TYPE(VULKAN_1_2), VK_API_VERSION_1_2},
    {AT(storage8), TYPE(8BIT_STORAGE), 0, "VK_KHR_8bit_storage"},
    {AT(small_types), TYPE(SHADER_FLOAT16_INT8), 0, "VK_KHR_shader_float16_int8"},
    {AT(atomic64), TYPE(SHADER_ATOMIC_INT64), 0, "VK_KHR_shader_atomic_int64"},
    {AT(scalar_layout), TYPE(SCALAR_BLOCK_LAYOUT), 0, "VK_EXT_scalar_block_layout"},
    {AT(uniform_layout), TYPE(UNIFORM_BUFFER_STANDARD_LAYOUT), 0,
     "VK_KHR_uniform_buffer_standard_layout"},
    {AT(memory_model), TYPE(VULKAN_MEMORY_MODEL), 0, "VK_KHR_vulkan_memory_model"},
    {AT(subgroup_types), TYPE(SHADER_SUBGROUP_EXTENDED_TYPES), 0,
     "VK_KHR_shader_subgroup_extended_types"},
    {AT(size_control), TYPE(SUBGROUP_SIZE_CONTROL), VK_API_VERSION_1_3,
     "VK_EXT_subgroup_size_control"},
    {AT(maintenance4), TYPE(MAINTENANCE_4), VK_API_VERSION_1_3, "VK_KHR_maintenance4"},
    {AT(zeroed_shared), TYPE(ZERO_INITIALIZE_WORKGROUP_MEMORY), VK_API_VERSION_1_3,
     "VK_KHR_zero_initialize_workgroup_memory"},
    {AT(dot_product), TYPE(SHADER_INTEGER_DOT_PRODUCT), VK_API_VERSION_1_3,
     "VK_KHR_shader_integer_dot_product"},
    {AT(uniform_flow), KHR_TYPE(SHADER_SUBGROUP_UNIFORM_CONTROL_FLOW), NEVER_CORE,
     "VK_KHR_shader_subgroup_uniform_control_flow"},
    {AT(shared_layout), KHR_TYPE(WORKGROUP_MEMORY_EXPLICIT_LAYOUT), NEVER_CORE,
     "VK_KHR_workgroup_memory_explicit_layout"},
};

/* A VkBool32 of the chain. */
typedef struct {
    FeatureSet gives;
    size_t offset;
    size_t partner; /* another that must be on with it, or 0 */
} Switch;

#define GIVES(name) FEATURE_BIT(FEATURE_##name)
/* clang-format off */
#define PROMOTED(name, structure, member)                                                          \
    {GIVES(name), AT(structure.member)}, /* NOLINT(bugprone-macro-parentheses): a designator */    \
    {GIVES(name), AT(vulkan12.member)}
/* clang-format on */

static const Switch switches[] = {
    {GIVES(INT16), AT(core.features.shaderInt16)},
    {GIVES(INT64), AT(core.features.shaderInt64)},
    {GIVES(FLOAT64), AT(core.features.shaderFloat64)},
    {GIVES(STORAGE16), AT(storage16.storageBuffer16BitAccess)},
    {GIVES(UNIFORM16), AT(storage16.uniformAndStorageBuffer16BitAccess)},
    {GIVES(VALUE16), AT(storage16.storagePushConstant16)},
    PROMOTED(STORAGE8, storage8, storageBuffer8BitAccess),
    PROMOTED(UNIFORM8, storage8, uniformAndStorageBuffer8BitAccess),
    PROMOTED(VALUE8, storage8, storagePushConstant8),
    PROMOTED(INT8, small_types, shaderInt8),
    PROMOTED(FLOAT16, small_types, shaderFloat16),
    PROMOTED(BUFFER_ATOMIC64, atomic64, shaderBufferInt64Atomics),
    PROMOTED(SHARED_ATOMIC64, atomic64, shaderSharedInt64Atomics),
    PROMOTED(SCALAR_LAYOUT, scalar_layout, scalarBlockLayout),
    PROMOTED(UNIFORM_STD430, uniform_layout, uniformBufferStandardLayout),
    PROMOTED(SUBGROUP_EXTENDED_TYPES, subgroup_types, shaderSubgroupExtendedTypes),
    /* The model without device scope would make every ordinary atomic invalid. */
    {GIVES(MEMORY_MODEL), AT(memory_model.vulkanMemoryModel),
     AT(memory_model.vulkanMemoryModelDeviceScope)},
    {GIVES(MEMORY_MODEL), AT(vulkan12.vulkanMemoryModel),
     AT(vulkan12.vulkanMemoryModelDeviceScope)},
    {GIVES(SUBGROUP_DYNAMIC_BROADCAST), AT(vulkan12.subgroupBroadcastDynamicId)},
    {GIVES(FULL_SUBGROUPS), AT(size_control.computeFullSubgroups)},
    {GIVES(ZERO_INITIALIZED_SHARED), AT(zeroed_shared.shaderZeroInitializeWorkgroupMemory)},
    {GIVES(BUFFER_VARIABLE_POINTERS), AT(pointers.variablePointersStorageBuffer)},
    {GIVES(VARIABLE_POINTERS), AT(pointers.variablePointers)},
    {GIVES(STORAGE_ARRAY_INDEXING), AT(core.features.shaderStorageBufferArrayDynamicIndexing)},
    {GIVES(UNIFORM_ARRAY_INDEXING), AT(core.features.shaderUniformBufferArrayDynamicIndexing)},
    {GIVES(RUNTIME_BUFFER_ARRAYS), AT(vulkan12.runtimeDescriptorArray)},
    {GIVES(INTEGER_DOT_PRODUCT), AT(dot_product.shaderIntegerDotProduct)},
    {GIVES(SUBGROUP_UNIFORM_CONTROL_FLOW), AT(uniform_flow.shaderSubgroupUniformControlFlow)},
    {GIVES(EXPLICIT_SHARED_LAYOUT), AT(shared_layout.workgroupMemoryExplicitLayout)},
    {GIVES(EXPLICIT_SHARED8), AT(shared_layout.workgroupMemoryExplicitLayout8BitAccess),
     AT(shared_layout.workgroupMemoryExplicitLayout)},
    {GIVES(EXPLICIT_SHARED16), AT(shared_layout.workgroupMemoryExplicitLayout16BitAccess),
     AT(shared_layout.workgroupMemoryExplicitLayout)},
    {0, AT(shared_layout.workgroupMemoryExplicitLayoutScalarBlockLayout),
     AT(shared_layout.workgroupMemoryExplicitLayout)},
    {0, AT(size_control.subgroupSizeControl)},
    /* For LocalSizeId, which is how SPIR-V 1.6 gives a group's size. */
    {0, AT(maintenance4.maintenance4)},
};

static bool is_core(const Link *link, uint32_t version)
{
    return link->core && version >= link->core;
}

static bool is_available(const Link *link, uint32_t version, const char *const *offered)
{
    if (is_core(link, version))
        return true;
    if (version < VK_API_VERSION_1_1 || (!link->core && version >= VK_API_VERSION_1_2))
        return false;
    return link->extension && g_strv_contains(offered, link->extension);
}

static void chain(VulkanFeatures *features, const Link *link)
{
    VkBaseOutStructure *structure = G_STRUCT_MEMBER_P(features, link->offset);
    structure->sType = link->type;
    structure->pNext = features->core.pNext;
    features->core.pNext = structure;
}

static FeatureSet copy_switches(const VulkanFeatures *supported, VulkanFeatures *enabled)
{
    FeatureSet features = 0;
    for (const Switch *row = switches; row < switches + G_N_ELEMENTS(switches); row++) {
        size_t partner = row->partner ? row->partner : row->offset;
        if (G_STRUCT_MEMBER(VkBool32, supported, row->offset) &&
            G_STRUCT_MEMBER(VkBool32, supported, partner)) {
            G_STRUCT_MEMBER(VkBool32, enabled, row->offset) = VK_TRUE;
            G_STRUCT_MEMBER(VkBool32, enabled, partner) = VK_TRUE;
            features |= row->gives;
        }
    }
    return features;
}

FeatureSet vulkan_features_choose(VkPhysicalDevice physical, uint32_t version,
                                  const char *const *offered, VulkanFeatures *enabled,
                                  GPtrArray *extensions)
{
    VulkanFeatures supported = {.core.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    *enabled = supported;
    for (const Link *link = links; link < links + G_N_ELEMENTS(links); link++) {
        if (!is_available(link, version, offered))
            continue;
        chain(&supported, link);
        chain(enabled, link);
        if (!is_core(link, version))
            g_ptr_array_add(extensions, (char *)link->extension);
    }
    if (version >= VK_API_VERSION_1_1)
        VULKAN_CALL(vkGetPhysicalDeviceFeatures2, physical, &supported.core);
    else
        VULKAN_CALL(vkGetPhysicalDeviceFeatures, physical, &supported.core.features);
    return copy_switches(&supported, enabled);
}
