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
    uint32_t allocation_count; /* belongs to buffer.c */
} VulkanDevice;

Device *vulkan_open(const DeviceInfo *info, GError **error);
void vulkan_close(Device *base);

bool vulkan_commands_begin(VulkanDevice *device, GError **error);

/* Makes what the copies and dispatches so far wrote visible to those that follow. */
void vulkan_commands_barrier(VulkanDevice *device);

/* Runs the commands, waits on a fence if `queued` or else on the queue, and lets the host read. */
bool vulkan_commands_run(VulkanDevice *device, bool queued, GError **error);
