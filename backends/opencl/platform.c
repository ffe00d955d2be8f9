#include "backends/opencl/platform.h"

#include "backends/opencl/drivers.h"

enum {
    MOST_HANDLES = 64
};

static GArray *adapters;
static DriverOptions driver_options;

static bool is_known(cl_device_id handle)
{
    for (unsigned index = 0; index < adapters->len; index++) {
        if (opencl_adapter_at(index)->handle == handle)
            return true;
    }
    return false;
}

static bool add_devices(cl_platform_id platform, cl_device_type type, GPtrArray *infos,
                        GError **error)
{
    cl_device_id handles[MOST_HANDLES];
    cl_uint count = 0;
    cl_int status = OPENCL_CALL(clGetDeviceIDs, platform, type, MOST_HANDLES, handles, &count);
    if (status == CL_DEVICE_NOT_FOUND ||
        (status == CL_INVALID_DEVICE_TYPE && type == CL_DEVICE_TYPE_CUSTOM))
        return true;
    if (!opencl_succeeded("clGetDeviceIDs", status, error))
        return false;
    for (cl_uint index = 0; index < MIN(count, MOST_HANDLES); index++) {
        if (is_known(handles[index]))
            continue;
        OpenclAdapter adapter = {.platform = platform, .handle = handles[index]};
        DeviceInfo *info = opencl_adapter_describe(&adapter, adapters->len, error);
        if (!info)
            return false;
        g_ptr_array_add(infos, info);
        g_array_append_val(adapters, adapter);
    }
    return true;
}

static bool add_platforms(const char *library, GPtrArray *infos, GError **error)
{
    cl_platform_id platforms[MOST_HANDLES];
    cl_uint count = 0;
    cl_int status = OPENCL_CALL(clGetPlatformIDs, MOST_HANDLES, platforms, &count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR || (status == CL_SUCCESS && count == 0))
        return opencl_check_library(library, error);
    if (!opencl_succeeded("clGetPlatformIDs", status, error))
        return false;
    for (cl_uint index = 0; index < MIN(count, MOST_HANDLES); index++) {
        /* For most of OpenCL's history, "all" has left out custom devices. */
        if (!add_devices(platforms[index], CL_DEVICE_TYPE_ALL, infos, error) ||
            !add_devices(platforms[index], CL_DEVICE_TYPE_CUSTOM, infos, error))
            return false;
    }
    return true;
}

GPtrArray *opencl_load(const DriverOptions *options, GError **error)
{
    driver_options = *options;
    backend_set_trace(options->trace);
    g_autofree char *library = opencl_select_driver(options, error);
    if (!library || !opencl_loader_open(error))
        return NULL;
    adapters = g_array_new(false, false, sizeof(OpenclAdapter));
    g_autoptr(GPtrArray) infos = g_ptr_array_new_with_free_func((GDestroyNotify)device_info_free);
    if (add_platforms(library, infos, error))
        return g_steal_pointer(&infos);
    opencl_unload();
    return NULL;
}

void opencl_unload(void)
{
    g_clear_pointer(&adapters, g_array_unref);
}

const OpenclAdapter *opencl_adapter_at(unsigned index)
{
    return index < adapters->len ? &g_array_index(adapters, OpenclAdapter, index) : NULL;
}

const DriverOptions *opencl_driver_options(void)
{
    return &driver_options;
}
