/* The cooperative matrices that a device lists. */
#pragma once

#include "backends/vulkan/call.h"
#include "shaders/spirv/declarations.h"

/* For DeviceInfo.matrix_shapes, of a device that has the extension. */
GArray *vulkan_list_matrices(VkInstance instance, VkPhysicalDevice physical, GError **error);

/* Fails as a skip that names the first matrix, or product, that the device does not list. */
bool vulkan_check_matrices(const DeviceInfo *device, const Declarations *declarations,
                           GError **error);
