/* An old version, a compute-only queue and the least limits. A use beyond them aborts. */
#include <string.h>

#include "tests/faulty/spirv.h"
#include "tests/faulty/vulkan.h"

enum {
    COMPUTE_FAMILY = 1, /* which is the real driver's first */
    LEAST_GROUP_SIZE = 128,
    LEAST_LOCAL_Z = 64,
    LEAST_GROUP_COUNT = 65535,
    LEAST_SHARED_BYTES = 16384,
    LEAST_STORAGE_BYTES = 1 << 27,
    LEAST_UNIFORM_BYTES = 16384,
    LEAST_VALUE_BYTES = 128,
    LEAST_STORAGE_BUFFERS = 4,
    LEAST_UNIFORM_BUFFERS = 12,
    WIDEST_ALIGNMENT = 256,
};

uint32_t restricted_version(void)
{
    if (fault_restricts("version_1_0"))
        return VK_API_VERSION_1_0;
    return fault_fires("version_1_1") ? VK_API_VERSION_1_1 : UINT32_MAX;
}

static bool is_1_0(void)
{
    return restricted_version() == VK_API_VERSION_1_0;
}

static void forbid_over(const char *what, uint64_t value, uint64_t limit)
{
    if (value > limit && fault_restricts("least_limits"))
        fault_forbid("%s of %" G_GUINT64_FORMAT, what, value);
}

static void restrict_properties(VkPhysicalDeviceProperties *properties)
{
    if (fault_fires("hidden"))
        return;
    properties->apiVersion = MIN(properties->apiVersion, restricted_version());
    if (!fault_restricts("least_limits"))
        return;
    VkPhysicalDeviceLimits *limits = &properties->limits;
    limits->maxComputeWorkGroupInvocations = LEAST_GROUP_SIZE;
    for (int axis = 0; axis < 3; axis++) {
        limits->maxComputeWorkGroupSize[axis] = axis < 2 ? LEAST_GROUP_SIZE : LEAST_LOCAL_Z;
        limits->maxComputeWorkGroupCount[axis] = LEAST_GROUP_COUNT;
    }
    limits->maxComputeSharedMemorySize = LEAST_SHARED_BYTES;
    limits->maxStorageBufferRange = LEAST_STORAGE_BYTES;
    limits->maxUniformBufferRange = LEAST_UNIFORM_BYTES;
    limits->maxPushConstantsSize = LEAST_VALUE_BYTES;
    limits->maxPerStageDescriptorStorageBuffers = LEAST_STORAGE_BUFFERS;
    limits->maxPerStageDescriptorUniformBuffers = LEAST_UNIFORM_BUFFERS;
    limits->minStorageBufferOffsetAlignment = WIDEST_ALIGNMENT;
    limits->minUniformBufferOffsetAlignment = WIDEST_ALIGNMENT;
}

HOOK(void, vkGetPhysicalDeviceProperties)
(VkPhysicalDevice device, VkPhysicalDeviceProperties *properties)
{
    real_vkGetPhysicalDeviceProperties(device, properties);
    restrict_properties(properties);
}

HOOK(void, vkGetPhysicalDeviceProperties2)
(VkPhysicalDevice device, VkPhysicalDeviceProperties2 *properties)
{
    real_vkGetPhysicalDeviceProperties2(device, properties);
    restrict_properties(&properties->properties);
}

HOOK(VkResult, vkEnumerateInstanceExtensionProperties)
(const char *layer, uint32_t *count, VkExtensionProperties *list)
{
    if (!is_1_0())
        return real_vkEnumerateInstanceExtensionProperties(layer, count, list);
    *count = 0;
    return VK_SUCCESS;
}

HOOK(VkResult, vkCreateInstance)
(const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    if (is_1_0() && info->pApplicationInfo->apiVersion >= VK_API_VERSION_1_1)
        return VK_ERROR_INCOMPATIBLE_DRIVER;
    return real_vkCreateInstance(info, allocator, instance);
}

HOOK(VkResult, vkEnumerateDeviceExtensionProperties)
(VkPhysicalDevice device, const char *layer, uint32_t *count, VkExtensionProperties *list)
{
    if (!is_1_0())
        return real_vkEnumerateDeviceExtensionProperties(device, layer, count, list);
    *count = 0;
    return VK_SUCCESS;
}

HOOK(void, vkGetPhysicalDeviceFeatures)(VkPhysicalDevice device, VkPhysicalDeviceFeatures *features)
{
    real_vkGetPhysicalDeviceFeatures(device, features);
    if (is_1_0())
        *features = (VkPhysicalDeviceFeatures){.robustBufferAccess = VK_TRUE};
}

HOOK(void, vkGetPhysicalDeviceQueueFamilyProperties)
(VkPhysicalDevice device, uint32_t *count, VkQueueFamilyProperties *families)
{
    static const VkQueueFamilyProperties own[] = {
        {VK_QUEUE_TRANSFER_BIT, .queueCount = 1},
        [COMPUTE_FAMILY] = {VK_QUEUE_COMPUTE_BIT, .queueCount = 1},
    };
    if (!fault_restricts("compute_queue") || fault_fires("hidden")) {
        real_vkGetPhysicalDeviceQueueFamilyProperties(device, count, families);
        return;
    }
    *count = families ? MIN(*count, G_N_ELEMENTS(own)) : G_N_ELEMENTS(own);
    if (families)
        memcpy(families, own, *count * sizeof *own);
}

static uint32_t real_family(uint32_t family)
{
    if (!fault_restricts("compute_queue"))
        return family;
    if (family != COMPUTE_FAMILY)
        fault_forbid("queue family %u", family);
    return 0;
}

static void forbid_additions(const VkDeviceCreateInfo *info)
{
    for (const VkBaseInStructure *link = info->pNext; link; link = link->pNext) {
        if (link->sType != VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
            fault_forbid("the structure of type %d", link->sType);
    }
    if (info->enabledExtensionCount)
        fault_forbid("%s", info->ppEnabledExtensionNames[0]);
    const VkBool32 *features = (const VkBool32 *)info->pEnabledFeatures;
    /* The first is robustBufferAccess, which every device has. */
    for (size_t n = 1; features && n < sizeof(VkPhysicalDeviceFeatures) / sizeof *features; n++) {
        if (features[n])
            fault_forbid("feature number %zu", n);
    }
}

HOOK(VkResult, vkCreateDevice)
(VkPhysicalDevice physical, const VkDeviceCreateInfo *given, const VkAllocationCallbacks *allocator,
 VkDevice *device)
{
    g_assert(given->queueCreateInfoCount == 1);
    if (is_1_0())
        forbid_additions(given);
    VkDeviceCreateInfo info = *given;
    VkDeviceQueueCreateInfo queue = *given->pQueueCreateInfos;
    queue.queueFamilyIndex = real_family(queue.queueFamilyIndex);
    info.pQueueCreateInfos = &queue;
    return real_vkCreateDevice(physical, &info, allocator, device);
}

HOOK(void, vkGetDeviceQueue)(VkDevice device, uint32_t family, uint32_t index, VkQueue *queue)
{
    real_vkGetDeviceQueue(device, real_family(family), index, queue);
}

HOOK(VkResult, vkCreateCommandPool)
(VkDevice device, const VkCommandPoolCreateInfo *given, const VkAllocationCallbacks *allocator,
 VkCommandPool *pool)
{
    VkCommandPoolCreateInfo info = *given;
    info.queueFamilyIndex = real_family(info.queueFamilyIndex);
    return real_vkCreateCommandPool(device, &info, allocator, pool);
}

static void forbid_newer_spirv(const VkShaderModuleCreateInfo *info, const char *text)
{
    g_autofree char *complaint = spirv_complaint_of_1_0(info->pCode, info->codeSize);
    if (complaint)
        fault_forbid("%s", complaint);
    if (g_regex_match_simple("^OpExtension |^OpCapability (?!Shader$|Matrix$)", text,
                             G_REGEX_MULTILINE, 0))
        fault_forbid("an extension or optional capability of SPIR-V");
}

HOOK(VkResult, vkCreateShaderModule)
(VkDevice device, const VkShaderModuleCreateInfo *info, const VkAllocationCallbacks *allocator,
 VkShaderModule *module)
{
    if (!is_1_0() && !fault_restricts("least_limits"))
        return real_vkCreateShaderModule(device, info, allocator, module);
    g_autofree char *text = spirv_disassemble(info->pCode, info->codeSize);
    if (is_1_0())
        forbid_newer_spirv(info, text);
    const char *mode = strstr(text, " LocalSize ");
    char *next = mode ? (char *)mode + strlen(" LocalSize ") : "";
    uint64_t x = g_ascii_strtoull(next, &next, 10);
    uint64_t y = g_ascii_strtoull(next, &next, 10);
    uint64_t z = g_ascii_strtoull(next, &next, 10);
    forbid_over("a group", x * y * z, LEAST_GROUP_SIZE);
    forbid_over("a local z", z, LEAST_LOCAL_Z);
    return real_vkCreateShaderModule(device, info, allocator, module);
}

HOOK(VkResult, vkCreateComputePipelines)
(VkDevice device, VkPipelineCache cache, uint32_t count, const VkComputePipelineCreateInfo *info,
 const VkAllocationCallbacks *allocator, VkPipeline *pipeline)
{
    if (is_1_0() && (info->pNext || info->flags || info->stage.pNext || info->stage.flags))
        fault_forbid("a pipeline with a newer flag or structure");
    return real_vkCreateComputePipelines(device, cache, count, info, allocator, pipeline);
}

HOOK(VkResult, vkCreateDescriptorSetLayout)
(VkDevice device, const VkDescriptorSetLayoutCreateInfo *info,
 const VkAllocationCallbacks *allocator, VkDescriptorSetLayout *layout)
{
    uint32_t uniform = 0;
    for (uint32_t index = 0; index < info->bindingCount; index++)
        uniform += info->pBindings[index].descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    forbid_over("a uniform buffer count", uniform, LEAST_UNIFORM_BUFFERS);
    forbid_over("a storage buffer count", info->bindingCount - uniform, LEAST_STORAGE_BUFFERS);
    return real_vkCreateDescriptorSetLayout(device, info, allocator, layout);
}

HOOK(void, vkUpdateDescriptorSets)
(VkDevice device, uint32_t count, const VkWriteDescriptorSet *write, uint32_t copy_count,
 const VkCopyDescriptorSet *copies)
{
    bool uniform = write->descriptorType == VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    forbid_over("a range", write->pBufferInfo->range,
                uniform ? LEAST_UNIFORM_BYTES : LEAST_STORAGE_BYTES);
    forbid_over("a misalignment", write->pBufferInfo->offset % WIDEST_ALIGNMENT, 0);
    real_vkUpdateDescriptorSets(device, count, write, copy_count, copies);
}

HOOK(void, vkCmdPushConstants)
(VkCommandBuffer commands, VkPipelineLayout layout, VkShaderStageFlags stages, uint32_t offset,
 uint32_t size, const void *values)
{
    forbid_over("a push constant size", offset + size, LEAST_VALUE_BYTES);
    real_vkCmdPushConstants(commands, layout, stages, offset, size, values);
}

HOOK(void, vkCmdDispatch)(VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z)
{
    forbid_over("a group count", MAX(x, MAX(y, z)), LEAST_GROUP_COUNT);
    real_vkCmdDispatch(commands, x, y, z);
}

const Hook minimal_hooks[] = {
    HOOK_ROW(vkGetPhysicalDeviceProperties),
    HOOK_ROW(vkGetPhysicalDeviceProperties2),
    HOOK_ROW(vkEnumerateInstanceExtensionProperties),
    HOOK_ROW(vkCreateInstance),
    HOOK_ROW(vkEnumerateDeviceExtensionProperties),
    HOOK_ROW(vkGetPhysicalDeviceFeatures),
    HOOK_ROW(vkGetPhysicalDeviceQueueFamilyProperties),
    HOOK_ROW(vkCreateDevice),
    HOOK_ROW(vkGetDeviceQueue),
    HOOK_ROW(vkCreateCommandPool),
    HOOK_ROW(vkCreateShaderModule),
    HOOK_ROW(vkCreateComputePipelines),
    HOOK_ROW(vkCreateDescriptorSetLayout),
    HOOK_ROW(vkUpdateDescriptorSets),
    HOOK_ROW(vkCmdPushConstants),
    HOOK_ROW(vkCmdDispatch),
    {NULL},
};
