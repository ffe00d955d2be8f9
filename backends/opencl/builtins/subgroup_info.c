/* clGetKernelSubGroupInfo, against what the kernel sees and against itself. */
#include "backends/opencl/builtins/builtins.h"
#include "backends/opencl/builtins/probe.h"
#include "backends/opencl/kernel.h"
#include "backends/opencl/program.h"
#include "query_subgroups.cl.h"

/* The words that the kernel writes. */
enum {
    FACT_SIZE,
    FACT_COUNT
};

static const size_t one_item[] = {1, 1, 1};

/* `core` is for what OpenCL 2.1 added to the extensions. */
static cl_kernel subgroup_kernel(Device *base, bool core, GError **error)
{
    const DeviceInfo *info = base->info;
    bool has_core = info->limits[LIMIT_API_VERSION] >= 201;
    if (!opencl_has_subgroup_queries(info) || (core && !has_core)) {
        backend_skip(error, "needs the subgroups of %s",
                     core ? "OpenCL 2.1" : "OpenCL 2.1, cl_khr_subgroups or cl_intel_subgroups");
        return NULL;
    }
    unsigned version = opencl_dialect(info).c_version;
    g_autofree char *options = g_strdup_printf("-cl-std=CL%u.%u", version / 100, version % 100);
    g_auto(cl_program) program =
        opencl_program_build((OpenclDevice *)base, query_subgroups_cl, options, error);
    return program ? opencl_program_kernel(program, "subgroup_facts", error) : NULL;
}

/* For a query whose answer is one number, and whose input is a local size or nothing. */
static bool ask(Device *base, cl_kernel kernel, cl_kernel_sub_group_info name, const char *label,
                const size_t *local, size_t *value, GError **error)
{
    *value = SIZE_MAX;
    size_t input_size = local ? opencl_dimensions(local) * sizeof *local : 0;
    cl_int status = opencl_subgroup_info((OpenclDevice *)base, kernel, name, input_size, local,
                                         sizeof *value, value, NULL);
    return expect_status("clGetKernelSubGroupInfo", label, status, CL_SUCCESS, error);
}

#define ASK(base, kernel, name, local, value, error)                                               \
    ask(base, kernel, name, #name, local, value, error)

static bool observe(Device *base, cl_kernel kernel, const size_t local[3],
                    cl_uint facts[PROBE_WORDS], GError **error)
{
    cl_int status;
    return probe_check_group(base, kernel, local, error) &&
           probe_launch(base, kernel, &(ProbeRange){local, local}, &status, facts, error) &&
           probe_launched(base, status, error);
}

bool check_subgroup_size(Device *base, const void *data, GError **error)
{
    const size_t *local = ((const GroupShape *)data)->local;
    g_auto(cl_kernel) kernel = subgroup_kernel(base, false, error);
    cl_uint facts[PROBE_WORDS];
    size_t size;
    return kernel && observe(base, kernel, local, facts, error) &&
           ASK(base, kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, local, &size, error) &&
           expect_equal("CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, against get_max_sub_group_size",
                        size, facts[FACT_SIZE], error);
}

bool check_subgroup_count(Device *base, const void *data, GError **error)
{
    const size_t *local = ((const GroupShape *)data)->local;
    g_auto(cl_kernel) kernel = subgroup_kernel(base, false, error);
    cl_uint facts[PROBE_WORDS];
    size_t count;
    return kernel && observe(base, kernel, local, facts, error) &&
           ASK(base, kernel, CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, local, &count, error) &&
           expect_equal("CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, against get_num_sub_groups", count,
                        facts[FACT_COUNT], error);
}

static bool local_size_for(Device *base, cl_kernel kernel, size_t count, size_t local[3],
                           GError **error)
{
    local[0] = local[1] = local[2] = SIZE_MAX;
    cl_int status =
        opencl_subgroup_info((OpenclDevice *)base, kernel, CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT,
                             sizeof count, &count, 3 * sizeof *local, local, NULL);
    return expect_status("clGetKernelSubGroupInfo", "CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT",
                         status, CL_SUCCESS, error);
}

static bool expect_size_gives_count(Device *base, cl_kernel kernel, size_t count, GError **error)
{
    size_t local[3];
    cl_uint facts[PROBE_WORDS];
    if (!local_size_for(base, kernel, count, local, error))
        return false;
    /* Zeroes say that no size gives this many, which can be true of any count but 1. */
    if (count > 1 && (local[0] | local[1] | local[2]) == 0)
        return true;
    return expect_between("x", local[0], 1, base->info->limits[LIMIT_MAX_GROUP_SIZE], error) &&
           expect_equal("y", local[1], 1, error) && expect_equal("z", local[2], 1, error) &&
           observe(base, kernel, local, facts, error) &&
           expect_equal("get_num_sub_groups", facts[FACT_COUNT], count, error);
}

bool check_local_size_for_count(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = subgroup_kernel(base, true, error);
    for (size_t count = 1; kernel && count <= 3; count++) {
        if (!expect_size_gives_count(base, kernel, count, error)) {
            g_prefix_error(error, "the local size for a subgroup count of %zu: ", count);
            return false;
        }
    }
    return kernel;
}

bool check_no_local_size_for_count(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = subgroup_kernel(base, true, error);
    size_t count;
    size_t local[3];
    if (!kernel || !probe_excessive_size(base, &count, error) ||
        !local_size_for(base, kernel, count, local, error))
        return false;
    return (local[0] | local[1] | local[2]) == 0 ||
           backend_fail(error, BACKEND_ERROR_DRIVER,
                        "CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT of %zu: expected (0, 0, 0), got "
                        "(%zu, %zu, %zu)",
                        count, local[0], local[1], local[2]);
}

bool check_most_subgroups(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = subgroup_kernel(base, true, error);
    cl_uint device_most = 0;
    size_t most;
    return kernel && ASK(base, kernel, CL_KERNEL_MAX_NUM_SUB_GROUPS, NULL, &most, error) &&
           OPENCL_QUERY(((OpenclDevice *)base)->adapter, CL_DEVICE_MAX_NUM_SUB_GROUPS, device_most,
                        error) &&
           expect_between("CL_KERNEL_MAX_NUM_SUB_GROUPS, against the device's", most, 1,
                          device_most, error);
}

bool check_no_compile_count(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = subgroup_kernel(base, true, error);
    size_t count;
    return kernel && ASK(base, kernel, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, NULL, &count, error) &&
           expect_equal("CL_KERNEL_COMPILE_NUM_SUB_GROUPS", count, 0, error);
}

/* Asks for the subgroup size in a way that must give the `expected` status. */
static bool expect_size_status(Device *base, cl_kernel kernel, const char *how, const size_t *local,
                               size_t room, size_t *returned, cl_int expected, GError **error)
{
    size_t size;
    cl_int status =
        opencl_subgroup_info((OpenclDevice *)base, kernel, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                             sizeof *local, local, room, room ? &size : NULL, returned);
    g_autofree char *what = g_strconcat("CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE ", how, NULL);
    return expect_status("clGetKernelSubGroupInfo", what, status, expected, error);
}

bool check_subgroup_answer_size(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = subgroup_kernel(base, false, error);
    size_t returned = 0;
    return kernel &&
           expect_size_status(base, kernel, "by size", one_item, 0, &returned, CL_SUCCESS, error) &&
           expect_equal("the size of CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE", returned,
                        sizeof(size_t), error);
}

bool check_subgroup_short_answer(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = subgroup_kernel(base, false, error);
    return kernel && expect_size_status(base, kernel, "into too few bytes", one_item,
                                        sizeof(size_t) - 1, NULL, CL_INVALID_VALUE, error);
}

bool check_subgroup_null_input(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = subgroup_kernel(base, false, error);
    return kernel && expect_size_status(base, kernel, "without a local size", NULL, sizeof(size_t),
                                        NULL, CL_INVALID_VALUE, error);
}

bool check_subgroups_absent(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    if (base->info->limits[LIMIT_API_VERSION] != 300 || opencl_has_subgroup_queries(base->info))
        return backend_skip(error, "needs an OpenCL 3.0 device without subgroups");
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    return kernel && expect_size_status(base, kernel, "on a device without subgroups", one_item,
                                        sizeof(size_t), NULL, CL_INVALID_OPERATION, error);
}
