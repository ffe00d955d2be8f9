/* The platforms of the process's one driver, and their devices. */
#pragma once

#include "backends/opencl/adapter.h"

/* OpenCL has no validation layer, so DriverOptions.validate changes nothing. */
GPtrArray *opencl_load(const DriverOptions *options, GError **error);
void opencl_unload(void);

/* `index` is that of a DeviceInfo from opencl_load; NULL past the last. */
const OpenclAdapter *opencl_adapter_at(unsigned index);

/* Those given to opencl_load. */
const DriverOptions *opencl_driver_options(void);
