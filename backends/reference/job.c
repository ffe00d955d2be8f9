#include "backends/reference/job.h"

typedef struct {
    Kernel base;
    Module *module;
    Parameter *parameters; /* without their names */
    size_t parameter_count;
    Specialization *specializations;
    size_t specialization_count;
    bool robust;
} ReferenceKernel;

Kernel *reference_build(Device *device, const Program *program, G_GNUC_UNUSED GError **error)
{
    const uint64_t *limits = device->info->limits;
    uint32_t required = program->subgroup_size;
    ReferenceKernel *kernel = g_new(ReferenceKernel, 1);
    *kernel = (ReferenceKernel){
        .base.info = {.max_group_size = limits[LIMIT_MAX_GROUP_SIZE],
                      .subgroup_size = required ? required : limits[LIMIT_SUBGROUP_SIZE]},
        .module = module_ref(program->module),
        .parameters = g_memdup2(program->parameters, program->parameter_count * sizeof(Parameter)),
        .parameter_count = program->parameter_count,
        .specializations = g_memdup2(program->specializations,
                                     program->specialization_count * sizeof(Specialization)),
        .specialization_count = program->specialization_count,
        .robust = program->robust,
    };
    return &kernel->base;
}

void reference_release(Kernel *base)
{
    ReferenceKernel *kernel = (ReferenceKernel *)base;
    module_unref(kernel->module);
    g_free(kernel->parameters);
    g_free(kernel->specializations);
    g_free(kernel);
}

/* `allocations` owns what the launch points to. */
static ReferenceLaunch describe_launch(const Job *job, const Dispatch *dispatch,
                                       GPtrArray *allocations)
{
    const ReferenceKernel *kernel = (const ReferenceKernel *)dispatch->kernel;
    ReferenceLaunch launch = {kernel->module, kernel->specializations, kernel->specialization_count,
                              .subgroup_size = kernel->base.info.subgroup_size,
                              .robust = kernel->robust};
    memcpy(launch.groups, dispatch->groups, sizeof launch.groups);
    memcpy(launch.offset, dispatch->offset, sizeof launch.offset);
    for (size_t n = 0; n < kernel->parameter_count; n++)
        launch.push_constant_size = MAX(launch.push_constant_size,
                                        kernel->parameters[n].offset + kernel->parameters[n].size);
    uint8_t *push_constants = g_malloc0(launch.push_constant_size);
    ReferenceBinding *bindings = g_new(ReferenceBinding, kernel->parameter_count);
    g_ptr_array_add(allocations, push_constants);
    g_ptr_array_add(allocations, bindings);
    for (size_t n = 0; n < kernel->parameter_count; n++) {
        const Parameter *parameter = &kernel->parameters[n];
        const Argument *argument = &dispatch->arguments[n];
        if (parameter->kind == PARAMETER_VALUE) {
            memcpy(push_constants + parameter->offset, argument->value, parameter->size);
            continue;
        }
        bindings[launch.binding_count] = (ReferenceBinding){parameter->set,
                                                            parameter->binding,
                                                            argument->buffer - job->buffers,
                                                            argument_bound_offset(argument),
                                                            argument_bound_size(argument),
                                                            parameter->element};
        launch.binding_count++;
    }
    launch.bindings = bindings;
    launch.push_constants = push_constants;
    return launch;
}

void reference_exchange_clear(ReferenceExchange *exchange)
{
    g_clear_pointer(&exchange->result, reference_free);
    g_clear_pointer(&exchange->bytes, g_ptr_array_unref);
    g_clear_pointer(&exchange->poison, g_ptr_array_unref);
}

bool reference_execute(G_GNUC_UNUSED Device *device, const Job *job, GError **error)
{
    ReferenceExchange *exchange = job->reference;
    g_autofree ReferenceBuffer *buffers = g_new(ReferenceBuffer, job->buffer_count);
    g_autoptr(GArray) addressed = g_array_new(false, false, sizeof(ReferenceRange));
    exchange->bytes = g_ptr_array_new_with_free_func(g_free);
    for (size_t n = 0; n < job->buffer_count; n++) {
        const JobBuffer *buffer = &job->buffers[n];
        size_t size = buffer->size;
        ReferenceRange range = {buffer->name, n, buffer->bound_offset, buffer->bound_size};
        if (buffer->addressed)
            g_array_append_val(addressed, range);
        buffers[n] = (ReferenceBuffer){g_malloc(size), size, exchange->poison->pdata[n]};
        g_ptr_array_add(exchange->bytes, buffers[n].bytes);
        job->fill(job->context, n, buffers[n].bytes);
    }
    g_autoptr(GPtrArray) allocations = g_ptr_array_new_with_free_func(g_free);
    g_autofree ReferenceLaunch *launches = g_new(ReferenceLaunch, job->dispatch_count);
    for (size_t n = 0; n < job->dispatch_count; n++) {
        const Dispatch *dispatch = &job->dispatches[n];
        launches[n] = describe_launch(job, dispatch, allocations);
        launches[n].addressed = (const ReferenceRange *)addressed->data;
        launches[n].addressed_count = addressed->len;
        if (dispatch->indirect)
            launches[n].indirect =
                buffers[dispatch->indirect - job->buffers].bytes + dispatch->indirect_offset;
        bool is_last = n + 1 == job->dispatch_count;
        launches[n].lanes = is_last ? exchange->lanes : NULL;
        launches[n].partition_varies = is_last && exchange->partition_varies;
    }
    exchange->result =
        reference_run(&(ReferenceJob){buffers, job->buffer_count, launches, job->dispatch_count,
                                      exchange->tracks_variation},
                      error);
    if (exchange->result)
        job->inspect(job->context, (const uint8_t *const *)exchange->bytes->pdata);
    return exchange->result;
}
