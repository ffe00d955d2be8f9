/* Where glslang's output is not what GLSL or Vulkan says, so that no driver is blamed for it. */
#pragma once

#include "shaders/spirv/editor.h"

/*
 * glslang folds literals as doubles, whatever their type. So one that is too large or too small
 * for its type is appended as the infinity or zero that GLSL makes it.
 */
void glslang_append_line(GString *text, const char *line);

/* In SPIR-V 1.0 it makes a storage buffer's 8-bit types need those of uniform buffers too. */
bool glslang_overstates_requirements(const Module *module);

/* Refuses what it and the validator let through. */
bool glslang_check(const Module *module, SourceLine place, GError **error);

void glslang_correct(Editor *editor, const Module *module);
