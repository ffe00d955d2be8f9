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

bool host_view_open(HostView *view, GError **error)
{
    if (!view->staged) {
        view->bytes = map(view->device, view->buffer, view->writes ? CL_MAP_WRITE : CL_MAP_READ,
                          view->size, error);
        return view->bytes;
    }
    g_autofree uint8_t *copy = g_try_malloc0(view->size);
    if (!copy)
        return backend_fail(error, BACKEND_ERROR_INTERNAL, "no memory to stage %zu bytes",
                            view->size);
    if (!view->writes && !OPENCL_WAIT(error, clEnqueueReadBuffer, view->device->queue, view->buffer,
                                      CL_TRUE, 0, view->size, copy, 0, NULL, NULL))
        return false;
    view->bytes = g_steal_pointer(&copy);
    return true;
}

bool host_view_close(HostView *view, GError **error)
{
    if (!view->bytes)
        return true;
    if (!view->staged)
        return unmap(view->device, view->buffer, g_steal_pointer(&view->bytes), error);
    g_autofree uint8_t *copy = g_steal_pointer(&view->bytes);
    return !view->writes || OPENCL_WAIT(error, clEnqueueWriteBuffer, view->device->queue,
                                        view->buffer, CL_TRUE, 0, view->size, copy, 0, NULL, NULL);
}

static bool fill(HostView view, const void *bytes, GError **error)
{
    if (!host_view_open(&view, error))
        return false;
    memcpy(view.bytes, bytes, view.size);
    return host_view_close(&view, error);
}

cl_mem opencl_buffer_new(const OpenclDevice *device, const void *initial, size_t size, bool staged,
                         GError **error)
{
    cl_mem_flags flags = CL_MEM_READ_WRITE | (staged ? 0 : CL_MEM_ALLOC_HOST_PTR);
    g_auto(cl_mem) buffer =
        OPENCL_CREATE(error, clCreateBuffer, device->context, flags, size, NULL);
    if (!buffer || (initial && !fill((HostView){device, buffer, size, staged, .writes = true},
                                     initial, error)))
        return NULL;
    return g_steal_pointer(&buffer);
}

bool opencl_buffer_read(const OpenclDevice *device, cl_mem buffer, void *bytes, size_t size,
                        bool staged, GError **error)
{
    HostView view = {device, buffer, size, staged};
    if (!host_view_open(&view, error))
        return false;
    memcpy(bytes, view.bytes, size);
    return host_view_close(&view, error);
}
