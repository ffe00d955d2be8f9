/* One run of a plan's commands, as the parts of commands_run share it. */
#pragma once

#include "runner/launch/stand_in.h"
#include "runner/verify/verify.h"

typedef struct {
    const Setup *setup;
    const Plan *plan;
    Outcome *outcome; /* NULL if nothing is launched */
    GArray *memories;
    CheckState *states;          /* for each check */
    Kernel *const *kernels;      /* for each step; NULL likewise */
    json_t *depends;             /* of the latest round, if that kept any values */
    ReferenceExchange *exchange; /* if the device is the reference */
    StandIn *expected;           /* otherwise, for `reference: true` */
    unsigned late_checks;        /* partial ones that came after a failure */
    /* Within a round: */
    guint next;        /* command */
    unsigned launched; /* steps */
} Run;

static inline Memory *run_memory(const Run *run, unsigned index)
{
    return &g_array_index(run->memories, Memory, index);
}
