/* What a kernel needs of a device, read from its SPIR-V. */
#pragma once

#include "backends/backend.h"
#include "runner/kernel/module.h"

typedef struct {
    FeatureSet features;
    uint32_t spirv_version;
    uint64_t shared_bytes; /* as std430 would lay them out, which is Vulkan's upper bound */
    char *foreign;         /* something that no backend enables, or NULL; the caller frees it */
} Needs;

Needs needs_derive(const Module *module, const Program *program);
