/* Every call that the backend makes of a driver, so that a fault can act at any of them. */
#include <string.h>

#include "tests/faulty/vulkan.h"

/* clang-format off */
#define CALLS(RESULT, LIST, WAIT, VOID, OBJECT)                                                    \
    LIST(vkEnumerateInstanceExtensionProperties, b, 3, const char *, uint32_t *,                   \
        VkExtensionProperties *)                                                                   \
    RESULT(vkCreateInstance, 3, const VkInstanceCreateInfo *, const VkAllocationCallbacks *,       \
        VkInstance *)                                                                              \
    LIST(vkEnumeratePhysicalDevices, b, 3, VkInstance, uint32_t *, VkPhysicalDevice *)             \
    LIST(vkEnumerateDeviceExtensionProperties, c, 4, VkPhysicalDevice, const char *, uint32_t *,   \
        VkExtensionProperties *)                                                                   \
    RESULT(vkCreateDevice, 4, VkPhysicalDevice, const VkDeviceCreateInfo *,                        \
        const VkAllocationCallbacks *, VkDevice *)                                                 \
    RESULT(vkCreateComputePipelines, 6, VkDevice, VkPipelineCache, uint32_t,                       \
        const VkComputePipelineCreateInfo *, const VkAllocationCallbacks *, VkPipeline *)          \
    RESULT(vkAllocateCommandBuffers, 3, VkDevice, const VkCommandBufferAllocateInfo *,             \
        VkCommandBuffer *)                                                                         \
    RESULT(vkAllocateDescriptorSets, 3, VkDevice, const VkDescriptorSetAllocateInfo *,             \
        VkDescriptorSet *)                                                                         \
    RESULT(vkBindBufferMemory, 4, VkDevice, VkBuffer, VkDeviceMemory, VkDeviceSize)                \
    RESULT(vkMapMemory, 6, VkDevice, VkDeviceMemory, VkDeviceSize, VkDeviceSize, VkMemoryMapFlags, \
        void **)                                                                                   \
    RESULT(vkFlushMappedMemoryRanges, 3, VkDevice, uint32_t, const VkMappedMemoryRange *)          \
    RESULT(vkInvalidateMappedMemoryRanges, 3, VkDevice, uint32_t, const VkMappedMemoryRange *)     \
    RESULT(vkResetCommandPool, 3, VkDevice, VkCommandPool, VkCommandPoolResetFlags)                \
    RESULT(vkBeginCommandBuffer, 2, VkCommandBuffer, const VkCommandBufferBeginInfo *)             \
    RESULT(vkEndCommandBuffer, 1, VkCommandBuffer)                                                 \
    RESULT(vkQueueSubmit, 4, VkQueue, uint32_t, const VkSubmitInfo *, VkFence)                     \
    WAIT(vkQueueWaitIdle, 1, VkQueue)                                                              \
    WAIT(vkDeviceWaitIdle, 1, VkDevice)                                                            \
    WAIT(vkWaitForFences, 5, VkDevice, uint32_t, const VkFence *, VkBool32, uint64_t)              \
    VOID(vkDestroyInstance, 2, VkInstance, const VkAllocationCallbacks *)                          \
    VOID(vkDestroyDevice, 2, VkDevice, const VkAllocationCallbacks *)                              \
    VOID(vkDestroyPipeline, 3, VkDevice, VkPipeline, const VkAllocationCallbacks *)                \
    VOID(vkGetPhysicalDeviceFeatures, 2, VkPhysicalDevice, VkPhysicalDeviceFeatures *)             \
    VOID(vkGetPhysicalDeviceFeatures2, 2, VkPhysicalDevice, VkPhysicalDeviceFeatures2 *)           \
    VOID(vkGetPhysicalDeviceProperties, 2, VkPhysicalDevice, VkPhysicalDeviceProperties *)         \
    VOID(vkGetPhysicalDeviceProperties2, 2, VkPhysicalDevice, VkPhysicalDeviceProperties2 *)       \
    VOID(vkGetPhysicalDeviceMemoryProperties, 2, VkPhysicalDevice,                                 \
        VkPhysicalDeviceMemoryProperties *)                                                        \
    VOID(vkGetPhysicalDeviceQueueFamilyProperties, 3, VkPhysicalDevice, uint32_t *,                \
        VkQueueFamilyProperties *)                                                                 \
    VOID(vkGetDeviceQueue, 4, VkDevice, uint32_t, uint32_t, VkQueue *)                             \
    VOID(vkGetBufferMemoryRequirements, 3, VkDevice, VkBuffer, VkMemoryRequirements *)             \
    VOID(vkUnmapMemory, 2, VkDevice, VkDeviceMemory)                                               \
    VOID(vkUpdateDescriptorSets, 5, VkDevice, uint32_t, const VkWriteDescriptorSet *, uint32_t,    \
        const VkCopyDescriptorSet *)                                                               \
    VOID(vkCmdBindPipeline, 3, VkCommandBuffer, VkPipelineBindPoint, VkPipeline)                   \
    VOID(vkCmdBindDescriptorSets, 8, VkCommandBuffer, VkPipelineBindPoint, VkPipelineLayout,       \
        uint32_t, uint32_t, const VkDescriptorSet *, uint32_t, const uint32_t *)                   \
    VOID(vkCmdPushConstants, 6, VkCommandBuffer, VkPipelineLayout, VkShaderStageFlags, uint32_t,   \
        uint32_t, const void *)                                                                    \
    VOID(vkCmdDispatch, 4, VkCommandBuffer, uint32_t, uint32_t, uint32_t)                          \
    VOID(vkCmdDispatchBase, 7, VkCommandBuffer, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t,  \
        uint32_t)                                                                                  \
    VOID(vkCmdDispatchIndirect, 3, VkCommandBuffer, VkBuffer, VkDeviceSize)                        \
    VOID(vkCmdCopyBuffer, 5, VkCommandBuffer, VkBuffer, VkBuffer, uint32_t, const VkBufferCopy *)  \
    VOID(vkCmdPipelineBarrier, 10, VkCommandBuffer, VkPipelineStageFlags, VkPipelineStageFlags,    \
        VkDependencyFlags, uint32_t, const VkMemoryBarrier *, uint32_t,                            \
        const VkBufferMemoryBarrier *, uint32_t, const VkImageMemoryBarrier *)                     \
    OBJECT(vkCreateBuffer, vkDestroyBuffer, VkBufferCreateInfo, VkBuffer)                          \
    OBJECT(vkCreateCommandPool, vkDestroyCommandPool, VkCommandPoolCreateInfo, VkCommandPool)      \
    OBJECT(vkCreateDescriptorPool, vkDestroyDescriptorPool, VkDescriptorPoolCreateInfo,            \
        VkDescriptorPool)                                                                          \
    OBJECT(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,                              \
        VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout)                                    \
    OBJECT(vkCreateFence, vkDestroyFence, VkFenceCreateInfo, VkFence)                              \
    OBJECT(vkCreatePipelineLayout, vkDestroyPipelineLayout, VkPipelineLayoutCreateInfo,            \
        VkPipelineLayout)                                                                          \
    OBJECT(vkCreateShaderModule, vkDestroyShaderModule, VkShaderModuleCreateInfo, VkShaderModule)  \
    OBJECT(vkAllocateMemory, vkFreeMemory, VkMemoryAllocateInfo, VkDeviceMemory)
/* clang-format on */

#define DEFINE_RESULT(name, count, ...)                                                            \
    HOOK(VkResult, name)(PARAMETERS_##count(__VA_ARGS__))                                          \
    {                                                                                              \
        return fault_call(#name, true) ? VK_ERROR_OUT_OF_HOST_MEMORY                               \
                                       : real_##name(ARGUMENTS_##count);                           \
    }

/* `length` names the parameter that takes it. Loader 1.3.239 uses it even after a failure. */
#define DEFINE_LIST(name, length, count, ...)                                                      \
    HOOK(VkResult, name)(PARAMETERS_##count(__VA_ARGS__))                                          \
    {                                                                                              \
        if (!fault_call(#name, true))                                                              \
            return real_##name(ARGUMENTS_##count);                                                 \
        *(length) = 0;                                                                             \
        return VK_ERROR_OUT_OF_HOST_MEMORY;                                                        \
    }

/* To report a lost device is to say that its work has ended. */
#define DEFINE_WAIT(name, count, ...)                                                              \
    HOOK(VkResult, name)(PARAMETERS_##count(__VA_ARGS__))                                          \
    {                                                                                              \
        if (fault_call(#name, true))                                                               \
            return VK_ERROR_OUT_OF_HOST_MEMORY;                                                    \
        VkResult result = real_##name(ARGUMENTS_##count);                                          \
        return fault_device_is_lost() ? VK_ERROR_DEVICE_LOST : result;                             \
    }

#define DEFINE_VOID(name, count, ...)                                                              \
    HOOK(void, name)(PARAMETERS_##count(__VA_ARGS__))                                              \
    {                                                                                              \
        fault_call(#name, false);                                                                  \
        real_##name(ARGUMENTS_##count);                                                            \
    }

/* What a failed call leaves in its output is undefined, so it gets a handle that is not valid. */
#define DEFINE_OBJECT(create, destroy, Info, Handle)                                               \
    HOOK(VkResult, create)                                                                         \
    (PARAMETERS_4(VkDevice, const Info *, const VkAllocationCallbacks *, __typeof__(Handle) *))    \
    {                                                                                              \
        if (!fault_call(#create, true))                                                            \
            return real_##create(ARGUMENTS_4);                                                     \
        memset(d, 0x5a, sizeof *d);                                                                \
        return VK_ERROR_OUT_OF_DEVICE_MEMORY;                                                      \
    }                                                                                              \
    DEFINE_VOID(destroy, 3, VkDevice, Handle, const VkAllocationCallbacks *)

HOOK(VkDeviceAddress, vkGetBufferDeviceAddress)
(PARAMETERS_2(VkDevice, const VkBufferDeviceAddressInfo *))
{
    fault_call("vkGetBufferDeviceAddress", false);
    return real_vkGetBufferDeviceAddress(ARGUMENTS_2);
}

#define ROW(name, ...) HOOK_ROW(name),
#define ROWS(create, destroy, ...) HOOK_ROW(create), HOOK_ROW(destroy),

CALLS(DEFINE_RESULT, DEFINE_LIST, DEFINE_WAIT, DEFINE_VOID, DEFINE_OBJECT)

const Hook call_hooks[] = {CALLS(ROW, ROW, ROW, ROW, ROWS) HOOK_ROW(vkGetBufferDeviceAddress),
                           {NULL}};
