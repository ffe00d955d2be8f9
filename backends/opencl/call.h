/* Every OpenCL call goes through these, to be traced and to have its failure named. */
#pragma once

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include "backends/support.h"

/* clang-format off */
#define OPENCL_FUNCTIONS(X)                                                                        \
    X(clBuildProgram) X(clCreateBuffer) X(clCreateCommandQueue) X(clCreateContext)                 \
    X(clCreateKernel) X(clCreateProgramWithBuiltInKernels) X(clCreateProgramWithSource)            \
    X(clCreateSubBuffer) X(clEnqueueCopyBuffer) X(clEnqueueMapBuffer) X(clEnqueueNDRangeKernel)    \
    X(clEnqueueReadBuffer) X(clEnqueueUnmapMemObject) X(clEnqueueWriteBuffer) X(clFinish)          \
    X(clFlush) X(clGetDeviceIDs) X(clGetDeviceInfo) X(clGetEventInfo)                              \
    X(clGetExtensionFunctionAddressForPlatform) X(clGetKernelSubGroupInfo)                         \
    X(clGetKernelWorkGroupInfo) X(clGetPlatformIDs) X(clGetPlatformInfo) X(clGetProgramBuildInfo)  \
    X(clGetProgramInfo) X(clReleaseCommandQueue) X(clReleaseContext) X(clReleaseEvent)             \
    X(clReleaseKernel) X(clReleaseMemObject) X(clReleaseProgram) X(clSetKernelArg)                 \
    X(clWaitForEvents) X(clGetKernelInfo) X(clGetKernelArgInfo) X(clSetKernelExecInfo)             \
    X(clSVMAlloc) X(clSVMFree) X(clCreateProgramWithIL)
/* clang-format on */

#define OPENCL_MEMBER(function) __typeof__(function) *(function);

/* The loader's entry points. */
typedef struct {
    OPENCL_FUNCTIONS(OPENCL_MEMBER)
} OpenclLoader;

extern OpenclLoader opencl_loader;

bool opencl_loader_open(GError **error);

/* Gives what the function returns. */
#define OPENCL_CALL(function, ...) (backend_trace(#function), opencl_loader.function(__VA_ARGS__))

/* Gives false, and sets the error, unless the function returns CL_SUCCESS. */
#define OPENCL_CHECK(error, function, ...)                                                         \
    opencl_succeeded(#function, OPENCL_CALL(function, __VA_ARGS__), error)

/* Likewise for a function that waits for commands. Its failure loses the device. */
#define OPENCL_WAIT(error, function, ...)                                                          \
    (OPENCL_CHECK(error, function, __VA_ARGS__) || opencl_lose_device(error))

/* For a function whose last argument, left out here, takes the status. NULL if it fails. */
#define OPENCL_CREATE(error, function, ...)                                                        \
    __extension__({                                                                                \
        cl_int created_status = CL_SUCCESS;                                                        \
        void *created = OPENCL_CALL(function, __VA_ARGS__, &created_status);                       \
        opencl_created(#function, created, created_status, error);                                 \
    })

bool opencl_succeeded(const char *call, cl_int status, GError **error);
void *opencl_created(const char *call, void *object, cl_int status, GError **error);

/*
 * No status says that a device is lost, and whether a context works after a command was terminated
 * is left to each driver. So a status that may mean it gives BACKEND_ERROR_LOST.
 */
BackendError opencl_error_code(cl_int status);

/* Turns the error into a BACKEND_ERROR_LOST, and returns false. */
bool opencl_lose_device(GError **error);

/* "CL_INVALID_VALUE", or the number. The caller owns it. */
char *opencl_status_name(cl_int status);

/* So that g_auto(cl_mem) and its like release what they hold. */
#define OPENCL_RELEASED_BY(type, function)                                                         \
    static inline void type##_release(type object)                                                 \
    {                                                                                              \
        if (object)                                                                                \
            OPENCL_CALL(function, object);                                                         \
    }                                                                                              \
    G_DEFINE_AUTO_CLEANUP_FREE_FUNC(type, type##_release, NULL)

OPENCL_RELEASED_BY(cl_event, clReleaseEvent)
OPENCL_RELEASED_BY(cl_kernel, clReleaseKernel)
OPENCL_RELEASED_BY(cl_mem, clReleaseMemObject)
OPENCL_RELEASED_BY(cl_program, clReleaseProgram)
