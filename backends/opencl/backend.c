#include "backends/opencl/batch.h"
#include "backends/opencl/builtins/builtins.h"
#include "backends/opencl/drivers.h"
#include "backends/opencl/job.h"
#include "backends/opencl/kernel.h"
#include "backends/opencl/platform.h"

const Backend opencl_backend = {
    .name = "opencl",
    .install_hint = "install an OpenCL driver, such as pocl-opencl-icd, and ocl-icd-libopencl1",
    .language = LANGUAGE_OPENCL_C,
    .opencl_types = true,
    .usual = {.max_groups = UINT32_MAX, .api_version = 300},
    .builtins = opencl_builtins,
    .owns_driver = opencl_owns_driver,
    .system_drivers = opencl_system_drivers,
    .prepare = opencl_prepare,
    .load = opencl_load,
    .unload = opencl_unload,
    .open = opencl_open,
    .close = opencl_close,
    .prebuild = opencl_prebuild,
    .build = opencl_build,
    .release = opencl_release,
    .execute = opencl_execute,
};
