#include "runner/load/piglit/plan.h"

#include <string.h>

#include "runner/load/piglit/conditions.h"

/* An argument's bytes as whole elements of `shape`, which may be of another type. */
static Elements elements_of(const PiglitArgument *argument, const PiglitArgument *shape, Pool *pool)
{
    size_t size = argument->size;
    while (size % argument_stride(shape) && size < argument_bytes(shape))
        size += argument->size;
    size = MIN(size, argument_bytes(shape));
    uint8_t *bytes = pool_own(pool, g_malloc(size));
    for (size_t at = 0; at < size; at += argument->size)
        memcpy(bytes + at, argument->bytes, MIN(argument->size, size - at));
    return (Elements){bytes, size};
}

/* GLSL has no vectors of 8 or 16, but an array has the same bytes. */
static const Type *type_of(const PiglitArgument *argument, Scope *scope)
{
    return argument->width <= 4
               ? type_vector(argument->scalar, argument->width)
               : type_table_array(scope->types, type_scalar(argument->scalar), argument->width);
}

static const Snippet *name_of(const PiglitArgument *argument, Pool *pool)
{
    return text_at(argument->source, g_strdup_printf("arg%u", argument->index), pool);
}

static Operand add_value(Plan *plan, Step *step, const PiglitArgument *argument)
{
    Declaration value = {name_of(argument, plan->scope->pool), type_of(argument, plan->scope)};
    value.symbol = scope_declare(plan->scope, (Symbol){value.name->text, value.type});
    step->values[plan->values->len] = argument->bytes;
    g_array_append_val(plan->values, value);
    return (Operand){OPERAND_VALUE, plan->values->len - 1};
}

static Operand add_operand(Plan *plan, Step *step, const Binding *binding)
{
    const PiglitArgument *shape = binding->output ? binding->output : binding->input;
    if (shape->is_null)
        return (Operand){OPERAND_NULL, .local_bytes = argument_bytes(shape)};
    if (shape->form == FORM_VALUE)
        return add_value(plan, step, shape);
    const Snippet *name = name_of(shape, plan->scope->pool);
    Symbol symbol = {name->text, type_of(shape, plan->scope), LAYOUT_OPENCL, true, shape->count};
    Buffer *buffer = plan_add_buffer(plan, name, symbol);
    buffer->staged = true;
    if (binding->input && binding->input->bytes)
        buffer->init.elements = elements_of(binding->input, shape, plan->scope->pool);
    return (Operand){OPERAND_BUFFER, plan->buffers->len - 1};
}

static bool add_check(Plan *plan, const PiglitTest *test, unsigned buffer,
                      const PiglitArgument *output, GError **error)
{
    Check *check = plan_add_check(plan, buffer, output->any_value ? EXPECT_STORED : EXPECT_BYTES);
    check->must_differ = test->expect_test_fail;
    if (output->any_value)
        return true;
    check->expect.elements = (Elements){output->bytes, output->size};
    if (!output->tolerance)
        return true;
    const Snippet *bound = text_at(output->source, g_strdup(output->tolerance), plan->scope->pool);
    Part part = {0, output->width, formula_new(plan->scope, bound, (Context){0}, error)};
    g_array_append_val(check->tolerances[output->in_ulp ? TOLERANCE_ULP : TOLERANCE_ABSOLUTE],
                       part);
    return part.formula;
}

static WorkRange range_of(const PiglitTest *test)
{
    WorkRange range = {test->dimensions, .has_local = test->local_size.given,
                       .has_offset = test->global_offset.given};
    for (unsigned axis = 0; axis < test->dimensions; axis++) {
        range.global[axis] = test->global_size.axes[axis];
        range.local[axis] = test->local_size.axes[axis];
        range.offset[axis] = test->global_offset.axes[axis];
    }
    return range;
}

/* The grid that covers the range. Its invocations may be more than the work-items. */
static bool cover_range(const Plan *plan, const WorkRange *range, Grid *grid, GError **error)
{
    double invocations = 1;
    for (unsigned axis = 0; axis < range->dimensions; axis++) {
        size_t size = MAX(range->local[axis], 1);
        grid->local[axis] = size;
        grid->groups[axis] = (range->global[axis] + size - 1) / size;
        invocations *= (double)size * MAX(grid->groups[axis], 1);
    }
    return invocations <= UINT32_MAX ||
           snippet_fail(&plan->place, error, SPEC_ERROR_LIMIT,
                        "the number of invocations and every global id must fit in 32 bits");
}

/* A buffer that is only an input gets no check, since a kernel may use it as scratch. */
static bool add_launch(Plan *plan, Step *step, const PiglitTest *test, GError **error)
{
    Pool *pool = plan->scope->pool;
    Operand *operands = pool_own(pool, g_new(Operand, test->binding_count));
    Call call = {range_of(test), operands, test->binding_count};
    step->call = pool_own(pool, g_memdup2(&call, sizeof call));
    step->values = pool_own(pool, g_new(const uint8_t *, test->binding_count));
    plan_add_launch(plan, 0);
    for (unsigned n = 0; n < test->binding_count; n++) {
        const PiglitArgument *output = test->bindings[n].output;
        operands[n] = add_operand(plan, step, &test->bindings[n]);
        if (output && !add_check(plan, test, operands[n].index, output, error))
            return false;
    }
    if (plan->checks->len == 0)
        plan->unchecked = "no arg_out, so only the launch and the guard bands are checked";
    return cover_range(plan, &call.range, &step->grid, error);
}

static bool uses_images(const PiglitTest *test)
{
    bool uses = test->need_image_support;
    for (unsigned n = 0; n < test->binding_count; n++) {
        const Binding *binding = &test->bindings[n];
        uses |= (binding->output ? binding->output : binding->input)->form >= FORM_IMAGE;
    }
    return uses;
}

/* Why crosslane cannot run the test, or NULL. */
static const char *find_obstacle(const PiglitTest *test, const Backend *backend)
{
    double invocations = 1;
    for (unsigned axis = 0; test->launches && axis < test->dimensions; axis++) {
        uint64_t size = MAX(test->global_size.axes[axis], test->local_size.axes[axis]);
        invocations *= (double)MAX(size, 1);
    }
    if (backend->language != LANGUAGE_OPENCL_C)
        return "a piglit test is written in OpenCL C, which only OpenCL devices run";
    if (uses_images(test))
        return "crosslane does not support images or samplers";
    if (!test->source)
        return "crosslane does not support binary programs";
    return invocations > UINT32_MAX ? "crosslane does not support 2^32 work-items or more" : NULL;
}

bool piglit_plan(Plan *plan, const PiglitTest *test, const Facts *facts, GError **error)
{
    Pool *pool = plan->scope->pool;
    plan->place = plan->checks_place = *test->title;
    plan->is_file_wide = true;
    plan->unmet = pool_own(pool, conditions_find_unmet(test, facts->device));
    if (plan->unmet)
        return true;
    const char *obstacle = find_obstacle(test, facts->backend);
    if (obstacle)
        return backend_skip(error, "%s", obstacle);
    plan->must_not_build = test->expect_build_fail;
    Step step = {
        .grid = {.local = {1, 1, 1}, .groups = {1, 1, 1}},
        .native[LANGUAGE_OPENCL_C] = test->source,
        .entry = test->kernel_name,
        .build_options = pool_own(pool, conditions_build_options(test, facts->device)),
    };
    if (test->launches && !add_launch(plan, &step, test, error))
        return false;
    g_array_append_val(plan->steps, step);
    return true;
}
