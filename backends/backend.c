#include "backends/backend.h"

#include "backends/opencl_c.h"

G_DEFINE_QUARK(crosslane_backend_error, backend_error)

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
    g_clear_pointer(&info->matrix_shapes, g_array_unref);
    g_free(info->platform);
    if (info->opencl)
        g_strfreev(info->opencl->platform_extensions);
    g_free(info->opencl);
    g_free(info);
}

void linkage_clear(Linkage *linkage)
{
    g_free(linkage->entry);
    g_free(linkage->options);
    g_clear_pointer(&linkage->measured, g_array_unref);
    g_clear_pointer(&linkage->extensions, g_array_unref);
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
