/* Kernels to ask questions about, and ways to ask. */
#pragma once

#include "backends/opencl/device.h"

enum {
    PROBE_DECLARED_BYTES = 256,
    PROBE_WORDS = 2
};

/* A new kernel of shaders/query_kernels.cl. */
cl_kernel probe_kernel(Device *base, const char *entry, GError **error);

/* The size that the kernel "required_size" requires on this device. */
const size_t *probe_required_size(const Device *base);

/* The built-in kernels that the device lists; a skip if there are none. */
GStrv probe_built_in_names(const Device *base, GError **error);
cl_program probe_built_in_program(const Device *base, const char *name, GError **error);
cl_kernel probe_built_in_kernel(const Device *base, const char *name, GError **error);

/* clBuildProgram for the device, without options. */
cl_int probe_build(const Device *base, cl_program program);

/* The first that can be created. That all can is a case of its own, so this skips if none can. */
cl_kernel probe_any_built_in_kernel(const Device *base, GError **error);

/* The status that CL_KERNEL_GLOBAL_WORK_SIZE must give; a skip where the version leaves it open. */
bool probe_global_size_status(const Device *base, bool built_in, cl_int *status, GError **error);

/* clGetKernelWorkGroupInfo on the device. */
cl_int probe_ask(const Device *base, cl_kernel kernel, cl_kernel_work_group_info name, size_t size,
                 void *value, size_t *size_returned);

/* Fills `variable` with the answer, or fails. */
#define PROBE_ANSWER(base, kernel, name, variable, error)                                          \
    expect_query_status(#name, probe_ask(base, kernel, name, sizeof(variable), &(variable), NULL), \
                        CL_SUCCESS, error)

/* Whether no side of the group is over the device's limit for its axis. */
bool probe_axes_fit(const Device *base, const size_t local[3]);

/* A skip unless the kernel can run in such a group. */
bool probe_check_group(const Device *base, cl_kernel kernel, const size_t local[3], GError **error);

/* One more than the device's largest group; a skip if a launch could not say that. */
bool probe_excessive_size(const Device *base, size_t *size, GError **error);

typedef struct {
    const size_t *global, *local; /* of three dimensions */
    const size_t *offset;         /* or NULL */
} ProbeRange;

/*
 * Launches a kernel whose one argument is PROBE_WORDS words, which start at zero. `status` is
 * clEnqueueNDRangeKernel's, and does not make this fail.
 */
bool probe_launch(Device *base, cl_kernel kernel, const ProbeRange *range, cl_int *status,
                  cl_uint words[PROBE_WORDS], GError **error);

/* Judges the status of a valid launch. A device may lack the resources for it, which is a skip. */
bool probe_launched(const Device *base, cl_int status, GError **error);

/* `what` says how the function was called. The second is for clGetKernelWorkGroupInfo. */
bool expect_status(const char *call, const char *what, cl_int got, cl_int expected, GError **error);
bool expect_query_status(const char *what, cl_int got, cl_int expected, GError **error);
