/* What the device says of itself: wrong answers, and absurd ones. */
#include "tests/faulty/vulkan.h"

static void spoil_limits(VkPhysicalDeviceLimits *limits)
{
    uint64_t value;
    if (fault_spoils_limits("launches", &value)) {
        limits->maxComputeWorkGroupInvocations = value;
        for (int axis = 0; axis < 3; axis++)
            limits->maxComputeWorkGroupSize[axis] = limits->maxComputeWorkGroupCount[axis] = value;
    }
    if (fault_spoils_limits("sizes", &value)) {
        limits->maxStorageBufferRange = limits->maxUniformBufferRange = value;
        limits->maxComputeSharedMemorySize = limits->maxPushConstantsSize = value;
    }
    if (fault_spoils_limits("alignments", &value))
        limits->minStorageBufferOffsetAlignment = limits->minUniformBufferOffsetAlignment = value;
    if (fault_spoils_limits("resources", &value))
        limits->maxPerStageResources = value;
    if (fault_spoils_limits("allocations", &value))
        limits->maxMemoryAllocationCount = value;
}

static void bend_properties(VkPhysicalDeviceProperties *properties)
{
    VkPhysicalDeviceLimits *limits = &properties->limits;
    spoil_limits(limits);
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
    uint64_t value;
    if (type == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_4_PROPERTIES &&
        fault_spoils_limits("buffers", &value))
        ((VkPhysicalDeviceMaintenance4Properties *)link)->maxBufferSize = value;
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

HOOK(void, vkGetPhysicalDeviceQueueFamilyProperties)
(VkPhysicalDevice device, uint32_t *count, VkQueueFamilyProperties *families)
{
    real_vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
    uint64_t value;
    if (fault_spoils_limits("counts", &value))
        *count = value;
}

HOOK(void, vkGetPhysicalDeviceMemoryProperties)
(VkPhysicalDevice device, VkPhysicalDeviceMemoryProperties *memory)
{
    real_vkGetPhysicalDeviceMemoryProperties(device, memory);
    uint64_t value;
    if (fault_spoils_limits("counts", &value))
        memory->memoryTypeCount = memory->memoryHeapCount = value;
}

HOOK(void, vkGetBufferMemoryRequirements)
(VkDevice device, VkBuffer buffer, VkMemoryRequirements *requirements)
{
    real_vkGetBufferMemoryRequirements(device, buffer, requirements);
    uint64_t value;
    if (fault_spoils_limits("requirements", &value))
        requirements->size = value;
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

const Hook query_hooks[] = {
    HOOK_ROW(vkGetPhysicalDeviceProperties),
    HOOK_ROW(vkGetPhysicalDeviceProperties2),
    HOOK_ROW(vkGetPhysicalDeviceQueueFamilyProperties),
    HOOK_ROW(vkGetPhysicalDeviceMemoryProperties),
    HOOK_ROW(vkGetBufferMemoryRequirements),
    HOOK_ROW(vkEnumeratePhysicalDevices),
    HOOK_ROW(vkCreateDevice),
    {NULL},
};
