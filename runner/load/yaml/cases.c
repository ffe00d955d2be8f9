#include "runner/load/yaml/cases.h"

#include "runner/load/loader.h"
#include "runner/load/yaml/keys.h"
#include "runner/load/yaml/matrix.h"
#include "runner/load/yaml/plan.h"

enum {
    MAX_LISTING_BYTES = 256 << 20
};

/* A case's data. */
typedef struct {
    const Node *document;
    const Matrix *matrix;
    unsigned combination;
} YamlCase;

/* Multiplies a spec out. Work is counted for one combination at a time, in bytes. */
typedef struct {
    Spec *spec;
    const Node *document;
    const Matrix *matrix;
    const Node *about;
    const Node *tags;
    const Node *rules; /* under `exclude` */
    bool texts_vary;   /* otherwise all cases share the first one's `about` and `tags` */
    size_t least_work;
    size_t work;
} Lister;

static size_t text_bytes(const Node *node)
{
    size_t bytes = node && node->source.text ? strlen(node->source.text) + 1 : 0;
    for (unsigned n = 0; node && n < node->count; n++)
        bytes += 1 + text_bytes(node->items[n]);
    return bytes;
}

static bool has_reference(const Node *texts)
{
    for (unsigned n = 0; n < node_count(texts); n++) {
        if (strchr(node_item(texts, n)->source.text, '$'))
            return true;
    }
    return false;
}

/* Each combination has an equal share of the limit, so that too much is seen at the first. */
static bool check_work(const Lister *lister, GError **error)
{
    const Node *axes = node_get(lister->document, "matrix");
    return lister->least_work + lister->work <= MAX_LISTING_BYTES / matrix_size(lister->matrix) ||
           node_fail(axes ? axes : lister->document, error, SPEC_ERROR_LIMIT,
                     "for %u combinations, the names, \"about\", \"tags\" and \"exclude\" come to "
                     "more than %d MiB; shorten them, or split the spec",
                     matrix_size(lister->matrix), MAX_LISTING_BYTES >> 20);
}

static bool check_rules(const Lister *lister, GError **error)
{
    for (unsigned n = 0; n < node_count(lister->rules); n++) {
        const Node *rule = node_item(lister->rules, n);
        if (rule->kind == NODE_MAP && !matrix_check_labels(lister->matrix, rule, error))
            return false;
    }
    return true;
}

static bool is_excluded(Lister *lister, unsigned combination, bool *excluded, GError **error)
{
    const Matrix *matrix = lister->matrix;
    *excluded = false;
    for (unsigned n = 0; n < node_count(lister->rules) && !*excluded; n++) {
        const Node *rule = node_item(lister->rules, n);
        if (rule->kind == NODE_MAP) {
            *excluded = matrix_matches(matrix, combination, rule);
            continue;
        }
        g_autoptr(Scope) scope = scope_new();
        rule = matrix_substitute(matrix, combination, rule, scope->pool, &lister->work, error);
        if (!rule || !check_work(lister, error) || !node_expect(rule, NODE_TEXT, error) ||
            !scope_condition(scope, &rule->source, excluded, error))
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
        node = matrix_substitute(lister->matrix, combination, node, scratch, &lister->work, error);
        if (!node)
            return NULL;
    }
    char **texts = pool_own(spec->pool, g_new0(char *, node_count(node) + 1));
    for (unsigned n = 0; n < node_count(node); n++) {
        if (!node_expect(node_item(node, n), NODE_TEXT, error))
            return NULL;
        texts[n] = pool_own(spec->pool, g_strdup(node_item(node, n)->source.text));
    }
    return texts;
}

static bool describe_case(Lister *lister, Case *test, unsigned combination, GError **error)
{
    if (!lister->texts_vary && test->index > 0) {
        const Case *first = lister->spec->cases->pdata[0];
        test->about = first->about;
        test->tags = first->tags;
        return true;
    }
    char **about = read_texts(lister, combination, lister->about, error);
    if (!about)
        return false;
    test->about = about[0] ? g_strstrip(about[0]) : NULL;
    test->tags = (const char *const *)read_texts(lister, combination, lister->tags, error);
    return test->tags;
}

static bool add_case(Lister *lister, unsigned combination, GError **error)
{
    Spec *spec = lister->spec;
    g_autoptr(GString) name = g_string_new(spec->name);
    matrix_append_labels(lister->matrix, combination, name);
    lister->work += name->len;
    YamlCase data = {lister->document, lister->matrix, combination};
    Case *test =
        spec_add_case(spec, name->str, pool_own(spec->pool, g_memdup2(&data, sizeof data)));
    return describe_case(lister, test, combination, error) && check_work(lister, error);
}

static bool add_cases(Spec *spec, const Node *document, const Matrix *matrix, GError **error)
{
    Lister lister = {spec,
                     document,
                     matrix,
                     node_get(document, "about"),
                     node_get(document, "tags"),
                     node_get(document, "exclude")};
    lister.texts_vary = has_reference(lister.about) || has_reference(lister.tags);
    lister.least_work =
        text_bytes(lister.rules) +
        (lister.texts_vary ? text_bytes(lister.about) + text_bytes(lister.tags) : 0);
    if (!check_work(&lister, error) || !check_rules(&lister, error))
        return false;
    for (unsigned combination = 0; combination < matrix_size(matrix); combination++) {
        bool excluded;
        lister.work = 0;
        if (!is_excluded(&lister, combination, &excluded, error) ||
            (!excluded && !add_case(&lister, combination, error)))
            return false;
    }
    return spec->cases->len ||
           node_fail(lister.rules, error, SPEC_ERROR_VACUOUS, "this excludes every case");
}

static bool load(Spec *spec, GError **error)
{
    spec->digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, spec->text, -1);
    const Node *document = yaml_read(spec->text, spec->path, spec->pool, error);
    if (!document || !keys_check(document, false, error))
        return false;
    const Node *axes = node_get(document, "matrix");
    spec->line = document->source.line;
    spec->names_line = (axes ? axes : document)->source.line;
    const Matrix *matrix = matrix_new(axes, spec->pool, error);
    return matrix && add_cases(spec, document, matrix, error);
}

const Node *case_document(const Case *test, Pool *pool, GError **error)
{
    const YamlCase *data = test->data;
    return matrix_substitute(data->matrix, data->combination, data->document, pool, &(size_t){0},
                             error);
}

static bool plan_case(Plan *plan, const Case *test, const Facts *facts, bool regardless,
                      GError **error)
{
    const Node *document = case_document(test, plan->scope->pool, error);
    return document && keys_check(document, true, error) &&
           plan_read(plan, document, facts, regardless, error);
}

static bool has_suffix(const char *path)
{
    return has_extension(path, ".yaml") || has_extension(path, ".yml");
}

const Loader yaml_loader = {.has_suffix = has_suffix, .load = load, .plan = plan_case};
