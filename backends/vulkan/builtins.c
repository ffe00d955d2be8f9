#include "backends/vulkan/builtins.h"

#include "backends/vulkan/buffer.h"

/* A row of the specification's table of required limits. */
typedef struct {
    Limit limit;
    uint64_t least;
    uint64_t least_from_1_4;
} Minimum;

static bool map_buffer(Device *device, const void *data G_GNUC_UNUSED, GError **error)
{
    Sample sample;
    sample_fill(&sample);
    uint8_t got[SAMPLE_BYTES];
    g_autoptr(VulkanBuffer) buffer =
        vulkan_buffer_new_mapped((VulkanDevice *)device, sample.source, SAMPLE_BYTES, 0, error);
    bool passed = buffer && vulkan_buffer_read(buffer, got, error) &&
                  expect_bytes("the mapped buffer", got, sample.source, SAMPLE_BYTES, error);
    return vulkan_usage_was_valid(error) && passed;
}

static bool copy_regions_between(const VulkanBuffer *source, const VulkanBuffer *target,
                                 GError **error)
{
    if (!vulkan_commands_begin(source->device, error))
        return false;
    for (size_t index = 0; index < COPY_REGION_COUNT; index++)
        vulkan_buffer_copy(source, target, copy_regions[index]);
    return vulkan_commands_run(source->device, false, error);
}

static bool copy_buffer(Device *base, const void *data G_GNUC_UNUSED, GError **error)
{
    VulkanDevice *device = (VulkanDevice *)base;
    Sample sample;
    sample_fill(&sample);
    uint8_t got[SAMPLE_BYTES];
    g_autoptr(VulkanBuffer) source =
        vulkan_buffer_new_mapped(device, sample.source, SAMPLE_BYTES, 0, error);
    g_autoptr(VulkanBuffer) target =
        source ? vulkan_buffer_new_mapped(device, sample.target, SAMPLE_BYTES, 0, error) : NULL;
    bool passed = target && copy_regions_between(source, target, error) &&
                  vulkan_buffer_read(target, got, error) &&
                  expect_bytes("the copy's target", got, sample.copied, SAMPLE_BYTES, error) &&
                  vulkan_buffer_read(source, got, error) &&
                  expect_bytes("the copy's source", got, sample.source, SAMPLE_BYTES, error);
    return vulkan_usage_was_valid(error) && passed;
}

static bool check_minimum(Device *device, const void *data, GError **error)
{
    const Minimum *minimum = data;
    const uint64_t *limits = device->info->limits;
    uint64_t least = limits[LIMIT_API_VERSION] >= 104 ? minimum->least_from_1_4 : minimum->least;
    return expect_between(limit_name(minimum->limit), limits[minimum->limit], least, UINT64_MAX,
                          error);
}

static bool check_alignment(Device *device, const void *data, GError **error)
{
    Limit limit = *(const Limit *)data;
    uint64_t alignment = device->info->limits[limit];
    return expect_power_of_two(limit_name(limit), alignment, error) &&
           expect_between(limit_name(limit), alignment, 1, 256, error);
}

static bool check_needs_1_1(const VulkanAdapter *adapter, GError **error)
{
    return adapter->version >= VK_API_VERSION_1_1 || backend_skip(error, "needs Vulkan 1.1");
}

static bool check_allocation(Device *device, const void *data G_GNUC_UNUSED, GError **error)
{
    const VulkanAdapter *adapter = ((VulkanDevice *)device)->adapter;
    return check_needs_1_1(adapter, error) &&
           expect_between("maxMemoryAllocationSize", adapter->allocation.maxMemoryAllocationSize,
                          1 << 30, UINT64_MAX, error);
}

static bool check_size_control(const VulkanAdapter *adapter, GError **error)
{
    uint32_t least = adapter->size_control.minSubgroupSize;
    uint32_t most = adapter->size_control.maxSubgroupSize;
    return expect_power_of_two("minSubgroupSize", least, error) &&
           expect_power_of_two("maxSubgroupSize", most, error) &&
           expect_between("subgroupSize, against minSubgroupSize and maxSubgroupSize",
                          adapter->subgroups.subgroupSize, least, most, error);
}

static bool check_subgroups(Device *device, const void *data G_GNUC_UNUSED, GError **error)
{
    const VulkanAdapter *adapter = ((VulkanDevice *)device)->adapter;
    bool basic = device->info->features & FEATURE_BIT(FEATURE_SUBGROUPS);
    return check_needs_1_1(adapter, error) &&
           expect_equal("basic subgroup operations in the compute stage", basic, true, error) &&
           expect_power_of_two("subgroupSize", adapter->subgroups.subgroupSize, error) &&
           expect_between("subgroupSize", adapter->subgroups.subgroupSize, 1, 128, error) &&
           (!adapter->size_control.sType || check_size_control(adapter, error));
}

/* The specification's feature requirements, as far as they tie one feature to another. */
static bool check_features(Device *device, const void *data G_GNUC_UNUSED, GError **error)
{
    static const Feature implications[][2] = {
        {FEATURE_UNIFORM8, FEATURE_STORAGE8},
        {FEATURE_UNIFORM16, FEATURE_STORAGE16},
        {FEATURE_BUFFER_ATOMIC64, FEATURE_INT64},
        {FEATURE_SHARED_ATOMIC64, FEATURE_INT64},
    };
    FeatureSet features = device->info->features;
    for (size_t row = 0; row < G_N_ELEMENTS(implications); row++) {
        const Feature *pair = implications[row];
        if ((features & FEATURE_BIT(pair[0])) && !(features & FEATURE_BIT(pair[1])))
            return backend_fail(error, BACKEND_ERROR_DRIVER, "the device has %s but not %s",
                                feature_name(pair[0]), feature_name(pair[1]));
    }
    return true;
}

#define MINIMUM(...)                                                                               \
    check_minimum, &(const Minimum)                                                                \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

const BuiltinCase vulkan_builtins[] = {
    {"open_device", check_device_is_open},
    {"map_buffer", map_buffer},
    {"copy_buffer", copy_buffer},
    {"limit_max_group_size", MINIMUM(LIMIT_MAX_GROUP_SIZE, 128, 256)},
    {"limit_max_local_x", MINIMUM(LIMIT_MAX_LOCAL_X, 128, 256)},
    {"limit_max_local_y", MINIMUM(LIMIT_MAX_LOCAL_Y, 128, 256)},
    {"limit_max_local_z", MINIMUM(LIMIT_MAX_LOCAL_Z, 64, 64)},
    {"limit_max_groups_x", MINIMUM(LIMIT_MAX_GROUPS_X, 65535, 65535)},
    {"limit_max_groups_y", MINIMUM(LIMIT_MAX_GROUPS_Y, 65535, 65535)},
    {"limit_max_groups_z", MINIMUM(LIMIT_MAX_GROUPS_Z, 65535, 65535)},
    {"limit_max_shared_bytes", MINIMUM(LIMIT_MAX_SHARED_BYTES, 16384, 16384)},
    {"limit_max_storage_bytes", MINIMUM(LIMIT_MAX_STORAGE_BYTES, 1 << 27, 1 << 27)},
    {"limit_max_uniform_bytes", MINIMUM(LIMIT_MAX_UNIFORM_BYTES, 16384, 65536)},
    {"limit_max_value_bytes", MINIMUM(LIMIT_MAX_VALUE_BYTES, 128, 256)},
    {"limit_max_storage_buffers", MINIMUM(LIMIT_MAX_STORAGE_BUFFERS, 4, 4)},
    {"limit_max_uniform_buffers", MINIMUM(LIMIT_MAX_UNIFORM_BUFFERS, 12, 15)},
    {"limit_max_allocation_bytes", check_allocation},
    {"limit_storage_alignment", check_alignment, &(const Limit){LIMIT_STORAGE_ALIGNMENT}},
    {"limit_uniform_alignment", check_alignment, &(const Limit){LIMIT_UNIFORM_ALIGNMENT}},
    {"consistent_subgroups", check_subgroups},
    {"consistent_features", check_features},
    {NULL},
};
