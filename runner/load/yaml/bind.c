#include "runner/load/yaml/bind.h"

#include <inttypes.h>

#include "runner/load/yaml/declare.h"
#include "runner/load/yaml/reach.h"

static const Port *port_at(const OwnStep *step, unsigned index)
{
    return &g_array_index(step->shader->ports, Port, index);
}

static GPtrArray *given_to(const OwnStep *step, const Port *port)
{
    return step->given->pdata[port - port_at(step, 0)];
}

static const Port *find_binding(const OwnStep *step, uint32_t set, uint32_t binding)
{
    for (guint n = 0; n < step->shader->ports->len; n++) {
        const Port *port = port_at(step, n);
        if (port->kind != PORT_VALUE && port->set == set && port->binding == binding)
            return port;
    }
    return NULL;
}

/* `found` gets NULL if the shader has no such name. */
static bool find_named(const OwnStep *step, const Node *name, const Port **found, GError **error)
{
    *found = NULL;
    for (guint n = 0; n < step->shader->ports->len; n++) {
        const Port *port = port_at(step, n);
        if (port->kind == PORT_VALUE || !port_find_view(port, name->source.text))
            continue;
        if (*found && (*found)->is_passed == port->is_passed) {
            g_autofree char *first = port_describe(*found);
            g_autofree char *second = port_describe(port);
            return node_fail(name, error, SPEC_ERROR_VALUE,
                             "in %s, \"%s\" may be %s or %s; give \"binding\"", step->shader->path,
                             name->source.text, first, second);
        }
        if (!*found || port->is_passed)
            *found = port;
    }
    return true;
}

/* A key of `bind` is a name, "BINDING" or "SET.BINDING". */
static const Port *find_key(const OwnStep *step, const Node *key, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(key->source.text, ".", 2);
    guint64 numbers[2] = {0};
    guint count = g_strv_length(parts);
    bool is_place = count > 0;
    for (guint n = 0; n < count; n++)
        is_place &=
            g_ascii_string_to_unsigned(parts[n], 10, 0, UINT32_MAX, &numbers[2 - count + n], NULL);
    const Port *port = is_place ? find_binding(step, numbers[0], numbers[1]) : NULL;
    if ((!is_place && !find_named(step, key, &port, error)) || port)
        return port;
    g_autofree char *ports = ports_describe(step->shader->ports, PORT_BUFFER);
    node_fail(key, error, SPEC_ERROR_VALUE, "%s has no buffer \"%s\"; it has %s",
              step->shader->path, key->source.text, ports);
    return NULL;
}

static bool read_bind(const OwnStep *step, const Node *map, GError **error)
{
    g_autofree const char **known = g_new0(const char *, (map ? map->count : 0) + 1);
    for (unsigned n = 0; map && n < map->count; n++)
        known[n] = map->keys[n]->source.text;
    for (unsigned n = 0; step->bind && n < step->bind->count; n++) {
        const Port *port = find_key(step, step->bind->keys[n], error);
        const Node *names = step->bind->items[n];
        if (!port)
            return false;
        for (unsigned k = 0, index; k < node_count(names); k++) {
            if (!node_choose(node_item(names, k), known, &index, error))
                return false;
            g_ptr_array_add(given_to(step, port), (void *)node_item(names, k));
        }
    }
    return true;
}

static bool find_own_port(const OwnSteps *own, const OwnStep *step, const Node *name,
                          const Node *record, const Port **port, GError **error)
{
    const Node *binding = node_get(record, "binding");
    const Node *set = node_get(record, "set");
    uint32_t numbers[2] = {0};
    if (!binding && set)
        return node_fail(set, error, SPEC_ERROR_KEY, "\"set\" needs \"binding\"");
    if (!binding)
        return find_named(step, name, port, error);
    if (!scope_number(own->plan->scope, node_snippet(set), 0, &numbers[0], error) ||
        !scope_number(own->plan->scope, &binding->source, 0, &numbers[1], error))
        return false;
    *port = find_binding(step, numbers[0], numbers[1]);
    return true;
}

/* A port that `bind` names takes no other buffers. */
static bool bind_step(const OwnSteps *own, OwnStep *step, const Node *map, GError **error)
{
    guint count = step->shader->ports->len;
    step->given = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (guint n = 0; n < count; n++)
        g_ptr_array_add(step->given, g_ptr_array_new());
    if (!read_bind(step, map, error))
        return false;
    g_autofree bool *is_taken = g_new(bool, count);
    for (guint n = 0; n < count; n++)
        is_taken[n] = given_to(step, port_at(step, n))->len > 0;
    for (unsigned n = 0; map && n < map->count; n++) {
        const Port *port = NULL;
        if (!find_own_port(own, step, map->keys[n], map->items[n], &port, error))
            return false;
        if (port && !is_taken[port - port_at(step, 0)])
            g_ptr_array_add(given_to(step, port), (void *)map->keys[n]);
    }
    return true;
}

const Port *bind_find_port(const OwnSteps *own, const char *name)
{
    for (guint n = 0; n < own->steps->len; n++) {
        const OwnStep *step = own_step(own, n);
        for (guint k = 0; step->shader && k < step->given->len; k++) {
            const GPtrArray *names = step->given->pdata[k];
            for (guint at = 0; at < names->len; at++) {
                if (g_str_equal(((const Node *)names->pdata[at])->source.text, name))
                    return port_at(step, k);
            }
        }
    }
    return NULL;
}

static bool fail_unbound(const OwnSteps *own, const Node *name, const Node *record, GError **error)
{
    const Node *binding = node_get(record, "binding");
    const Node *set = node_get(record, "set");
    if (!own->plan->own_kernels->len)
        return node_fail(binding ? binding : set, error, SPEC_ERROR_KEY,
                         "\"set\" and \"binding\" need \"shader\"");
    g_autoptr(GString) text = g_string_new(NULL);
    if (binding)
        g_string_printf(text, "set %s, binding %s, where \"%s\" is", set ? set->source.text : "0",
                        binding->source.text, name->source.text);
    else
        g_string_printf(text, "the name \"%s\"", name->source.text);
    for (guint n = 0; n < own->steps->len; n++) {
        const OwnShader *shader = own_step(own, n)->shader;
        g_autofree char *ports = shader ? ports_describe(shader->ports, PORT_BUFFER) : NULL;
        if (shader && !strstr(text->str, ports))
            g_string_append_printf(text, "; %s has %s", shader->path, ports);
    }
    return node_fail(name, error, SPEC_ERROR_VALUE, "the shader has no free buffer with %s",
                     text->str);
}

bool bind_buffers(const OwnSteps *own, const Node **buffers, GError **error)
{
    const Node *map = *buffers = node_get(own->document, "buffers");
    for (guint n = 0; n < own->steps->len; n++) {
        if (own_step(own, n)->shader && !bind_step(own, own_step(own, n), map, error))
            return false;
    }
    if (!map)
        return true;
    Pool *pool = own->plan->scope->pool;
    Node *kept = pool_own(pool, g_new(Node, 1));
    *kept = (Node){NODE_MAP, map->source, 0, pool_own(pool, g_new(const Node *, map->count)),
                   pool_own(pool, g_new(const Node *, map->count))};
    for (unsigned n = 0; n < map->count; n++) {
        const Node *record = map->items[n];
        const Port *port = bind_find_port(own, map->keys[n]->source.text);
        bool needs_port = !own->is_mixed && !reach_has(own->document, map->keys[n], record);
        if (!port && (needs_port || node_get(record, "binding") || node_get(record, "set")))
            return fail_unbound(own, map->keys[n], record, error);
        if (port && port->kind == PORT_LOCAL)
            continue;
        kept->keys[kept->count] = map->keys[n];
        kept->items[kept->count++] = record;
    }
    *buffers = kept;
    return true;
}

/* One port, and the parameters so far. */
typedef struct {
    const OwnSteps *own;
    const OwnShader *shader;
    const Snippet *place; /* of the step, or of the shader if there are no steps */
    const Port *port;
    const char *label; /* the port's, for messages */
    GArray *parameters;
    GArray *operands;
} Binder;

static void add_parameter(const Binder *binder, Parameter parameter, Operand operand)
{
    if (!binder->port->is_passed)
        return;
    g_array_append_val(binder->parameters, parameter);
    g_array_append_val(binder->operands, operand);
}

static bool fail_missing(const Binder *binder, const char *key, GError **error)
{
    return snippet_fail(binder->place, error, SPEC_ERROR_KEY,
                        "%s needs %s, which \"%s\" does not give", binder->shader->path,
                        binder->label, key);
}

/* Makes `value` the operand if it has one of the port's names. */
static bool offer_value(const Binder *binder, const Snippet *name, Operand value, Operand *operand,
                        GError **error)
{
    if (!port_find_view(binder->port, name->text))
        return true;
    if (operand->kind != OPERAND_ZEROS)
        return snippet_fail(name, error, SPEC_ERROR_KEY, "%s is given twice", binder->label);
    *operand = value;
    return true;
}

static bool bind_value(const Binder *binder, const GArray *step_values, GError **error)
{
    const Port *port = binder->port;
    const GArray *values = binder->own->plan->values;
    Operand operand = {OPERAND_ZEROS, .type = port_choose_view(port, NULL)->type};
    for (guint n = 0; n < values->len; n++) {
        const Declaration *value = &g_array_index(values, Declaration, n);
        if (!offer_value(binder, value->name, (Operand){OPERAND_VALUE, n, .type = value->type},
                         &operand, error))
            return false;
    }
    for (guint n = 0; n < step_values->len; n++) {
        const StepValue *value = &g_array_index(step_values, StepValue, n);
        if (!offer_value(binder, value->name, value->operand, &operand, error))
            return false;
    }
    operand.slots = port->slots;
    if (port->is_needed && operand.kind == OPERAND_ZEROS)
        return fail_missing(binder, "values", error);
    if (!port->is_argument && !port_choose_view(port, NULL)->type)
        return backend_skip(error, "crosslane does not support the type of the push constant %s",
                            binder->label);
    uint32_t native_size = layout_extent(operand.type, LAYOUT_OPENCL).size;
    add_parameter(binder,
                  (Parameter){PARAMETER_VALUE, port_name(port), .offset = port->offset,
                              .size = port->is_argument ? native_size : port->size,
                              .native_size = native_size},
                  operand);
    return true;
}

static bool bind_local(const Binder *binder, const Node *name, GError **error)
{
    Scope *scope = binder->own->plan->scope;
    const Node *record = node_get(node_get(binder->own->document, "buffers"), name->source.text);
    for (unsigned n = 0; n < record->count; n++) {
        const char *key = record->keys[n]->source.text;
        if (!g_strv_contains((const char *[]){"type", "count", "binding", NULL}, key))
            return node_fail(record->keys[n], error, SPEC_ERROR_KEY,
                             "%s of %s is local memory, which takes no \"%s\"", binder->label,
                             binder->shader->path, key);
    }
    const View *view = port_choose_view(binder->port, NULL);
    const Node *given = node_get(record, "type");
    const Type *type = given ? declare_read_type(scope, given, error) : view->type;
    uint32_t count = grid_group_size(scope->grid);
    if (!type && !given)
        return node_fail(name, error, SPEC_ERROR_KEY, "the key \"type\" is missing");
    if (!type || !scope_number(scope, node_snippet(node_get(record, "count")), 1, &count, error))
        return false;
    if (!view_accepts(view, type, LAYOUT_OPENCL, count))
        return node_fail(given, error, SPEC_ERROR_VALUE, "\"%s\" is %s here, and %s in %s",
                         name->source.text, type->name, view->type->name, binder->shader->path);
    add_parameter(
        binder, (Parameter){PARAMETER_STORAGE, port_name(binder->port), .is_local = true},
        (Operand){OPERAND_NULL,
                  .local_bytes = (size_t)count * layout_extent(type, LAYOUT_OPENCL).stride});
    return true;
}

static bool check_buffer(const Binder *binder, const Buffer *buffer, GError **error)
{
    const Port *port = binder->port;
    const Symbol *symbol = buffer->symbol;
    const char *path = binder->shader->path;
    if (!port->is_argument && buffer->uniform != port->is_uniform)
        return snippet_fail(buffer->name, error, SPEC_ERROR_VALUE,
                            "\"%s\" is a %s buffer, and %s of %s is not", symbol->name,
                            buffer->uniform ? "uniform" : "storage", binder->label, path);
    uint64_t bytes = (uint64_t)buffer->range_count * buffer->stride;
    bool is_accepted = false;
    for (guint n = 0; n < port->views->len; n++) {
        const View *view = &g_array_index(port->views, View, n);
        is_accepted |= view_accepts(view, symbol->type, symbol->rule, buffer->range_count);
        if (view->is_used && bytes < view_least_bytes(view))
            return snippet_fail(buffer->name, error, SPEC_ERROR_VALUE,
                                "\"%s\" has %" PRIu64 " bytes, and %s of %s needs %" PRIu64,
                                symbol->name, bytes, binder->label, path, view_least_bytes(view));
    }
    g_autofree char *own = view_describe(port_choose_view(port, symbol->name));
    return is_accepted ||
           snippet_fail(buffer->name, error, SPEC_ERROR_VALUE,
                        "\"%s\" is %s in %s here, and %s of %s is %s", symbol->name,
                        symbol->type->name, layout_names[symbol->rule], binder->label, path, own);
}

static bool bind_buffer(const Binder *binder, const Node *name, uint32_t element, GError **error)
{
    const Port *port = binder->port;
    const GPtrArray *buffers = binder->own->plan->buffers;
    for (guint n = 0; n < buffers->len; n++) {
        const Buffer *buffer = buffers->pdata[n];
        if (!g_str_equal(buffer->symbol->name, name->source.text))
            continue;
        add_parameter(binder,
                      (Parameter){buffer->uniform ? PARAMETER_UNIFORM : PARAMETER_STORAGE,
                                  port->is_argument ? port_name(port) : buffer->symbol->name,
                                  port->set, port->binding, element},
                      (Operand){OPERAND_BUFFER, n});
        return check_buffer(binder, buffer, error);
    }
    return node_fail(name, error, SPEC_ERROR_VALUE, "\"%s\" is local memory, and %s of %s is not",
                     name->source.text, binder->label, binder->shader->path);
}

static bool bind_memory(const Binder *binder, const GPtrArray *names, GError **error)
{
    const Port *port = binder->port;
    uint32_t wanted = !port->is_array ? 1 : port->array_length ? port->array_length : names->len;
    if (!names->len)
        return !port->is_needed || fail_missing(binder, "buffers", error);
    if (names->len != wanted)
        return node_fail((const Node *)names->pdata[names->len - 1], error, SPEC_ERROR_VALUE,
                         "%s of %s takes %u buffer%s, and is given %u", binder->label,
                         binder->shader->path, wanted, wanted == 1 ? "" : "s", names->len);
    for (guint n = 0; n < names->len; n++) {
        if (port->kind == PORT_LOCAL ? !bind_local(binder, names->pdata[n], error)
                                     : !bind_buffer(binder, names->pdata[n], n, error))
            return false;
    }
    return true;
}

static bool bind_ports(const OwnSteps *own, unsigned index, GError **error)
{
    const OwnStep *step = own_step(own, index);
    const Node *node = step_node(own->document, index);
    const Snippet *place = node == own->document ? &step->shader->kernel->place : &node->source;
    g_autoptr(GArray) parameters = g_array_new(false, false, sizeof(Parameter));
    g_autoptr(GArray) operands = g_array_new(false, false, sizeof(Operand));
    for (guint n = 0; n < step->shader->ports->len; n++) {
        const Port *port = port_at(step, n);
        g_autofree char *label = port_describe(port);
        Binder binder = {own, step->shader, place, port, label, parameters, operands};
        if (port->kind == PORT_VALUE ? !bind_value(&binder, step->values, error)
                                     : !bind_memory(&binder, given_to(step, port), error))
            return false;
    }
    OwnKernel *kernel = step->shader->kernel;
    Pool *pool = own->plan->scope->pool;
    kernel->operands = pool_own(pool, g_array_steal(operands, NULL));
    kernel->program.parameters =
        pool_own(pool, g_array_steal(parameters, &kernel->program.parameter_count));
    return true;
}

bool bind_parameters(const OwnSteps *own, GError **error)
{
    Scope *scope = own->plan->scope;
    for (guint n = 0; n < own->steps->len; n++) {
        scope->grid = &g_array_index(own->plan->steps, Step, n).grid;
        if (own_step(own, n)->shader && !bind_ports(own, n, error))
            return false;
    }
    return true;
}
