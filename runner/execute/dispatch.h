/* A setup's steps as one job for its backend. */
#pragma once

#include "runner/execute/memory.h"

/* How many launches a grid takes within the device's group count limits. */
uint64_t dispatch_pieces(const Grid *grid, const DeviceInfo *device);

/* `kernels` has one for each step. The pool owns the job's parts. */
Job dispatch_job(const Setup *setup, Kernel *const *kernels, const GArray *memories, Pool *pool);

/* Executes that job, which fills every memory's final bytes. */
bool dispatch_steps(const Setup *setup, Device *device, Kernel *const *kernels,
                    const GArray *memories, GError **error);
