/* clGetKernelWorkGroupInfo: the sizes of its answers, their values, and its errors. */
#include <string.h>

#include "backends/opencl/builtins/builtins.h"
#include "backends/opencl/builtins/probe.h"
#include "backends/opencl/platform.h"

/* Larger than any answer. */
typedef uint8_t Room[64];

/* A kernel that has an answer to the query. */
static cl_kernel kernel_for(Device *base, const KernelQuery *query, GError **error)
{
    if (query->name != CL_KERNEL_GLOBAL_WORK_SIZE)
        return probe_kernel(base, "required_size", error);
    cl_int status;
    g_auto(cl_kernel) kernel = probe_any_built_in_kernel(base, error);
    if (!kernel || !probe_global_size_status(base, true, &status, error))
        return NULL;
    return g_steal_pointer(&kernel);
}

/* Asks with `size` bytes at `value`, which may be NULL, and checks the size that comes back. */
static bool ask_with_size(Device *base, cl_kernel kernel, const KernelQuery *query, size_t size,
                          void *value, GError **error)
{
    size_t returned = 0;
    cl_int status = probe_ask(base, kernel, query->name, size, value, &returned);
    g_autofree char *what = g_strdup_printf("the size of %s", query->label);
    return expect_query_status(query->label, status, CL_SUCCESS, error) &&
           expect_equal(what, returned, query->size, error);
}

bool check_answer_size(Device *base, const void *data, GError **error)
{
    g_auto(cl_kernel) kernel = kernel_for(base, data, error);
    return kernel && ask_with_size(base, kernel, data, 0, NULL, error);
}

bool check_short_answer(Device *base, const void *data, GError **error)
{
    const KernelQuery *query = data;
    g_auto(cl_kernel) kernel = kernel_for(base, query, error);
    g_autofree char *what = g_strdup_printf("%s into %zu bytes", query->label, query->size - 1);
    _Alignas(cl_ulong) Room room;
    return kernel && expect_query_status(
                         what, probe_ask(base, kernel, query->name, query->size - 1, room, NULL),
                         CL_INVALID_VALUE, error);
}

/* The two rooms start out different, so a byte that the driver leaves unwritten shows. */
bool check_roomy_answer(Device *base, const void *data, GError **error)
{
    const KernelQuery *query = data;
    g_auto(cl_kernel) kernel = kernel_for(base, query, error);
    _Alignas(cl_ulong) Room exact = {0};
    _Alignas(cl_ulong) Room roomy;
    memset(roomy, 0xff, sizeof roomy);
    return kernel && ask_with_size(base, kernel, query, query->size, exact, error) &&
           ask_with_size(base, kernel, query, sizeof roomy, roomy, error) &&
           expect_bytes(query->label, roomy, exact, query->size, error);
}

bool check_null_device(Device *base, const void *data, GError **error)
{
    const KernelQuery *query = data;
    g_auto(cl_kernel) kernel = kernel_for(base, query, error);
    _Alignas(cl_ulong) Room named = {0};
    _Alignas(cl_ulong) Room implied = {0};
    if (!kernel || !expect_query_status(
                       query->label, probe_ask(base, kernel, query->name, query->size, named, NULL),
                       CL_SUCCESS, error))
        return false;
    cl_int status = OPENCL_CALL(clGetKernelWorkGroupInfo, kernel, NULL, query->name, query->size,
                                implied, NULL);
    g_autofree char *what = g_strdup_printf("%s with the one device left null", query->label);
    return expect_query_status(what, status, CL_SUCCESS, error) &&
           expect_bytes(what, implied, named, query->size, error);
}

bool check_work_group_size(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    size_t size = 0;
    return kernel && PROBE_ANSWER(base, kernel, CL_KERNEL_WORK_GROUP_SIZE, size, error) &&
           expect_between("CL_KERNEL_WORK_GROUP_SIZE", size, 1,
                          base->info->limits[LIMIT_MAX_GROUP_SIZE], error);
}

static bool expect_compile_size(Device *base, const char *entry, const size_t *expected,
                                GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, entry, error);
    size_t got[] = {SIZE_MAX, SIZE_MAX, SIZE_MAX};
    if (!kernel || !PROBE_ANSWER(base, kernel, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, got, error))
        return false;
    return memcmp(got, expected, sizeof got) == 0 ||
           backend_fail(error, BACKEND_ERROR_DRIVER,
                        "CL_KERNEL_COMPILE_WORK_GROUP_SIZE: expected (%zu, %zu, %zu), got "
                        "(%zu, %zu, %zu)",
                        expected[0], expected[1], expected[2], got[0], got[1], got[2]);
}

bool check_no_compile_size(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    return expect_compile_size(base, "plain", (size_t[]){0, 0, 0}, error);
}

bool check_compile_size(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    return expect_compile_size(base, "required_size", probe_required_size(base), error);
}

bool check_preferred_multiple(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    size_t multiple = 0;
    return kernel &&
           PROBE_ANSWER(base, kernel, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, multiple,
                        error) &&
           expect_between("CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE", multiple, 1, UINT64_MAX,
                          error);
}

bool check_local_memory(Device *base, const void *data, GError **error)
{
    const LocalUse *use = data;
    g_auto(cl_kernel) kernel = probe_kernel(base, use->entry, error);
    if (!kernel ||
        (use->given && !OPENCL_CHECK(error, clSetKernelArg, kernel, 1, use->given, NULL)))
        return false;
    cl_ulong bytes = 0;
    g_autofree char *what =
        g_strdup_printf("CL_KERNEL_LOCAL_MEM_SIZE with %zu bytes declared and %zu in an argument",
                        use->declared, use->given);
    return PROBE_ANSWER(base, kernel, CL_KERNEL_LOCAL_MEM_SIZE, bytes, error) &&
           expect_between(what, bytes, use->declared + use->given, UINT64_MAX, error);
}

bool check_unknown_name(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    _Alignas(cl_ulong) Room room;
    return kernel &&
           expect_query_status("the name CL_PLATFORM_NAME",
                               probe_ask(base, kernel, CL_PLATFORM_NAME, sizeof room, room, NULL),
                               CL_INVALID_VALUE, error);
}

bool check_null_kernel(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    size_t size;
    return expect_query_status(
        "a null kernel", probe_ask(base, NULL, CL_KERNEL_WORK_GROUP_SIZE, sizeof size, &size, NULL),
        CL_INVALID_KERNEL, error);
}

bool check_foreign_device(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    const OpenclAdapter *other = opencl_adapter_at(base->info->index == 0 ? 1 : 0);
    if (!other)
        return backend_skip(error, "the driver has no second device");
    g_auto(cl_kernel) kernel = probe_kernel(base, "plain", error);
    size_t size;
    return kernel &&
           expect_query_status("a device outside the context",
                               OPENCL_CALL(clGetKernelWorkGroupInfo, kernel, other->handle,
                                           CL_KERNEL_WORK_GROUP_SIZE, sizeof size, &size, NULL),
                               CL_INVALID_DEVICE, error);
}
