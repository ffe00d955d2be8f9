/* GLSL cannot say `opencl` layout, so its offsets and strides are set in the SPIR-V. */
#pragma once

#include "shaders/spirv/editor.h"

/* `context` is the Plan. */
void relayout_buffers(Editor *editor, const Module *module, const void *context);
