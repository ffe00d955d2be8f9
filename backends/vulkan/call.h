/* Every Vulkan call goes through these, to be traced and to have its failure named. */
#pragma once

#include <volk.h>

#include "backends/support.h"

/* Gives what the function returns. */
#define VULKAN_CALL(function, ...) (backend_trace(#function), function(__VA_ARGS__))

/* Gives false, and sets the error, unless the function returns VK_SUCCESS. */
#define VULKAN_CHECK(error, function, ...)                                                         \
    vulkan_succeeded(#function, VULKAN_CALL(function, __VA_ARGS__), error)

/*
 * Like VULKAN_CHECK for a function whose last arguments are an allocator and the handle that it
 * makes. A failed call leaves that undefined, so this clears it, and it can always be destroyed.
 */
#define VULKAN_CREATE(error, function, output, ...)                                                \
    (VULKAN_CHECK(error, function, __VA_ARGS__, NULL, output) ||                                   \
     (*(output) = VK_NULL_HANDLE, false))

bool vulkan_succeeded(const char *call, VkResult result, GError **error);

/* Keeps what the loader and the validation layer say. */
extern const VkDebugUtilsMessengerCreateInfoEXT vulkan_messenger_info;

/* Tells the messenger the validation layer's version, since an old one knows fewer extensions. */
void vulkan_set_layer_version(uint32_t version);

/* The loader's first error, or NULL. The caller owns it. */
char *vulkan_take_loader_error(void);

/* Fails, in place of any error already set, if the validation layer spoke since the call before. */
bool vulkan_usage_was_valid(GError **error);
