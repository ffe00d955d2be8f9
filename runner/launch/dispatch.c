#include "runner/launch/dispatch.h"

#include <string.h>

#include "backends/reference.h"
#include "runner/launch/addresses.h"

typedef struct {
    const Setup *setup;
    const GArray *memories;
    const JobBuffer *buffers;
    GArray *dispatches;
    Pool *pool;
    GArray *values; /* of Argument: gets each value that may hold an address; or NULL */
} Builder;

static uint32_t piece_size(const DeviceInfo *device, int axis)
{
    return (uint32_t)CLAMP(device->limits[LIMIT_MAX_GROUPS_X + axis], 1, UINT32_MAX);
}

static uint32_t axis_pieces(const Grid *grid, const DeviceInfo *device, int axis)
{
    return grid->groups[axis] ? (grid->groups[axis] - 1) / piece_size(device, axis) + 1 : 0;
}

uint64_t dispatch_pieces(const Grid *grid, const DeviceInfo *device)
{
    uint64_t pieces = 1;
    for (int axis = 0; axis < 3; axis++)
        pieces *= axis_pieces(grid, device, axis);
    return pieces;
}

/* `bytes` are laid out as std430. `slots` and `size` are a push constant's; or NULL. */
static Argument value_argument(const Builder *builder, const Type *type, const void *bytes,
                               const Slot *slots, size_t size)
{
    bool is_native = builder->setup->facts.backend->opencl_types;
    LayoutRule rule = is_native ? LAYOUT_OPENCL : LAYOUT_STD430;
    g_autofree Slot *from = layout_slots(type, LAYOUT_STD430);
    g_autofree Slot *usual = layout_slots(type, rule);
    if (is_native || !slots) {
        slots = usual;
        size = layout_extent(type, rule).size;
    }
    uint8_t *value = pool_own(builder->pool, g_malloc0(size));
    for (uint32_t n = 0; n < type->scalar_count; n++)
        memcpy(value + slots[n].offset, (const uint8_t *)bytes + from[n].offset,
               scalar_info[from[n].kind].size);
    return (Argument){.value = value, .value_size = size};
}

static Argument operand_argument(const Builder *builder, const Step *step, Operand operand,
                                 const Parameter *parameter)
{
    if (operand.kind == OPERAND_BUFFER)
        return (Argument){&builder->buffers[operand.index],
                          .bound_offset =
                              g_array_index(builder->memories, Memory, operand.index).start +
                              operand.range_offset,
                          .bound_size = operand.range_size};
    if (operand.kind == OPERAND_NULL)
        return (Argument){.value_size = operand.local_bytes};
    if (operand.kind == OPERAND_ZEROS) {
        size_t size =
            builder->setup->facts.backend->opencl_types ? parameter->native_size : parameter->size;
        return (Argument){.value = pool_own(builder->pool, g_malloc0(size)), .value_size = size};
    }
    if (operand.kind == OPERAND_VALUE) {
        const Declaration *value =
            &g_array_index(builder->setup->plan->values, Declaration, operand.index);
        operand.type = value->type;
        operand.bytes = step->values[operand.index];
        operand.holds_address = value->symbol->holds_address;
    }
    Argument argument =
        value_argument(builder, operand.type, operand.bytes, operand.slots, parameter->size);
    if (builder->values && operand.holds_address)
        g_array_append_val(builder->values, argument);
    return argument;
}

/* `index` does not count the parameters of a variant. */
static Operand nth_operand(const Plan *plan, const Step *step, unsigned index)
{
    if (step->call || step->own)
        return (step->call ? step->call->operands : step->own->operands)[index];
    return index < plan->buffers->len ? (Operand){OPERAND_BUFFER, index}
                                      : (Operand){OPERAND_VALUE, index - plan->buffers->len};
}

static const Argument *step_arguments(const Builder *builder, unsigned index,
                                      const uint32_t first_group[3])
{
    const Plan *plan = builder->setup->plan;
    const Shader *shader = builder->setup->shaders->pdata[index];
    const Step *step = &g_array_index(plan->steps, Step, index);
    size_t count = shader->program.parameter_count;
    Argument *arguments = pool_own(builder->pool, g_new(Argument, count));
    for (unsigned n = 0, operand = 0; n < count; n++) {
        if (shader->variant.records_lanes && n == shader->lanes_parameter)
            arguments[n] = (Argument){&builder->buffers[plan->buffers->len]};
        else if (shader->variant.split && n + 1 == count)
            arguments[n] =
                value_argument(builder, type_vector(SCALAR_UINT32, 3), first_group, NULL, 0);
        else
            arguments[n] = operand_argument(builder, step, nth_operand(plan, step, operand++),
                                            &shader->program.parameters[n]);
    }
    return arguments;
}

static void add_pieces(const Builder *builder, unsigned index, Kernel *kernel, const Grid *grid)
{
    const DeviceInfo *device = builder->setup->facts.device;
    for (uint64_t piece = 0; piece < dispatch_pieces(grid, device); piece++) {
        Dispatch dispatch = {kernel};
        uint32_t first_group[3];
        uint64_t rest = piece;
        for (int axis = 0; axis < 3; axis++) {
            uint32_t start = rest % axis_pieces(grid, device, axis) * piece_size(device, axis);
            rest /= axis_pieces(grid, device, axis);
            first_group[axis] = grid->offset[axis] + start;
            dispatch.groups[axis] = MIN(grid->groups[axis] - start, piece_size(device, axis));
        }
        dispatch.arguments = step_arguments(builder, index, first_group);
        g_array_append_val(builder->dispatches, dispatch);
    }
}

static void add_step(const Builder *builder, unsigned index, Kernel *kernel)
{
    const Step *step = &g_array_index(builder->setup->plan->steps, Step, index);
    const Grid *grid = &step->grid;
    if (((Shader *)builder->setup->shaders->pdata[index])->variant.split) {
        add_pieces(builder, index, kernel, grid);
        return;
    }
    Dispatch dispatch = {kernel, .arguments = step_arguments(builder, index, grid->offset),
                         .range = step->call ? &step->call->range : NULL,
                         .has_three_dimensions = step->has_three_dimensions};
    guint source;
    if (step->indirect &&
        g_ptr_array_find(builder->setup->plan->buffers, step->indirect, &source)) {
        const Memory *memory = &g_array_index(builder->memories, Memory, source);
        dispatch.indirect = &builder->buffers[source];
        dispatch.indirect_offset = memory->start + step->indirect_element * memory->stride;
    }
    memcpy(dispatch.groups, grid->groups, sizeof dispatch.groups);
    memcpy(dispatch.offset, grid->offset, sizeof dispatch.offset);
    g_array_append_val(builder->dispatches, dispatch);
}

/* An access to a guard band is out of bounds to the reference. */
static void prepare_exchange(const Submission *submission, JobBuffer *buffers)
{
    ReferenceExchange *exchange = submission->exchange;
    reference_exchange_clear(exchange);
    exchange->poison = g_ptr_array_new_with_free_func(g_free);
    for (guint n = 0; n < submission->memories->len; n++) {
        const Memory *memory = &g_array_index(submission->memories, Memory, n);
        bool is_fresh = submission->first_step == 0 && !memory->kept;
        buffers[n].bound_size =
            MIN(buffers[n].bound_size, memory->start + memory->bytes - buffers[n].bound_offset);
        g_ptr_array_add(exchange->poison,
                        is_fresh ? memory_map_poison(memory, submission->setup->plan) : NULL);
    }
}

static Job build_job(const Submission *submission, Pool *pool, GArray *values)
{
    const Setup *setup = submission->setup;
    const GArray *memories = submission->memories;
    JobBuffer *buffers = pool_own(pool, g_new(JobBuffer, memories->len));
    for (guint n = 0; n < memories->len; n++)
        buffers[n] = g_array_index(memories, Memory, n).shape;
    if (submission->exchange)
        prepare_exchange(submission, buffers);
    g_autoptr(GArray) dispatches = g_array_new(false, false, sizeof(Dispatch));
    for (unsigned n = submission->first_step; n < submission->end_step; n++)
        add_step(&(Builder){setup, memories, buffers, dispatches, pool, values}, n,
                 submission->kernels[n]);
    Job job = {buffers, memories->len, .queued = setup->plan->queued,
               .reference = submission->exchange};
    job.dispatches = pool_own(pool, g_array_steal(dispatches, &job.dispatch_count));
    return job;
}

Job dispatch_job(const Submission *submission, Pool *pool)
{
    return build_job(submission, pool, NULL);
}

typedef struct {
    GArray *memories;
    Inspector *inspector;
    void *context;
    GArray *values;         /* see Builder */
    Relocation *relocation; /* NULL unless the device gave addresses */
    GError *error;          /* the inspector's */
} Callbacks;

static void locate(void *context, const uint64_t *addresses)
{
    IN_STAGE(STAGE_RUNNER);
    Callbacks *callbacks = context;
    callbacks->relocation = relocation_new(callbacks->memories, addresses);
    for (guint n = 0; n < callbacks->values->len; n++) {
        const Argument *argument = &g_array_index(callbacks->values, Argument, n);
        relocation_apply_to_value(callbacks->relocation, (uint8_t *)argument->value,
                                  argument->value_size);
    }
}

static void fill(void *context, size_t index, uint8_t *bytes)
{
    IN_STAGE(STAGE_RUNNER);
    const Callbacks *callbacks = context;
    Memory *memory = &g_array_index(callbacks->memories, Memory, index);
    if (memory->final)
        memcpy(bytes, memory->final, memory->shape.size);
    else
        memory_copy_initial(memory, bytes);
    if (callbacks->relocation)
        relocation_apply(callbacks->relocation, memory, bytes);
}

static void inspect(void *context, const uint8_t *const *bytes)
{
    IN_STAGE(STAGE_RUNNER);
    Callbacks *callbacks = context;
    g_autoptr(GPtrArray) copies = pool_new();
    for (guint n = 0; n < callbacks->memories->len; n++) {
        Memory *memory = &g_array_index(callbacks->memories, Memory, n);
        const Relocation *relocation = callbacks->relocation;
        memory_set_final(
            memory, relocation ? pool_own(copies, relocation_undo(relocation, memory, bytes[n]))
                               : bytes[n]);
    }
    callbacks->inspector(callbacks->context, &callbacks->error);
    for (guint n = 0; n < callbacks->memories->len; n++) {
        Memory *memory = &g_array_index(callbacks->memories, Memory, n);
        if (memory->final != memory->kept)
            memory_set_final(memory, NULL);
    }
}

bool dispatch_submit(const Submission *submission, Device *device, Inspector *inspector,
                     void *context, GError **error)
{
    g_autoptr(GPtrArray) pool = pool_new();
    g_autoptr(GArray) values = g_array_new(false, false, sizeof(Argument));
    Callbacks callbacks = {submission->memories, inspector, context, values};
    Job job = build_job(submission, pool, values);
    job.locate = plan_has_addresses(submission->setup->plan) ? locate : NULL;
    job.fill = fill;
    job.inspect = inspect;
    job.context = &callbacks;
    IN_STAGE(STAGE_DRIVER);
    bool has_run = submission->setup->facts.backend->execute(device, &job, error);
    relocation_free(callbacks.relocation);
    /* The backend's error comes first, since it may say that the device is lost. */
    if (!has_run) {
        g_clear_error(&callbacks.error);
        return false;
    }
    if (!callbacks.error)
        return true;
    g_propagate_error(error, callbacks.error);
    return false;
}
