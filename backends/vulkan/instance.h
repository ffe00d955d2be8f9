/* The process's one instance, and its physical devices. */
#pragma once

#include "backends/vulkan/adapter.h"

GPtrArray *vulkan_load(const DriverOptions *options, GError **error);
void vulkan_unload(void);

/* `index` is that of a DeviceInfo from vulkan_load. */
const VulkanAdapter *vulkan_adapter_at(unsigned index);
