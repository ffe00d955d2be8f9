#include "backends/vulkan/buffer.h"

#include <string.h>

enum {
    MOST_PADDING_BYTES = 1 << 30 /* far over any page size */
};

/* A type with any other property, such as AMD's device coherence, needs a feature that is off. */
static const VkMemoryPropertyFlags plain_properties =
    VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
    VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

/* Types come best first. Returns -1 if none of the `allowed` ones has the flags and the room. */
static int find_memory_type(const VulkanDevice *device, uint32_t allowed,
                            VkMemoryPropertyFlags flags, VkDeviceSize size)
{
    const VkPhysicalDeviceMemoryProperties *memory = &device->adapter->memory;
    for (uint32_t index = 0; index < memory->memoryTypeCount; index++) {
        VkMemoryType type = memory->memoryTypes[index];
        if ((allowed >> index & 1) && (type.propertyFlags & (flags | ~plain_properties)) == flags &&
            type.heapIndex < memory->memoryHeapCount &&
            size <= memory->memoryHeaps[type.heapIndex].size)
            return (int)index;
    }
    return -1;
}

static bool plan_allocation(const VulkanBuffer *buffer, VkMemoryPropertyFlags needed,
                            VkMemoryPropertyFlags preferred, VkMemoryAllocateInfo *info,
                            GError **error)
{
    const VulkanDevice *device = buffer->device;
    VkMemoryRequirements wanted = {0};
    VULKAN_CALL(vkGetBufferMemoryRequirements, device->handle, buffer->handle, &wanted);
    if (!expect_between("the size from vkGetBufferMemoryRequirements", wanted.size, buffer->size,
                        buffer->size + MOST_PADDING_BYTES, error))
        return false;
    int type = find_memory_type(device, wanted.memoryTypeBits, needed | preferred, wanted.size);
    if (type < 0)
        type = find_memory_type(device, wanted.memoryTypeBits, needed, wanted.size);
    info->allocationSize = wanted.size;
    info->memoryTypeIndex = type;
    if (type >= 0)
        return true;
    const char *kind =
        needed & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT ? "host-visible" : "device-local";
    if (find_memory_type(device, wanted.memoryTypeBits, needed, 1) >= 0)
        return backend_skip(error, "no %s heap holds a buffer of %zu bytes", kind, buffer->size);
    return backend_fail(error, BACKEND_ERROR_DRIVER,
                        "vkGetBufferMemoryRequirements allows no %s memory type", kind);
}

static bool bind_memory(VulkanBuffer *buffer, VkMemoryPropertyFlags needed,
                        VkMemoryPropertyFlags preferred, GError **error)
{
    VulkanDevice *device = buffer->device;
    if (device->allocation_count >= device->adapter->properties.limits.maxMemoryAllocationCount)
        return backend_skip(error, "the buffers are more than maxMemoryAllocationCount, %u",
                            device->allocation_count);
    VkMemoryAllocateFlagsInfo addressed = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                           .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = buffer->usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT ? &addressed : NULL,
    };
    if (!plan_allocation(buffer, needed, preferred, &info, error) ||
        !VULKAN_CREATE(error, vkAllocateMemory, &buffer->memory, device->handle, &info))
        return false;
    device->allocation_count++;
    buffer->coherent = device->adapter->memory.memoryTypes[info.memoryTypeIndex].propertyFlags &
                       VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    return VULKAN_CHECK(error, vkBindBufferMemory, device->handle, buffer->handle, buffer->memory,
                        0);
}

static VulkanBuffer *create_unbound(VulkanDevice *device, size_t size, VkBufferUsageFlags usage,
                                    GError **error)
{
    g_autoptr(VulkanBuffer) buffer = g_new0(VulkanBuffer, 1);
    buffer->device = device;
    buffer->size = size;
    buffer->usage = usage;
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    if (!VULKAN_CREATE(error, vkCreateBuffer, &buffer->handle, device->handle, &info))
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

bool vulkan_buffer_flush(const VulkanBuffer *buffer, GError **error)
{
    VkMappedMemoryRange range = whole_range(buffer);
    return buffer->coherent ||
           VULKAN_CHECK(error, vkFlushMappedMemoryRanges, buffer->device->handle, 1, &range);
}

bool vulkan_buffer_invalidate(const VulkanBuffer *buffer, GError **error)
{
    VkMappedMemoryRange range = whole_range(buffer);
    return buffer->coherent ||
           VULKAN_CHECK(error, vkInvalidateMappedMemoryRanges, buffer->device->handle, 1, &range);
}

static bool map_and_fill(VulkanBuffer *buffer, const void *bytes, GError **error)
{
    VkDevice device = buffer->device->handle;
    void *mapped = NULL;
    if (!VULKAN_CHECK(error, vkMapMemory, device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &mapped))
        return false;
    if (!mapped)
        return backend_fail(error, BACKEND_ERROR_DRIVER,
                            "vkMapMemory returned VK_SUCCESS and a null pointer");
    buffer->mapped = mapped;
    if (!bytes)
        return true;
    memcpy(mapped, bytes, buffer->size);
    return vulkan_buffer_flush(buffer, error);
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
    buffer->device->allocation_count -= buffer->memory != VK_NULL_HANDLE;
    g_free(buffer);
}

uint64_t vulkan_buffer_address(const VulkanBuffer *buffer)
{
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer->handle};
    return VULKAN_CALL(vkGetBufferDeviceAddress, buffer->device->handle, &info);
}

bool vulkan_buffer_read(const VulkanBuffer *buffer, void *bytes, GError **error)
{
    if (!vulkan_buffer_invalidate(buffer, error))
        return false;
    memcpy(bytes, buffer->mapped, buffer->size);
    return true;
}

void vulkan_buffer_copy(const VulkanBuffer *from, const VulkanBuffer *to, CopyRegion region)
{
    VkBufferCopy copy = {.srcOffset = region.from, .dstOffset = region.to, .size = region.size};
    VULKAN_CALL(vkCmdCopyBuffer, from->device->commands, from->handle, to->handle, 1, &copy);
}
