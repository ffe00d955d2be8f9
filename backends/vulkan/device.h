/* A logical device with one queue, and one command buffer that is recorded anew for each job. */
#pragma once

#include "backends/vulkan/adapter.h"

typedef struct VulkanDevice {
    Device base;
    const VulkanAdapter *adapter;
    VkDevice handle;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    uint32_t allocation_count;   /* belongs to buffer.c */
    struct VulkanDevice *robust; /* see vulkan_robust_device */
} VulkanDevice;

Device *vulkan_open(const DeviceInfo *info, GError **error);
void vulkan_close(Device *base);

/* A second logical device, with robust access. The first opens it when asked, and owns it. */
VulkanDevice *vulkan_robust_device(VulkanDevice *device, GError **error);

bool vulkan_commands_begin(VulkanDevice *device, GError **error);

/* Makes what the copies and dispatches so far wrote visible to those that follow. */
void vulkan_commands_barrier(VulkanDevice *device);

/* Runs the commands, waits on a fence if `queued` or else on the queue, and lets the host read. */
bool vulkan_commands_run(VulkanDevice *device, bool queued, GError **error);
