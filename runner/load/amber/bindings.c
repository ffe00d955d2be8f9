/* What a script binds, held against what its shader asks for. */
#include "runner/load/amber/planner.h"

/* One launch, and its parameters so far. */
typedef struct {
    Planner *planner;
    const Action *action;
    const GArray *bindings;
    GArray *parameters;
    GArray *operands;
} Binder;

static void add_parameter(const Binder *binder, Parameter parameter, Operand operand)
{
    g_array_append_val(binder->parameters, parameter);
    g_array_append_val(binder->operands, operand);
}

static bool serves(const ScriptBinding *binding, const Port *port, uint32_t element)
{
    if (binding->target == TARGET_PUSH_CONSTANTS)
        return port->kind == PORT_VALUE && !port->is_argument;
    if (binding->target == TARGET_DESCRIPTOR)
        return port->kind == PORT_BUFFER && binding->set == port->set &&
               binding->binding == port->binding && binding->element == element;
    return port->is_argument && element == 0 &&
           (binding->argument ? port_find_view(port, binding->argument) != NULL
                              : binding->binding == port->binding);
}

/* The last that does, or NULL. */
static const ScriptBinding *find_binding(const Binder *binder, const Port *port, uint32_t element)
{
    for (guint n = binder->bindings->len; n-- > 0;) {
        const ScriptBinding *binding = &g_array_index(binder->bindings, ScriptBinding, n);
        if (serves(binding, port, element))
            return binding;
    }
    return NULL;
}

static bool fail_missing(const Binder *binder, const Port *port, GError **error)
{
    g_autofree char *label = port_describe(port);
    if (port->is_argument && port->kind != PORT_BUFFER)
        return backend_skip(
            error, "crosslane does not support clspv's ways to give the argument %s", label);
    const char *buffers = port->is_array ? "more buffers for" : "the buffer";
    return snippet_fail(&binder->action->place, error, SPEC_ERROR_KEY,
                        "the shader needs %s %s, which the script does not give",
                        port->kind == PORT_VALUE ? "the push constant" : buffers, label);
}

static bool bind_element(const Binder *binder, const Port *port, const ScriptBinding *binding,
                         GError **error)
{
    Planner *planner = binder->planner;
    g_autofree char *label = port_describe(port);
    if (binding->buffer < 0)
        return snippet_fail(&binding->place, error, SPEC_ERROR_VALUE, "%s needs a buffer", label);
    if (!port->is_argument && binding->is_uniform != port->is_uniform)
        return snippet_fail(&binding->place, error, SPEC_ERROR_VALUE,
                            "in the shader, %s is a %s buffer", label,
                            port->is_uniform ? "uniform" : "storage");
    Storage *storage = &planner->storages[binding->buffer];
    if (binding->offset + MAX(binding->range, 1) > storage->size)
        return snippet_fail(&binding->place, error, SPEC_ERROR_VALUE,
                            "the bound range reaches past the buffer's %zu bytes", storage->size);
    unsigned index = storage_use(planner, binding->buffer);
    Buffer *buffer = planner->plan->buffers->pdata[index];
    buffer->uniform |= port->is_uniform;
    storage->may_change |= port->is_argument || port->access & ACCESS_WRITES;
    add_parameter(
        binder,
        (Parameter){port->is_uniform ? PARAMETER_UNIFORM : PARAMETER_STORAGE,
                    port->is_argument ? port_name(port) : buffer->symbol->name, port->set,
                    port->binding, binding->element},
        (Operand){OPERAND_BUFFER, index, .range_offset = binding->offset,
                  .range_size = binding->range ? binding->range : storage->size - binding->offset});
    return true;
}

static void leave_unbound(const Binder *binder, const Port *port, uint32_t element)
{
    add_parameter(binder,
                  (Parameter){port->is_uniform ? PARAMETER_UNIFORM : PARAMETER_STORAGE,
                              port_name(port), port->set, port->binding, element},
                  (Operand){OPERAND_NULL});
}

static bool bind_buffers(const Binder *binder, const Port *port, GError **error)
{
    uint32_t least = port->is_array ? MAX(port->array_length, 1) : 1;
    bool is_open = port->is_array && !port->array_length;
    for (uint32_t element = 0; element < least || is_open; element++) {
        const ScriptBinding *binding = find_binding(binder, port, element);
        if (!binding && element >= least)
            return true;
        if (!binding && binder->planner->script->launch_count)
            return fail_missing(binder, port, error);
        if (!binding)
            leave_unbound(binder, port, element);
        else if (!bind_element(binder, port, binding, error))
            return false;
    }
    return true;
}

static bool bind_argument(const Binder *binder, const Port *port, GError **error)
{
    const ScriptBinding *binding = find_binding(binder, port, 0);
    if (!binding || binding->buffer >= 0 || port->kind == PORT_LOCAL)
        return fail_missing(binder, port, error);
    const Type *type = binding->format.plain;
    uint32_t size = scalar_info[type->scalar].size;
    uint8_t *bytes = pool_own(binder->planner->plan->scope->pool, g_malloc(size));
    format_store(&binding->format, 0, binding->value, bytes);
    add_parameter(binder,
                  (Parameter){PARAMETER_VALUE, port_name(port), .size = size, .native_size = size},
                  (Operand){OPERAND_LITERAL, .type = type, .bytes = bytes});
    return true;
}

/* Bytes that the script leaves out are zeros, but a member that is read must get some. */
static bool bind_push_constant(const Binder *binder, const Port *port, GError **error)
{
    Planner *planner = binder->planner;
    const ScriptBinding *binding = find_binding(binder, port, 0);
    const Type *type = port_choose_view(port, NULL)->type;
    size_t given = binding ? planner->storages[binding->buffer].size : planner->push_constant_size;
    if (port->is_needed && port->offset >= given && planner->script->launch_count)
        return fail_missing(binder, port, error);
    if (!type || port->size > MAX_PUSH_CONSTANT_BYTES)
        return backend_skip(error,
                            "crosslane does not support the type of the push constant at byte %u",
                            port->offset);
    if (binding && planner->storages[binding->buffer].may_change)
        return backend_skip(
            error, "crosslane does not support push constants from a buffer that has been written");
    g_autofree Slot *slots = layout_slots(type, LAYOUT_STD430);
    uint8_t *bytes = planner_allocate(planner, &binder->action->place,
                                      layout_extent(type, LAYOUT_STD430).size, error);
    for (uint32_t n = 0; bytes && n < type->scalar_count; n++) {
        size_t from = (size_t)port->offset + port->slots[n].offset;
        for (size_t k = 0; k < scalar_info[slots[n].kind].size && from + k < given; k++)
            bytes[slots[n].offset + k] =
                binding ? storage_initial_byte(planner, binding->buffer, from + k)
                        : planner->push_constants[from + k];
    }
    add_parameter(binder,
                  (Parameter){PARAMETER_VALUE, port_name(port), .offset = port->offset,
                              .size = port->size,
                              .native_size = layout_extent(type, LAYOUT_OPENCL).size},
                  (Operand){OPERAND_LITERAL, .slots = port->slots, .type = type, .bytes = bytes});
    return bytes;
}

static bool bind_port(const Binder *binder, const Port *port, GError **error)
{
    if (port->kind == PORT_BUFFER)
        return bind_buffers(binder, port, error);
    return port->is_argument ? bind_argument(binder, port, error)
                             : bind_push_constant(binder, port, error);
}

bool launch_bind(Planner *planner, const Action *action, const GArray *ports, OwnKernel *kernel,
                 GError **error)
{
    g_autoptr(GArray) parameters = g_array_new(false, false, sizeof(Parameter));
    g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
    Binder binder = {planner, action, action->pipeline->bindings, parameters, operands};
    for (guint n = 0; n < ports->len; n++) {
        const Port *port = &g_array_index(ports, Port, n);
        if (port->is_passed && !bind_port(&binder, port, error))
            return false;
    }
    Pool *pool = planner->plan->scope->pool;
    kernel->operands = pool_own(pool, g_array_steal(operands, NULL));
    kernel->program.parameters =
        pool_own(pool, g_array_steal(parameters, &kernel->program.parameter_count));
    return true;
}
