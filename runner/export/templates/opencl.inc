#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

static cl_int status;

#define CALL(function, ...) ((status = function(__VA_ARGS__)) ? fail(#function, status) : (void)0)
#define MAKE(result, function, ...)                                                                \
    (result = function(__VA_ARGS__, &status), status ? fail(#function, status) : (void)0)

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_mem whole[COUNT(buffers)], bound[COUNT(buffers)];

static void open_device(void)
{
    cl_platform_id platforms[16];
    cl_uint platform_count = 0;
    char name[1024];
    clGetPlatformIDs(COUNT(platforms), platforms, &platform_count);
    for (cl_uint p = 0; p < platform_count && p < COUNT(platforms); p++) {
        cl_device_id devices[16];
        cl_uint count = 0;
        clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, COUNT(devices), devices, &count);
        for (cl_uint n = 0; n < count && n < COUNT(devices); n++) {
            CALL(clGetDeviceInfo, devices[n], CL_DEVICE_NAME, sizeof name, name, NULL);
            if (!device || strstr(name, device_name))
                device = devices[n];
        }
    }
    if (!device)
        give_up("there is no OpenCL device");
    CALL(clGetDeviceInfo, device, CL_DEVICE_NAME, sizeof name, name, NULL);
    announce(name);
    MAKE(context, clCreateContext, NULL, 1, &device, NULL, NULL);
    MAKE(queue, clCreateCommandQueue, context, device, 0);
}

static void transfer(size_t n, int to_device)
{
    size_t size = buffers[n].size;
#if STAGED
    if (buffers[n].staged && to_device)
        CALL(clEnqueueWriteBuffer, queue, whole[n], CL_TRUE, 0, size, contents[n], 0, NULL, NULL);
    if (buffers[n].staged && !to_device)
        CALL(clEnqueueReadBuffer, queue, whole[n], CL_TRUE, 0, size, contents[n], 0, NULL, NULL);
    if (buffers[n].staged)
        return;
#endif
    void *mapped;
    MAKE(mapped, clEnqueueMapBuffer, queue, whole[n], CL_TRUE,
         to_device ? CL_MAP_WRITE : CL_MAP_READ, 0, size, 0, NULL, NULL);
    memcpy(to_device ? mapped : (void *)contents[n], to_device ? (void *)contents[n] : mapped, size);
    CALL(clEnqueueUnmapMemObject, queue, whole[n], mapped, 0, NULL, NULL);
}

static cl_kernel build(const struct kernel *given)
{
    cl_program program;
    cl_kernel kernel;
    const char *source = given->source;
    MAKE(program, clCreateProgramWithSource, context, 1, &source, NULL);
    if ((status = clBuildProgram(program, 1, &device, given->options, NULL, NULL))) {
        static char log[1 << 20];
        clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof log - 1, log, NULL);
        puts(log);
        fail("clBuildProgram", status);
    }
    if (given->entry)
        MAKE(kernel, clCreateKernel, program, given->entry);
    else
        CALL(clCreateKernelsInProgram, program, 1, &kernel, NULL);
    clReleaseProgram(program);
    return kernel;
}

static void run_launch(const struct launch *launch)
{
    cl_kernel kernel = build(launch->kernel);
    for (const struct argument *at = launch->arguments; at->size; at++)
        CALL(clSetKernelArg, kernel, at - launch->arguments,
             at->buffer < 0 ? at->size : sizeof(cl_mem),
             at->buffer < 0 ? (const void *)at->bytes : &bound[at->buffer]);
    size_t local[3], global[3], offset[3];
    cl_uint dimensions = 1;
    for (cl_uint axis = 0; axis < 3; axis++) {
        local[axis] = launch->kernel->local[axis];
        global[axis] = local[axis] * launch->groups[axis];
        offset[axis] = local[axis] * launch->offset[axis];
        if (global[axis] != 1 || offset[axis])
            dimensions = axis + 1;
    }
    cl_event done;
    CALL(clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, global, local, 0, NULL, &done);
#if QUEUED
    CALL(clFlush, queue);
    CALL(clWaitForEvents, 1, &done);
#else
    CALL(clFinish, queue);
#endif
    clReleaseEvent(done);
    clReleaseKernel(kernel);
}

static void run_on_device(void)
{
    open_device();
    for (size_t n = 0; n < COUNT(buffers); n++) {
        cl_buffer_region region = {buffers[n].bound_offset, buffers[n].bound_size};
#if STAGED
        cl_mem_flags flags = buffers[n].staged ? 0 : CL_MEM_ALLOC_HOST_PTR;
#else
        cl_mem_flags flags = CL_MEM_ALLOC_HOST_PTR;
#endif
        MAKE(whole[n], clCreateBuffer, context, flags, buffers[n].size, NULL);
        MAKE(bound[n], clCreateSubBuffer, whole[n], 0, CL_BUFFER_CREATE_TYPE_REGION, &region);
        transfer(n, 1);
    }
    for (size_t n = 0; n < COUNT(launches); n++)
        run_launch(&launches[n]);
    for (size_t n = 0; n < COUNT(buffers); n++) {
        transfer(n, 0);
        CALL(clFinish, queue);
        clReleaseMemObject(bound[n]);
        clReleaseMemObject(whole[n]);
    }
    clReleaseCommandQueue(queue);
    clReleaseContext(context);
}
