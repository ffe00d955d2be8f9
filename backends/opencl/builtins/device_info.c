/* clGetDeviceInfo: the required minimums, and answers that must agree with each other. */
#include "backends/opencl/builtins/builtins.h"

enum {
    MEBIBYTE = 1 << 20,
    GIBIBYTE = 1 << 30
};

static const OpenclAdapter *adapter_of(const Device *base)
{
    return ((const OpenclDevice *)base)->adapter;
}

static bool check_has_minimums(const Device *base, GError **error)
{
    return !(adapter_of(base)->type & CL_DEVICE_TYPE_CUSTOM) ||
           backend_skip(error, "a custom device has no minimum limits");
}

bool check_minimum(Device *base, const void *data, GError **error)
{
    const Minimum *minimum = data;
    uint64_t least = adapter_of(base)->embedded ? minimum->embedded : minimum->full;
    return check_has_minimums(base, error) &&
           expect_between(limit_name(minimum->limit), base->info->limits[minimum->limit], least,
                          UINT64_MAX, error);
}

bool check_allocation_limit(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    const OpenclAdapter *adapter = adapter_of(base);
    cl_ulong memory = 0;
    if (!check_has_minimums(base, error) ||
        !OPENCL_QUERY(adapter, CL_DEVICE_GLOBAL_MEM_SIZE, memory, error))
        return false;
    uint64_t least = adapter->embedded ? MEBIBYTE : MAX(MIN(GIBIBYTE, memory / 4), 32 * MEBIBYTE);
    return expect_between("CL_DEVICE_MAX_MEM_ALLOC_SIZE, against CL_DEVICE_GLOBAL_MEM_SIZE",
                          base->info->limits[LIMIT_MAX_ALLOCATION_BYTES], least, memory, error);
}

bool check_alignment(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    bool longs = base->info->features & FEATURE_BIT(FEATURE_INT64);
    return check_has_minimums(base, error) &&
           expect_between("CL_DEVICE_MEM_BASE_ADDR_ALIGN",
                          8 * base->info->limits[LIMIT_STORAGE_ALIGNMENT],
                          8 * (longs ? sizeof(cl_long16) : sizeof(cl_int16)), UINT64_MAX, error);
}

bool check_subgroups_agree(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    if (!opencl_check_version(base->info, 201, error))
        return false;
    bool promised = base->info->limits[LIMIT_API_VERSION] != 300 ||
                    opencl_has_extension(base->info, "__opencl_c_subgroups") ||
                    opencl_has_extension(base->info, "cl_khr_subgroups");
    cl_uint count = 0;
    if (!OPENCL_QUERY(adapter_of(base), CL_DEVICE_MAX_NUM_SUB_GROUPS, count, error))
        return false;
    if (promised)
        return expect_between("CL_DEVICE_MAX_NUM_SUB_GROUPS of a device with subgroups", count, 1,
                              UINT64_MAX, error);
    return expect_equal("CL_DEVICE_MAX_NUM_SUB_GROUPS of a device without __opencl_c_subgroups",
                        count, 0, error);
}

static bool expect_flags(const char *what, uint64_t got, uint64_t needed, GError **error)
{
    return (got & needed) == needed ||
           backend_fail(error, BACKEND_ERROR_DRIVER, "%s: expected at least the bits %#x, got %#x",
                        what, (unsigned)needed, (unsigned)got);
}

bool check_features_agree(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    const OpenclAdapter *adapter = adapter_of(base);
    const cl_device_fp_config full = CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN;
    cl_device_fp_config singles = 0;
    cl_device_fp_config doubles = 0;
    if (!check_has_minimums(base, error) || !opencl_check_version(base->info, 102, error) ||
        !OPENCL_QUERY(adapter, CL_DEVICE_SINGLE_FP_CONFIG, singles, error) ||
        !OPENCL_QUERY(adapter, CL_DEVICE_DOUBLE_FP_CONFIG, doubles, error) ||
        !expect_flags("CL_DEVICE_SINGLE_FP_CONFIG", singles, adapter->embedded ? 0 : full, error))
        return false;
    if (!opencl_has_extension(base->info, "cl_khr_fp64"))
        return expect_equal("CL_DEVICE_DOUBLE_FP_CONFIG without cl_khr_fp64", doubles, 0, error);
    return expect_flags("CL_DEVICE_DOUBLE_FP_CONFIG with cl_khr_fp64", doubles,
                        full | CL_FP_FMA | CL_FP_DENORM, error);
}
