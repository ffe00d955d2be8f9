/* Kernels, from SPIR-V through the translator or from OpenCL C. */
#pragma once

#include "backends/opencl/device.h"

typedef struct {
    Kernel base;
    cl_kernel handle;
    size_t local[3];
    ParameterKind *kinds;
    size_t parameter_count;
    GArray *measured; /* see Translation; NULL for a native kernel */
} OpenclKernel;

char *opencl_prepare(const Program *program, const DeviceInfo *device, Linkage *linkage,
                     GError **error);
Kernel *opencl_build(Device *base, const Program *program, GError **error);
void opencl_release(Kernel *base);

/* The fewest dimensions that hold a size. */
cl_uint opencl_dimensions(const size_t size[3]);
