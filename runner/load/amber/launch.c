/* A launch as a step of the plan. */
#include "runner/load/amber/planner.h"

static bool set_subgroups(const Planner *planner, const Pipeline *pipeline, Program *program,
                          GError **error)
{
    uint64_t sizes = planner->facts->device->limits[LIMIT_REQUIRED_SUBGROUP_SIZES];
    program->full_subgroups = pipeline->full_subgroups;
    program->varying_subgroups = pipeline->varying_subgroups;
    program->subgroup_size = pipeline->subgroup_size;
    if (pipeline->subgroup_size < SUBGROUP_SIZE_GREATEST)
        return true;
    if (!sizes)
        return backend_skip(error, "a subgroup size cannot be required; the device offers none");
    program->subgroup_size = pipeline->subgroup_size == SUBGROUP_SIZE_LEAST
                                 ? sizes & -sizes
                                 : (uint64_t)1 << (g_bit_storage(sizes) - 1);
    return true;
}

bool launch_add_step(Planner *planner, const Action *action, GError **error)
{
    const OwnShader *shader = launch_compile(planner, action, error);
    if (!shader)
        return false;
    const OwnKernel *model = shader->kernel;
    OwnKernel *kernel = plan_add_own_kernel(planner->plan, &model->place);
    *kernel = *model;
    kernel->glsl = g_strdup(model->glsl);
    g_bytes_ref(kernel->program.code);
    if (kernel->program.module)
        module_ref(kernel->program.module);
    Step step = {.own = kernel,
                 .build_options = kernel->program.options,
                 .has_three_dimensions = action->pipeline->shader->kind == SOURCE_OPENCL_C};
    double invocations = 1;
    for (int axis = 0; axis < 3; axis++) {
        step.grid.local[axis] = shader->local[axis];
        step.grid.groups[axis] = action->groups[axis];
        invocations *= (double)shader->local[axis] * MAX(action->groups[axis], 1);
    }
    if (invocations > UINT32_MAX)
        return backend_skip(error, "crosslane does not support 2^32 invocations or more");
    g_array_append_val(planner->plan->steps, step);
    return set_subgroups(planner, action->pipeline, &kernel->program, error) &&
           launch_bind(planner, action, shader->ports, kernel, error);
}

typedef struct {
    const Operand *first;
    bool differs;
} Ranges;

static GPtrArray *buffer_operands(const Plan *plan)
{
    GPtrArray *operands = g_ptr_array_new();
    for (guint n = 0; n < plan->steps->len; n++) {
        const OwnKernel *kernel = g_array_index(plan->steps, Step, n).own;
        for (size_t k = 0; k < kernel->program.parameter_count; k++) {
            if (kernel->operands[k].kind == OPERAND_BUFFER)
                g_ptr_array_add(operands, (Operand *)&kernel->operands[k]);
        }
    }
    return operands;
}

void launch_settle_ranges(Plan *plan)
{
    g_autoptr(GPtrArray) operands = buffer_operands(plan);
    g_autofree Ranges *all = g_new0(Ranges, plan->buffers->len);
    for (guint n = 0; n < operands->len; n++) {
        const Operand *operand = operands->pdata[n];
        uint32_t stride = ((const Buffer *)plan->buffers->pdata[operand->index])->stride;
        Ranges *ranges = &all[operand->index];
        ranges->first = ranges->first ? ranges->first : operand;
        ranges->differs |= operand->range_offset != ranges->first->range_offset ||
                           operand->range_size != ranges->first->range_size ||
                           operand->range_offset % stride || operand->range_size % stride;
    }
    for (guint n = 0; n < operands->len; n++) {
        Operand *operand = operands->pdata[n];
        Buffer *buffer = plan->buffers->pdata[operand->index];
        if (all[operand->index].differs)
            continue;
        buffer->range_first = operand->range_offset / buffer->stride;
        buffer->range_count = operand->range_size / buffer->stride;
        buffer->has_range = buffer->range_count != buffer->symbol->count;
        operand->range_offset = operand->range_size = 0;
    }
}
