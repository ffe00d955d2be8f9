/* The reference executor as a device. */
#include "backends/reference/job.h"
#include "shaders/spirv/assembly.h"

enum {
    DEFAULT_SUBGROUP_SIZE = 32
};

DeviceInfo *reference_device_info(uint32_t subgroup_size)
{
    DeviceInfo info = {
        .name = g_strdup_printf("reference executor, subgroups of %u", subgroup_size),
        .driver = g_strdup(""),
        .version = g_strdup(""),
        .details = g_strdup("crosslane " CROSSLANE_VERSION),
        .features = (FEATURE_BIT(FEATURE_COUNT) - 1) & ~REFERENCE_LACKS,
        .limits =
            {
                [LIMIT_MAX_GROUP_SIZE] = REFERENCE_MAX_GROUP_SIZE,
                [LIMIT_MAX_LOCAL_X] = REFERENCE_MAX_GROUP_SIZE,
                [LIMIT_MAX_LOCAL_Y] = REFERENCE_MAX_GROUP_SIZE,
                [LIMIT_MAX_LOCAL_Z] = REFERENCE_MAX_GROUP_SIZE,
                [LIMIT_MAX_GROUPS_X] = UINT32_MAX,
                [LIMIT_MAX_GROUPS_Y] = UINT32_MAX,
                [LIMIT_MAX_GROUPS_Z] = UINT32_MAX,
                [LIMIT_MAX_SHARED_BYTES] = 1 << 16,
                [LIMIT_MAX_STORAGE_BYTES] = 1 << 27,
                [LIMIT_MAX_UNIFORM_BYTES] = 1 << 16,
                [LIMIT_MAX_ALLOCATION_BYTES] = REFERENCE_MAX_BYTES,
                [LIMIT_MAX_VALUE_BYTES] = 256,
                [LIMIT_MAX_STORAGE_BUFFERS] = 64,
                [LIMIT_MAX_UNIFORM_BUFFERS] = 64,
                [LIMIT_STORAGE_ALIGNMENT] = 16,
                [LIMIT_UNIFORM_ALIGNMENT] = 16,
                [LIMIT_SUBGROUP_SIZE] = subgroup_size,
                [LIMIT_REQUIRED_SUBGROUP_SIZES] = 2 * REFERENCE_MAX_SUBGROUP_SIZE - 1,
                [LIMIT_MAX_REQUIRED_SUBGROUPS] = REFERENCE_MAX_GROUP_SIZE,
                [LIMIT_SPIRV_VERSION] = SPIRV_VERSION(6),
                [LIMIT_API_VERSION] = 103,
            },
        .extensions = g_new0(char *, 1),
    };
    return g_memdup2(&info, sizeof info);
}

static GPtrArray *load(G_GNUC_UNUSED const DriverOptions *options, GError **error)
{
    const char *setting = g_getenv("SUBGROUP_SIZE");
    guint64 size = DEFAULT_SUBGROUP_SIZE;
    if (setting &&
        !g_ascii_string_to_unsigned(setting, 10, 1, REFERENCE_MAX_SUBGROUP_SIZE, &size, error)) {
        g_prefix_error(error, "SUBGROUP_SIZE: ");
        return NULL;
    }
    GPtrArray *infos = g_ptr_array_new_with_free_func((GDestroyNotify)device_info_free);
    g_ptr_array_add(infos, reference_device_info(size));
    return infos;
}

static void unload(void)
{
}

static char *prepare(const Program *program, G_GNUC_UNUSED const DeviceInfo *device,
                     G_GNUC_UNUSED Linkage *linkage, G_GNUC_UNUSED GError **error)
{
    return module_disassemble(program->module);
}

static Device *open_device(const DeviceInfo *info, G_GNUC_UNUSED GError **error)
{
    return g_memdup2(&(Device){info}, sizeof(Device));
}

static void close_device(Device *device)
{
    g_free(device);
}

const Backend reference_backend = {
    .name = "reference",
    .language = LANGUAGE_SPIRV,
    .builtins = (const BuiltinCase[]){{NULL}},
    .prepare = prepare,
    .load = load,
    .unload = unload,
    .open = open_device,
    .close = close_device,
    .build = reference_build,
    .release = reference_release,
    .execute = reference_execute,
};
