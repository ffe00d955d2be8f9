/* The extensions and features that kernels may use: asking for them, and turning them on. */
#pragma once

#include "backends/vulkan/call.h"

typedef struct {
    VkPhysicalDeviceFeatures2 core; /* it owns the structs that are chained to it */
    GPtrArray *extensions;          /* to enable */
    /*
     * A set of what the device has: extensions and features, and versions as "Vulkan 1.2". The
     * adapter adds the properties that are true, and the bits of the subgroup operations.
     */
    GHashTable *names;
} VulkanFeatures;

/*
 * Turns on what the device has and a kernel can need, and nothing else. `version` is the one in
 * use. Robust access hides stray accesses, so without `robust` it is named but left off.
 */
VulkanFeatures *vulkan_features_choose(VkPhysicalDevice physical, uint32_t version,
                                       const char *const *offered, bool robust);
void vulkan_features_free(VulkanFeatures *features);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(VulkanFeatures, vulkan_features_free)

bool vulkan_features_have(const VulkanFeatures *features, const char *name);

/* Those of crosslane's own features that follow from the names. */
FeatureSet vulkan_features_describe(const VulkanFeatures *features, const char *const *offered);
