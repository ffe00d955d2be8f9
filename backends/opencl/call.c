#include "backends/opencl/call.h"

#include <dlfcn.h>

OpenclLoader opencl_loader;

#define NAMED(status) [-(status)] = #status

static const char *const status_names[] = {
    NAMED(CL_SUCCESS),
    NAMED(CL_DEVICE_NOT_FOUND),
    NAMED(CL_DEVICE_NOT_AVAILABLE),
    NAMED(CL_COMPILER_NOT_AVAILABLE),
    NAMED(CL_MEM_OBJECT_ALLOCATION_FAILURE),
    NAMED(CL_OUT_OF_RESOURCES),
    NAMED(CL_OUT_OF_HOST_MEMORY),
    NAMED(CL_MEM_COPY_OVERLAP),
    NAMED(CL_BUILD_PROGRAM_FAILURE),
    NAMED(CL_MAP_FAILURE),
    NAMED(CL_MISALIGNED_SUB_BUFFER_OFFSET),
    NAMED(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST),
    NAMED(CL_COMPILE_PROGRAM_FAILURE),
    NAMED(CL_LINK_PROGRAM_FAILURE),
    NAMED(CL_INVALID_VALUE),
    NAMED(CL_INVALID_DEVICE_TYPE),
    NAMED(CL_INVALID_PLATFORM),
    NAMED(CL_INVALID_DEVICE),
    NAMED(CL_INVALID_CONTEXT),
    NAMED(CL_INVALID_QUEUE_PROPERTIES),
    NAMED(CL_INVALID_COMMAND_QUEUE),
    NAMED(CL_INVALID_HOST_PTR),
    NAMED(CL_INVALID_MEM_OBJECT),
    NAMED(CL_INVALID_BINARY),
    NAMED(CL_INVALID_BUILD_OPTIONS),
    NAMED(CL_INVALID_PROGRAM),
    NAMED(CL_INVALID_PROGRAM_EXECUTABLE),
    NAMED(CL_INVALID_KERNEL_NAME),
    NAMED(CL_INVALID_KERNEL_DEFINITION),
    NAMED(CL_INVALID_KERNEL),
    NAMED(CL_INVALID_ARG_INDEX),
    NAMED(CL_INVALID_ARG_VALUE),
    NAMED(CL_INVALID_ARG_SIZE),
    NAMED(CL_INVALID_KERNEL_ARGS),
    NAMED(CL_INVALID_WORK_DIMENSION),
    NAMED(CL_INVALID_WORK_GROUP_SIZE),
    NAMED(CL_INVALID_WORK_ITEM_SIZE),
    NAMED(CL_INVALID_GLOBAL_OFFSET),
    NAMED(CL_INVALID_EVENT_WAIT_LIST),
    NAMED(CL_INVALID_EVENT),
    NAMED(CL_INVALID_OPERATION),
    NAMED(CL_INVALID_BUFFER_SIZE),
    NAMED(CL_INVALID_GLOBAL_WORK_SIZE),
    NAMED(CL_INVALID_PROPERTY),
};

#define ENTRY_POINT(function) {#function, (void **)&opencl_loader.function},

static const struct {
    const char *name;
    void **address;
} entry_points[] = {OPENCL_FUNCTIONS(ENTRY_POINT)};

bool opencl_loader_open(GError **error)
{
    static const char *const after_1_2[] = {"clCreateProgramWithIL",
                                            "clGetKernelSubGroupInfo",
                                            "clSetKernelExecInfo",
                                            "clSVMAlloc",
                                            "clSVMFree",
                                            NULL};
    /* It is never closed: drivers leave threads and exit handlers behind. */
    void *library = dlopen("libOpenCL.so.1", RTLD_NOW | RTLD_LOCAL);
    if (!library)
        return backend_fail(error, BACKEND_ERROR_MISSING,
                            "the OpenCL loader is missing; install ocl-icd-libopencl1 (%s)",
                            dlerror());
    for (size_t row = 0; row < G_N_ELEMENTS(entry_points); row++) {
        void **address = entry_points[row].address;
        *address = dlsym(library, entry_points[row].name);
        if (!*address && !g_strv_contains(after_1_2, entry_points[row].name))
            return backend_fail(error, BACKEND_ERROR_MISSING,
                                "the OpenCL loader lacks %s; install one for OpenCL 1.2 or later",
                                entry_points[row].name);
    }
    return true;
}

char *opencl_status_name(cl_int status)
{
    if (status <= 0 && status > -(cl_int)G_N_ELEMENTS(status_names) && status_names[-status])
        return g_strdup(status_names[-status]);
    return g_strdup_printf("%d", status);
}

BackendError opencl_error_code(cl_int status)
{
    static const cl_int signs_of_loss[] = {
        CL_DEVICE_NOT_AVAILABLE,
        CL_OUT_OF_RESOURCES,
        CL_INVALID_CONTEXT,
        CL_INVALID_COMMAND_QUEUE,
    };
    for (size_t row = 0; row < G_N_ELEMENTS(signs_of_loss); row++) {
        if (status == signs_of_loss[row])
            return BACKEND_ERROR_LOST;
    }
    return BACKEND_ERROR_DRIVER;
}

bool opencl_succeeded(const char *call, cl_int status, GError **error)
{
    if (status == CL_SUCCESS)
        return true;
    g_autofree char *name = opencl_status_name(status);
    return backend_fail(error, opencl_error_code(status), "%s returned %s", call, name);
}

void *opencl_created(const char *call, void *object, cl_int status, GError **error)
{
    if (!opencl_succeeded(call, status, error))
        return NULL;
    if (!object)
        backend_fail(error, BACKEND_ERROR_DRIVER, "%s returned CL_SUCCESS and a null pointer",
                     call);
    return object;
}

bool opencl_lose_device(GError **error)
{
    if (error)
        (*error)->code = BACKEND_ERROR_LOST;
    return false;
}
