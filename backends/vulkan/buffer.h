/* A buffer with an allocation of its own. */
#pragma once

#include "backends/vulkan/device.h"

typedef struct {
    VulkanDevice *device;
    VkBuffer handle;
    VkDeviceMemory memory;
    size_t size;
    VkBufferUsageFlags usage;
    void *mapped; /* NULL in device-local memory */
    bool coherent;
} VulkanBuffer;

/*
 * Any buffer can be copied to and from; `usage` adds to that. Without `initial`, the caller fills
 * the mapping and flushes it.
 */
VulkanBuffer *vulkan_buffer_new_mapped(VulkanDevice *device, const void *initial, size_t size,
                                       VkBufferUsageFlags usage, GError **error);
VulkanBuffer *vulkan_buffer_new_local(VulkanDevice *device, size_t size, VkBufferUsageFlags usage,
                                      GError **error);
void vulkan_buffer_free(VulkanBuffer *buffer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VulkanBuffer, vulkan_buffer_free)

/* Each is for all of a mapped buffer: after the host has written it, and before it reads. */
bool vulkan_buffer_flush(const VulkanBuffer *buffer, GError **error);
bool vulkan_buffer_invalidate(const VulkanBuffer *buffer, GError **error);

/* Of one whose usage allows that. */
uint64_t vulkan_buffer_address(const VulkanBuffer *buffer);

/* Copies all of a mapped buffer. */
bool vulkan_buffer_read(const VulkanBuffer *buffer, void *bytes, GError **error);

/* Records the copy in the device's commands. */
void vulkan_buffer_copy(const VulkanBuffer *from, const VulkanBuffer *to, CopyRegion region);
