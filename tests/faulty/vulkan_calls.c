/* Every call of the backend's that may run out of memory, for the fault "fail_call". */
#include "tests/faulty/vulkan.h"

#define CREATES(X, name, info, object)                                                             \
    X(name, 4, VkDevice, const info *, const VkAllocationCallbacks *, __typeof__(object) *)

/* clang-format off */
#define CALLS(X)                                                                                   \
    X(vkCreateInstance, 3, const VkInstanceCreateInfo *, const VkAllocationCallbacks *,            \
      VkInstance *)                                                                                \
    X(vkEnumeratePhysicalDevices, 3, VkInstance, uint32_t *, VkPhysicalDevice *)                   \
    X(vkEnumerateDeviceExtensionProperties, 4, VkPhysicalDevice, const char *, uint32_t *,         \
      VkExtensionProperties *)                                                                     \
    X(vkCreateDevice, 4, VkPhysicalDevice, const VkDeviceCreateInfo *,                             \
      const VkAllocationCallbacks *, VkDevice *)                                                   \
    CREATES(X, vkCreateCommandPool, VkCommandPoolCreateInfo, VkCommandPool)                        \
    CREATES(X, vkCreateBuffer, VkBufferCreateInfo, VkBuffer)                                       \
    CREATES(X, vkAllocateMemory, VkMemoryAllocateInfo, VkDeviceMemory)                             \
    CREATES(X, vkCreateShaderModule, VkShaderModuleCreateInfo, VkShaderModule)                     \
    CREATES(X, vkCreateDescriptorSetLayout, VkDescriptorSetLayoutCreateInfo, VkDescriptorSetLayout)\
    CREATES(X, vkCreatePipelineLayout, VkPipelineLayoutCreateInfo, VkPipelineLayout)               \
    CREATES(X, vkCreateDescriptorPool, VkDescriptorPoolCreateInfo, VkDescriptorPool)               \
    CREATES(X, vkCreateFence, VkFenceCreateInfo, VkFence)                                          \
    X(vkCreateComputePipelines, 6, VkDevice, VkPipelineCache, uint32_t,                            \
      const VkComputePipelineCreateInfo *, const VkAllocationCallbacks *, VkPipeline *)            \
    X(vkAllocateCommandBuffers, 3, VkDevice, const VkCommandBufferAllocateInfo *,                  \
      VkCommandBuffer *)                                                                           \
    X(vkAllocateDescriptorSets, 3, VkDevice, const VkDescriptorSetAllocateInfo *,                  \
      VkDescriptorSet *)                                                                           \
    X(vkBindBufferMemory, 4, VkDevice, VkBuffer, VkDeviceMemory, VkDeviceSize)                     \
    X(vkMapMemory, 6, VkDevice, VkDeviceMemory, VkDeviceSize, VkDeviceSize, VkMemoryMapFlags,      \
      void **)                                                                                     \
    X(vkResetCommandPool, 3, VkDevice, VkCommandPool, VkCommandPoolResetFlags)                     \
    X(vkBeginCommandBuffer, 2, VkCommandBuffer, const VkCommandBufferBeginInfo *)                  \
    X(vkEndCommandBuffer, 1, VkCommandBuffer)                                                      \
    X(vkQueueSubmit, 4, VkQueue, uint32_t, const VkSubmitInfo *, VkFence)                          \
    X(vkQueueWaitIdle, 1, VkQueue)                                                                 \
    X(vkWaitForFences, 5, VkDevice, uint32_t, const VkFence *, VkBool32, uint64_t)
/* clang-format on */

#define DEFINE(name, count, ...)                                                                   \
    HOOK(VkResult, name)(PARAMETERS_##count(__VA_ARGS__))                                          \
    {                                                                                              \
        return fault_fails_call(#name) ? VK_ERROR_OUT_OF_HOST_MEMORY                               \
                                       : real_##name(ARGUMENTS_##count);                           \
    }
#define ROW(name, ...) HOOK_ROW(name),

CALLS(DEFINE)

const Hook call_hooks[] = {CALLS(ROW){NULL}};
