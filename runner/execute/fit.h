/* The one place where a case is held against what a device has. */
#pragma once

#include "runner/execute/setup.h"

/* Each fails with BACKEND_ERROR_UNSUPPORTED, naming the feature, or the limit with both numbers. */

bool fit_requirements(const Plan *plan, GError **error);
/* Whatever the device. */
bool fit_crosslane(const Shader *shader, GError **error);
bool fit_device(const Setup *setup, GError **error);
bool fit_kernel(const Shader *shader, const KernelInfo *kernel, GError **error);
/* `size` is what the driver reported, or what an invocation saw. */
bool fit_ballot(const Shader *shader, uint32_t size, GError **error);
