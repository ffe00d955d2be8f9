/* What only OpenCL has: for its backend, and for code that deals in OpenCL C kernels. */
#pragma once

#include "backends/backend.h"

struct OpenclInfo {
    GStrv platform_extensions;
    unsigned c_version; /* CL_DEVICE_OPENCL_C_VERSION, as 100 * major + minor */
};

/* One of Vulkan's, with the sType of its struct of features, or 0. */
typedef struct {
    const char *name;
    uint32_t structure_type;
} LinkedExtension;

/* What it takes to call a prepared program without the backend. */
struct Linkage {
    char *entry;        /* NULL for a program's only kernel */
    char *options;      /* for the compiler, or NULL */
    GArray *measured;   /* of unsigned, or NULL: parameters whose bound sizes follow, as uints */
    GArray *extensions; /* of LinkedExtension, or NULL: to enable beside the core features */
};

void linkage_clear(Linkage *linkage);

/* A launch in OpenCL's own terms, which can say more than groups can. */
struct WorkRange {
    unsigned dimensions;
    size_t global[3];
    size_t local[3];
    size_t offset[3]; /* in work-items */
    bool has_local;   /* otherwise the driver chooses */
    bool has_offset;
};
