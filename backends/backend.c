#include "backends/backend.h"

G_DEFINE_QUARK(crosslane_backend_error, backend_error)

static const char *const feature_names[FEATURE_COUNT] = {
    [FEATURE_INT8] = "int8",
    [FEATURE_INT16] = "int16",
    [FEATURE_INT64] = "int64",
    [FEATURE_FLOAT16] = "float16",
    [FEATURE_FLOAT64] = "float64",
    [FEATURE_STORAGE8] = "storage8",
    [FEATURE_STORAGE16] = "storage16",
    [FEATURE_UNIFORM8] = "uniform8",
    [FEATURE_UNIFORM16] = "uniform16",
    [FEATURE_VALUE8] = "value8",
    [FEATURE_VALUE16] = "value16",
    [FEATURE_BUFFER_ATOMIC64] = "buffer_atomic64",
    [FEATURE_SHARED_ATOMIC64] = "shared_atomic64",
    [FEATURE_SCALAR_LAYOUT] = "scalar_layout",
    [FEATURE_UNIFORM_STD430] = "uniform_std430",
    [FEATURE_MEMORY_MODEL] = "memory_model",
    [FEATURE_LAUNCH_OFFSET] = "launch_offset",
    [FEATURE_EMPTY_LAUNCH] = "empty_launch",
    [FEATURE_SUBGROUPS] = "subgroups",
    [FEATURE_SUBGROUP_VOTE] = "subgroup_vote",
    [FEATURE_SUBGROUP_BALLOT] = "subgroup_ballot",
    [FEATURE_SUBGROUP_ARITHMETIC] = "subgroup_arithmetic",
    [FEATURE_SUBGROUP_SHUFFLE] = "subgroup_shuffle",
    [FEATURE_SUBGROUP_SHUFFLE_RELATIVE] = "subgroup_shuffle_relative",
    [FEATURE_SUBGROUP_CLUSTERED] = "subgroup_clustered",
    [FEATURE_SUBGROUP_QUAD] = "subgroup_quad",
    [FEATURE_SUBGROUP_EXTENDED_TYPES] = "subgroup_extended_types",
    [FEATURE_SUBGROUP_DYNAMIC_BROADCAST] = "subgroup_dynamic_broadcast",
    [FEATURE_FULL_SUBGROUPS] = "full_subgroups",
    [FEATURE_DENORMAL16] = "denormal16",
    [FEATURE_DENORMAL32] = "denormal32",
    [FEATURE_DENORMAL64] = "denormal64",
    [FEATURE_INF_NAN] = "inf_nan",
    [FEATURE_INF_NAN_MODE] = "inf_nan_mode",
    [FEATURE_ROUND_NEAREST] = "round_nearest",
};

static const char *const limit_names[LIMIT_COUNT] = {
    [LIMIT_MAX_GROUP_SIZE] = "max_group_size",
    [LIMIT_MAX_LOCAL_X] = "max_local_x",
    [LIMIT_MAX_LOCAL_Y] = "max_local_y",
    [LIMIT_MAX_LOCAL_Z] = "max_local_z",
    [LIMIT_MAX_GROUPS_X] = "max_groups_x",
    [LIMIT_MAX_GROUPS_Y] = "max_groups_y",
    [LIMIT_MAX_GROUPS_Z] = "max_groups_z",
    [LIMIT_MAX_SHARED_BYTES] = "max_shared_bytes",
    [LIMIT_MAX_STORAGE_BYTES] = "max_storage_bytes",
    [LIMIT_MAX_UNIFORM_BYTES] = "max_uniform_bytes",
    [LIMIT_MAX_ALLOCATION_BYTES] = "max_allocation_bytes",
    [LIMIT_MAX_VALUE_BYTES] = "max_value_bytes",
    [LIMIT_MAX_STORAGE_BUFFERS] = "max_storage_buffers",
    [LIMIT_MAX_UNIFORM_BUFFERS] = "max_uniform_buffers",
    [LIMIT_STORAGE_ALIGNMENT] = "storage_alignment",
    [LIMIT_UNIFORM_ALIGNMENT] = "uniform_alignment",
    [LIMIT_SUBGROUP_SIZE] = "subgroup_size",
    [LIMIT_REQUIRED_SUBGROUP_SIZES] = "required_subgroup_sizes",
    [LIMIT_MAX_REQUIRED_SUBGROUPS] = "max_required_subgroups",
    [LIMIT_SPIRV_VERSION] = "spirv_version",
    [LIMIT_API_VERSION] = "api_version",
};

bool backend_fail(GError **error, BackendError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BACKEND_ERROR, code, format, arguments));
    va_end(arguments);
    return false;
}

const char *feature_name(Feature feature)
{
    return feature_names[feature];
}

const char *limit_name(Limit limit)
{
    return limit_names[limit];
}

void device_info_free(DeviceInfo *info)
{
    if (!info)
        return;
    g_free(info->name);
    g_free(info->driver);
    g_free(info->version);
    g_free(info->details);
    g_strfreev(info->extensions);
    g_free(info->platform);
    g_strfreev(info->platform_extensions);
    g_free(info);
}

void linkage_clear(Linkage *linkage)
{
    g_free(linkage->entry);
    g_free(linkage->options);
    g_clear_pointer(&linkage->measured, g_array_unref);
}

const Backend *backend_find(const char *name)
{
    for (const Backend *const *backend = backends; *backend; backend++) {
        if (g_str_equal((*backend)->name, name))
            return *backend;
    }
    return NULL;
}

const BuiltinCase *backend_find_builtin(const Backend *backend, const char *name)
{
    for (const BuiltinCase *builtin = backend->builtins; builtin->name; builtin++) {
        if (g_str_equal(builtin->name, name))
            return builtin;
    }
    return NULL;
}
