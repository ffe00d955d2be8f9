/* The one place where a case is held against what a device has. */
#pragma once

#include "runner/kernel/setup.h"

/* Each fails with BACKEND_ERROR_UNSUPPORTED, naming the feature, or the limit with both numbers. */

bool require_conditions(const Plan *plan, GError **error);
/* Whatever the device. */
bool require_supported(const Shader *shader, GError **error);
bool require_device(const Setup *setup, GError **error);
bool require_kernel(const Shader *shader, const KernelInfo *kernel, GError **error);
/* `size` is what the driver reported, or what an invocation saw. */
bool require_ballot(const Shader *shader, uint32_t size, GError **error);

/* By the kernel, and by its launch. */
FeatureSet features_needed(const Shader *shader, const Grid *grid);
