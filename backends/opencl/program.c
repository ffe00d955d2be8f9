#include "backends/opencl/program.h"

#include <string.h>

#include "backends/opencl/build_log.h"
#include "backends/opencl/offline.h"
#include "backends/opencl/platform.h"

enum {
    LONGEST_LOG_BYTES = 1 << 24,
    LONGEST_NAMES_BYTES = 1 << 16
};

static char *read_log(const OpenclDevice *device, cl_program program)
{
    cl_device_id handle = device->adapter->handle;
    size_t size = 0;
    OPENCL_CALL(clGetProgramBuildInfo, program, handle, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    size = MIN(size, LONGEST_LOG_BYTES);
    g_autofree char *log = g_malloc0(size + 1);
    OPENCL_CALL(clGetProgramBuildInfo, program, handle, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return driver_text(log, size);
}

static cl_program create_program(const OpenclDevice *device, const char *source,
                                 const char *options, GError **error)
{
    if (opencl_driver_options()->opencl.compiler)
        return opencl_offline_program(device, source, options, error);
    return OPENCL_CREATE(error, clCreateProgramWithSource, device->context, 1, &source, NULL);
}

cl_program opencl_program_build(const OpenclDevice *device, const char *source, const char *options,
                                GError **error)
{
    if (!device->adapter->has_compiler) {
        backend_fail(error, BACKEND_ERROR_UNSUPPORTED, "the device has no OpenCL C compiler");
        return NULL;
    }
    const char *added = opencl_driver_options()->opencl.options;
    g_autofree char *joined = added ? g_strjoin(" ", options ? options : "", added, NULL) : NULL;
    options = joined ? joined : options;
    g_auto(cl_program) program = create_program(device, source, options, error);
    if (!program)
        return NULL;
    cl_int status =
        OPENCL_CALL(clBuildProgram, program, 1, &device->adapter->handle, options, NULL, NULL);
    if (status == CL_SUCCESS)
        return g_steal_pointer(&program);
    if (status == CL_INVALID_BUILD_OPTIONS && added) {
        backend_fail(error, BACKEND_ERROR_INTERNAL,
                     "clBuildProgram returned CL_INVALID_BUILD_OPTIONS, with the added \"%s\"",
                     added);
        return NULL;
    }
    /* Only these say that the program was refused, which is what some tests ask for. */
    if (status != CL_BUILD_PROGRAM_FAILURE && status != CL_INVALID_BUILD_OPTIONS) {
        opencl_succeeded("clBuildProgram", status, error);
        return NULL;
    }
    g_autofree char *name = opencl_status_name(status);
    g_autofree char *log = read_log(device, program);
    g_autofree char *told = build_log_explain(log);
    if (*log)
        backend_fail(error, BACKEND_ERROR_BUILD, "clBuildProgram returned %s: %s", name, told);
    else
        backend_fail(error, BACKEND_ERROR_BUILD, "clBuildProgram returned %s", name);
    return NULL;
}

static char *only_kernel_name(cl_program program, GError **error)
{
    g_autofree char *raw = g_malloc0(LONGEST_NAMES_BYTES);
    if (!OPENCL_CHECK(error, clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES,
                      LONGEST_NAMES_BYTES, raw, NULL))
        return NULL;
    g_autofree char *names = driver_text(raw, LONGEST_NAMES_BYTES);
    if (*names && !strchr(names, ';'))
        return g_steal_pointer(&names);
    backend_fail(error, BACKEND_ERROR_INTERNAL,
                 "no entry is named, so the program needs exactly one kernel; it has %s",
                 *names ? names : "none");
    return NULL;
}

cl_kernel opencl_program_kernel(cl_program program, const char *entry, GError **error)
{
    g_autofree char *name = entry ? g_strdup(entry) : only_kernel_name(program, error);
    return name ? OPENCL_CREATE(error, clCreateKernel, program, name) : NULL;
}
