/* Group sizes that clEnqueueNDRangeKernel must refuse. */
#include "backends/opencl/builtins/builtins.h"
#include "backends/opencl/builtins/probe.h"

static bool has_axis_over_limit(const Device *base, const size_t local[3])
{
    for (int axis = 0; axis < 3; axis++) {
        if (local[axis] > base->info->limits[LIMIT_MAX_LOCAL_X + axis])
            return true;
    }
    return false;
}

static bool expect_refusal(Device *base, cl_kernel kernel, const size_t global[3],
                           const size_t local[3], GError **error)
{
    cl_int status;
    cl_uint words[PROBE_WORDS];
    if (!probe_launch(base, kernel, &(ProbeRange){global, local}, &status, words, error))
        return false;
    /* Where a launch breaks both rules, either error is right. */
    bool by_axis = status == CL_INVALID_WORK_ITEM_SIZE && has_axis_over_limit(base, local);
    g_autofree char *what =
        g_strdup_printf("a launch of %zux%zux%zu in groups of %zux%zux%zu", global[0], global[1],
                        global[2], local[0], local[1], local[2]);
    return (by_axis || expect_status(what, status, CL_INVALID_WORK_GROUP_SIZE, error)) &&
           expect_equal("stores made by the refused launch", words[0], 0, error);
}

bool check_over_device_limit(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    size_t local[] = {base->info->limits[LIMIT_MAX_GROUP_SIZE] + 1, 1, 1};
    return kernel && expect_refusal(base, kernel, local, local, error);
}

bool check_over_limit_by_product(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    size_t local[] = {base->info->limits[LIMIT_MAX_GROUP_SIZE] / 2 + 1, 2, 1};
    if (has_axis_over_limit(base, local))
        return backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                            "a group of %zux2 is over the limit of an axis too", local[0]);
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    return kernel && expect_refusal(base, kernel, local, local, error);
}

bool check_over_kernel_limit(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    size_t limit = 0;
    if (!kernel || !PROBE_ANSWER(base, kernel, CL_KERNEL_WORK_GROUP_SIZE, limit, error))
        return false;
    if (limit >= base->info->limits[LIMIT_MAX_GROUP_SIZE])
        return backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                            "the kernel's limit, %zu, is no lower than the device's", limit);
    size_t local[] = {limit + 1, 1, 1};
    return expect_refusal(base, kernel, local, local, error);
}

bool check_not_required_size(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "required_size", error);
    const size_t *required = probe_required_size(base);
    size_t local[] = {required[0], required[1], required[2] == 1 ? 2 : 1};
    size_t global[] = {required[0], required[1], 2};
    return kernel && expect_refusal(base, kernel, global, local, error);
}

bool check_uneven_groups(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    return kernel && expect_refusal(base, kernel, (size_t[]){5, 1, 1}, (size_t[]){2, 1, 1}, error);
}
