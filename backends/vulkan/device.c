#include "backends/vulkan/device.h"

#include "backends/vulkan/instance.h"

enum {
    MOST_QUEUE_FAMILIES = 64
};

/* Any family that computes can also copy. */
static bool find_queue_family(const VulkanAdapter *adapter, uint32_t *family, GError **error)
{
    uint32_t count = 0;
    VULKAN_CALL(vkGetPhysicalDeviceQueueFamilyProperties, adapter->handle, &count, NULL);
    count = MIN(count, MOST_QUEUE_FAMILIES);
    VkQueueFamilyProperties families[MOST_QUEUE_FAMILIES] = {0};
    VULKAN_CALL(vkGetPhysicalDeviceQueueFamilyProperties, adapter->handle, &count, families);
    for (*family = 0; *family < MIN(count, MOST_QUEUE_FAMILIES); ++*family) {
        if (families[*family].queueFlags & VK_QUEUE_COMPUTE_BIT)
            return true;
    }
    return backend_skip(error, "the device has no compute queue");
}

static bool create_device(VulkanDevice *device, const VulkanFeatures *features, uint32_t family,
                          GError **error)
{
    const VulkanAdapter *adapter = device->adapter;
    VkDeviceQueueCreateInfo queue = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = features->core.pNext,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queue,
        .enabledExtensionCount = features->extensions->len,
        .ppEnabledExtensionNames = (const char *const *)features->extensions->pdata,
        .pEnabledFeatures = &features->core.features,
    };
    if (!VULKAN_CREATE(error, vkCreateDevice, &device->handle, adapter->handle, &info))
        return false;
    VULKAN_CALL(vkGetDeviceQueue, device->handle, family, 0, &device->queue);
    return true;
}

static bool create_commands(VulkanDevice *device, uint32_t family, GError **error)
{
    VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .queueFamilyIndex = family,
    };
    if (!VULKAN_CREATE(error, vkCreateCommandPool, &device->pool, device->handle, &pool))
        return false;
    VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = device->pool,
        .level = VK_COMMAND_BUFFER_LEVEL_PRIMARY,
        .commandBufferCount = 1,
    };
    return VULKAN_CHECK(error, vkAllocateCommandBuffers, device->handle, &info, &device->commands);
}

static VulkanDevice *open_with(const DeviceInfo *info, const VulkanFeatures *features,
                               GError **error)
{
    VulkanDevice *device = g_new0(VulkanDevice, 1);
    device->base.info = info;
    device->adapter = vulkan_adapter_at(info->index);
    uint32_t family;
    bool opened = check_limits_are_usable(info, error) &&
                  find_queue_family(device->adapter, &family, error) &&
                  create_device(device, features, family, error) &&
                  create_commands(device, family, error);
    if (vulkan_usage_was_valid(error) && opened)
        return device;
    vulkan_close(&device->base);
    return NULL;
}

Device *vulkan_open(const DeviceInfo *info, GError **error)
{
    return (Device *)open_with(info, vulkan_adapter_at(info->index)->features, error);
}

VulkanDevice *vulkan_robust_device(VulkanDevice *device, GError **error)
{
    const VulkanAdapter *adapter = device->adapter;
    if (device->robust)
        return device->robust;
    g_autoptr(VulkanFeatures) features = vulkan_features_choose(
        adapter->handle, adapter->version, (const char *const *)adapter->offered_extensions, true);
    return device->robust = open_with(device->base.info, features, error);
}

void vulkan_close(Device *base)
{
    VulkanDevice *device = (VulkanDevice *)base;
    if (device && device->handle) {
        vulkan_close((Device *)device->robust);
        VULKAN_CALL(vkDestroyCommandPool, device->handle, device->pool, NULL);
        VULKAN_CALL(vkDestroyDevice, device->handle, NULL);
    }
    g_free(device);
}

bool vulkan_commands_begin(VulkanDevice *device, GError **error)
{
    VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    return VULKAN_CHECK(error, vkResetCommandPool, device->handle, device->pool, 0) &&
           VULKAN_CHECK(error, vkBeginCommandBuffer, device->commands, &info);
}

static const VkPipelineStageFlags device_stages =
    VK_PIPELINE_STAGE_TRANSFER_BIT | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
static const VkAccessFlags device_writes =
    VK_ACCESS_TRANSFER_WRITE_BIT | VK_ACCESS_SHADER_WRITE_BIT;

static void record_barrier(VulkanDevice *device, VkPipelineStageFlags stages, VkAccessFlags access)
{
    VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = device_writes,
        .dstAccessMask = access,
    };
    VULKAN_CALL(vkCmdPipelineBarrier, device->commands,
                device_stages | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, stages, 0, 1, &barrier, 0,
                NULL, 0, NULL);
}

void vulkan_commands_barrier(VulkanDevice *device)
{
    record_barrier(device, device_stages | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
                   device_writes | VK_ACCESS_INDIRECT_COMMAND_READ_BIT |
                       VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_SHADER_READ_BIT |
                       VK_ACCESS_UNIFORM_READ_BIT);
}

/* Without a fence, the wait is on the queue. */
static bool wait(VulkanDevice *device, VkFence fence, GError **error)
{
    if (fence)
        return VULKAN_CHECK(error, vkWaitForFences, device->handle, 1, &fence, true, UINT64_MAX);
    return VULKAN_CHECK(error, vkQueueWaitIdle, device->queue);
}

static bool submit_and_wait(VulkanDevice *device, VkFence fence, GError **error)
{
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &device->commands,
    };
    if (VULKAN_CHECK(error, vkQueueSubmit, device->queue, 1, &info, fence) &&
        wait(device, fence, error))
        return true;
    /* The work may still be running, and its objects are about to be destroyed. */
    if (VULKAN_CALL(vkDeviceWaitIdle, device->handle) != VK_SUCCESS && error)
        (*error)->code = BACKEND_ERROR_LOST;
    return false;
}

bool vulkan_commands_run(VulkanDevice *device, bool queued, GError **error)
{
    record_barrier(device, VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT);
    if (!VULKAN_CHECK(error, vkEndCommandBuffer, device->commands))
        return false;
    if (!queued)
        return submit_and_wait(device, VK_NULL_HANDLE, error);
    VkFenceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence;
    if (!VULKAN_CREATE(error, vkCreateFence, &fence, device->handle, &info))
        return false;
    bool finished = submit_and_wait(device, fence, error);
    VULKAN_CALL(vkDestroyFence, device->handle, fence, NULL);
    return finished;
}
