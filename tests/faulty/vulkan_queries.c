/* What the device says of itself: wrong answers, and the least that a device may be. */
#include <string.h>

#include "tests/faulty/vulkan.h"

/* Non-coherent memory: the host sees a copy, which only a flush or an invalidation brings in step.
 */
typedef struct {
    size_t size;
    void *real;
    uint8_t copy[];
} Shadow;

static GHashTable *shadows;

static bool is_minimal(void)
{
    return fault_fires("minimal");
}

static void set_limits(VkPhysicalDeviceLimits *limits, uint32_t value)
{
    limits->maxComputeWorkGroupInvocations = limits->maxComputeSharedMemorySize = value;
    limits->maxStorageBufferRange = limits->maxUniformBufferRange = value;
    limits->minStorageBufferOffsetAlignment = limits->minUniformBufferOffsetAlignment = value;
    limits->maxPushConstantsSize = limits->maxPerStageDescriptorStorageBuffers = value;
    for (int axis = 0; axis < 3; axis++)
        limits->maxComputeWorkGroupSize[axis] = limits->maxComputeWorkGroupCount[axis] = value;
}

static void set_least_limits(VkPhysicalDeviceLimits *limits)
{
    set_limits(limits, 128);
    limits->maxComputeWorkGroupSize[2] = 64;
    limits->maxComputeSharedMemorySize = limits->maxUniformBufferRange = 16384;
    limits->maxStorageBufferRange = 1 << 27;
    limits->minStorageBufferOffsetAlignment = limits->minUniformBufferOffsetAlignment = 256;
    limits->nonCoherentAtomSize = 256;
    limits->maxPerStageDescriptorStorageBuffers = 4;
    limits->maxPerStageDescriptorUniformBuffers = 12;
    for (int axis = 0; axis < 3; axis++)
        limits->maxComputeWorkGroupCount[axis] = 65535;
}

static void bend_properties(VkPhysicalDeviceProperties *properties)
{
    VkPhysicalDeviceLimits *limits = &properties->limits;
    if (is_minimal()) {
        properties->apiVersion = VK_API_VERSION_1_0;
        set_least_limits(limits);
    }
    if (fault_fires("zero_limits"))
        set_limits(limits, 0);
    if (fault_fires("huge_limits"))
        set_limits(limits, UINT32_MAX);
    if (fault_fires("queries.shared_bytes_in_kib"))
        limits->maxComputeSharedMemorySize /= 1024;
    if (fault_fires("queries.group_count_in_15_bits"))
        limits->maxComputeWorkGroupCount[2] = 0x7fff;
    if (fault_fires("queries.alignment_in_bits"))
        limits->minStorageBufferOffsetAlignment = 512;
}

HOOK(void, vkGetPhysicalDeviceProperties)
(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
    real_vkGetPhysicalDeviceProperties(device, properties);
    bend_properties(properties);
}

static void bend_link(void *link)
{
    VkStructureType type = ((VkBaseOutStructure *)link)->sType;
    if (type == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES) {
        VkPhysicalDeviceSubgroupProperties *subgroups = link;
        if (fault_fires("queries.subgroup_size_doubled"))
            subgroups->subgroupSize *= 2;
        if (fault_fires("queries.no_subgroups_in_compute"))
            subgroups->supportedStages &= ~VK_SHADER_STAGE_COMPUTE_BIT;
    }
    /* The range grows with the size, so that only a launch can show the lie. */
    if (type == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES &&
        fault_fires("queries.subgroup_size_doubled"))
        ((VkPhysicalDeviceSubgroupSizeControlProperties *)link)->maxSubgroupSize *= 2;
}

HOOK(void, vkGetPhysicalDeviceProperties2)
(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *properties)
{
    real_vkGetPhysicalDeviceProperties2(device, properties);
    bend_properties(&properties->properties);
    for (VkBaseOutStructure *link = properties->pNext; link; link = link->pNext)
        bend_link(link);
}

HOOK(void, vkGetPhysicalDeviceFeatures)(VkPhysicalDevice device, VkPhysicalDeviceFeatures *features)
{
    real_vkGetPhysicalDeviceFeatures(device, features);
    if (is_minimal())
        *features = (VkPhysicalDeviceFeatures){.robustBufferAccess = VK_TRUE};
}

HOOK(VkResult, vkEnumerateDeviceExtensionProperties)
(VkPhysicalDevice device, const char *layer, uint32_t *count, VkExtensionProperties *list)
{
    if (!is_minimal())
        return real_vkEnumerateDeviceExtensionProperties(device, layer, count, list);
    *count = 0;
    return VK_SUCCESS;
}

HOOK(void, vkGetPhysicalDeviceQueueFamilyProperties)
(VkPhysicalDevice device, uint32_t *count, VkQueueFamilyProperties *families)
{
    real_vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
    if (families && is_minimal())
        families[0].queueFlags = VK_QUEUE_COMPUTE_BIT;
}

HOOK(void, vkGetPhysicalDeviceMemoryProperties)
(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties *memory)
{
    real_vkGetPhysicalDeviceMemoryProperties(device, memory);
    for (uint32_t type = 0; is_minimal() && type < memory->memoryTypeCount; type++)
        memory->memoryTypes[type].propertyFlags &= ~VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
}

HOOK(VkResult, vkEnumeratePhysicalDevices)
(VkInstance instance, uint32_t *count, VkPhysicalDevice *devices)
{
    fault_reach("list");
    return real_vkEnumeratePhysicalDevices(instance, count, devices);
}

HOOK(VkResult, vkCreateDevice)
(VkPhysicalDevice physical, const VkDeviceCreateInfo *info, const VkAllocationCallbacks *allocator,
 VkDevice *device)
{
    fault_reach("open");
    return real_vkCreateDevice(physical, info, allocator, device);
}

HOOK(VkResult, vkAllocateMemory)
(VkDevice device, const VkMemoryAllocateInfo *info, const VkAllocationCallbacks *allocator,
 VkDeviceMemory *memory)
{
    VkResult result = real_vkAllocateMemory(device, info, allocator, memory);
    if (result != VK_SUCCESS || !is_minimal())
        return result;
    if (!shadows)
        shadows = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Shadow *shadow = g_malloc0(sizeof *shadow + info->allocationSize);
    shadow->size = info->allocationSize;
    g_hash_table_insert(shadows, (void *)*memory, shadow);
    return result;
}

HOOK(void, vkFreeMemory)
(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks *allocator)
{
    if (shadows)
        g_hash_table_remove(shadows, (void *)memory);
    real_vkFreeMemory(device, memory, allocator);
}

HOOK(VkResult, vkMapMemory)
(VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
 VkMemoryMapFlags flags, void **mapped)
{
    if (!shadows)
        return real_vkMapMemory(device, memory, offset, size, flags, mapped);
    Shadow *shadow = g_hash_table_lookup(shadows, (void *)memory);
    *mapped = shadow->copy + offset;
    return real_vkMapMemory(device, memory, 0, VK_WHOLE_SIZE, flags, &shadow->real);
}

static void bring_in_step(uint32_t count, const VkMappedMemoryRange *ranges, bool to_host)
{
    for (const VkMappedMemoryRange *range = ranges; shadows && range < ranges + count; range++) {
        Shadow *shadow = g_hash_table_lookup(shadows, (void *)range->memory);
        uint8_t *host = shadow->copy + range->offset;
        uint8_t *real = (uint8_t *)shadow->real + range->offset;
        memcpy(to_host ? host : real, to_host ? real : host,
               MIN(range->size, shadow->size - range->offset));
    }
}

HOOK(VkResult, vkFlushMappedMemoryRanges)
(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges)
{
    bring_in_step(count, ranges, false);
    return real_vkFlushMappedMemoryRanges(device, count, ranges);
}

HOOK(VkResult, vkInvalidateMappedMemoryRanges)
(VkDevice device, uint32_t count, const VkMappedMemoryRange *ranges)
{
    bring_in_step(count, ranges, true);
    return real_vkInvalidateMappedMemoryRanges(device, count, ranges);
}

const Hook device_hooks[] = {
    HOOK_ROW(vkGetPhysicalDeviceProperties),
    HOOK_ROW(vkGetPhysicalDeviceProperties2),
    HOOK_ROW(vkGetPhysicalDeviceFeatures),
    HOOK_ROW(vkEnumerateDeviceExtensionProperties),
    HOOK_ROW(vkGetPhysicalDeviceQueueFamilyProperties),
    HOOK_ROW(vkGetPhysicalDeviceMemoryProperties),
    HOOK_ROW(vkEnumeratePhysicalDevices),
    HOOK_ROW(vkCreateDevice),
    HOOK_ROW(vkAllocateMemory),
    HOOK_ROW(vkFreeMemory),
    HOOK_ROW(vkMapMemory),
    HOOK_ROW(vkFlushMappedMemoryRanges),
    HOOK_ROW(vkInvalidateMappedMemoryRanges),
    {NULL},
};
