#include "backends/opencl/buffer.h"

#include <string.h>

static void *map(const OpenclDevice *device, cl_mem buffer, cl_map_flags flags, size_t size,
                 GError **error)
{
    void *mapped = OPENCL_CREATE(error, clEnqueueMapBuffer, device->queue, buffer, CL_TRUE, flags,
                                 0, size, 0, NULL, NULL);
    if (!mapped)
        opencl_lose_device(error);
    return mapped;
}

static bool unmap(const OpenclDevice *device, cl_mem buffer, void *mapped, GError **error)
{
    return OPENCL_CHECK(error, clEnqueueUnmapMemObject, device->queue, buffer, mapped, 0, NULL,
                        NULL) &&
           OPENCL_WAIT(error, clFinish, device->queue);
}

static bool fill(const OpenclDevice *device, cl_mem buffer, const void *bytes, size_t size,
                 bool staged, GError **error)
{
    if (staged)
        return OPENCL_WAIT(error, clEnqueueWriteBuffer, device->queue, buffer, CL_TRUE, 0, size,
                           bytes, 0, NULL, NULL);
    void *mapped = map(device, buffer, CL_MAP_WRITE, size, error);
    if (!mapped)
        return false;
    memcpy(mapped, bytes, size);
    return unmap(device, buffer, mapped, error);
}

cl_mem opencl_buffer_new(const OpenclDevice *device, const void *initial, size_t size, bool staged,
                         GError **error)
{
    cl_mem_flags flags = CL_MEM_READ_WRITE | (staged ? 0 : CL_MEM_ALLOC_HOST_PTR);
    g_auto(cl_mem) buffer =
        OPENCL_CREATE(error, clCreateBuffer, device->context, flags, size, NULL);
    if (!buffer || !fill(device, buffer, initial, size, staged, error))
        return NULL;
    return g_steal_pointer(&buffer);
}

bool opencl_buffer_read(const OpenclDevice *device, cl_mem buffer, void *bytes, size_t size,
                        bool staged, GError **error)
{
    if (staged)
        return OPENCL_WAIT(error, clEnqueueReadBuffer, device->queue, buffer, CL_TRUE, 0, size,
                           bytes, 0, NULL, NULL);
    void *mapped = map(device, buffer, CL_MAP_READ, size, error);
    if (!mapped)
        return false;
    memcpy(bytes, mapped, size);
    return unmap(device, buffer, mapped, error);
}
