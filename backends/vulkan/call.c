#define VOLK_IMPLEMENTATION
#include "backends/vulkan/call.h"

#define NAMED(result)                                                                              \
    {                                                                                              \
        result, #result                                                                            \
    }

static const struct {
    VkResult result;
    const char *name;
} results[] = {
    NAMED(VK_NOT_READY),
    NAMED(VK_TIMEOUT),
    NAMED(VK_INCOMPLETE),
    NAMED(VK_ERROR_OUT_OF_HOST_MEMORY),
    NAMED(VK_ERROR_OUT_OF_DEVICE_MEMORY),
    NAMED(VK_ERROR_INITIALIZATION_FAILED),
    NAMED(VK_ERROR_DEVICE_LOST),
    NAMED(VK_ERROR_MEMORY_MAP_FAILED),
    NAMED(VK_ERROR_LAYER_NOT_PRESENT),
    NAMED(VK_ERROR_EXTENSION_NOT_PRESENT),
    NAMED(VK_ERROR_FEATURE_NOT_PRESENT),
    NAMED(VK_ERROR_INCOMPATIBLE_DRIVER),
    NAMED(VK_ERROR_TOO_MANY_OBJECTS),
    NAMED(VK_ERROR_FRAGMENTED_POOL),
    NAMED(VK_ERROR_UNKNOWN),
    NAMED(VK_ERROR_OUT_OF_POOL_MEMORY),
    NAMED(VK_ERROR_VALIDATION_FAILED_EXT),
    NAMED(VK_ERROR_INVALID_SHADER_NV),
};

static bool layer_is_old;

/* The messenger may be called from any of the driver's threads. */
G_LOCK_DEFINE_STATIC(messages);
static char *loader_error;
static char *validation_message;

bool vulkan_succeeded(const char *call, VkResult result, GError **error)
{
    if (result == VK_SUCCESS)
        return true;
    BackendError code = result == VK_ERROR_DEVICE_LOST ? BACKEND_ERROR_LOST : BACKEND_ERROR_DRIVER;
    for (size_t row = 0; row < G_N_ELEMENTS(results); row++) {
        if (results[row].result == result)
            return backend_fail(error, code, "%s returned %s", call, results[row].name);
    }
    return backend_fail(error, code, "%s returned %d", call, result);
}

void vulkan_set_layer_version(uint32_t version)
{
    /* The patch number counts the registry's editions, across all versions of Vulkan. */
    layer_is_old = VK_API_VERSION_PATCH(version) < VK_HEADER_VERSION;
}

/* A layer that is older than our registry says this of what a device is opened with. */
static bool is_unknown_to_layer(const char *message)
{
    return strstr(message, "is not supported by this layer") ||
           (strstr(message, "VUID-VkDeviceCreateInfo-pNext-pNext") &&
            strstr(message, "unknown VkStructureType"));
}

static VKAPI_ATTR VkBool32 VKAPI_CALL keep_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT type,
                                                   const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                   void *user G_GNUC_UNUSED)
{
    bool validation = type & VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
    if (validation ? layer_is_old && is_unknown_to_layer(data->pMessage)
                   : severity != VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT)
        return VK_FALSE;
    char **first = validation ? &validation_message : &loader_error;
    G_LOCK(messages);
    if (!*first)
        *first = g_utf8_make_valid(data->pMessage, -1);
    else if (validation)
        g_printerr("%s\n", data->pMessage);
    G_UNLOCK(messages);
    return VK_FALSE;
}

const VkDebugUtilsMessengerCreateInfoEXT vulkan_messenger_info = {
    .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                   VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
    .pfnUserCallback = keep_message,
};

static char *take(char **kept)
{
    G_LOCK(messages);
    char *message = g_steal_pointer(kept);
    G_UNLOCK(messages);
    return message;
}

char *vulkan_take_loader_error(void)
{
    return take(&loader_error);
}

bool vulkan_usage_was_valid(GError **error)
{
    g_autofree char *message = take(&validation_message);
    if (!message)
        return true;
    /* Invalid usage explains whatever else went wrong. */
    g_clear_error(error);
    return backend_fail(error, BACKEND_ERROR_INTERNAL, "the validation layer says: %s", message);
}
