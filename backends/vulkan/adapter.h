/* A physical device, and all that it reports. */
#pragma once

#include "backends/vulkan/features.h"

typedef struct {
    VkPhysicalDevice handle;
    uint32_t version; /* in use: the device's, or the instance's if that is older */
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    /* These six are zero where the device has nothing of the kind. */
    VkPhysicalDeviceSubgroupProperties subgroups;
    VkPhysicalDeviceSubgroupSizeControlProperties size_control;
    VkPhysicalDeviceMaintenance3Properties allocation;
    VkPhysicalDeviceMaintenance4Properties buffers;
    VkPhysicalDeviceDriverProperties driver;
    VkPhysicalDeviceFloatControlsProperties floats;
    GStrv offered_extensions;
    VulkanFeatures *features;
    GArray *matrix_shapes; /* see DeviceInfo */
} VulkanAdapter;

VulkanAdapter *vulkan_adapter_new(VkInstance instance, VkPhysicalDevice handle,
                                  uint32_t instance_version, GError **error);
void vulkan_adapter_free(VulkanAdapter *adapter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VulkanAdapter, vulkan_adapter_free)

DeviceInfo *vulkan_adapter_describe(const VulkanAdapter *adapter, unsigned index);
