/* One file to its cases. */
#include "runner/load/formula.h"
#include "runner/load/keys.h"
#include "runner/load/matrix.h"
#include "runner/load/piglit/piglit.h"

enum {
    MAX_LISTING_BYTES = 256 << 20
};

/* Multiplies a spec out. Work is counted for one combination at a time, in bytes. */
typedef struct {
    Spec *spec;
    const Node *about;
    const Node *tags;
    const Node *rules; /* under `exclude` */
    bool texts_vary;   /* otherwise all cases share the first one's `about` and `tags` */
    size_t least_work;
    size_t work;
} Lister;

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
    return g_strv_contains(test->tags, tag);
}

static size_t text_bytes(const Node *node)
{
    size_t bytes = node && node->text ? strlen(node->text) + 1 : 0;
    for (unsigned n = 0; node && n < node->count; n++)
        bytes += 1 + text_bytes(node->items[n]);
    return bytes;
}

static bool has_reference(const Node *texts)
{
    for (unsigned n = 0; n < node_count(texts); n++) {
        if (strchr(node_item(texts, n)->text, '$'))
            return true;
    }
    return false;
}

/* Each combination has an equal share of the limit, so that too much is seen at the first. */
static bool check_work(const Lister *lister, GError **error)
{
    const Spec *spec = lister->spec;
    const Node *axes = node_get(spec->document, "matrix");
    return lister->least_work + lister->work <= MAX_LISTING_BYTES / matrix_size(spec->matrix) ||
           node_fail(axes ? axes : spec->document, error, SPEC_ERROR_LIMIT,
                     "for %u combinations, the names, \"about\", \"tags\" and \"exclude\" come to "
                     "more than %d MiB; shorten them, or split the spec",
                     matrix_size(spec->matrix), MAX_LISTING_BYTES >> 20);
}

static bool check_rules(const Lister *lister, GError **error)
{
    for (unsigned n = 0; n < node_count(lister->rules); n++) {
        const Node *rule = node_item(lister->rules, n);
        if (rule->kind == NODE_MAP && !matrix_check_labels(lister->spec->matrix, rule, error))
            return false;
    }
    return true;
}

static bool is_excluded(Lister *lister, unsigned combination, bool *excluded, GError **error)
{
    const Matrix *matrix = lister->spec->matrix;
    *excluded = false;
    for (unsigned n = 0; n < node_count(lister->rules) && !*excluded; n++) {
        const Node *rule = node_item(lister->rules, n);
        if (rule->kind == NODE_MAP) {
            *excluded = matrix_matches(matrix, combination, rule);
            continue;
        }
        g_autoptr(Scope) scope = scope_new();
        rule = matrix_substitute(matrix, combination, rule, scope->pool, &lister->work, error);
        if (!rule || !check_work(lister, error) || !scope_condition(scope, rule, excluded, error))
            return false;
    }
    return true;
}

/* One text or a list of them, which may be absent. The spec owns the result. */
static char **read_texts(Lister *lister, unsigned combination, const Node *node, GError **error)
{
    Spec *spec = lister->spec;
    g_autoptr(GPtrArray) scratch = pool_new();
    if (node) {
        node = matrix_substitute(spec->matrix, combination, node, scratch, &lister->work, error);
        if (!node)
            return NULL;
    }
    char **texts = pool_own(spec->pool, g_new0(char *, node_count(node) + 1));
    for (unsigned n = 0; n < node_count(node); n++) {
        if (!node_expect(node_item(node, n), NODE_TEXT, error))
            return NULL;
        texts[n] = pool_own(spec->pool, g_strdup(node_item(node, n)->text));
    }
    return texts;
}

static bool describe_case(Lister *lister, Case *test, GError **error)
{
    if (!lister->texts_vary && test->index > 0) {
        const Case *first = lister->spec->cases->pdata[0];
        test->about = first->about;
        test->tags = first->tags;
        return true;
    }
    char **about = read_texts(lister, test->combination, lister->about, error);
    if (!about)
        return false;
    test->about = about[0] ? g_strstrip(about[0]) : NULL;
    test->tags = (const char *const *)read_texts(lister, test->combination, lister->tags, error);
    return test->tags;
}

static bool add_case(Lister *lister, unsigned combination, GError **error)
{
    Spec *spec = lister->spec;
    g_autoptr(GString) name = g_string_new(spec->name);
    matrix_append_labels(spec->matrix, combination, name);
    lister->work += name->len;
    Case *test = g_new(Case, 1);
    *test = (Case){spec, pool_own(spec->pool, g_strdup(name->str)), spec->cases->len, combination};
    g_ptr_array_add(spec->cases, test);
    return describe_case(lister, test, error) && check_work(lister, error);
}

static bool add_cases(Spec *spec, GError **error)
{
    Lister lister = {spec, node_get(spec->document, "about"), node_get(spec->document, "tags"),
                     node_get(spec->document, "exclude")};
    lister.texts_vary = has_reference(lister.about) || has_reference(lister.tags);
    lister.least_work =
        text_bytes(lister.rules) +
        (lister.texts_vary ? text_bytes(lister.about) + text_bytes(lister.tags) : 0);
    if (!check_work(&lister, error) || !check_rules(&lister, error))
        return false;
    for (unsigned combination = 0; combination < matrix_size(spec->matrix); combination++) {
        bool excluded;
        lister.work = 0;
        if (!is_excluded(&lister, combination, &excluded, error) ||
            (!excluded && !add_case(&lister, combination, error)))
            return false;
    }
    return spec->cases->len ||
           node_fail(lister.rules, error, SPEC_ERROR_VACUOUS, "this excludes every case");
}

Spec *spec_load(const char *path, const char *name, GError **error)
{
    g_autoptr(Spec) spec = g_new(Spec, 1);
    *spec = (Spec){
        .path = g_strdup(path),
        .root = g_strdup(path),
        .name = g_strdup(name),
        .text = read_text_file(path, error),
        .cases = g_ptr_array_new_with_free_func(g_free),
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
