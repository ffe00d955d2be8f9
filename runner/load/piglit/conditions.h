/* What [config] asks of a device, and how it builds there. */
#pragma once

#include "backends/opencl_c.h"
#include "runner/load/piglit/piglit.h"
#include "runner/load/piglit/settings.h"

/* The first condition that is missed, in words that follow "requires"; or NULL. */
char *conditions_find_unmet(const PiglitTest *test, const DeviceInfo *device);

/* The test's own, and the version of OpenCL C unless they name one. */
char *conditions_build_options(const PiglitTest *test, const DeviceInfo *device);
