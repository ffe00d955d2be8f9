/* Many translated kernels in one cl_program: most of a small build is the compiler's start. */
#pragma once

#include "backends/opencl/device.h"

void opencl_prebuild(Device *base, const Program *const *programs, size_t count);

/* A new kernel for a translation without a suffix; NULL if the last batch does not hold it. */
cl_kernel opencl_batch_kernel(const OpenclDevice *device, const Translation *translation);
