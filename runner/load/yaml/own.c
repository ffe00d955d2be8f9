#include "runner/load/yaml/own.h"

const Node *step_node(const Node *document, unsigned index)
{
    const Node *steps = node_get(document, "steps");
    return steps ? steps->items[index] : document;
}

unsigned step_count(const Node *document)
{
    const Node *steps = node_get(document, "steps");
    return steps ? steps->count : 1;
}

const Node *step_inherit(const Node *document, const Node *step, const char *key)
{
    const Node *own = node_get(step, key);
    return own ? own : node_get(document, key);
}

const Node *step_kernel_node(const Node *document, const Node *step)
{
    bool has_kernel = node_get(step, "kernel") || node_get(step, "shader") ||
                      node_get(step, "spirv") || node_get(step, "opencl_c");
    return has_kernel ? step : document;
}

/* A step's replace the spec's of the same name. */
static bool add_defines(const Node *map, const Node *overrides, GArray *defines, GError **error)
{
    for (unsigned n = 0; map && n < map->count; n++) {
        const Snippet *name = &map->keys[n]->source;
        if (!node_expect(map->items[n], NODE_TEXT, error))
            return false;
        Define define = {name->text, map->items[n]->source.text, *name};
        if (!node_get(overrides, name->text))
            g_array_append_val(defines, define);
    }
    return true;
}

static OwnShader *read_shader(const OwnSteps *own, const Node *step, const Node *name,
                              GError **error)
{
    const Node *document = own->document;
    const Node *overrides = step == document ? NULL : node_get(step, "defines");
    g_autoptr(GArray) defines = g_array_new(false, false, sizeof(Define));
    if (!add_defines(node_get(document, "defines"), overrides, defines, error) ||
        !add_defines(overrides, NULL, defines, error))
        return NULL;
    const Node *list = step_inherit(document, step, "include_dirs");
    g_auto(GStrv) folders = g_new0(char *, node_count(list) + 1);
    for (unsigned n = 0; n < node_count(list); n++) {
        folders[n] = path_beside(&node_item(list, n)->source);
        if (!g_file_test(folders[n], G_FILE_TEST_IS_DIR)) {
            node_fail(node_item(list, n), error, SPEC_ERROR_FILE, "%s is no folder", folders[n]);
            return NULL;
        }
    }
    g_autofree char *path = path_beside(&name->source);
    ShaderRequest request = {name->source,
                             path,
                             (const Define *)defines->data,
                             defines->len,
                             (const char *const *)folders,
                             node_snippet(step_inherit(document, step, "entry")),
                             node_snippet(node_get(step_kernel_node(document, step), "source"))};
    return own_shader_read(own->plan, &request, error);
}

static bool refuse_idle_keys(const Node *node, GError **error)
{
    static const char *const keys[] = {"defines", "include_dirs", "bind"};
    for (size_t n = 0; n < G_N_ELEMENTS(keys); n++) {
        if (node_get(node, keys[n]))
            return node_fail(node_get(node, keys[n]), error, SPEC_ERROR_KEY,
                             "\"%s\" needs \"shader\"", keys[n]);
    }
    return true;
}

static bool read_step(OwnSteps *own, unsigned index, GError **error)
{
    const Node *step = step_node(own->document, index);
    const Node *kernels = step_kernel_node(own->document, step);
    const Node *name = node_get(kernels, "shader");
    own->is_mixed |= !name;
    if (!node_get(step, "shader") && node_get(step, "source"))
        return node_fail(node_get(step, "source"), error, SPEC_ERROR_KEY,
                         "\"source\" needs \"shader\" beside it");
    if (!name)
        return refuse_idle_keys(step, error);
    if (node_get(kernels, "kernel") || node_get(kernels, "spirv") || node_get(kernels, "opencl_c"))
        return node_fail(name, error, SPEC_ERROR_KEY,
                         "\"shader\" stands in place of \"kernel\", \"spirv\" and \"opencl_c\"; "
                         "choose one");
    OwnStep *read = own_step(own, index);
    read->shader = read_shader(own, step, name, error);
    read->values = g_array_new(false, false, sizeof(StepValue));
    read->bind = step_inherit(own->document, step, "bind");
    return read->shader;
}

static void own_step_clear(gpointer data)
{
    OwnStep *step = data;
    own_shader_free(step->shader);
    g_clear_pointer(&step->given, g_ptr_array_unref);
    g_clear_pointer(&step->values, g_array_unref);
}

bool own_steps_read(OwnSteps *own, Plan *plan, const Node *document, GError **error)
{
    *own = (OwnSteps){plan, document, g_array_new(false, true, sizeof(OwnStep))};
    g_array_set_clear_func(own->steps, own_step_clear);
    g_array_set_size(own->steps, step_count(document));
    for (unsigned n = 0; n < own->steps->len; n++) {
        if (!read_step(own, n, error))
            return false;
    }
    return plan->own_kernels->len || refuse_idle_keys(document, error);
}

void own_steps_clear(OwnSteps *own)
{
    g_clear_pointer(&own->steps, g_array_unref);
}

static const OwnConstant *find_constant(const OwnShader *shader, const char *name)
{
    guint64 id;
    bool is_id = g_ascii_string_to_unsigned(name, 10, 0, UINT32_MAX, &id, NULL);
    for (guint n = 0; shader && n < shader->constants->len; n++) {
        const OwnConstant *constant = &g_array_index(shader->constants, OwnConstant, n);
        if (is_id ? constant->id == id : g_strcmp0(constant->name, name) == 0)
            return constant;
    }
    return NULL;
}

static bool take_type(const OwnShader *shader, const Node *name, const Type *own, const Type **type,
                      const char *advice, GError **error)
{
    if (*type && own && *type != own)
        return node_fail(name, error, SPEC_ERROR_VALUE, "\"%s\" is %s here, and %s in %s%s",
                         name->source.text, (*type)->name, own->name, shader->path, advice);
    *type = own ? own : *type;
    return true;
}

static void list_constants(const OwnShader *shader, GString *text)
{
    g_string_append_printf(text, "; %s has ", shader->path);
    for (guint n = 0; n < shader->constants->len; n++) {
        const OwnConstant *constant = &g_array_index(shader->constants, OwnConstant, n);
        g_string_append_printf(text, "%s%s (id %u)", n ? ", " : "",
                               constant->name ? constant->name : "one without a name",
                               constant->id);
    }
    g_string_append(text, shader->constants->len ? "" : "none");
}

/* Steps often have one shader, which a message then lists once. */
static void append_once(GString *text, const char *part)
{
    if (!strstr(text->str, part))
        g_string_append(text, part);
}

bool own_constant_type(const OwnSteps *own, const Node *name, const Type **type, GError **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    bool is_known = own->is_mixed && *type;
    for (guint n = 0; n < own->steps->len; n++) {
        const OwnShader *shader = own_step(own, n)->shader;
        const OwnConstant *found = find_constant(shader, name->source.text);
        if (found && !take_type(shader, name, type_scalar(found->kind), type, "", error))
            return false;
        is_known |= found != NULL;
        g_autoptr(GString) list = g_string_new(NULL);
        if (shader)
            list_constants(shader, list);
        append_once(others, list->str);
    }
    return is_known || node_fail(name, error, SPEC_ERROR_VALUE,
                                 "no specialisation constant has the name or id \"%s\"%s",
                                 name->source.text, others->str);
}

bool own_value_type(const OwnSteps *own, const Node *name, const Type **type, GError **error)
{
    g_autoptr(GString) others = g_string_new(NULL);
    bool is_typed = *type;
    bool is_known = own->is_mixed && is_typed;
    for (guint n = 0; n < own->steps->len; n++) {
        const OwnShader *shader = own_step(own, n)->shader;
        if (!shader)
            continue;
        const View *view = ports_find_value(shader->ports, name->source.text);
        const char *advice =
            *type && !is_typed ? "; give it under each step's \"values\" instead" : "";
        if (view && !take_type(shader, name, view->type, type, advice, error))
            return false;
        is_known |= view != NULL;
        g_autofree char *ports = ports_describe(shader->ports, PORT_VALUE);
        g_autofree char *list = g_strdup_printf("; %s has %s", shader->path, ports);
        append_once(others, list);
    }
    if (!is_known)
        return node_fail(name, error, SPEC_ERROR_VALUE, "the shader takes no value \"%s\"%s",
                         name->source.text, others->str);
    return *type || node_fail(name, error, SPEC_ERROR_KEY,
                              "crosslane cannot tell the type of \"%s\"; give it as "
                              "{type: ..., value: ...}",
                              name->source.text);
}

static bool specialize(const OwnShader *shader, Plan *plan, GError **error)
{
    Program *program = &shader->kernel->program;
    Specialization *all =
        pool_own(plan->scope->pool, g_new(Specialization, plan->constants->len + 1));
    program->specializations = all;
    for (guint n = 0; n < plan->constants->len; n++) {
        const Declaration *constant = &g_array_index(plan->constants, Declaration, n);
        const OwnConstant *found = find_constant(shader, constant->name->text);
        if (!found)
            continue;
        if (!constant->specialize)
            return snippet_fail(constant->name, error, SPEC_ERROR_VALUE,
                                "\"%s\" is not to be specialised, but %s has it with id %u",
                                constant->name->text, shader->path, found->id);
        for (size_t k = 0; k < program->specialization_count; k++) {
            if (all[k].id == found->id)
                return snippet_fail(constant->name, error, SPEC_ERROR_KEY,
                                    "the constant with id %u of %s is given twice", found->id,
                                    shader->path);
        }
        all[program->specialization_count++] =
            (Specialization){found->id, scalar_info[found->kind].size,
                             scalar_load(found->kind, constant->symbol->bytes)};
    }
    return true;
}

bool own_steps_reflect(const OwnSteps *own, GError **error)
{
    for (guint n = 0; n < own->steps->len; n++) {
        OwnShader *shader = own_step(own, n)->shader;
        if (shader && (!specialize(shader, own->plan, error) ||
                       !own_shader_reflect(shader, own->plan, error)))
            return false;
    }
    return true;
}
