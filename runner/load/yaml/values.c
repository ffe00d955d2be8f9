#include "runner/load/yaml/values.h"

#include "runner/load/yaml/declare.h"
#include "runner/load/yaml/pattern.h"

/* NULL on failure. `holds_address` is only ever set. */
static const uint8_t *read_value(Scope *scope, const Node *value, const Type *type,
                                 bool *holds_address, GError **error)
{
    if (type->kind != TYPE_STRUCT && value->kind == NODE_MAP && node_get(value, "type")) {
        node_fail(value, error, SPEC_ERROR_KEY, "a step gives only the value, with no \"type\"");
        return NULL;
    }
    if (!scope_grow(scope, &value->source, type->scalar_count, error))
        return NULL;
    uint8_t *bytes = pool_own(scope->pool, g_malloc0(layout_extent(type, LAYOUT_STD430).size));
    unsigned formulas = scope->formulas->len;
    if (!literal_read(scope, value, type, bytes, error))
        return NULL;
    *holds_address |= scope_reads_address_after(scope, formulas);
    return bytes;
}

/* A value sees those above it. */
static bool read_declared(const OwnSteps *own, Step *step, const Node *overrides, GError **error)
{
    Plan *plan = own->plan;
    Scope *scope = plan->scope;
    step->values = pool_own(scope->pool, g_new(const uint8_t *, plan->values->len));
    g_ptr_array_set_size(scope->symbols, (int)(scope->symbols->len - plan->values->len));
    for (guint n = 0; n < plan->values->len; n++) {
        const Declaration *declared = &g_array_index(plan->values, Declaration, n);
        Symbol *symbol = declared->symbol;
        const Node *value = node_get(overrides, declared->name->text);
        if (!value)
            value = declare_find_value(own, node_get(own->document, "values")->items[n]);
        step->values[n] = read_value(scope, value, symbol->type, &symbol->holds_address, error);
        if (!step->values[n])
            return false;
        symbol->bytes = step->values[n];
        g_ptr_array_add(scope->symbols, symbol);
    }
    return true;
}

static bool fail_unknown(const OwnShader *shader, const Node *name, const char *const *declared,
                         GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (shader) {
        g_autofree char *ports = ports_describe(shader->ports, PORT_VALUE);
        g_string_printf(text, "%s has %s, and ", shader->path, ports);
    }
    g_autofree char *names = g_strjoinv(", ", (char **)declared);
    g_string_append_printf(text, "the spec's \"values\" has %s", *names ? names : "none");
    const char *nearest = nearest_word(name->source.text, declared);
    if (nearest)
        g_string_append_printf(text, "; did you mean \"%s\"?", nearest);
    return node_fail(name, error, SPEC_ERROR_VALUE, "unknown value \"%s\"; %s", name->source.text,
                     text->str);
}

static bool read_undeclared(Scope *scope, const OwnStep *step, const View *view, const Node *name,
                            const Node *value, GError **error)
{
    if (!view->type)
        return node_fail(name, error, SPEC_ERROR_KEY,
                         "crosslane cannot tell the type of \"%s\"; give it under the spec's "
                         "\"values\" as {type: ..., value: ...}",
                         name->source.text);
    StepValue read = {&name->source, {OPERAND_LITERAL, .type = view->type}};
    read.operand.bytes = read_value(scope, value, view->type, &read.operand.holds_address, error);
    g_array_append_val(step->values, read);
    return read.operand.bytes;
}

bool values_read_step(const OwnSteps *own, unsigned index, GError **error)
{
    Plan *plan = own->plan;
    Step *step = &g_array_index(plan->steps, Step, index);
    const Node *node = step_node(own->document, index);
    const Node *given = node == own->document ? NULL : node_get(node, "values");
    g_autofree const char **declared = g_new0(const char *, plan->values->len + 1);
    for (guint n = 0; n < plan->values->len; n++)
        declared[n] = g_array_index(plan->values, Declaration, n).name->text;
    plan->scope->grid = &step->grid;
    if (!read_declared(own, step, given, error))
        return false;
    const OwnShader *shader = own_step(own, index)->shader;
    for (unsigned n = 0; given && n < given->count; n++) {
        const Node *name = given->keys[n];
        if (g_strv_contains(declared, name->source.text))
            continue;
        const View *view = shader ? ports_find_value(shader->ports, name->source.text) : NULL;
        if (!view)
            return fail_unknown(shader, name, declared, error);
        if (!read_undeclared(plan->scope, own_step(own, index), view, name, given->items[n], error))
            return false;
    }
    return true;
}
