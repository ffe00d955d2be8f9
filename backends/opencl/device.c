#include "backends/opencl/device.h"

#include "backends/opencl/platform.h"

/* Some drivers explain a status only here. It joins their other output. */
static void CL_CALLBACK print_notice(const char *text, const void *detail G_GNUC_UNUSED,
                                     size_t size G_GNUC_UNUSED, void *user G_GNUC_UNUSED)
{
    g_printerr("%s\n", text);
}

/* Guard bands need the sub-buffers of OpenCL 1.1, and bytes go to the device as they are. */
static bool check_is_supported(const OpenclAdapter *adapter, const DeviceInfo *info, GError **error)
{
    if (!opencl_check_version(info, 101, error)) {
        g_prefix_error(error, "the device reports %s, and crosslane ", info->details);
        return false;
    }
    return adapter->little_endian ||
           backend_skip(error, "the device is big-endian, and crosslane needs a little-endian one");
}

Device *opencl_open(const DeviceInfo *info, GError **error)
{
    const OpenclAdapter *adapter = opencl_adapter_at(info->index);
    if (!check_is_supported(adapter, info, error) || !check_limits_are_usable(info, error))
        return NULL;
    OpenclDevice *device = g_new0(OpenclDevice, 1);
    device->base.info = info;
    device->adapter = adapter;
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties)adapter->platform, 0};
    device->context =
        OPENCL_CREATE(error, clCreateContext, properties, 1, &adapter->handle, print_notice, NULL);
    if (device->context)
        device->queue =
            OPENCL_CREATE(error, clCreateCommandQueue, device->context, adapter->handle, 0);
    if (device->queue)
        return &device->base;
    opencl_close(&device->base);
    return NULL;
}

void opencl_close(Device *base)
{
    OpenclDevice *device = (OpenclDevice *)base;
    if (!device)
        return;
    g_clear_pointer(&device->prebuilt, g_hash_table_unref);
    cl_program_release(device->probes);
    cl_program_release(device->native.program);
    g_free(device->native.source);
    g_free(device->native.options);
    if (device->queue)
        OPENCL_CALL(clReleaseCommandQueue, device->queue);
    if (device->context)
        OPENCL_CALL(clReleaseContext, device->context);
    g_free(device);
}

cl_int opencl_subgroup_info(const OpenclDevice *device, cl_kernel kernel,
                            cl_kernel_sub_group_info name, size_t input_size, const void *input,
                            size_t size, void *value, size_t *size_returned)
{
    const char *call = "clGetKernelSubGroupInfo";
    __typeof__(clGetKernelSubGroupInfo) *function = opencl_loader.clGetKernelSubGroupInfo;
    if (device->base.info->limits[LIMIT_API_VERSION] < 201 || !function) {
        call = "clGetKernelSubGroupInfoKHR";
        function =
            OPENCL_CALL(clGetExtensionFunctionAddressForPlatform, device->adapter->platform, call);
    }
    if (!function)
        return CL_INVALID_OPERATION;
    backend_trace(call);
    return function(kernel, device->adapter->handle, name, input_size, input, size, value,
                    size_returned);
}
