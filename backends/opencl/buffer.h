/* Buffers, filled and read through a mapping or, if `staged`, by the driver's copies. */
#pragma once

#include "backends/opencl/device.h"

cl_mem opencl_buffer_new(const OpenclDevice *device, const void *initial, size_t size, bool staged,
                         GError **error);

/* Waits for the commands before it. */
bool opencl_buffer_read(const OpenclDevice *device, cl_mem buffer, void *bytes, size_t size,
                        bool staged, GError **error);
