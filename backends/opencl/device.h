/* A context for one device, with one in-order queue. */
#pragma once

#include "backends/opencl/adapter.h"

typedef struct {
    Device base;
    const OpenclAdapter *adapter;
    cl_context context;
    cl_command_queue queue;
    GHashTable *prebuilt; /* belongs to batch.c */
    cl_program probes;    /* belongs to builtins/probe.c */
    /* The last native program built, for the next kernel of the same. Belongs to kernel.c. */
    struct {
        cl_program program;
        char *source;
        char *options;
    } native;
} OpenclDevice;

Device *opencl_open(const DeviceInfo *info, GError **error);
void opencl_close(Device *base);

/* clGetKernelSubGroupInfo, or the extension's function on a device before OpenCL 2.1. */
cl_int opencl_subgroup_info(const OpenclDevice *device, cl_kernel kernel,
                            cl_kernel_sub_group_info name, size_t input_size, const void *input,
                            size_t size, void *value, size_t *size_returned);
