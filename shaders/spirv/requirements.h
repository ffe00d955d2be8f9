/* What a kernel needs of a device, read from its SPIR-V. */
#pragma once

#include "shaders/spirv/declarations.h"
#include "shaders/spirv/features.h"

typedef struct {
    FeatureSet features;
    FeatureSet promises; /* about floats, which its execution modes give it on any API */
    uint32_t spirv_version;
    uint64_t shared_bytes; /* as std430 would lay them out, which is Vulkan's upper bound */
    char *unsupported;     /* something that no backend runs, or NULL; the caller frees it */
} Requirements;

Requirements requirements_read(const Declarations *declarations);

/* Whether crosslane's own parts know it. Any other is left to a Vulkan driver. */
bool capability_is_known(SpvCapability capability);

/* Names the module's first capability or extension that they do not know, or gives NULL. */
char *requirements_find_unknown(const Module *module);

/* The execution modes that take the width of a float. */
#define FIRST_FLOAT_MODE SpvExecutionModeDenormPreserve
#define LAST_FLOAT_MODE SpvExecutionModeRoundingModeRTZ

bool module_has_float_mode(const Module *module, SpvExecutionMode mode, unsigned width);
/* "DenormPreserve". */
const char *float_mode_name(SpvExecutionMode mode);

/* The promise that denormals of this width are kept. */
static inline Feature denormal_feature(unsigned width)
{
    return FEATURE_DENORMAL16 + width / 32;
}
