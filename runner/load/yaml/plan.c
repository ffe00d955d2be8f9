#include "runner/load/yaml/plan.h"

#include "runner/load/yaml/bind.h"
#include "runner/load/yaml/buffer.h"
#include "runner/load/yaml/declare.h"
#include "runner/load/yaml/facts.h"
#include "runner/load/yaml/product.h"
#include "runner/load/yaml/reach.h"
#include "runner/load/yaml/values.h"

static const char *const launch_names[] = {"blocking", "queued", NULL};
static const char *const native_keys[LANGUAGE_COUNT] = {"spirv", "opencl_c"};

static void set_unmet(Plan *plan, const char *requirement)
{
    if (!plan->unmet)
        plan->unmet = requirement;
}

/*
 * What a module uses of an extension is enabled, or refused by name. These act on a kernel that
 * does not show it, and only if their features are on.
 */
static bool check_extensions(const Node *extensions, GError **error)
{
    static const char *const never_enabled[] = {"VK_EXT_robustness2", "VK_KHR_robustness2",
                                                "VK_EXT_image_robustness",
                                                "VK_EXT_pipeline_robustness", NULL};
    for (unsigned n = 0; n < node_count(extensions); n++) {
        const Node *name = node_item(extensions, n);
        if (g_strv_contains(never_enabled, name->source.text))
            return node_fail(
                name, error, SPEC_ERROR_VALUE,
                "naming %s does not enable its features; for robust access give \"robust: true\"",
                name->source.text);
    }
    return true;
}

/* Stops at the first that is false, since a later one may be undefined without it. */
static bool read_requirements(Plan *plan, const Node *document, const Facts *facts, bool regardless,
                              GError **error)
{
    const Node *extensions = node_get(document, "extensions");
    if (!check_extensions(extensions, error))
        return false;
    for (unsigned n = 0; facts->device->extensions && n < node_count(extensions); n++) {
        const char *name = node_item(extensions, n)->source.text;
        if (!g_strv_contains((const char *const *)facts->device->extensions, name))
            set_unmet(plan, name);
    }
    const Node *conditions = node_get(document, "requires");
    for (unsigned n = 0; n < node_count(conditions) && (regardless || !plan->unmet); n++) {
        bool holds;
        if (!scope_condition(plan->scope, node_snippet(node_item(conditions, n)), &holds, error))
            return false;
        if (!holds)
            set_unmet(plan, node_item(conditions, n)->source.text);
    }
    return true;
}

/* Meeting any other requirement would not make a kernel for the other API run. */
static void prefer_api_as_unmet(Plan *plan, const Node *document, Language language)
{
    static const char *const apis[LANGUAGE_COUNT] = {"device.vulkan", "device.opencl"};
    Language other = language == LANGUAGE_SPIRV ? LANGUAGE_OPENCL_C : LANGUAGE_SPIRV;
    bool may_have_kernel = node_get(document, native_keys[language]) ||
                           node_get(document, "kernel") || node_get(document, "shader") ||
                           node_get(document, "steps");
    if (plan->unmet && !may_have_kernel && node_get(document, native_keys[other]))
        plan->unmet = apis[other];
}

static bool read_axes(Scope *scope, const Node *node, uint32_t least, uint32_t axes[3],
                      GError **error)
{
    if (node && (node_count(node) == 0 || node_count(node) > 3))
        return node_fail(node, error, SPEC_ERROR_VALUE, "expected one to three numbers, found %u",
                         node_count(node));
    for (unsigned n = 0; n < node_count(node); n++) {
        if (!scope_number(scope, node_snippet(node_item(node, n)), least, &axes[n], error))
            return false;
    }
    return true;
}

static bool grid_fits(const Grid *grid)
{
    double group_size = 1;
    double groups = 1;
    for (int axis = 0; axis < 3; axis++) {
        group_size *= grid->local[axis];
        groups *= grid->groups[axis];
        if (((double)grid->offset[axis] + grid->groups[axis]) * grid->local[axis] - 1 > UINT32_MAX)
            return false;
    }
    return group_size * MAX(groups, 1) <= UINT32_MAX;
}

/* A shader that says its local size runs with no other. */
static bool read_local(Scope *scope, const Node *node, const OwnShader *shader, uint32_t local[3],
                       GError **error)
{
    const uint32_t *own = shader && shader->local[0] ? shader->local : NULL;
    if (own && !node)
        memcpy(local, own, sizeof shader->local);
    if (!read_axes(scope, node, 1, local, error))
        return false;
    return !own || memcmp(local, own, sizeof shader->local) == 0 ||
           node_fail(node, error, SPEC_ERROR_VALUE,
                     "the local size is %u x %u x %u here, and %u x %u x %u in %s%s", local[0],
                     local[1], local[2], own[0], own[1], own[2], shader->path,
                     shader->constants->len ? ", given its constants" : "");
}

static bool read_grid(const OwnSteps *own, unsigned index, Grid *grid, GError **error)
{
    Scope *scope = own->plan->scope;
    const Node *document = own->document;
    const Node *node = step_node(document, index);
    const Node *groups = step_inherit(document, node, "groups");
    *grid = (Grid){.local = {1, 1, 1}, .groups = {1, 1, 1}};
    if (!read_local(scope, step_inherit(document, node, "local"), own_step(own, index)->shader,
                    grid->local, error) ||
        !read_axes(scope, groups, 0, grid->groups, error) ||
        !read_axes(scope, step_inherit(document, node, "offset"), 0, grid->offset, error))
        return false;
    return grid_fits(grid) ||
           node_fail(groups ? groups : node, error, SPEC_ERROR_LIMIT,
                     "the number of invocations and every global id must fit in 32 bits");
}

static bool read_kernels(const Node *node, Step *step, GError **error)
{
    step->glsl = node_snippet(node_get(node, "kernel"));
    bool any = step->glsl || step->own;
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        step->native[language] = node_snippet(node_get(node, native_keys[language]));
        any |= step->native[language] != NULL;
    }
    return any || node_fail(node, error, SPEC_ERROR_KEY, "the key \"kernel\" is missing");
}

static bool read_steps(const OwnSteps *own, GError **error)
{
    const Node *document = own->document;
    const Node *options = node_get(document, "build_options");
    if (own->steps->len == 0)
        return node_fail(node_get(document, "steps"), error, SPEC_ERROR_VACUOUS,
                         "there must be at least one step");
    for (unsigned n = 0; n < own->steps->len; n++) {
        const Node *node = step_node(document, n);
        const OwnShader *shader = own_step(own, n)->shader;
        Step step = {.own = shader ? shader->kernel : NULL,
                     .entry = node_snippet(step_inherit(document, node, "entry")),
                     .build_options = options ? options->source.text : NULL};
        if (!read_grid(own, n, &step.grid, error) ||
            !read_kernels(step_kernel_node(document, node), &step, error))
            return false;
        g_array_append_val(own->plan->steps, step);
        plan_add_launch(own->plan, n);
    }
    return true;
}

static bool read_buffers(const OwnSteps *own, GError **error)
{
    Plan *plan = own->plan;
    const Node *map;
    if (!bind_buffers(own, &map, error))
        return false;
    plan->checks_place = (map ? map : own->document)->source;
    if (!buffers_read(own, map, error) || !bind_parameters(own, error) ||
        !reach_read_indirect(plan, own->document, error))
        return false;
    for (guint n = 0; n < plan->checks->len; n++) {
        if (((Check *)plan->checks->pdata[n])->source != EXPECT_UNCHANGED)
            return true;
    }
    return snippet_fail(&plan->checks_place, error, SPEC_ERROR_VACUOUS,
                        "the spec checks nothing: no buffer has \"expect\", \"satisfies\", "
                        "\"reference\" or \"compare\"");
}

static bool read_body(Plan *plan, const Node *document, GError **error)
{
    Scope *scope = plan->scope;
    unsigned launch = 0;
    g_auto(OwnSteps) own = {0};
    if (!node_choose(node_get(document, "launch"), launch_names, &launch, error) ||
        !node_flag(node_get(document, "full_subgroups"), &plan->full_subgroups, error) ||
        !node_flag(node_get(document, "robust"), &plan->robust, error) ||
        !reach_declare_addresses(scope, node_get(document, "buffers"), error) ||
        !own_steps_read(&own, plan, document, error) ||
        !declare_constants(&own, node_get(document, "constants"), plan->constants, error) ||
        !declare_structs(scope, node_get(document, "types"), plan->structs, error) ||
        !own_steps_reflect(&own, error) || !read_steps(&own, error) ||
        !declare_values(&own, node_get(document, "values"), plan->values, error))
        return false;
    plan->queued = launch;
    for (guint n = 0; n < plan->steps->len; n++) {
        if (!values_read_step(&own, n, error))
            return false;
    }
    return read_buffers(&own, error);
}

static bool read_builtin(Plan *plan, const Node *document, const Node *name, GError **error)
{
    static const char *const allowed[] = {"about",    "tags",       "matrix",  "exclude",
                                          "requires", "extensions", "builtin", NULL};
    for (unsigned n = 0; n < document->count; n++) {
        const Node *key = document->keys[n];
        if (!g_strv_contains(allowed, key->source.text))
            return node_fail(key, error, SPEC_ERROR_KEY, "a built-in case takes no \"%s\"",
                             key->source.text);
    }
    plan->builtin = name->source.text;
    for (const Backend *const *backend = backends; *backend; backend++) {
        if (backend_find_builtin(*backend, name->source.text))
            return true;
    }
    /* A backend that this build lacks may have it. */
    return !build_has_every_api() ||
           node_fail(name, error, SPEC_ERROR_VALUE, "no backend has a built-in case \"%s\"",
                     name->source.text);
}

bool plan_read(Plan *plan, const Node *document, const Facts *facts, bool regardless,
               GError **error)
{
    Scope *scope = plan->scope;
    bool optimize = false;
    if (!node_flag(node_get(document, "optimize"), &optimize, error))
        return false;
    plan->optimize |= optimize;
    /* The optimiser keeps to Vulkan's rules, by which x * 0 may be 0 and x + 0 may be x. */
    FeatureSet lost = FEATURE_BIT(FEATURE_INF_NAN) | FEATURE_BIT(FEATURE_INF_NAN16);
    const Symbol *device = facts_declare_device(scope, facts, plan->optimize ? lost : 0);
    const Node *size = node_get(document, "subgroup_size");
    if (!scope_number(scope, node_snippet(size), 0, &plan->subgroup_size, error))
        return false;
    KernelInfo kernel_facts = facts->kernel;
    if (plan->subgroup_size && !facts->kernel_is_built)
        kernel_facts.subgroup_size = plan->subgroup_size;
    const Symbol *kernel = facts_declare_kernel(scope, &kernel_facts);
    const Node *product = node_get(document, "cooperative_matrix");
    if ((product && !product_declare(plan, facts->device, product, error)) ||
        !read_requirements(plan, document, facts, regardless, error))
        return false;
    prefer_api_as_unmet(plan, document, facts->backend->language);

    /* A requirement on a guess decides nothing yet. */
    bool goes_on =
        regardless || !plan->unmet || (scope_reads(scope, kernel) && !facts->kernel_is_built);
    const Node *builtin = node_get(document, "builtin");
    if (builtin ? !read_builtin(plan, document, builtin, error)
                : goes_on && !read_body(plan, document, error))
        return false;
    plan->reads_device = product || scope_reads(scope, device);
    plan->reads_kernel = scope_reads(scope, kernel);
    return true;
}
