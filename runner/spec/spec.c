/* One file to its cases. */
#include "runner/spec/formula.h"
#include "runner/spec/keys.h"
#include "runner/spec/matrix.h"
#include "runner/spec/piglit/piglit.h"

static void case_free(gpointer data)
{
    Case *test = data;
    g_free(test->name);
    g_free(test->about);
    g_strfreev(test->tags);
    g_free(test);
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

bool case_has_tag(const Case *test, const char *tag)
{
    return g_strv_contains((const char *const *)test->tags, tag);
}

static bool is_excluded(const Spec *spec, unsigned combination, bool *excluded, GError **error)
{
    const Node *rules = node_get(spec->document, "exclude");
    *excluded = false;
    for (unsigned n = 0; n < node_count(rules) && !*excluded; n++) {
        const Node *rule = node_item(rules, n);
        if (rule->kind == NODE_MAP) {
            if (!matrix_matches(spec->matrix, combination, rule, excluded, error))
                return false;
            continue;
        }
        g_autoptr(Scope) scope = scope_new();
        rule = matrix_substitute(spec->matrix, combination, rule, scope->pool, error);
        if (!rule || !scope_condition(scope, rule, excluded, error))
            return false;
    }
    return true;
}

/* The texts under a key of the case's spec, which may be absent. */
static GStrv read_texts(const Case *test, const char *key, GError **error)
{
    g_autoptr(GPtrArray) pool = pool_new();
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    const Node *node = node_get(test->spec->document, key);
    if (node) {
        node = matrix_substitute(test->spec->matrix, test->combination, node, pool, error);
        if (!node)
            return NULL;
    }
    for (unsigned n = 0; n < node_count(node); n++) {
        if (!node_expect(node_item(node, n), NODE_TEXT, error))
            return NULL;
        g_strv_builder_add(texts, node_item(node, n)->text);
    }
    return g_strv_builder_end(texts);
}

static bool add_case(Spec *spec, unsigned combination, GError **error)
{
    GString *name = g_string_new(spec->name);
    matrix_append_labels(spec->matrix, combination, name);
    Case *test = g_new(Case, 1);
    *test = (Case){spec, g_string_free(name, false), spec->cases->len, combination};
    g_ptr_array_add(spec->cases, test);

    g_auto(GStrv) about = read_texts(test, "about", error);
    if (!about)
        return false;
    test->about = about[0] ? g_strdup(g_strstrip(about[0])) : NULL;
    test->tags = read_texts(test, "tags", error);
    return test->tags;
}

static bool add_cases(Spec *spec, GError **error)
{
    for (unsigned combination = 0; combination < matrix_size(spec->matrix); combination++) {
        bool excluded;
        if (!is_excluded(spec, combination, &excluded, error) ||
            (!excluded && !add_case(spec, combination, error)))
            return false;
    }
    return spec->cases->len || node_fail(node_get(spec->document, "exclude"), error,
                                         SPEC_ERROR_VACUOUS, "this excludes every case");
}

Spec *spec_load(const char *path, const char *name, GError **error)
{
    g_autoptr(Spec) spec = g_new(Spec, 1);
    *spec = (Spec){
        .path = g_strdup(path),
        .root = g_strdup(path),
        .name = g_strdup(name),
        .text = read_text_file(path, error),
        .cases = g_ptr_array_new_with_free_func(case_free),
        .pool = pool_new(),
    };
    if (!spec->text)
        return NULL;
    if (piglit_has_suffix(path))
        return piglit_load(spec, error) ? g_steal_pointer(&spec) : NULL;
    spec->digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, spec->text, -1);
    spec->document = yaml_read(spec->text, spec->path, spec->pool, error);
    if (!spec->document || !keys_check(spec->document, false, error))
        return NULL;
    spec->matrix = matrix_new(node_get(spec->document, "matrix"), spec->pool, error);
    return spec->matrix && add_cases(spec, error) ? g_steal_pointer(&spec) : NULL;
}
