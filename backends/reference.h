/* What only the reference takes beside a Job, and gives back. */
#pragma once

#include "backends/backend.h"
#include "shaders/reference/reference.h"

extern const Backend reference_backend;

/* What OpenCL promises of floats beyond Vulkan. */
#define REFERENCE_LACKS                                                                            \
    (FEATURE_BIT(FEATURE_DENORMAL16) | FEATURE_BIT(FEATURE_DENORMAL32) |                           \
     FEATURE_BIT(FEATURE_DENORMAL64) | FEATURE_BIT(FEATURE_INF_NAN) |                              \
     FEATURE_BIT(FEATURE_ROUND_NEAREST))

/* Its device, which needs no driver. `subgroup_size` is what it reports. */
DeviceInfo *reference_device_info(uint32_t subgroup_size);

struct ReferenceExchange {
    const ReferenceLane *lanes; /* for the job's last dispatch, or NULL */
    bool tracks_variation;
    bool partition_varies; /* of the last dispatch; see ReferenceLaunch */
    GPtrArray *poison;     /* for each buffer, ReferenceBuffer.is_poison */
    /* Set before Job.inspect. They may be used for as long as the job's kernels last. */
    Reference *result;
    GPtrArray *bytes; /* of each buffer */
};

/* Frees what a job left in it. */
void reference_exchange_clear(ReferenceExchange *exchange);
