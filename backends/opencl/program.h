/* OpenCL C to a cl_program. */
#pragma once

#include "backends/opencl/device.h"

/* A BACKEND_ERROR_BUILD has the cause on its first line and the compiler's log after it. */
cl_program opencl_program_build(const OpenclDevice *device, const char *source, const char *options,
                                GError **error);

/* Without an `entry`, the program's only kernel. */
cl_kernel opencl_program_kernel(cl_program program, const char *entry, GError **error);
