/* What a loader can know of the device and of the built kernel. */
#pragma once

#include "backends/backend.h"

typedef struct {
    const Backend *backend;
    const DeviceInfo *device;
    KernelInfo kernel;
    bool kernel_is_built; /* until then its facts are a guess */
} Facts;

/* With the kernel's facts guessed from the device's. */
Facts facts_guess(const Backend *backend, const DeviceInfo *device);
