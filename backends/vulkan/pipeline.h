/* Compute pipelines. */
#pragma once

#include "backends/vulkan/device.h"

typedef struct {
    Kernel base;
    VulkanDevice *device;
    VkDescriptorSetLayout *set_layouts; /* from set 0 to the last that has a buffer */
    uint32_t set_count;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    Parameter *parameters; /* without their names */
    size_t parameter_count;
    uint32_t push_bytes;
} VulkanKernel;

char *vulkan_prepare(const Program *program, const DeviceInfo *device, Linkage *linkage,
                     GError **error);
Kernel *vulkan_build(Device *base, const Program *program, GError **error);
void vulkan_release(Kernel *base);

VkDescriptorType vulkan_descriptor_type(const Parameter *buffer);
