/* Every call of the backend's that may run out of memory, for the fault "fail_call". */
#include "tests/faulty/opencl.h"

typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *BuildCallback)(cl_program, void *);

/* A function that makes an OBJECT takes the status last, which is left out here. */
/* clang-format off */
#define CALLS(STATUS, OBJECT)                                                                      \
    STATUS(clGetPlatformIDs, 3, cl_uint, cl_platform_id *, cl_uint *)                              \
    STATUS(clGetPlatformInfo, 5, cl_platform_id, cl_platform_info, size_t, void *, size_t *)       \
    STATUS(clGetDeviceIDs, 5, cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *)  \
    STATUS(clGetDeviceInfo, 5, cl_device_id, cl_device_info, size_t, void *, size_t *)             \
    OBJECT(clCreateContext, cl_context, 5, const cl_context_properties *, cl_uint,                 \
           const cl_device_id *, ContextCallback, void *)                                          \
    OBJECT(clCreateCommandQueue, cl_command_queue, 3, cl_context, cl_device_id,                    \
           cl_command_queue_properties)                                                            \
    OBJECT(clCreateProgramWithSource, cl_program, 4, cl_context, cl_uint, const char **,           \
           const size_t *)                                                                         \
    STATUS(clBuildProgram, 6, cl_program, cl_uint, const cl_device_id *, const char *,             \
           BuildCallback, void *)                                                                  \
    OBJECT(clCreateKernel, cl_kernel, 2, cl_program, const char *)                                 \
    STATUS(clGetKernelWorkGroupInfo, 6, cl_kernel, cl_device_id, cl_kernel_work_group_info,        \
           size_t, void *, size_t *)                                                               \
    OBJECT(clCreateBuffer, cl_mem, 4, cl_context, cl_mem_flags, size_t, void *)                    \
    OBJECT(clCreateSubBuffer, cl_mem, 4, cl_mem, cl_mem_flags, cl_buffer_create_type, const void *)\
    OBJECT(clEnqueueMapBuffer, void *, 9, cl_command_queue, cl_mem, cl_bool, cl_map_flags, size_t, \
           size_t, cl_uint, const cl_event *, cl_event *)                                          \
    STATUS(clEnqueueUnmapMemObject, 6, cl_command_queue, cl_mem, void *, cl_uint, const cl_event *,\
           cl_event *)                                                                             \
    STATUS(clEnqueueWriteBuffer, 9, cl_command_queue, cl_mem, cl_bool, size_t, size_t,             \
           const void *, cl_uint, const cl_event *, cl_event *)                                    \
    STATUS(clEnqueueReadBuffer, 9, cl_command_queue, cl_mem, cl_bool, size_t, size_t, void *,      \
           cl_uint, const cl_event *, cl_event *)                                                  \
    STATUS(clSetKernelArg, 4, cl_kernel, cl_uint, size_t, const void *)                            \
    STATUS(clEnqueueNDRangeKernel, 9, cl_command_queue, cl_kernel, cl_uint, const size_t *,        \
           const size_t *, const size_t *, cl_uint, const cl_event *, cl_event *)                  \
    STATUS(clFlush, 1, cl_command_queue)                                                           \
    STATUS(clFinish, 1, cl_command_queue)                                                          \
    STATUS(clWaitForEvents, 2, cl_uint, const cl_event *)
/* clang-format on */

static cl_icd_dispatch behind;

/* A lost device fails every call too. */
static cl_int status_of(const char *call)
{
    if (fault_device_is_lost())
        return CL_OUT_OF_RESOURCES;
    return fault_fails_call(call) ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
}

#define DEFINE_STATUS(name, count, ...)                                                            \
    static cl_int CL_API_CALL hook_##name(PARAMETERS_##count(__VA_ARGS__))                         \
    {                                                                                              \
        cl_int status = status_of(#name);                                                          \
        return status == CL_SUCCESS ? behind.name(ARGUMENTS_##count) : status;                     \
    }
#define DEFINE_OBJECT(name, type, count, ...)                                                      \
    static type CL_API_CALL hook_##name(PARAMETERS_##count(__VA_ARGS__), cl_int *status)           \
    {                                                                                              \
        *status = status_of(#name);                                                                \
        return *status == CL_SUCCESS ? behind.name(ARGUMENTS_##count, status) : NULL;              \
    }
#define INSTALL(name, ...) table->name = hook_##name;

CALLS(DEFINE_STATUS, DEFINE_OBJECT)

void hook_calls(cl_icd_dispatch *table)
{
    behind = *table;
    CALLS(INSTALL, INSTALL)
}
