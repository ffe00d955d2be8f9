/* A step's GLSL or assembly as the module that a backend gets. */
#pragma once

#include "runner/kernel/shader.h"

/* Each sets the shader's module, requirements and access. Its parameters are the plan's so far. */

bool spirv_from_glsl(Shader *shader, const Plan *plan, const Step *step, GHashTable *includes,
                     GError **error);
bool spirv_from_assembly(Shader *shader, const Plan *plan, const Snippet *text, GError **error);
/* Likewise for a shader that has the own kernel's program. */
void spirv_from_own(Shader *shader, const OwnKernel *own);

/* Applies the passes that the shader's variant asks for, once the parameters include theirs. */
bool spirv_apply_variant(Shader *shader, const Step *step, GError **error);
