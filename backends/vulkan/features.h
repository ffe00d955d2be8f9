/* The optional features that kernels may use: asking for them, and turning them on. */
#pragma once

#include "backends/vulkan/call.h"

/* A chain that starts at `core`. It points into itself, so it is never copied. */
typedef struct {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDevice16BitStorageFeatures storage16;
    VkPhysicalDeviceVariablePointersFeatures pointers;
    VkPhysicalDeviceVulkan12Features vulkan12;
    VkPhysicalDevice8BitStorageFeatures storage8;
    VkPhysicalDeviceShaderFloat16Int8Features small_types;
    VkPhysicalDeviceShaderAtomicInt64Features atomic64;
    VkPhysicalDeviceScalarBlockLayoutFeatures scalar_layout;
    VkPhysicalDeviceUniformBufferStandardLayoutFeatures uniform_layout;
    VkPhysicalDeviceVulkanMemoryModelFeatures memory_model;
    VkPhysicalDeviceShaderSubgroupExtendedTypesFeatures subgroup_types;
    VkPhysicalDeviceSubgroupSizeControlFeatures size_control;
    VkPhysicalDeviceMaintenance4Features maintenance4;
    VkPhysicalDeviceZeroInitializeWorkgroupMemoryFeatures zeroed_shared;
    VkPhysicalDeviceShaderIntegerDotProductFeatures dot_product;
    VkPhysicalDeviceShaderSubgroupUniformControlFlowFeaturesKHR uniform_flow;
    VkPhysicalDeviceWorkgroupMemoryExplicitLayoutFeaturesKHR shared_layout;
} VulkanFeatures;

/*
 * Fills `enabled` with what the device has and a kernel can need, and nothing else, and adds the
 * static names of the extensions that this takes to `extensions`. `version` is the one in use.
 */
FeatureSet vulkan_features_choose(VkPhysicalDevice physical, uint32_t version,
                                  const char *const *offered, VulkanFeatures *enabled,
                                  GPtrArray *extensions);
