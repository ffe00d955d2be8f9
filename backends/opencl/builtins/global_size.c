/* Built-in kernels, and the query that exists for them. */
#include "backends/opencl/builtins/builtins.h"
#include "backends/opencl/builtins/probe.h"

static bool expect_global_size(Device *base, cl_kernel kernel, bool built_in, GError **error)
{
    cl_int expected;
    if (!probe_global_size_status(base, built_in, &expected, error))
        return false;
    size_t size[3] = {0};
    cl_int status = probe_ask(base, kernel, CL_KERNEL_GLOBAL_WORK_SIZE, sizeof size, size, NULL);
    const char *what = built_in ? "CL_KERNEL_GLOBAL_WORK_SIZE of a built-in kernel"
                                : "CL_KERNEL_GLOBAL_WORK_SIZE of an ordinary kernel";
    /* Every launch has a first dimension; a kernel may have no use for the others. */
    return expect_query_status(what, status, expected, error) &&
           (status != CL_SUCCESS || expect_between(what, size[0], 1, UINT64_MAX, error));
}

bool check_global_size_of_ordinary(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    return kernel && expect_global_size(base, kernel, false, error);
}

bool check_global_size_of_built_in(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_any_built_in_kernel(base, error);
    return kernel && expect_global_size(base, kernel, true, error);
}

bool check_listed_built_ins(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(GStrv) names = probe_built_in_names(base, error);
    for (char **name = names; name && *name; name++) {
        g_auto(cl_kernel) kernel = probe_built_in_kernel(base, *name, error);
        if (!kernel) {
            g_prefix_error(error, "the listed built-in kernel %s: ", *name);
            return false;
        }
    }
    return names;
}

bool check_built_in_not_built(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(GStrv) names = probe_built_in_names(base, error);
    g_auto(cl_program) program = names ? probe_built_in_program(base, names[0], error) : NULL;
    return program && expect_status("clBuildProgram", "a program of built-in kernels",
                                    probe_build(base, program), CL_INVALID_OPERATION, error);
}

bool check_absent_built_in(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    const OpenclDevice *device = (OpenclDevice *)base;
    if (!opencl_check_version(base->info, 102, error))
        return false;
    cl_int status = CL_SUCCESS;
    cl_program_release(OPENCL_CALL(clCreateProgramWithBuiltInKernels, device->context, 1,
                                   &device->adapter->handle, "crosslane.absent", &status));
    return expect_status("clCreateProgramWithBuiltInKernels", "a kernel that the device lacks",
                         status, CL_INVALID_VALUE, error);
}
