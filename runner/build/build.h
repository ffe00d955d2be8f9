/* A case's kernels on a real device, and the setup that fits what the driver says of them. */
#pragma once

#include "runner/build/kernel_cache.h"
#include "runner/kernel/setup.h"

/* An open device. */
typedef struct {
    const Backend *backend;
    Device *device;
    KernelCache *kernels;      /* of earlier cases; without one, every kernel is built alone */
    const char *values_folder; /* see Outcome */
    const char *dump;          /* likewise */
} Target;

typedef struct {
    const Case *test;
    const Target *target;
    bool alone;           /* see Program.alone */
    bool shares;          /* a kernel, or its program, has served or will serve other cases */
    GPtrArray *setups;    /* each with truer facts than the one before, or without its recording */
    KernelCache *built;   /* for this case, whichever setup they are from */
    GPtrArray *kernels;   /* of the last setup's steps */
    GHashTable *includes; /* see shader_new; NULL unless the owner sets it */
} Build;

Build *build_new(const Case *test, const Target *target, bool alone);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/* Sets the case up until the facts that it read are those of the kernel that it built. */
const Setup *build_settle(Build *build, GError **error);

/*
 * Goes on from a settled setup that records lanes to the one that does not. Fails with
 * BACKEND_ERROR_UNSUPPORTED if that kernel cannot run in the other's place.
 */
const Setup *build_without_recording(Build *build, const Setup *recorded, GError **error);
