/* The entry points that the loader looks for. */
#include "tests/faulty/vulkan.h"

#include <dlfcn.h>
#include <jansson.h>
#include <string.h>

static PFN_vkVoidFunction hooked(const char *name, PFN_vkVoidFunction function);

HOOK(PFN_vkVoidFunction, vkGetDeviceProcAddr)(VkDevice device, const char *name)
{
    return hooked(name, real_vkGetDeviceProcAddr(device, name));
}

static void call_from_1_1(void)
{
    fault_forbid("a function of Vulkan 1.1");
}

/* The loader would hide a missing function by doing its work, so these are there, and abort. */
static const char *const functions_from_1_1[] = {
    "vkGetPhysicalDeviceFeatures2",
    "vkGetPhysicalDeviceProperties2",
    "vkCmdDispatchBase",
    NULL,
};

/* A call passes through the tables from the last to the first. */
static PFN_vkVoidFunction hooked(const char *name, PFN_vkVoidFunction function)
{
    if (restricted_version() < VK_API_VERSION_1_1) {
        if (g_str_equal(name, "vkEnumerateInstanceVersion"))
            return NULL;
        if (g_strv_contains(functions_from_1_1, name))
            return call_from_1_1;
    }
    static const Hook own_hooks[] = {HOOK_ROW(vkGetDeviceProcAddr), {NULL}};
    const Hook *const tables[] = {own_hooks,    query_hooks,   minimal_hooks,
                                  memory_hooks, command_hooks, call_hooks};
    for (size_t table = 0; function && table < G_N_ELEMENTS(tables); table++) {
        for (const Hook *hook = tables[table]; hook->name; hook++) {
            if (g_str_equal(hook->name, name)) {
                *hook->real = function;
                function = hook->function;
            }
        }
    }
    return function;
}

static void *open_real_driver(void)
{
    const char *manifest = g_getenv("CROSSLANE_REAL_DRIVER");
    json_t *root = manifest ? json_load_file(manifest, 0, NULL) : NULL;
    const char *library = NULL;
    if (json_unpack(root, "{s:{s:s}}", "ICD", "library_path", &library) != 0)
        g_error("CROSSLANE_REAL_DRIVER must name the manifest of a Vulkan driver");
    g_autofree char *folder = g_path_get_dirname(manifest);
    g_autofree char *path =
        strchr(library, '/') ? g_canonicalize_filename(library, folder) : g_strdup(library);
    json_decref(root);
    void *handle = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        g_error("%s", dlerror());
    return handle;
}

static void *real_symbol(const char *name)
{
    static void *handle;
    if (!handle) {
        fault_start("vulkan");
        handle = open_real_driver();
    }
    return dlsym(handle, name);
}

EXPORTED VKAPI_ATTR VkResult VKAPI_CALL vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version)
{
    PFN_vkNegotiateLoaderICDInterfaceVersion real = real_symbol(__func__);
    *version = MIN(*version, 5);
    return real(version);
}

EXPORTED VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL vk_icdGetInstanceProcAddr(VkInstance instance,
                                                                            const char *name)
{
    PFN_vkGetInstanceProcAddr real = real_symbol(__func__);
    return hooked(name, real(instance, name));
}

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find_newer(VkInstance instance, const char *name)
{
    PFN_GetPhysicalDeviceProcAddr real = real_symbol("vk_icdGetPhysicalDeviceProcAddr");
    return real ? hooked(name, real(instance, name)) : NULL;
}

/* The loader asks here for the functions of extensions that are newer than itself. */
EXPORTED __typeof__(find_newer) vk_icdGetPhysicalDeviceProcAddr
    __attribute__((alias("find_newer")));
