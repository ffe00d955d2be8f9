#include "backends/vulkan/buffer.h"

#include <string.h>

/* Types come best first. Returns -1 if none of the `allowed` ones has the flags. */
static int find_memory_type(const VulkanDevice *device, uint32_t allowed,
                            VkMemoryPropertyFlags flags)
{
    const VkPhysicalDeviceMemoryProperties *memory = &device->adapter->memory;
    for (uint32_t type = 0; type < MIN(memory->memoryTypeCount, VK_MAX_MEMORY_TYPES); type++) {
        if ((allowed >> type & 1) && (memory->memoryTypes[type].propertyFlags & flags) == flags)
            return (int)type;
    }
    return -1;
}

static bool bind_memory(VulkanBuffer *buffer, VkMemoryPropertyFlags needed,
                        VkMemoryPropertyFlags preferred, GError **error)
{
    VulkanDevice *device = buffer->device;
    VkMemoryRequirements requirements = {0};
    VULKAN_CALL(vkGetBufferMemoryRequirements, device->handle, buffer->handle, &requirements);
    int type = find_memory_type(device, requirements.memoryTypeBits, needed | preferred);
    if (type < 0)
        type = find_memory_type(device, requirements.memoryTypeBits, needed);
    if (type < 0)
        return backend_fail(
            error, BACKEND_ERROR_DRIVER, "vkGetBufferMemoryRequirements allows no %s memory type",
            needed & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT ? "host-visible" : "device-local");
    buffer->coherent = device->adapter->memory.memoryTypes[type].propertyFlags &
                       VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .allocationSize = requirements.size,
        .memoryTypeIndex = type,
    };
    return VULKAN_CREATE(error, vkAllocateMemory, device, &info, &buffer->memory) &&
           VULKAN_CHECK(error, vkBindBufferMemory, device->handle, buffer->handle, buffer->memory,
                        0);
}

static VulkanBuffer *create_unbound(VulkanDevice *device, size_t size, VkBufferUsageFlags usage,
                                    GError **error)
{
    g_autoptr(VulkanBuffer) buffer = g_new0(VulkanBuffer, 1);
    buffer->device = device;
    buffer->size = size;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    if (!VULKAN_CREATE(error, vkCreateBuffer, device, &info, &buffer->handle))
        return NULL;
    return g_steal_pointer(&buffer);
}

static VkMappedMemoryRange whole_range(const VulkanBuffer *buffer)
{
    return (VkMappedMemoryRange){
        .sType = VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE,
        .memory = buffer->memory,
        .size = VK_WHOLE_SIZE,
    };
}

static bool map_and_fill(VulkanBuffer *buffer, const void *bytes, GError **error)
{
    VkDevice device = buffer->device->handle;
    void *mapped;
    if (!VULKAN_CHECK(error, vkMapMemory, device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped))
        return false;
    buffer->mapped = mapped;
    memcpy(mapped, bytes, buffer->size);
    VkMappedMemoryRange range = whole_range(buffer);
    return buffer->coherent || VULKAN_CHECK(error, vkFlushMappedMemoryRanges, device, 1, &range);
}

VulkanBuffer *vulkan_buffer_new_mapped(VulkanDevice *device, const void *initial, size_t size,
                                       VkBufferUsageFlags usage, GError **error)
{
    g_autoptr(VulkanBuffer) buffer = create_unbound(device, size, usage, error);
    /* Every byte is read back, which is slow from uncached memory. */
    if (!buffer ||
        !bind_memory(buffer, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
                     VK_MEMORY_PROPERTY_HOST_CACHED_BIT, error) ||
        !map_and_fill(buffer, initial, error))
        return NULL;
    return g_steal_pointer(&buffer);
}

VulkanBuffer *vulkan_buffer_new_local(VulkanDevice *device, size_t size, VkBufferUsageFlags usage,
                                      GError **error)
{
    g_autoptr(VulkanBuffer) buffer = create_unbound(device, size, usage, error);
    if (!buffer || !bind_memory(buffer, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, error))
        return NULL;
    return g_steal_pointer(&buffer);
}

void vulkan_buffer_free(VulkanBuffer *buffer)
{
    if (!buffer)
        return;
    VkDevice device = buffer->device->handle;
    if (buffer->mapped)
        VULKAN_CALL(vkUnmapMemory, device, buffer->memory);
    VULKAN_CALL(vkDestroyBuffer, device, buffer->handle, NULL);
    VULKAN_CALL(vkFreeMemory, device, buffer->memory, NULL);
    g_free(buffer);
}

bool vulkan_buffer_read(const VulkanBuffer *buffer, void *bytes, GError **error)
{
    VkMappedMemoryRange range = whole_range(buffer);
    if (!buffer->coherent &&
        !VULKAN_CHECK(error, vkInvalidateMappedMemoryRanges, buffer->device->handle, 1, &range))
        return false;
    memcpy(bytes, buffer->mapped, buffer->size);
    return true;
}

void vulkan_buffer_copy(const VulkanBuffer *from, const VulkanBuffer *to, CopyRegion region)
{
    VkBufferCopy copy = {.srcOffset = region.from, .dstOffset = region.to, .size = region.size};
    VULKAN_CALL(vkCmdCopyBuffer, from->device->commands, from->handle, to->handle, 1, &copy);
}
