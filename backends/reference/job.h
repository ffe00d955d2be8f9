/* Kernels and jobs, in the executor's terms. */
#pragma once

#include "backends/reference.h"

Kernel *reference_build(Device *device, const Program *program, GError **error);
void reference_release(Kernel *base);
bool reference_execute(Device *device, const Job *job, GError **error);
