/* A device before it is opened, and all that it reports. */
#pragma once

#include "backends/opencl/call.h"
#include "backends/opencl_c.h"
#include "shaders/translate/translate.h"

typedef struct {
    cl_platform_id platform;
    cl_device_id handle;
    cl_device_type type;
    cl_uint address_bits;
    cl_bool has_compiler;
    cl_bool little_endian;
    bool embedded;
} OpenclAdapter;

/* Fills in the rest of an adapter whose platform and handle are set. */
DeviceInfo *opencl_adapter_describe(OpenclAdapter *adapter, unsigned index, GError **error);

/* One clGetDeviceInfo answer. `label` is the name of `name`, for the error. */
bool opencl_adapter_query(const OpenclAdapter *adapter, cl_device_info name, const char *label,
                          void *value, size_t size, GError **error);
char *opencl_adapter_query_text(const OpenclAdapter *adapter, cl_device_info name,
                                const char *label, GError **error);

#define OPENCL_QUERY(adapter, name, variable, error)                                               \
    opencl_adapter_query(adapter, name, #name, &(variable), sizeof(variable), error)
#define OPENCL_QUERY_TEXT(adapter, name, error)                                                    \
    opencl_adapter_query_text(adapter, name, #name, error)

/* A skip on a device before this version of the API, given as 100 * major + minor. */
bool opencl_check_version(const DeviceInfo *info, unsigned version, GError **error);

/* An extension, or an OpenCL C feature. */
bool opencl_has_extension(const DeviceInfo *info, const char *name);

/* Whether the API itself has subgroups on this device, and so clGetKernelSubGroupInfo. */
bool opencl_has_subgroup_queries(const DeviceInfo *info);

/* It points into `info`. */
Dialect opencl_dialect(const DeviceInfo *info);

enum {
    OPENCL_WARP_SIZE = 32
};
