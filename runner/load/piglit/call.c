/* A test as the document that a spec with the same meaning would have. */
#include <inttypes.h>
#include <string.h>

#include "runner/load/piglit/conditions.h"
#include "runner/types/type.h"

enum {
    MOST_KEYS = 8 /* of any map here but those of buffers and values */
};

static Node *add_node(Node *parent, const char *key, Node node, Pool *pool)
{
    Node *copy = pool_own(pool, g_memdup2(&node, sizeof node));
    if (key)
        parent->keys[parent->count] = text_at(copy, g_strdup(key), pool);
    parent->items[parent->count++] = copy;
    return copy;
}

/* An empty list or map with room for so many items. */
static Node collection(NodeKind kind, const Node *place, unsigned room, Pool *pool)
{
    return (Node){kind, place->file, place->line,
                  .items = pool_own(pool, g_new(const Node *, room)),
                  .keys = pool_own(pool, g_new(const Node *, room))};
}

G_GNUC_PRINTF(4, 5)
static void add_text(Node *parent, const char *key, Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = pool_own(pool, g_strdup_vprintf(format, arguments));
    va_end(arguments);
    add_node(parent, key, (Node){NODE_TEXT, parent->file, parent->line, text}, pool);
}

/* Adds an argument's bytes as whole elements of `shape`, which may be of another type. */
static void add_bytes(Node *record, const char *key, const PiglitArgument *argument,
                      const PiglitArgument *shape, Pool *pool)
{
    size_t size = argument->size;
    while (size % argument_stride(shape) && size < argument_bytes(shape))
        size += argument->size;
    size = MIN(size, argument_bytes(shape));
    uint8_t *bytes = pool_own(pool, g_malloc(size));
    for (size_t at = 0; at < size; at += argument->size)
        memcpy(bytes + at, argument->bytes, MIN(argument->size, size - at));
    const Node *node = argument->node;
    add_node(record, key,
             (Node){NODE_TEXT, node->file, node->line, node->text, .bytes = bytes, .size = size},
             pool);
}

/* GLSL has no vectors of 8 or 16, but an array has the same bytes. */
static Node *add_record(Node *map, const PiglitArgument *argument, Pool *pool)
{
    g_autofree char *name = g_strdup_printf("arg%u", argument->index);
    Node *record = add_node(map, name, collection(NODE_MAP, argument->node, MOST_KEYS, pool), pool);
    if (argument->width <= 4)
        add_text(record, "type", pool, "%s", type_vector(argument->scalar, argument->width)->name);
    else
        add_text(record, "type", pool, "%s[%u]", scalar_info[argument->scalar].name,
                 argument->width);
    return record;
}

static void add_expectation(Node *record, const PiglitArgument *output, Pool *pool)
{
    /* A kernel may use an input as scratch; and a result that may be anything is still written. */
    if (!output || output->any_value) {
        add_text(record, output ? "satisfies" : "ignore", pool, "true");
        return;
    }
    add_bytes(record, "expect", output, output, pool);
    if (!output->tolerance)
        return;
    Node *bounds = add_node(record, "tolerance", collection(NODE_MAP, record, 1, pool), pool);
    add_text(bounds, output->in_ulp ? "ulp" : "absolute", pool, "%s", output->tolerance);
}

static Operand add_operand(Node *buffers, Node *values, const Binding *binding, Pool *pool)
{
    const PiglitArgument *shape = binding->output ? binding->output : binding->input;
    if (shape->is_null)
        return (Operand){OPERAND_NULL, .local_bytes = argument_bytes(shape)};
    if (shape->form == FORM_VALUE) {
        add_bytes(add_record(values, shape, pool), "value", shape, shape, pool);
        return (Operand){OPERAND_VALUE, values->count - 1};
    }
    Node *record = add_record(buffers, shape, pool);
    add_text(record, "count", pool, "%uu", shape->count);
    add_text(record, "layout", pool, "opencl");
    add_text(record, "memory", pool, "staged");
    if (binding->input && binding->input->bytes)
        add_bytes(record, "init", binding->input, shape, pool);
    add_expectation(record, binding->output, pool);
    return (Operand){OPERAND_BUFFER, buffers->count - 1};
}

static void add_operands(Call *call, Node *document, const PiglitTest *test, Pool *pool)
{
    unsigned count = test->binding_count;
    Node *buffers =
        add_node(document, "buffers", collection(NODE_MAP, document, count, pool), pool);
    Node *values = add_node(document, "values", collection(NODE_MAP, document, count, pool), pool);
    Operand *operands = pool_own(pool, g_new(Operand, count));
    for (unsigned n = 0; n < count; n++)
        operands[n] = add_operand(buffers, values, &test->bindings[n], pool);
    call->operands = operands;
    call->operand_count = count;
}

/* The driver gets the range as written. The grid that covers it is for limits and guard bands. */
static void add_launch(Call *call, Node *document, const PiglitTest *test, Pool *pool)
{
    WorkRange *range = &call->range;
    *range = (WorkRange){test->dimensions, .has_local = test->local_size.given,
                         .has_offset = test->global_offset.given};
    Node *local = add_node(document, "local", collection(NODE_LIST, document, 3, pool), pool);
    Node *groups = add_node(document, "groups", collection(NODE_LIST, document, 3, pool), pool);
    for (unsigned axis = 0; axis < test->dimensions; axis++) {
        range->global[axis] = test->global_size.axes[axis];
        range->local[axis] = test->local_size.axes[axis];
        range->offset[axis] = test->global_offset.axes[axis];
        size_t size = MAX(range->local[axis], 1);
        add_text(local, NULL, pool, "%zuu", size);
        add_text(groups, NULL, pool, "%zuu", (range->global[axis] + size - 1) / size);
    }
}

static Goal find_goal(const PiglitTest *test)
{
    if (!test->launches)
        return test->expect_build_fail ? GOAL_REFUSAL : GOAL_BUILD;
    for (unsigned n = 0; n < test->binding_count; n++) {
        if (test->bindings[n].output)
            return test->expect_test_fail ? GOAL_MISMATCH : GOAL_VALUES;
    }
    return GOAL_LAUNCH;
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

const Call *piglit_call(const PiglitTest *test, const Facts *facts, Pool *pool, GError **error)
{
    Call *call = pool_own(pool, g_new0(Call, 1));
    call->unmet = pool_own(pool, conditions_find_unmet(test, facts->device));
    call->document = test->title;
    if (call->unmet)
        return call;
    const char *obstacle = find_obstacle(test, facts->backend);
    if (obstacle) {
        g_set_error_literal(error, BACKEND_ERROR, BACKEND_ERROR_UNSUPPORTED, obstacle);
        return NULL;
    }
    Node map = collection(NODE_MAP, test->title, MOST_KEYS, pool);
    Node *document = pool_own(pool, g_memdup2(&map, sizeof map));
    g_autofree char *options = conditions_build_options(test, facts->device);
    add_text(document, "build_options", pool, "%s", options);
    add_node(document, "opencl_c", *test->source, pool);
    if (test->kernel_name)
        add_node(document, "entry", *test->kernel_name, pool);
    if (test->launches)
        add_launch(call, document, test, pool);
    add_operands(call, document, test, pool);
    call->document = document;
    call->goal = find_goal(test);
    return call;
}
