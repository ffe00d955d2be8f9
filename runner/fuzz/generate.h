/* Random kernels that are well defined, and whose every result the reference can check. */
#pragma once

#include "backends/backend.h"
#include "runner/result/outcome.h"

/* A spec, as draft.h has them. It depends only on the seed, and on what the device offers. */
json_t *generate_spec(uint64_t seed, const DeviceInfo *device);
