/* GLSL cannot say `opencl` layout, so its offsets and strides are set in the SPIR-V. */
#pragma once

#include "runner/kernel/module.h"
#include "runner/load/plan.h"

void relayout_buffers(Module *module, const Plan *plan);
