#include "backends/opencl/adapter.h"

enum {
    MOST_ARGUMENTS = 255,
    LONGEST_ANSWER_BYTES = 1 << 20
};

#define HAS(name) FEATURE_BIT(FEATURE_##name)

/* The translator writes these with what every device has: it reaches buffers by offsets, say. */
static const FeatureSet core_features =
    HAS(INT8) | HAS(INT16) | HAS(STORAGE8) | HAS(STORAGE16) | HAS(UNIFORM8) | HAS(UNIFORM16) |
    HAS(VALUE8) | HAS(VALUE16) | HAS(SCALAR_LAYOUT) | HAS(UNIFORM_STD430) | HAS(LAUNCH_OFFSET) |
    HAS(MEMORY_MODEL) | HAS(ZERO_INITIALIZED_SHARED) | HAS(BUFFER_VARIABLE_POINTERS) |
    HAS(VARIABLE_POINTERS) | HAS(STORAGE_ARRAY_INDEXING) | HAS(UNIFORM_ARRAY_INDEXING) |
    HAS(RUNTIME_BUFFER_ARRAYS) | HAS(INTEGER_DOT_PRODUCT) | HAS(FLOAT_ATOMICS) | HAS(FLOAT_MODES) |
    HAS(EXPLICIT_SHARED_LAYOUT) | HAS(EXPLICIT_SHARED8) | HAS(EXPLICIT_SHARED16);

#define NUMBER(limit, name, type)                                                                  \
    {                                                                                              \
        limit, name, #name, sizeof(type)                                                           \
    }

static const struct {
    Limit limit;
    cl_device_info name;
    const char *label;
    size_t size;
} numbers[] = {
    NUMBER(LIMIT_MAX_GROUP_SIZE, CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t),
    NUMBER(LIMIT_MAX_SHARED_BYTES, CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong),
    NUMBER(LIMIT_MAX_UNIFORM_BYTES, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong),
    NUMBER(LIMIT_MAX_ALLOCATION_BYTES, CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong),
    NUMBER(LIMIT_MAX_VALUE_BYTES, CL_DEVICE_MAX_PARAMETER_SIZE, size_t),
    NUMBER(LIMIT_MAX_UNIFORM_BUFFERS, CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint),
    NUMBER(LIMIT_STORAGE_ALIGNMENT, CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint),
};

/* Platforms that are known by another word than the first of their own name. */
static const char *const driver_words[][2] = {
    {"Portable Computing Language", "pocl"},
};

bool opencl_adapter_query(const OpenclAdapter *adapter, cl_device_info name, const char *label,
                          void *value, size_t size, GError **error)
{
    if (OPENCL_CHECK(error, clGetDeviceInfo, adapter->handle, name, size, value, NULL))
        return true;
    g_prefix_error(error, "%s: ", label);
    return false;
}

/* An answer of any length, with a zero after it. */
static void *query_array(const OpenclAdapter *adapter, cl_device_info name, const char *label,
                         size_t *size, GError **error)
{
    *size = 0;
    if (!OPENCL_CHECK(error, clGetDeviceInfo, adapter->handle, name, 0, NULL, size) ||
        !expect_between("its size in bytes", *size, 0, LONGEST_ANSWER_BYTES, error)) {
        g_prefix_error(error, "%s: ", label);
        return NULL;
    }
    g_autofree void *value = g_malloc0(*size + 1);
    if (*size && !opencl_adapter_query(adapter, name, label, value, *size, error))
        return NULL;
    return g_steal_pointer(&value);
}

#define QUERY_ARRAY(adapter, name, size, error) query_array(adapter, name, #name, size, error)

char *opencl_adapter_query_text(const OpenclAdapter *adapter, cl_device_info name,
                                const char *label, GError **error)
{
    size_t size;
    g_autofree char *text = query_array(adapter, name, label, &size, error);
    return text ? driver_text(text, size) : NULL;
}

bool opencl_check_version(const DeviceInfo *info, unsigned version, GError **error)
{
    return info->limits[LIMIT_API_VERSION] >= version ||
           backend_skip(error, "needs OpenCL %u.%u", version / 100, version % 100);
}

bool opencl_has_extension(const DeviceInfo *info, const char *name)
{
    return g_strv_contains((const char *const *)info->extensions, name);
}

bool opencl_has_subgroup_queries(const DeviceInfo *info)
{
    uint64_t version = info->limits[LIMIT_API_VERSION];
    return version == 201 || version == 202 || opencl_has_extension(info, "__opencl_c_subgroups") ||
           opencl_has_extension(info, "cl_khr_subgroups") ||
           opencl_has_extension(info, "cl_intel_subgroups");
}

Dialect opencl_dialect(const DeviceInfo *info)
{
    uint64_t version = info->limits[LIMIT_API_VERSION];
    return (Dialect){
        .extensions = (const char *const *)info->extensions,
        /* Each version of the API requires this one of its compiler. */
        .c_version = version >= 300 ? 300 : MIN(version, 200),
        .ptx = g_str_equal(info->driver, "nvidia"),
        .features = info->features,
    };
}

static char *name_driver(const char *platform)
{
    for (size_t row = 0; row < G_N_ELEMENTS(driver_words); row++) {
        if (g_str_equal(platform, driver_words[row][0]))
            return g_strdup(driver_words[row][1]);
    }
    return driver_word_in(platform);
}

/* "OpenCL 3.0 and the vendor's words" gives 300. */
static uint64_t parse_api_version(const char *text)
{
    g_autofree char *version = driver_version_in(text);
    if (!version)
        return 0;
    char *dot;
    uint64_t major = g_ascii_strtoull(version, &dot, 10);
    return 100 * major + g_ascii_strtoull(dot + 1, NULL, 10);
}

static bool read_names(OpenclAdapter *adapter, DeviceInfo *info, GError **error)
{
    char raw[1024] = "";
    if (!OPENCL_CHECK(error, clGetPlatformInfo, adapter->platform, CL_PLATFORM_NAME, sizeof raw,
                      raw, NULL))
        return false;
    info->name = OPENCL_QUERY_TEXT(adapter, CL_DEVICE_NAME, error);
    g_autofree char *api = info->name ? OPENCL_QUERY_TEXT(adapter, CL_DEVICE_VERSION, error) : NULL;
    g_autofree char *driver = api ? OPENCL_QUERY_TEXT(adapter, CL_DRIVER_VERSION, error) : NULL;
    g_autofree char *profile = driver ? OPENCL_QUERY_TEXT(adapter, CL_DEVICE_PROFILE, error) : NULL;
    if (!profile)
        return false;
    g_autofree char *platform = driver_text(raw, sizeof raw);
    char *version = driver_version_in(driver);
    info->driver = name_driver(platform);
    info->version = version ? version : driver_word_in(driver);
    info->details = g_strdup_printf("%s, %s %s", api, platform, driver);
    info->platform = g_steal_pointer(&platform);
    info->limits[LIMIT_API_VERSION] = parse_api_version(api);
    adapter->embedded = g_str_equal(profile, "EMBEDDED_PROFILE");
    return true;
}

/* What piglit's tests can ask for. */
static bool read_platform(const OpenclAdapter *adapter, DeviceInfo *info, GError **error)
{
    char raw[1 << 14] = "";
    if (!OPENCL_CHECK(error, clGetPlatformInfo, adapter->platform, CL_PLATFORM_EXTENSIONS,
                      sizeof raw, raw, NULL))
        return false;
    g_autofree char *extensions = driver_text(raw, sizeof raw);
    info->opencl = g_new0(OpenclInfo, 1);
    info->opencl->platform_extensions = g_strsplit(extensions, " ", -1);
    /* OpenCL 1.0 lacks the query, and so may a device without a compiler. */
    info->opencl->c_version = 100;
    if (info->limits[LIMIT_API_VERSION] < 101 || !adapter->has_compiler)
        return true;
    g_autofree char *language = OPENCL_QUERY_TEXT(adapter, CL_DEVICE_OPENCL_C_VERSION, error);
    if (language)
        info->opencl->c_version = parse_api_version(language);
    return language;
}

static bool read_extensions(const OpenclAdapter *adapter, DeviceInfo *info, GError **error)
{
    g_autofree char *text = OPENCL_QUERY_TEXT(adapter, CL_DEVICE_EXTENSIONS, error);
    if (!text)
        return false;
    size_t size = 0;
    g_autofree cl_name_version *features = NULL;
    if (info->limits[LIMIT_API_VERSION] >= 300) {
        features = QUERY_ARRAY(adapter, CL_DEVICE_OPENCL_C_FEATURES, &size, error);
        if (!features)
            return false;
    }
    GPtrArray *names = g_ptr_array_new();
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        if (**word)
            g_ptr_array_add(names, g_strdup(*word));
    }
    for (size_t index = 0; index < size / sizeof *features; index++)
        g_ptr_array_add(names, driver_text(features[index].name, sizeof features[index].name));
    info->extensions = strings_finish(names);
    return true;
}

static bool read_limits(const OpenclAdapter *adapter, uint64_t *limits, GError **error)
{
    for (size_t row = 0; row < G_N_ELEMENTS(numbers); row++) {
        union {
            uint32_t narrow;
            uint64_t wide;
        } value = {.wide = 0};
        if (!opencl_adapter_query(adapter, numbers[row].name, numbers[row].label, &value,
                                  numbers[row].size, error))
            return false;
        limits[numbers[row].limit] = numbers[row].size == 4 ? value.narrow : value.wide;
    }
    size_t size;
    g_autofree size_t *local = QUERY_ARRAY(adapter, CL_DEVICE_MAX_WORK_ITEM_SIZES, &size, error);
    if (!local)
        return false;
    for (size_t axis = 0; axis < 3; axis++) {
        /* A custom device may have fewer than three dimensions. */
        bool exists = axis < size / sizeof *local;
        limits[LIMIT_MAX_LOCAL_X + axis] = exists ? local[axis] : 1;
        limits[LIMIT_MAX_GROUPS_X + axis] = exists ? UINT32_MAX : 1;
    }
    /* The query is in bits. */
    limits[LIMIT_STORAGE_ALIGNMENT] /= 8;
    limits[LIMIT_UNIFORM_ALIGNMENT] = limits[LIMIT_STORAGE_ALIGNMENT];
    limits[LIMIT_MAX_STORAGE_BYTES] = limits[LIMIT_MAX_ALLOCATION_BYTES];
    limits[LIMIT_MAX_STORAGE_BUFFERS] =
        MIN(limits[LIMIT_MAX_VALUE_BYTES] / MAX(adapter->address_bits / 8, 4), MOST_ARGUMENTS);
    limits[LIMIT_SPIRV_VERSION] = 0x10600;
    return true;
}

static bool read_float_features(const OpenclAdapter *adapter, DeviceInfo *info, GError **error)
{
    bool halves = opencl_has_extension(info, "cl_khr_fp16");
    bool doubles = opencl_has_extension(info, "cl_khr_fp64");
    cl_device_fp_config half = 0;
    cl_device_fp_config single = 0;
    if (!OPENCL_QUERY(adapter, CL_DEVICE_SINGLE_FP_CONFIG, single, error) ||
        (halves && !OPENCL_QUERY(adapter, CL_DEVICE_HALF_FP_CONFIG, half, error)))
        return false;
    info->features |= (halves ? HAS(FLOAT16) : 0) | (half & CL_FP_DENORM ? HAS(DENORMAL16) : 0) |
                      (half & CL_FP_INF_NAN ? HAS(INF_NAN16) : 0) |
                      (half & CL_FP_ROUND_TO_NEAREST ? HAS(ROUND_NEAREST16) : 0) |
                      (single & CL_FP_DENORM ? HAS(DENORMAL32) : 0) |
                      (single & CL_FP_INF_NAN ? HAS(INF_NAN) : 0) |
                      (single & CL_FP_ROUND_TO_NEAREST ? HAS(ROUND_NEAREST) : 0) |
                      (doubles ? HAS(FLOAT64) | HAS(DENORMAL64) : 0);
    return true;
}

static FeatureSet other_features(const OpenclAdapter *adapter, const DeviceInfo *info)
{
    Dialect dialect = opencl_dialect(info);
    FeatureSet features = core_features | dialect_features(&dialect);
    /* Only a group's last subgroup may be smaller, so a size that divides it leaves all full. */
    if (features & HAS(SUBGROUPS))
        features |= HAS(FULL_SUBGROUPS);
    if (!adapter->embedded)
        features |= HAS(FULL_PROFILE) | (info->features & HAS(INF_NAN) ? HAS(INF_NAN_MODE) : 0);
    if (!adapter->embedded || opencl_has_extension(info, "cles_khr_int64") ||
        opencl_has_extension(info, "__opencl_c_int64"))
        features |= HAS(INT64);
    if (opencl_has_extension(info, "cl_khr_int64_base_atomics") &&
        opencl_has_extension(info, "cl_khr_int64_extended_atomics"))
        features |= HAS(BUFFER_ATOMIC64) | HAS(SHARED_ATOMIC64);
    if (info->limits[LIMIT_API_VERSION] >= 201)
        features |= HAS(EMPTY_LAUNCH);
    return features;
}

/* Shared virtual memory gives a buffer one address on the host and in kernels. */
static bool read_addressing(const OpenclAdapter *adapter, DeviceInfo *info, GError **error)
{
    cl_device_svm_capabilities svm = 0;
    if (info->limits[LIMIT_API_VERSION] >= 200 &&
        !OPENCL_QUERY(adapter, CL_DEVICE_SVM_CAPABILITIES, svm, error))
        return false;
    if (svm & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER && adapter->address_bits == 64 &&
        opencl_loader.clSVMAlloc)
        info->features |= HAS(BUFFER_ADDRESS);
    return true;
}

static bool read_subgroup_limits(const OpenclAdapter *adapter, DeviceInfo *info, GError **error)
{
    uint64_t *limits = info->limits;
    if (opencl_dialect(info).ptx) {
        limits[LIMIT_SUBGROUP_SIZE] = OPENCL_WARP_SIZE;
        limits[LIMIT_REQUIRED_SUBGROUP_SIZES] = OPENCL_WARP_SIZE;
        limits[LIMIT_MAX_REQUIRED_SUBGROUPS] = limits[LIMIT_MAX_GROUP_SIZE] / OPENCL_WARP_SIZE;
        return true;
    }
    if (!opencl_has_extension(info, "cl_intel_required_subgroup_size"))
        return true;
    size_t size;
    g_autofree size_t *sizes = QUERY_ARRAY(adapter, CL_DEVICE_SUB_GROUP_SIZES_INTEL, &size, error);
    cl_uint count = MIN(limits[LIMIT_MAX_GROUP_SIZE], UINT32_MAX);
    if (!sizes || (limits[LIMIT_API_VERSION] >= 201 &&
                   !OPENCL_QUERY(adapter, CL_DEVICE_MAX_NUM_SUB_GROUPS, count, error)))
        return false;
    for (size_t index = 0; index < size / sizeof *sizes; index++) {
        if ((sizes[index] & (sizes[index] - 1)) == 0)
            limits[LIMIT_REQUIRED_SUBGROUP_SIZES] |= sizes[index];
    }
    limits[LIMIT_MAX_REQUIRED_SUBGROUPS] = count;
    return true;
}

DeviceInfo *opencl_adapter_describe(OpenclAdapter *adapter, unsigned index, GError **error)
{
    g_autoptr(DeviceInfo) info = g_new0(DeviceInfo, 1);
    info->index = index;
    if (!read_names(adapter, info, error) || !read_extensions(adapter, info, error) ||
        !OPENCL_QUERY(adapter, CL_DEVICE_TYPE, adapter->type, error) ||
        !OPENCL_QUERY(adapter, CL_DEVICE_ADDRESS_BITS, adapter->address_bits, error) ||
        !OPENCL_QUERY(adapter, CL_DEVICE_COMPILER_AVAILABLE, adapter->has_compiler, error) ||
        !OPENCL_QUERY(adapter, CL_DEVICE_ENDIAN_LITTLE, adapter->little_endian, error) ||
        !read_platform(adapter, info, error) || !read_limits(adapter, info->limits, error) ||
        !read_float_features(adapter, info, error) || !read_subgroup_limits(adapter, info, error) ||
        !read_addressing(adapter, info, error))
        return NULL;
    info->features |= other_features(adapter, info);
    return g_steal_pointer(&info);
}
