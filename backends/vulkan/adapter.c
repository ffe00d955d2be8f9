#include "backends/vulkan/adapter.h"

#include "backends/vulkan/matrices.h"
#include "backends/vulkan/registry.h"

enum {
    VENDOR_NVIDIA = 0x10de,
    LARGEST_SUBGROUP = 128
};

/* Drivers that are known by another word than the first of their own name. */
static const struct {
    VkDriverId id;
    const char *word;
} driver_words[] = {
    {VK_DRIVER_ID_MESA_LLVMPIPE, "lavapipe"},
    {VK_DRIVER_ID_INTEL_OPEN_SOURCE_MESA, "anv"},
    {VK_DRIVER_ID_AMD_OPEN_SOURCE, "amdvlk"},
};

/* By Vulkan's minor version. */
static const uint32_t spirv_versions[] = {0x10000, 0x10300, 0x10500, 0x10600};

static GStrv list_extensions(VkPhysicalDevice handle, GError **error)
{
    uint32_t count = 0;
    if (!VULKAN_CHECK(error, vkEnumerateDeviceExtensionProperties, handle, NULL, &count, NULL))
        return NULL;
    g_autofree VkExtensionProperties *list = g_new0(VkExtensionProperties, count);
    if (!VULKAN_CHECK(error, vkEnumerateDeviceExtensionProperties, handle, NULL, &count, list))
        return NULL;
    GStrv names = g_new0(char *, (size_t)count + 1);
    for (uint32_t index = 0; index < count; index++)
        names[index] = driver_text(list[index].extensionName, VK_MAX_EXTENSION_NAME_SIZE);
    return names;
}

static bool offers(const VulkanAdapter *adapter, const char *extension)
{
    return g_strv_contains((const char *const *)adapter->offered_extensions, extension);
}

static void chain(VkPhysicalDeviceProperties2 *head, void *link, VkStructureType type)
{
    *(VkBaseOutStructure *)link = (VkBaseOutStructure){.sType = type, .pNext = head->pNext};
    head->pNext = link;
}

static bool uses(const VulkanAdapter *adapter, uint32_t core_version, const char *extension)
{
    return adapter->version >= core_version || vulkan_features_have(adapter->features, extension);
}

static void name_properties(const VulkanAdapter *adapter)
{
    for (const RegistrySwitch *at = registry_float_controls; at->name; at++) {
        if (G_STRUCT_MEMBER(VkBool32, &adapter->floats, at->offset))
            g_hash_table_add(adapter->features->names, (char *)at->name);
    }
    for (const RegistryBit *at = registry_subgroup_operations; at->name; at++) {
        if (adapter->subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT &&
            adapter->subgroups.supportedOperations & at->bit)
            g_hash_table_add(adapter->features->names, (char *)at->name);
    }
}

static void read_newer_properties(VulkanAdapter *adapter)
{
    VkPhysicalDeviceProperties2 head = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    chain(&head, &adapter->subgroups, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
    chain(&head, &adapter->allocation, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES);
    if (adapter->version >= VK_API_VERSION_1_2 || offers(adapter, "VK_KHR_driver_properties"))
        chain(&head, &adapter->driver, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
    if (uses(adapter, VK_API_VERSION_1_2, "VK_KHR_shader_float_controls"))
        chain(&head, &adapter->floats, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES);
    if (uses(adapter, VK_API_VERSION_1_3, "VK_EXT_subgroup_size_control"))
        chain(&head, &adapter->size_control,
              VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES);
    if (uses(adapter, VK_API_VERSION_1_3, "VK_KHR_maintenance4"))
        chain(&head, &adapter->buffers, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES);
    VULKAN_CALL(vkGetPhysicalDeviceProperties2, adapter->handle, &head);
    name_properties(adapter);
}

VulkanAdapter *vulkan_adapter_new(VkInstance instance, VkPhysicalDevice handle,
                                  uint32_t instance_version, GError **error)
{
    g_autoptr(VulkanAdapter) adapter = g_new0(VulkanAdapter, 1);
    adapter->handle = handle;
    VULKAN_CALL(vkGetPhysicalDeviceProperties, handle, &adapter->properties);
    VULKAN_CALL(vkGetPhysicalDeviceMemoryProperties, handle, &adapter->memory);
    adapter->memory.memoryTypeCount = MIN(adapter->memory.memoryTypeCount, VK_MAX_MEMORY_TYPES);
    adapter->memory.memoryHeapCount = MIN(adapter->memory.memoryHeapCount, VK_MAX_MEMORY_HEAPS);
    adapter->version = MIN(adapter->properties.apiVersion, instance_version);
    adapter->offered_extensions = list_extensions(handle, error);
    if (!adapter->offered_extensions)
        return NULL;
    adapter->features = vulkan_features_choose(
        handle, adapter->version, (const char *const *)adapter->offered_extensions, false);
    if (adapter->version >= VK_API_VERSION_1_1)
        read_newer_properties(adapter);
    if (vulkan_features_have(adapter->features, "VK_KHR_cooperative_matrix") &&
        !(adapter->matrix_shapes = vulkan_list_matrices(instance, handle, error)))
        return NULL;
    return g_steal_pointer(&adapter);
}

void vulkan_adapter_free(VulkanAdapter *adapter)
{
    if (!adapter)
        return;
    g_strfreev(adapter->offered_extensions);
    vulkan_features_free(adapter->features);
    g_clear_pointer(&adapter->matrix_shapes, g_array_unref);
    g_free(adapter);
}

static uint64_t required_subgroup_sizes(const VulkanAdapter *adapter)
{
    const VkPhysicalDeviceSubgroupSizeControlProperties *control = &adapter->size_control;
    if (!vulkan_features_have(adapter->features, "subgroupSizeControl") ||
        !(control->requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT))
        return 0;
    uint64_t sizes = 0;
    for (uint32_t size = 1; size <= LARGEST_SUBGROUP; size *= 2) {
        if (size >= control->minSubgroupSize && size <= control->maxSubgroupSize)
            sizes |= size;
    }
    return sizes;
}

static uint64_t largest_allocation(const VulkanAdapter *adapter)
{
    if (adapter->buffers.sType)
        return MIN(adapter->allocation.maxMemoryAllocationSize, adapter->buffers.maxBufferSize);
    if (adapter->allocation.sType)
        return adapter->allocation.maxMemoryAllocationSize;
    uint64_t largest = 0;
    for (uint32_t heap = 0; heap < adapter->memory.memoryHeapCount; heap++)
        largest = MAX(largest, adapter->memory.memoryHeaps[heap].size);
    return largest;
}

static void fill_limits(const VulkanAdapter *adapter, uint64_t *limits)
{
    const VkPhysicalDeviceLimits *own = &adapter->properties.limits;
    limits[LIMIT_MAX_GROUP_SIZE] = own->maxComputeWorkGroupInvocations;
    for (int axis = 0; axis < 3; axis++) {
        limits[LIMIT_MAX_LOCAL_X + axis] = own->maxComputeWorkGroupSize[axis];
        limits[LIMIT_MAX_GROUPS_X + axis] = own->maxComputeWorkGroupCount[axis];
    }
    limits[LIMIT_MAX_SHARED_BYTES] = own->maxComputeSharedMemorySize;
    limits[LIMIT_MAX_STORAGE_BYTES] = own->maxStorageBufferRange;
    limits[LIMIT_MAX_UNIFORM_BYTES] = own->maxUniformBufferRange;
    limits[LIMIT_MAX_ALLOCATION_BYTES] = largest_allocation(adapter);
    limits[LIMIT_MAX_VALUE_BYTES] = own->maxPushConstantsSize;
    limits[LIMIT_MAX_STORAGE_BUFFERS] =
        MIN(own->maxPerStageDescriptorStorageBuffers, own->maxDescriptorSetStorageBuffers);
    limits[LIMIT_MAX_UNIFORM_BUFFERS] =
        MIN(own->maxPerStageDescriptorUniformBuffers, own->maxDescriptorSetUniformBuffers);
    limits[LIMIT_STORAGE_ALIGNMENT] = own->minStorageBufferOffsetAlignment;
    limits[LIMIT_UNIFORM_ALIGNMENT] = own->minUniformBufferOffsetAlignment;
    limits[LIMIT_SUBGROUP_SIZE] = adapter->subgroups.subgroupSize;
    limits[LIMIT_REQUIRED_SUBGROUP_SIZES] = required_subgroup_sizes(adapter);
    limits[LIMIT_MAX_REQUIRED_SUBGROUPS] = adapter->size_control.maxComputeWorkgroupSubgroups;
    limits[LIMIT_SPIRV_VERSION] = spirv_versions[MIN(VK_API_VERSION_MINOR(adapter->version),
                                                     G_N_ELEMENTS(spirv_versions) - 1)];
    limits[LIMIT_API_VERSION] = 100 * VK_API_VERSION_MAJOR(adapter->properties.apiVersion) +
                                VK_API_VERSION_MINOR(adapter->properties.apiVersion);
}

static char *name_driver(const VulkanAdapter *adapter, const char *driver, const char *device)
{
    for (size_t row = 0; row < G_N_ELEMENTS(driver_words); row++) {
        if (driver_words[row].id == adapter->driver.driverID)
            return g_strdup(driver_words[row].word);
    }
    return driver_word_in(*driver ? driver : device);
}

/* The text comes first: each vendor packs the number in its own way, and some leave it at 1. */
static char *name_version(const VulkanAdapter *adapter, const char *text)
{
    char *version = driver_version_in(text);
    uint32_t packed = adapter->properties.driverVersion;
    if (version)
        return version;
    if (adapter->properties.vendorID == VENDOR_NVIDIA)
        return g_strdup_printf("%u.%u.%02u", packed >> 22, (packed >> 14) & 0xff,
                               (packed >> 6) & 0xff);
    return g_strdup_printf("%u.%u.%u", packed >> 22, (packed >> 12) & 0x3ff, packed & 0xfff);
}

DeviceInfo *vulkan_adapter_describe(const VulkanAdapter *adapter, unsigned index)
{
    g_autofree char *driver = driver_text(adapter->driver.driverName, VK_MAX_DRIVER_NAME_SIZE);
    g_autofree char *text = driver_text(adapter->driver.driverInfo, VK_MAX_DRIVER_INFO_SIZE);
    uint32_t api = adapter->properties.apiVersion;
    DeviceInfo *info = g_new0(DeviceInfo, 1);
    info->index = index;
    info->name = driver_text(adapter->properties.deviceName, VK_MAX_PHYSICAL_DEVICE_NAME_SIZE);
    info->driver = name_driver(adapter, driver, info->name);
    info->version = name_version(adapter, text);
    info->details = g_strdup_printf("Vulkan %u.%u.%u, %s %s", VK_API_VERSION_MAJOR(api),
                                    VK_API_VERSION_MINOR(api), VK_API_VERSION_PATCH(api),
                                    *driver ? driver : "driver", *text ? text : info->version);
    info->features = vulkan_features_describe(adapter->features,
                                              (const char *const *)adapter->offered_extensions);
    info->matrix_shapes = adapter->matrix_shapes ? g_array_ref(adapter->matrix_shapes) : NULL;
    info->extensions = g_strdupv(adapter->offered_extensions);
    fill_limits(adapter, info->limits);
    return info;
}
