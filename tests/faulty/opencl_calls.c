/* Every call that the backend makes of a driver, so that a fault can act at any of them. */
#include "tests/faulty/opencl.h"

typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);
typedef void(CL_CALLBACK *BuildCallback)(cl_program, void *);

/* A function that makes an OBJECT takes the status last, which is left out here. */
/* clang-format off */
#define CALLS(STATUS, OBJECT, RELEASE)                                                             \
    STATUS(clGetPlatformIDs, 3, cl_uint, cl_platform_id *, cl_uint *)                              \
    STATUS(clGetPlatformInfo, 5, cl_platform_id, cl_platform_info, size_t, void *, size_t *)       \
    STATUS(clGetDeviceIDs, 5, cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *)  \
    STATUS(clGetDeviceInfo, 5, cl_device_id, cl_device_info, size_t, void *, size_t *)             \
    STATUS(clBuildProgram, 6, cl_program, cl_uint, const cl_device_id *, const char *,             \
        BuildCallback, void *)                                                                     \
    STATUS(clGetProgramInfo, 5, cl_program, cl_program_info, size_t, void *, size_t *)             \
    STATUS(clGetProgramBuildInfo, 6, cl_program, cl_device_id, cl_program_build_info, size_t,      \
        void *, size_t *)                                                                          \
    STATUS(clGetKernelWorkGroupInfo, 6, cl_kernel, cl_device_id, cl_kernel_work_group_info,        \
        size_t, void *, size_t *)                                                                  \
    STATUS(clGetKernelSubGroupInfo, 8, cl_kernel, cl_device_id, cl_kernel_sub_group_info, size_t,  \
        const void *, size_t, void *, size_t *)                                                    \
    STATUS(clGetKernelSubGroupInfoKHR, 8, cl_kernel, cl_device_id, cl_kernel_sub_group_info,       \
        size_t, const void *, size_t, void *, size_t *)                                            \
    STATUS(clGetKernelInfo, 5, cl_kernel, cl_kernel_info, size_t, void *, size_t *)                \
    STATUS(clGetKernelArgInfo, 6, cl_kernel, cl_uint, cl_kernel_arg_info, size_t, void *,          \
        size_t *)                                                                                  \
    STATUS(clSetKernelArg, 4, cl_kernel, cl_uint, size_t, const void *)                            \
    STATUS(clSetKernelExecInfo, 4, cl_kernel, cl_kernel_exec_info, size_t, const void *)           \
    STATUS(clEnqueueUnmapMemObject, 6, cl_command_queue, cl_mem, void *, cl_uint,                  \
        const cl_event *, cl_event *)                                                              \
    STATUS(clEnqueueWriteBuffer, 9, cl_command_queue, cl_mem, cl_bool, size_t, size_t,             \
        const void *, cl_uint, const cl_event *, cl_event *)                                       \
    STATUS(clEnqueueReadBuffer, 9, cl_command_queue, cl_mem, cl_bool, size_t, size_t, void *,      \
        cl_uint, const cl_event *, cl_event *)                                                     \
    STATUS(clEnqueueCopyBuffer, 9, cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t,       \
        cl_uint, const cl_event *, cl_event *)                                                     \
    STATUS(clFlush, 1, cl_command_queue)                                                           \
    STATUS(clFinish, 1, cl_command_queue)                                                          \
    STATUS(clWaitForEvents, 2, cl_uint, const cl_event *)                                          \
    STATUS(clGetEventInfo, 5, cl_event, cl_event_info, size_t, void *, size_t *)                   \
    OBJECT(clCreateContext, cl_context, 5, const cl_context_properties *, cl_uint,                 \
        const cl_device_id *, ContextCallback, void *)                                             \
    OBJECT(clCreateCommandQueue, cl_command_queue, 3, cl_context, cl_device_id,                    \
        cl_command_queue_properties)                                                               \
    OBJECT(clCreateProgramWithSource, cl_program, 4, cl_context, cl_uint, const char **,           \
        const size_t *)                                                                            \
    OBJECT(clCreateProgramWithBuiltInKernels, cl_program, 4, cl_context, cl_uint,                  \
        const cl_device_id *, const char *)                                                        \
    OBJECT(clCreateProgramWithIL, cl_program, 3, cl_context, const void *, size_t)                 \
    OBJECT(clCreateKernel, cl_kernel, 2, cl_program, const char *)                                 \
    OBJECT(clCreateBuffer, cl_mem, 4, cl_context, cl_mem_flags, size_t, void *)                    \
    OBJECT(clCreateSubBuffer, cl_mem, 4, cl_mem, cl_mem_flags, cl_buffer_create_type,              \
        const void *)                                                                              \
    OBJECT(clEnqueueMapBuffer, void *, 9, cl_command_queue, cl_mem, cl_bool, cl_map_flags, size_t, \
        size_t, cl_uint, const cl_event *, cl_event *)                                             \
    RELEASE(clReleaseContext, cl_context)                                                          \
    RELEASE(clReleaseCommandQueue, cl_command_queue)                                               \
    RELEASE(clReleaseProgram, cl_program)                                                          \
    RELEASE(clReleaseKernel, cl_kernel)                                                            \
    RELEASE(clReleaseMemObject, cl_mem)                                                            \
    RELEASE(clReleaseEvent, cl_event)
/* clang-format on */

static cl_icd_dispatch behind;
static int live_objects;

/* A lost device fails every call, but a terminated command need not show in a wait on its queue. */
static cl_int status_of(const char *call)
{
    static const char *const unaware[] = {"clFlush", "clFinish", "clGetEventInfo", NULL};
    if (fault_call(call, true))
        return CL_OUT_OF_HOST_MEMORY;
    if (!fault_device_is_lost() || (fault_fires("terminated") && g_strv_contains(unaware, call)))
        return CL_SUCCESS;
    return g_str_equal(call, "clWaitForEvents") ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
                                                : CL_OUT_OF_RESOURCES;
}

static void *count_creation(const char *call, void *object)
{
    live_objects += object && g_str_has_prefix(call, "clCreate");
    return object;
}

static void count_release(const char *call)
{
    if (--live_objects && g_str_equal(call, "clReleaseContext") && fault_fires("audit"))
        fault_forbid("leaving %d objects unreleased", live_objects);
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
        if (*status != CL_SUCCESS)                                                                 \
            return NULL;                                                                           \
        return count_creation(#name, behind.name(ARGUMENTS_##count, status));                      \
    }
#define DEFINE_RELEASE(name, type)                                                                 \
    static cl_int CL_API_CALL hook_##name(type object)                                             \
    {                                                                                              \
        cl_int status = status_of(#name);                                                          \
        count_release(#name);                                                                      \
        behind.name(object);                                                                       \
        return status;                                                                             \
    }
#define INSTALL(name, ...) table->name = hook_##name;

CALLS(DEFINE_STATUS, DEFINE_OBJECT, DEFINE_RELEASE)

static cl_int CL_API_CALL launch(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                 const size_t *offset, const size_t *global, const size_t *local,
                                 cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    cl_int status = status_of("clEnqueueNDRangeKernel");
    if (status == CL_SUCCESS)
        status = behind.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                               waits, wait_list, event);
    live_objects += event && status == CL_SUCCESS;
    return status;
}

static void *CL_API_CALL allocate_shared(cl_context context, cl_svm_mem_flags flags, size_t size,
                                         cl_uint alignment)
{
    if (status_of("clSVMAlloc") != CL_SUCCESS)
        return NULL;
    live_objects++;
    return behind.clSVMAlloc(context, flags, size, alignment);
}

static void CL_API_CALL free_shared(cl_context context, void *pointer)
{
    fault_call("clSVMFree", false);
    count_release("clSVMFree");
    behind.clSVMFree(context, pointer);
}

void hook_calls(cl_icd_dispatch *table)
{
    behind = *table;
    CALLS(INSTALL, INSTALL, INSTALL)
    table->clEnqueueNDRangeKernel = launch;
    table->clSVMAlloc = allocate_shared;
    table->clSVMFree = free_shared;
}
