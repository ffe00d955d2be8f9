/* One file to its cases, and a case to its plan, by the loader of its format. */
#include "runner/load/files.h"
#include "runner/load/loader.h"

static const Loader *const loaders[] = {&yaml_loader, &piglit_loader, &amber_loader};

const Loader *loader_find(const char *path)
{
    for (size_t n = 0; n < G_N_ELEMENTS(loaders); n++) {
        if (loaders[n]->has_suffix(path))
            return loaders[n];
    }
    return NULL;
}

/* Takes the text, which is NULL if it could not be had. */
static Spec *spec_new(const char *path, const char *name, char *text, bool in_memory,
                      GError **error)
{
    const Loader *loader = loader_find(path);
    g_autoptr(Spec) spec = g_new(Spec, 1);
    *spec = (Spec){
        .path = g_strdup(path),
        .root = g_strdup(path),
        .name = g_strdup(name),
        .text = text,
        .in_memory = in_memory,
        .line = 1,
        .names_line = 1,
        .loader = loader ? loader : &yaml_loader,
        .cases = g_ptr_array_new_with_free_func(g_free),
        .pool = pool_new(),
    };
    return text && spec->loader->load(spec, error) ? g_steal_pointer(&spec) : NULL;
}

Spec *spec_load(const char *path, const char *name, GError **error)
{
    const Loader *loader = loader_find(path);
    int limit = loader && loader->max_file_bytes ? loader->max_file_bytes : MAX_TEXT_BYTES;
    return spec_new(path, name, read_text_file_within(path, limit, error), false, error);
}

Spec *spec_load_text(const char *path, const char *name, const char *text, GError **error)
{
    return spec_new(path, name, accept_text(path, text, strlen(text), error), true, error);
}

void spec_free(Spec *spec)
{
    if (!spec)
        return;
    g_ptr_array_unref(spec->cases);
    g_ptr_array_unref(spec->pool);
    g_free(spec->path);
    g_free(spec->root);
    g_free(spec->name);
    g_free(spec->text);
    g_free(spec->digest);
    g_free(spec);
}

Case *spec_add_case(Spec *spec, const char *name, const void *data)
{
    Case *test = g_new(Case, 1);
    *test = (Case){spec, pool_own(spec->pool, g_strdup(name)), spec->cases->len, .data = data};
    g_ptr_array_add(spec->cases, test);
    return test;
}

bool case_has_tag(const Case *test, const char *tag)
{
    return g_strv_contains(test->tags, tag);
}

Plan *case_plan(const Case *test, const Facts *facts, bool regardless, GHashTable *includes,
                GError **error)
{
    const Spec *spec = test->spec;
    g_autoptr(Plan) plan = plan_new(&(Snippet){spec->path, spec->line});
    plan->includes = includes;
    plan->optimize = spec->overrides.optimize;
    plan->subgroup_size = spec->overrides.subgroup_size;
    if (spec->loader->plan(plan, test, facts, regardless, error))
        return g_steal_pointer(&plan);
    blame_spec_for_shader(error ? *error : NULL);
    return NULL;
}
