/* All that a reproducer carries, in no format yet. */
#pragma once

#include "runner/execute/execute.h"
#include "runner/launch/dispatch.h"
#include "runner/verify/golden.h"

/* One step's kernel, as the driver got it. */
typedef struct {
    const Shader *shader;
    char *text; /* SPIR-V assembly or OpenCL C */
    Linkage linkage;
} Exhibit;

/* The nth memory is the nth buffer of the job. */
typedef struct {
    const Setup *setup;
    GString *header;
    GArray *memories;
    GPtrArray *goldens; /* for each memory */
    Exhibit *exhibits;  /* for each step */
    Kernel *stand_ins;  /* for each step: what the job's dispatches point to */
    Job job;
    bool checks_partition; /* no valid subgroups ran, so what depends on them is unknown */
    Pool *pool;
} Reproducer;

/* Runs `kernels`, unless that is NULL, if it needs to see their subgroups. */
Reproducer *reproducer_new(const Setup *setup, Device *device, Kernel *const *kernels,
                           const char *report, GError **error);
void reproducer_free(Reproducer *reproducer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Reproducer, reproducer_free)

/* The step of a dispatch, and the memory of an argument. */
size_t reproducer_step(const Reproducer *reproducer, const Dispatch *dispatch);
size_t reproducer_memory(const Reproducer *reproducer, const Argument *argument);
