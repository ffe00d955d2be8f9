/* The reference in a device's place: the same plan and memories, with kernels of its own. */
#pragma once

#include "backends/reference.h"
#include "runner/launch/memory.h"

typedef struct {
    DeviceInfo *info;
    Device device;
    Setup *setup;
    GPtrArray *kernels;
    ReferenceExchange exchange; /* after a run, it has the result */
} StandIn;

/* What is known of the subgroups that a device formed. Either may be NULL. */
typedef struct {
    const Lane *lanes;      /* of the last step */
    Kernel *const *kernels; /* for each step, with the size that the driver reports */
} Observed;

/*
 * Borrows the setup's plan. Subgroups that were not observed are formed in order, at the size that
 * the device is likely to have used. Fails with BACKEND_ERROR_UNSUPPORTED for OpenCL C.
 */
StandIn *stand_in_new(const Setup *setup, Observed observed, GError **error);
void stand_in_free(StandIn *stand_in);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(StandIn, stand_in_free)

/*
 * For `reference: true`: runs all the steps from the memories' initial bytes, and leaves the
 * memories as they are. Undefined behaviour is the spec's error. If the last step could have
 * recorded its subgroups but has not, all that rests on them varies.
 */
StandIn *stand_in_run(const Setup *setup, GArray *memories, Observed observed, GError **error);

/* Words an error of the reference as the spec's, if it is about undefined behaviour. */
void stand_in_blame_spec(GError *error);
