/* One step's kernel, as a backend takes it. */
#pragma once

#include "runner/plan/plan.h"
#include "shaders/spirv/interface.h"
#include "shaders/spirv/requirements.h"

typedef struct {
    bool records_lanes; /* into one more buffer, a Lane for each invocation */
    bool split;         /* takes one more value, a uvec3: the first group of this piece */
} Variant;

/* It keeps nothing of the plan that it was made from. */
typedef struct {
    /*
     * Its parameters are the buffers, the variant's, the values, and the variant's: all of the
     * plan's, or the operands of the step's own kernel. Those of a call are its operands alone.
     */
    Program program;
    Variant variant;
    size_t lanes_parameter; /* its index, if the variant has it */
    char *glsl;             /* NULL for a kernel that is not made from any */

    Requirements requirements;
    Access *access; /* for each of the plan's buffers */
    Pool *pool;
} Shader;

/*
 * Fails with BACKEND_ERROR_UNSUPPORTED if the step has no kernel for the facts' backend. Even then,
 * `includes` gets each file that was read, as Outcome.includes has them; it may be NULL.
 */
Shader *shader_new(const Plan *plan, const Step *step, const Facts *facts, GHashTable *includes,
                   GError **error);
/* Likewise, without the code that records lanes. */
Shader *shader_new_unrecorded(const Plan *plan, const Step *step, const Facts *facts,
                              GError **error);
/*
 * For other facts: the same SPIR-V or GLSL kernel as `model`, recording lanes if that does. In
 * place of OpenCL C it takes the step's other kernel.
 */
Shader *shader_new_like(const Shader *model, const Plan *plan, const Step *step, const Facts *facts,
                        GError **error);
Shader *shader_ref(Shader *shader);
void shader_unref(Shader *shader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shader, shader_unref)

/* Whether one built kernel serves both. */
bool shader_equal(const Shader *a, const Shader *b);
