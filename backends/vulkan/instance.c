#include "backends/vulkan/instance.h"

#include "backends/vulkan/drivers.h"

static struct {
    VkInstance handle;
    uint32_t version;
    VkDebugUtilsMessengerEXT messenger;
    GPtrArray *adapters;
} instance;

static const char *const validation_layer = "VK_LAYER_KHRONOS_validation";

/* Those that are turned on where the loader lists them. */
static const char *const wanted_extensions[] = {
    VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME,
    VK_KHR_GET_PHYSICAL_DEVICE_PROPERTIES_2_EXTENSION_NAME, /* the portability subset needs it */
};

static bool choose_extensions(GPtrArray *chosen, GError **error)
{
    uint32_t count = 0;
    if (!VULKAN_CHECK(error, vkEnumerateInstanceExtensionProperties, NULL, &count, NULL))
        return false;
    g_autofree VkExtensionProperties *list = g_new0(VkExtensionProperties, count);
    if (!VULKAN_CHECK(error, vkEnumerateInstanceExtensionProperties, NULL, &count, list))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        for (size_t wanted = 0; wanted < G_N_ELEMENTS(wanted_extensions); wanted++) {
            if (g_str_equal(list[index].extensionName, wanted_extensions[wanted]))
                g_ptr_array_add(chosen, (char *)wanted_extensions[wanted]);
        }
    }
    return true;
}

/* A loader for Vulkan 1.0 lacks the function. */
static bool choose_version(GError **error)
{
    uint32_t version = VK_API_VERSION_1_0;
    if (vkEnumerateInstanceVersion && !VULKAN_CHECK(error, vkEnumerateInstanceVersion, &version))
        return false;
    instance.version = MIN(version, VK_API_VERSION_1_3);
    return true;
}

/* A missing layer is reported when the instance is made. */
static bool find_layer_version(GError **error)
{
    uint32_t count = 0;
    if (!VULKAN_CHECK(error, vkEnumerateInstanceLayerProperties, &count, NULL))
        return false;
    g_autofree VkLayerProperties *list = g_new0(VkLayerProperties, count);
    if (!VULKAN_CHECK(error, vkEnumerateInstanceLayerProperties, &count, list))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        if (g_str_equal(list[index].layerName, validation_layer))
            vulkan_set_layer_version(list[index].specVersion);
    }
    return true;
}

static bool is_chosen(GPtrArray *extensions, const char *name)
{
    return g_ptr_array_find_with_equal_func(extensions, name, g_str_equal, NULL);
}

static bool explain_creation(VkResult result, GError **error)
{
    g_autofree char *reason = vulkan_take_loader_error();
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return backend_fail(error, BACKEND_ERROR_MISSING,
                            "Vulkan's validation layer is missing; install "
                            "vulkan-validationlayers");
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return backend_fail(error, BACKEND_ERROR_MISSING,
                            "vkCreateInstance returned VK_ERROR_INCOMPATIBLE_DRIVER: %s",
                            reason ? reason : "the loader cannot use this driver");
    return vulkan_succeeded("vkCreateInstance", result, error);
}

static bool create_instance(bool validate, GError **error)
{
    g_autoptr(GPtrArray) extensions = g_ptr_array_new();
    if (!choose_version(error) || !choose_extensions(extensions, error))
        return false;
    if (validate && !find_layer_version(error))
        return false;
    if (validate)
        g_ptr_array_add(extensions, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    bool messages = is_chosen(extensions, VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    bool portable = is_chosen(extensions, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    const void *messenger = messages ? &vulkan_messenger_info : NULL;
    VkValidationFeaturesEXT validation = {
        .sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
        .pNext = messenger,
        .enabledValidationFeatureCount = 1,
        .pEnabledValidationFeatures = &(VkValidationFeatureEnableEXT){
            VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT}};
    VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                     .pApplicationName = "crosslane",
                                     .apiVersion = instance.version};
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &validation : messenger,
        .flags = portable ? VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR : 0,
        .pApplicationInfo = &application,
        .enabledLayerCount = validate,
        .ppEnabledLayerNames = &validation_layer,
        .enabledExtensionCount = extensions->len,
        .ppEnabledExtensionNames = (const char *const *)extensions->pdata,
    };
    VkInstance handle;
    if (!explain_creation(VULKAN_CALL(vkCreateInstance, &info, NULL, &handle), error))
        return false;
    instance.handle = handle;
    backend_trace("vkGetInstanceProcAddr");
    volkLoadInstance(handle);
    return !validate || !messages ||
           VULKAN_CREATE(error, vkCreateDebugUtilsMessengerEXT, &instance.messenger, handle,
                         &vulkan_messenger_info);
}

static bool find_adapters(GError **error)
{
    uint32_t count = 0;
    VkResult result = VULKAN_CALL(vkEnumeratePhysicalDevices, instance.handle, &count, NULL);
    /* The loader says this both of a driver that fails and of one that finds no hardware. */
    if (result == VK_ERROR_INITIALIZATION_FAILED)
        g_printerr("vkEnumeratePhysicalDevices returned VK_ERROR_INITIALIZATION_FAILED\n");
    if (result == VK_ERROR_INITIALIZATION_FAILED || (result == VK_SUCCESS && count == 0))
        return true;
    if (!vulkan_succeeded("vkEnumeratePhysicalDevices", result, error))
        return false;
    g_autofree VkPhysicalDevice *handles = g_new0(VkPhysicalDevice, count);
    if (!VULKAN_CHECK(error, vkEnumeratePhysicalDevices, instance.handle, &count, handles))
        return false;
    for (uint32_t index = 0; index < count; index++) {
        VulkanAdapter *adapter =
            vulkan_adapter_new(instance.handle, handles[index], instance.version, error);
        if (!adapter)
            return false;
        g_ptr_array_add(instance.adapters, adapter);
    }
    return true;
}

GPtrArray *vulkan_load(const DriverOptions *options, GError **error)
{
    backend_set_trace(options->trace);
    vulkan_select_driver(options->file);
    backend_trace("vkGetInstanceProcAddr");
    if (volkInitialize() != VK_SUCCESS) {
        backend_fail(error, BACKEND_ERROR_MISSING,
                     "the Vulkan loader, libvulkan.so.1, is missing; install libvulkan1");
        return NULL;
    }
    instance.adapters = g_ptr_array_new_with_free_func((GDestroyNotify)vulkan_adapter_free);
    if (!create_instance(options->validate, error) || !find_adapters(error) ||
        !vulkan_usage_was_valid(error)) {
        vulkan_unload();
        return NULL;
    }
    GPtrArray *infos = g_ptr_array_new_with_free_func((GDestroyNotify)device_info_free);
    for (unsigned index = 0; index < instance.adapters->len; index++)
        g_ptr_array_add(infos, vulkan_adapter_describe(vulkan_adapter_at(index), index));
    return infos;
}

void vulkan_unload(void)
{
    g_clear_pointer(&instance.adapters, g_ptr_array_unref);
    if (instance.messenger)
        VULKAN_CALL(vkDestroyDebugUtilsMessengerEXT, instance.handle, instance.messenger, NULL);
    if (instance.handle)
        VULKAN_CALL(vkDestroyInstance, instance.handle, NULL);
    instance.messenger = VK_NULL_HANDLE;
    instance.handle = VK_NULL_HANDLE;
    g_free(vulkan_take_loader_error());
    /* Leaked objects are reported only now, when no entry is left to fail. */
    g_autoptr(GError) error = NULL;
    if (!vulkan_usage_was_valid(&error))
        g_printerr("%s\n", error->message);
}

const VulkanAdapter *vulkan_adapter_at(unsigned index)
{
    return instance.adapters->pdata[index];
}
