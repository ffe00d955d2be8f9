/* What a spec can know of the device and of its built kernel. */
#pragma once

#include "backends/backend.h"
#include "runner/load/formula.h"

/* How many APIs specs know of, whether or not this build has them. */
enum {
    API_COUNT = 2
};

typedef struct {
    const Backend *backend;
    const DeviceInfo *device;
    KernelInfo kernel;
    bool kernel_is_built; /* until then its facts are a guess */
} Facts;

/* With the kernel's facts guessed from the device's. */
Facts facts_guess(const Backend *backend, const DeviceInfo *device);

/* Declare the symbols `device` and `kernel`. */
const Symbol *facts_declare_device(Scope *scope, const Facts *facts);
const Symbol *facts_declare_kernel(Scope *scope, const KernelInfo *kernel);
