/* A logical device with one queue, and one command buffer that is recorded anew for each job. */
#pragma once

#include "backends/vulkan/adapter.h"

typedef struct {
    Device base;
    const VulkanAdapter *adapter;
    VkDevice handle;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
} VulkanDevice;

/*
 * Like VULKAN_CHECK for the vkCreate functions and vkAllocateMemory. A failed call leaves its
 * output undefined, so this clears it, and a half-built object can be destroyed.
 */
#define VULKAN_CREATE(error, function, device, info, output)                                       \
    (VULKAN_CHECK(error, function, (device)->handle, info, NULL, output) ||                        \
     (*(output) = VK_NULL_HANDLE, false))

Device *vulkan_open(const DeviceInfo *info, GError **error);
void vulkan_close(Device *base);

bool vulkan_commands_begin(VulkanDevice *device, GError **error);

/* Makes what the copies and dispatches so far wrote visible to those that follow. */
void vulkan_commands_barrier(VulkanDevice *device);

/* Runs the commands, waits on a fence if `queued` or else on the queue, and lets the host read. */
bool vulkan_commands_run(VulkanDevice *device, bool queued, GError **error);
