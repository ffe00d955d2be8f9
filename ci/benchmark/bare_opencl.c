/* The fewest OpenCL calls that run source files, each on one buffer of a word a work-item. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include "bare.h"

static cl_kernel build(cl_context context, const char *path)
{
    static char text[LARGEST_FILE];
    size_t size = read_file(path, text);
    cl_program program = clCreateProgramWithSource(context, 1, &(const char *){text}, &size, NULL);
    CHECK(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    cl_kernel kernel;
    CHECK(clCreateKernelsInProgram(program, 1, &kernel, NULL));
    return kernel;
}

int main(int count, char **arguments)
{
    size_t local = strtoul(arguments[1], NULL, 10);
    size_t global = local * strtoul(arguments[2], NULL, 10);
    size_t bytes = global * sizeof(uint32_t);
    cl_platform_id platform;
    cl_device_id device;
    CHECK(clGetPlatformIDs(1, &platform, NULL));
    CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, bytes, NULL, NULL);
    for (int n = FIRST_FILE; n < count; n++) {
        cl_kernel kernel = build(context, arguments[n]);
        CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
        cl_int status;
        uint32_t *words = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, bytes, 0, NULL,
                                             NULL, &status);
        CHECK(status);
        print_sum(words, global);
        CHECK(clEnqueueUnmapMemObject(queue, buffer, words, 0, NULL, NULL));
    }
    CHECK(clFinish(queue));
    return 0;
}
