/* A setup's steps as one job for its backend. */
#pragma once

#include "runner/launch/memory.h"

/* How many launches a grid takes within the device's group count limits. */
uint64_t dispatch_pieces(const Grid *grid, const DeviceInfo *device);

/* Steps that run as one job. */
typedef struct {
    const Setup *setup;
    Kernel *const *kernels; /* one for each of the setup's steps */
    GArray *memories;
    unsigned first_step;
    unsigned end_step;
    ReferenceExchange *exchange; /* if the setup is the reference's. It loses an earlier result */
} Submission;

/* The job without its callbacks. The pool owns its parts. */
Job dispatch_job(const Submission *submission, Pool *pool);

/* Looks at the memories while they have the backend's bytes as their final ones. */
typedef bool Inspector(void *context, GError **error);

/*
 * Executes the job, from the memories' final bytes if they have any, and otherwise their initial
 * ones. Afterwards they have none, unless the inspector kept them.
 */
bool dispatch_submit(const Submission *submission, Device *device, Inspector *inspector,
                     void *context, GError **error);
