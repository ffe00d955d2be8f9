/* Group sizes that clEnqueueNDRangeKernel must refuse. */
#include "backends/opencl/builtins/builtins.h"
#include "backends/opencl/builtins/probe.h"
#include "backends/opencl/platform.h"

/*
 * A skip if CL_OUT_OF_RESOURCES may be the true answer: for a group that is too large, where there
 * is no `valid` one, or if that is refused likewise.
 */
static bool check_has_resources(Device *base, cl_kernel kernel, const size_t *valid, GError **error)
{
    cl_int status = CL_OUT_OF_RESOURCES;
    cl_uint words[PROBE_WORDS];
    return (!valid ||
            probe_launch(base, kernel, &(ProbeRange){valid, valid}, &status, words, error)) &&
           probe_launched(base, status, error);
}

static bool expect_refusal(Device *base, cl_kernel kernel, const size_t global[3],
                           const size_t local[3], const size_t *valid, GError **error)
{
    cl_int status;
    cl_uint words[PROBE_WORDS];
    if (!probe_launch(base, kernel, &(ProbeRange){global, local}, &status, words, error) ||
        !expect_equal("stores made by the refused launch", status == CL_SUCCESS ? 0 : words[0], 0,
                      error) ||
        (status == CL_OUT_OF_RESOURCES && !check_has_resources(base, kernel, valid, error)))
        return false;
    /* Where a launch breaks both rules, either error is right. */
    bool by_axis = status == CL_INVALID_WORK_ITEM_SIZE && !probe_axes_fit(base, local);
    g_autofree char *what =
        g_strdup_printf("a launch of %zux%zux%zu in groups of %zux%zux%zu", global[0], global[1],
                        global[2], local[0], local[1], local[2]);
    return by_axis ||
           expect_status("clEnqueueNDRangeKernel", what, status, CL_INVALID_WORK_GROUP_SIZE, error);
}

bool check_over_device_limit(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    size_t local[] = {0, 1, 1};
    return kernel && probe_excessive_size(base, &local[0], error) &&
           expect_refusal(base, kernel, local, local, NULL, error);
}

bool check_over_limit_by_product(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    size_t size;
    if (!probe_excessive_size(base, &size, error))
        return false;
    size_t local[] = {(size + 1) / 2, 2, 1};
    if (!probe_axes_fit(base, local))
        return backend_skip(error, "a group of %zux2 is over the limit of an axis too", local[0]);
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    return kernel && expect_refusal(base, kernel, local, local, NULL, error);
}

bool check_over_kernel_limit(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    size_t limit = 0;
    if (!kernel || !PROBE_ANSWER(base, kernel, CL_KERNEL_WORK_GROUP_SIZE, limit, error))
        return false;
    if (limit >= base->info->limits[LIMIT_MAX_GROUP_SIZE])
        return backend_skip(error, "the kernel's limit, %zu, is no lower than the device's", limit);
    size_t local[] = {limit + 1, 1, 1};
    return expect_refusal(base, kernel, local, local, NULL, error);
}

bool check_not_required_size(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "required_size", error);
    const size_t *required = probe_required_size(base);
    size_t local[] = {required[0], required[1], required[2] == 1 ? 2 : 1};
    size_t global[] = {required[0], required[1], 2};
    return kernel && expect_refusal(base, kernel, global, local, required, error);
}

bool check_uneven_groups(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    if (opencl_driver_options()->opencl.compiler)
        return backend_skip(error, "a program from SPIR-V may have uneven groups");
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    const size_t local[] = {2, 1, 1};
    bool is_allowed = base->info->limits[LIMIT_MAX_GROUP_SIZE] >= 2;
    return kernel && expect_refusal(base, kernel, (size_t[]){5, 1, 1}, local,
                                    is_allowed ? local : NULL, error);
}
