/* OpenCL C to SPIR-V by the user's command, for drivers that are reached through SPIR-V. */
#pragma once

#include "backends/opencl/device.h"

/*
 * A program from clCreateProgramWithIL, yet to be built. What goes wrong in the compiler is a
 * BACKEND_ERROR_INTERNAL, with the cause on its first line and the compiler's output after it.
 */
cl_program opencl_offline_program(const OpenclDevice *device, const char *source,
                                  const char *options, GError **error);
