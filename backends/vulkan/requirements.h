/* Whether a device may be given a module. */
#pragma once

#include "backends/vulkan/device.h"

/* Fails as a skip that names, in Vulkan's words, the first thing that the device lacks. */
bool vulkan_check_requirements(const VulkanDevice *device, const Program *program, GError **error);

/* What a program of its own must enable beside the core features: see Linkage. NULL if nothing. */
GArray *vulkan_list_extensions(const Program *program, const DeviceInfo *device);
