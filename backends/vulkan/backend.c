#include "backends/vulkan/builtins.h"
#include "backends/vulkan/drivers.h"
#include "backends/vulkan/instance.h"
#include "backends/vulkan/job.h"
#include "backends/vulkan/pipeline.h"

const Backend vulkan_backend = {
    .name = "vulkan",
    .install_hint = "install a Vulkan driver, such as mesa-vulkan-drivers, and libvulkan1",
    .language = LANGUAGE_SPIRV,
    .usual = {.max_groups = 65535, .api_version = 103, .reports_subgroup_size = true},
    .builtins = vulkan_builtins,
    .owns_driver = vulkan_owns_driver,
    .system_drivers = vulkan_system_drivers,
    .prepare = vulkan_prepare,
    .load = vulkan_load,
    .unload = vulkan_unload,
    .open = vulkan_open,
    .close = vulkan_close,
    .build = vulkan_build,
    .release = vulkan_release,
    .execute = vulkan_execute,
};
