#include "backends/opencl/builtins/probe.h"

#include <string.h>

#include "backends/opencl/buffer.h"
#include "backends/opencl/kernel.h"
#include "backends/opencl/program.h"
#include "query_kernels.cl.h"

const size_t *probe_required_size(const Device *base)
{
    static const size_t distinct[] = {4, 3, 2};
    static const size_t least[] = {1, 1, 1};
    bool fits = probe_axes_fit(base, distinct) &&
                distinct[0] * distinct[1] * distinct[2] <= base->info->limits[LIMIT_MAX_GROUP_SIZE];
    return fits ? distinct : least;
}

cl_kernel probe_kernel(Device *base, const char *entry, GError **error)
{
    OpenclDevice *device = (OpenclDevice *)base;
    if (!opencl_check_version(base->info, 102, error))
        return NULL;
    const size_t *size = probe_required_size(base);
    /* In OpenCL C 1.2 every group is uniform, which one of the refusals relies on. */
    g_autofree char *options = g_strdup_printf(
        "-cl-std=CL1.2 -DREQUIRED_X=%zu -DREQUIRED_Y=%zu -DREQUIRED_Z=%zu -DDECLARED_WORDS=%d",
        size[0], size[1], size[2], PROBE_DECLARED_BYTES / 4);
    if (!device->probes)
        device->probes = opencl_program_build(device, query_kernels_cl, options, error);
    return device->probes ? opencl_program_kernel(device->probes, entry, error) : NULL;
}

GStrv probe_built_in_names(const Device *base, GError **error)
{
    const OpenclAdapter *adapter = ((const OpenclDevice *)base)->adapter;
    if (!opencl_check_version(base->info, 102, error))
        return NULL;
    g_autofree char *list = OPENCL_QUERY_TEXT(adapter, CL_DEVICE_BUILT_IN_KERNELS, error);
    if (list && *g_strstrip(g_strdelimit(list, ";", ' ')))
        return g_regex_split_simple(" +", list, 0, 0);
    if (list)
        backend_skip(error, "the device has no built-in kernel");
    return NULL;
}

cl_program probe_built_in_program(const Device *base, const char *name, GError **error)
{
    const OpenclDevice *device = (const OpenclDevice *)base;
    return OPENCL_CREATE(error, clCreateProgramWithBuiltInKernels, device->context, 1,
                         &device->adapter->handle, name);
}

cl_int probe_build(const Device *base, cl_program program)
{
    const OpenclAdapter *adapter = ((const OpenclDevice *)base)->adapter;
    return OPENCL_CALL(clBuildProgram, program, 1, &adapter->handle, NULL, NULL, NULL);
}

cl_kernel probe_built_in_kernel(const Device *base, const char *name, GError **error)
{
    g_auto(cl_program) program = probe_built_in_program(base, name, error);
    if (!program)
        return NULL;
    cl_int status = CL_SUCCESS;
    cl_kernel kernel = OPENCL_CALL(clCreateKernel, program, name, &status);
    if (status != CL_INVALID_PROGRAM_EXECUTABLE)
        return opencl_created("clCreateKernel", kernel, status, error);
    /* Such a program cannot be built. A driver that wants it built fails the case for that rule. */
    if (opencl_succeeded("clBuildProgram", probe_build(base, program), error))
        return opencl_program_kernel(program, name, error);
    g_prefix_error(error, "clCreateKernel returned CL_INVALID_PROGRAM_EXECUTABLE, and then ");
    return NULL;
}

cl_kernel probe_any_built_in_kernel(const Device *base, GError **error)
{
    g_auto(GStrv) names = probe_built_in_names(base, error);
    for (char **name = names; name && *name; name++) {
        g_autoptr(GError) cause = NULL;
        cl_kernel kernel = probe_built_in_kernel(base, *name, &cause);
        if (kernel)
            return kernel;
        if (!name[1])
            backend_skip(error, "no built-in kernel can be created: %s", cause->message);
    }
    return NULL;
}

/*
 * From OpenCL 3.1 the query is for built-in kernels alone. In 3.0 it is for those and for every
 * kernel of a custom device. Earlier texts offer it for either, and then demand both.
 */
bool probe_global_size_status(const Device *base, bool built_in, cl_int *status, GError **error)
{
    bool custom = ((const OpenclDevice *)base)->adapter->type & CL_DEVICE_TYPE_CUSTOM;
    uint64_t version = base->info->limits[LIMIT_API_VERSION];
    *status = built_in || (custom && version < 301) ? CL_SUCCESS : CL_INVALID_VALUE;
    return version >= 300 || custom == built_in ||
           backend_skip(error, "before OpenCL 3.0 it is unclear whether %s has a global work size",
                        custom ? "a custom device's ordinary kernel"
                               : "an ordinary device's built-in kernel");
}

cl_int probe_ask(const Device *base, cl_kernel kernel, cl_kernel_work_group_info name, size_t size,
                 void *value, size_t *size_returned)
{
    cl_device_id handle = ((const OpenclDevice *)base)->adapter->handle;
    return OPENCL_CALL(clGetKernelWorkGroupInfo, kernel, handle, name, size, value, size_returned);
}

bool probe_axes_fit(const Device *base, const size_t local[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (local[axis] > base->info->limits[LIMIT_MAX_LOCAL_X + axis])
            return false;
    }
    return true;
}

bool probe_check_group(const Device *base, cl_kernel kernel, const size_t local[3], GError **error)
{
    size_t limit = 0;
    if (!PROBE_ANSWER(base, kernel, CL_KERNEL_WORK_GROUP_SIZE, limit, error))
        return false;
    size_t size = local[0] * local[1] * local[2];
    if (size > limit)
        return backend_skip(error, "a group of %zu is over CL_KERNEL_WORK_GROUP_SIZE, %zu", size,
                            limit);
    return probe_axes_fit(base, local) ||
           backend_skip(error, "a group of %zux%zux%zu is over CL_DEVICE_MAX_WORK_ITEM_SIZES",
                        local[0], local[1], local[2]);
}

bool probe_excessive_size(const Device *base, size_t *size, GError **error)
{
    uint64_t limit = base->info->limits[LIMIT_MAX_GROUP_SIZE];
    *size = limit + 1;
    return limit < INT32_MAX ||
           backend_skip(error, "CL_DEVICE_MAX_WORK_GROUP_SIZE, %zu, is too large to go over",
                        (size_t)limit);
}

bool probe_launch(Device *base, cl_kernel kernel, const ProbeRange *range, cl_int *status,
                  cl_uint words[PROBE_WORDS], GError **error)
{
    const OpenclDevice *device = (OpenclDevice *)base;
    size_t size = PROBE_WORDS * sizeof *words;
    memset(words, 0, size);
    g_auto(cl_mem) buffer = opencl_buffer_new(device, words, size, true, error);
    if (!buffer || !OPENCL_CHECK(error, clSetKernelArg, kernel, 0, sizeof buffer, &buffer))
        return false;
    *status =
        OPENCL_CALL(clEnqueueNDRangeKernel, device->queue, kernel, opencl_dimensions(range->global),
                    range->offset, range->global, range->local, 0, NULL, NULL);
    return opencl_buffer_read(device, buffer, words, size, true, error);
}

bool probe_launched(const Device *base, cl_int status, GError **error)
{
    if (status != CL_OUT_OF_RESOURCES)
        return opencl_succeeded("clEnqueueNDRangeKernel", status, error);
    /* A lost device gives this status too, but then cannot finish. */
    return OPENCL_WAIT(error, clFinish, ((const OpenclDevice *)base)->queue) &&
           backend_skip(error, "clEnqueueNDRangeKernel returned CL_OUT_OF_RESOURCES");
}

bool expect_status(const char *call, const char *what, cl_int got, cl_int expected, GError **error)
{
    g_autofree char *got_name = opencl_status_name(got);
    g_autofree char *expected_name = opencl_status_name(expected);
    return got == expected ||
           backend_fail(error, opencl_error_code(got), "%s: %s returned %s, not %s", what, call,
                        got_name, expected_name);
}

bool expect_query_status(const char *what, cl_int got, cl_int expected, GError **error)
{
    return expect_status("clGetKernelWorkGroupInfo", what, got, expected, error);
}
