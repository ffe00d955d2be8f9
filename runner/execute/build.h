/* A case's kernels on a real device, and the setup that fits what the driver says of them. */
#pragma once

#include "runner/execute/execute.h"
#include "runner/execute/setup.h"

typedef struct {
    const Case *test;
    const Target *target;
    bool alone;         /* see Program.alone */
    bool shares;        /* a kernel, or its program, has served or will serve other cases */
    GPtrArray *setups;  /* each with truer facts than the one before */
    Shelf *built;       /* for this case, whichever setup they are from */
    GPtrArray *kernels; /* of the last setup's steps */
} Build;

Build *build_new(const Case *test, const Target *target, bool alone);
void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)

/* Sets the case up until the facts that it read are those of the kernel that it built. */
const Setup *build_settle(Build *build, GError **error);
