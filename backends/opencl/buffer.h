/* Buffers, filled and read through a mapping or, if `staged`, by the driver's copies. */
#pragma once

#include "backends/opencl/device.h"

/* Without `initial`, its contents are undefined. */
cl_mem opencl_buffer_new(const OpenclDevice *device, const void *initial, size_t size, bool staged,
                         GError **error);

/* Waits for the commands before it. */
bool opencl_buffer_read(const OpenclDevice *device, cl_mem buffer, void *bytes, size_t size,
                        bool staged, GError **error);

/* The host's access to all of a buffer: a mapping or, if `staged`, a copy. */
typedef struct {
    const OpenclDevice *device;
    cl_mem buffer;
    size_t size;
    bool staged;
    bool writes;    /* all the bytes; otherwise it only reads */
    uint8_t *bytes; /* NULL unless it is open */
} HostView;

/* Waits for the commands before it. */
bool host_view_open(HostView *view, GError **error);
/* Does nothing to a view that is not open. */
bool host_view_close(HostView *view, GError **error);
