/* What a kernel needs of a device, read from its SPIR-V. */
#pragma once

#include "shaders/spirv/declarations.h"
#include "shaders/spirv/features.h"

typedef struct {
    FeatureSet features;
    uint32_t spirv_version;
    uint64_t shared_bytes; /* as std430 would lay them out, which is Vulkan's upper bound */
    char *unsupported;     /* something that no backend enables, or NULL; the caller frees it */
} Requirements;

Requirements requirements_read(const Declarations *declarations);

/* False if no backend enables the capability. `features` gets those that it stands for. */
bool capability_features(SpvCapability capability, FeatureSet *features);
