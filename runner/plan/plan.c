#include "runner/plan/plan.h"

#include "shaders/spirv/module.h"

const char *const shape_type_aliases[MATRIX_ROLES] = {"ShapeA", "ShapeB", "ShapeC", "ShapeResult"};

static GArray *parts_new(void)
{
    return g_array_new(false, false, sizeof(Part));
}

static void buffer_free(gpointer data)
{
    Buffer *buffer = data;
    g_free(buffer->symbol);
    g_free(buffer->slots);
    g_array_unref(buffer->init.parts);
    g_free(buffer);
}

static void check_free(gpointer data)
{
    Check *check = data;
    g_array_unref(check->expect.parts);
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++)
        g_array_unref(check->tolerances[kind]);
    if (check->probes)
        g_array_unref(check->probes);
    g_free(check);
}

static void own_kernel_free(gpointer data)
{
    OwnKernel *kernel = data;
    module_unref((Module *)kernel->program.module);
    g_bytes_unref(kernel->program.code);
    g_free(kernel->glsl);
    g_free(kernel);
}

Plan *plan_new(const Snippet *place)
{
    Plan *plan = g_new(Plan, 1);
    *plan = (Plan){
        .scope = scope_new(),
        .place = *place,
        .checks_place = *place,
        .structs = g_array_new(false, false, sizeof(Declaration)),
        .constants = g_array_new(false, false, sizeof(Declaration)),
        .values = g_array_new(false, false, sizeof(Declaration)),
        .buffers = g_ptr_array_new_with_free_func(buffer_free),
        .steps = g_array_new(false, false, sizeof(Step)),
        .checks = g_ptr_array_new_with_free_func(check_free),
        .own_kernels = g_ptr_array_new_with_free_func(own_kernel_free),
        .files = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
        .commands = g_array_new(false, false, sizeof(Command)),
    };
    return plan;
}

void plan_free(Plan *plan)
{
    if (!plan)
        return;
    scope_free(plan->scope);
    g_array_unref(plan->structs);
    g_array_unref(plan->constants);
    g_array_unref(plan->values);
    g_ptr_array_unref(plan->buffers);
    g_array_unref(plan->steps);
    g_ptr_array_unref(plan->checks);
    g_ptr_array_unref(plan->own_kernels);
    g_ptr_array_unref(plan->files);
    g_array_unref(plan->commands);
    g_free(plan);
}

Buffer *plan_add_buffer(Plan *plan, const Snippet *name, Symbol symbol)
{
    Buffer *buffer = g_new(Buffer, 1);
    *buffer = (Buffer){
        .name = name,
        .symbol = g_memdup2(&symbol, sizeof symbol),
        .stride = layout_extent(symbol.type, symbol.rule).stride,
        .slots = layout_slots(symbol.type, symbol.rule),
        .range_count = symbol.count,
        .init.parts = parts_new(),
    };
    g_ptr_array_add(plan->buffers, buffer);
    return buffer;
}

OwnKernel *plan_add_own_kernel(Plan *plan, const Snippet *place)
{
    OwnKernel *kernel = g_new(OwnKernel, 1);
    *kernel = (OwnKernel){*place};
    g_ptr_array_add(plan->own_kernels, kernel);
    return kernel;
}

void plan_add_launch(Plan *plan, unsigned step)
{
    g_array_append_vals(plan->commands, &(Command){COMMAND_LAUNCH, step}, 1);
}

void plan_add_copy(Plan *plan, unsigned source, unsigned target)
{
    g_array_append_vals(plan->commands, &(Command){COMMAND_COPY, target, source}, 1);
}

void plan_add_write(Plan *plan, unsigned target, size_t offset, const uint8_t *bytes, size_t size)
{
    Command write = {COMMAND_WRITE, target, .offset = offset, .bytes = bytes, .size = size};
    g_array_append_val(plan->commands, write);
}

Check *plan_add_check(Plan *plan, unsigned buffer, ExpectSource source)
{
    Check *check = g_new(Check, 1);
    *check = (Check){buffer, source, .expect.parts = parts_new()};
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++)
        check->tolerances[kind] = parts_new();
    if (source == EXPECT_PROBES)
        check->probes = g_array_new(false, false, sizeof(Probe));
    g_array_append_vals(plan->commands, &(Command){COMMAND_CHECK, plan->checks->len}, 1);
    g_ptr_array_add(plan->checks, check);
    return check;
}

const Step *plan_last_step(const Plan *plan)
{
    return &g_array_index(plan->steps, Step, plan->steps->len - 1);
}

Uses plan_uses(const Plan *plan)
{
    Uses uses = 0;
    for (guint n = 0; n < plan->checks->len; n++)
        uses |= ((Check *)plan->checks->pdata[n])->uses;
    return uses;
}

bool plan_uses_reference(const Plan *plan)
{
    for (guint n = 0; n < plan->checks->len; n++) {
        if (((Check *)plan->checks->pdata[n])->source == EXPECT_REFERENCE)
            return true;
    }
    return false;
}

bool plan_has_addresses(const Plan *plan)
{
    for (guint n = 0; n < plan->buffers->len; n++) {
        if (((Buffer *)plan->buffers->pdata[n])->addressed)
            return true;
    }
    return false;
}

bool plan_has_indirect(const Plan *plan)
{
    for (guint n = 0; n < plan->steps->len; n++) {
        if (g_array_index(plan->steps, Step, n).indirect)
            return true;
    }
    return false;
}

bool plan_varies(const Plan *plan)
{
    return plan->reads_device || plan->reads_kernel || plan_uses(plan) & USES_SUBGROUPS;
}
