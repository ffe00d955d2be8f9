#include "runner/evidence/portrait.h"

#include "runner/evidence/traits.h"
#include "runner/evidence/uses.h"

void portrait_add(Outcome *outcome, const Setup *setup)
{
    uint32_t size = setup->facts.kernel_is_built
                        ? setup->facts.kernel.subgroup_size
                        : (uint32_t)setup->facts.device->limits[LIMIT_SUBGROUP_SIZE];
    outcome->uses = uses_find(setup);
    outcome->traits = traits_find(setup, outcome->subgroup_size ? outcome->subgroup_size : size);
    for (guint n = 0; n < setup->shaders->len; n++)
        outcome->invocations += grid_invocations(&g_array_index(setup->plan->steps, Step, n).grid);
}

void portrait_add_sources(Outcome *outcome, const Setup *setup)
{
    if (setup->shaders->len == 0)
        return;
    const Shader *shader = setup_last_shader(setup);
    outcome->glsl = g_strdup(shader->glsl);
    outcome->driver_source =
        setup->facts.backend->prepare(&shader->program, setup->facts.device, NULL, NULL);
}
