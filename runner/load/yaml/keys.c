#include "runner/load/yaml/keys.h"

#include <string.h>

typedef enum {
    SHAPE_ANY, /* checked where it is read */
    SHAPE_TEXT,
    SHAPE_TEXTS, /* one, or a list */
    SHAPE_MAP,   /* of any keys */
    SHAPE_RECORD,
    SHAPE_NAMED_RECORDS,
    SHAPE_LISTED_RECORDS,
} Shape;

typedef struct Key {
    const char *name;
    Shape shape;
    const struct Key *record;
    bool required;
    bool is_short; /* beside `shader`, the value may stand in place of the record */
} Key;

static const Key range_keys[] = {{"first", SHAPE_TEXT}, {"count", SHAPE_TEXT}, {0}};

static const Key buffer_keys[] = {
    {"type", SHAPE_TEXT, .required = true},
    {"count", SHAPE_TEXT},
    {"layout", SHAPE_TEXT},
    {"kind", SHAPE_TEXT},
    {"memory", SHAPE_TEXT},
    {"addressed", SHAPE_TEXT},
    {"gets_addresses", SHAPE_TEXT},
    {"qualifiers", SHAPE_TEXTS},
    {"range", SHAPE_RECORD, range_keys},
    {"set", SHAPE_TEXT},
    {"binding", SHAPE_TEXT},
    {"init", SHAPE_ANY},
    {"init_file", SHAPE_TEXT},
    {"expect", SHAPE_ANY},
    {"expect_file", SHAPE_TEXT},
    {"order", SHAPE_TEXT},
    {"satisfies", SHAPE_TEXT},
    {"forbidden", SHAPE_TEXT},
    {"twin", SHAPE_TEXT},
    {"compare", SHAPE_TEXT},
    {"subgroup_invariant", SHAPE_TEXT},
    {"reference", SHAPE_TEXT},
    {"written", SHAPE_TEXT},
    {"active", SHAPE_TEXT},
    {"ignore", SHAPE_TEXT},
    {"tolerance", SHAPE_MAP},
    {0},
};

static const Key value_keys[] = {
    {"type", SHAPE_TEXT, .required = true},
    {"value", SHAPE_ANY, .required = true},
    {0},
};

static const Key constant_keys[] = {
    {"type", SHAPE_TEXT, .required = true},
    {"value", SHAPE_TEXT, .required = true},
    {"specialize", SHAPE_TEXT},
    {0},
};

static const Key step_keys[] = {
    {"local", SHAPE_TEXTS},   {"groups", SHAPE_TEXTS},  {"offset", SHAPE_TEXTS},
    {"values", SHAPE_MAP},    {"kernel", SHAPE_TEXT},   {"spirv", SHAPE_TEXT},
    {"opencl_c", SHAPE_TEXT}, {"entry", SHAPE_TEXT},    {"shader", SHAPE_TEXT},
    {"source", SHAPE_TEXT},   {"defines", SHAPE_MAP},   {"include_dirs", SHAPE_TEXTS},
    {"bind", SHAPE_MAP},      {"indirect", SHAPE_TEXT}, {0},
};

static const Key product_keys[] = {
    {"sizes", SHAPE_TEXTS},
    {"types", SHAPE_TEXTS},
    {"saturate", SHAPE_TEXT},
    {"nth", SHAPE_TEXT},
    {0},
};

static const Key spec_keys[] = {
    {"about", SHAPE_TEXT},
    {"tags", SHAPE_TEXTS},
    {"matrix", SHAPE_MAP},
    {"exclude", SHAPE_ANY},
    {"requires", SHAPE_TEXTS},
    {"extensions", SHAPE_TEXTS},
    {"local", SHAPE_TEXTS},
    {"groups", SHAPE_TEXTS},
    {"offset", SHAPE_TEXTS},
    {"indirect", SHAPE_TEXT},
    {"robust", SHAPE_TEXT},
    {"cooperative_matrix", SHAPE_RECORD, product_keys},
    {"subgroup_size", SHAPE_TEXT},
    {"full_subgroups", SHAPE_TEXT},
    {"optimize", SHAPE_TEXT},
    {"launch", SHAPE_TEXT},
    {"steps", SHAPE_LISTED_RECORDS, step_keys},
    {"types", SHAPE_MAP},
    {"constants", SHAPE_NAMED_RECORDS, constant_keys, .is_short = true},
    {"values", SHAPE_NAMED_RECORDS, value_keys, .is_short = true},
    {"buffers", SHAPE_NAMED_RECORDS, buffer_keys},
    {"shader", SHAPE_TEXT},
    {"source", SHAPE_TEXT},
    {"defines", SHAPE_MAP},
    {"include_dirs", SHAPE_TEXTS},
    {"bind", SHAPE_MAP},
    {"kernel", SHAPE_TEXT},
    {"spirv", SHAPE_TEXT},
    {"opencl_c", SHAPE_TEXT},
    {"entry", SHAPE_TEXT},
    {"build_options", SHAPE_TEXT},
    {"builtin", SHAPE_TEXT},
    {0},
};

typedef struct {
    bool substituted;
    bool has_shader; /* which gives the types; or the matrix may yet give one */
} Context;

static bool check_value(const Node *node, const Key *key, Context context, GError **error);

static bool is_pending(const Node *node, Context context)
{
    return !context.substituted && node->kind == NODE_TEXT && strchr(node->source.text, '$');
}

static const Key *find_key(const Node *name, const Key *record, GError **error)
{
    for (const Key *key = record; key->name; key++) {
        if (g_str_equal(key->name, name->source.text))
            return key;
    }
    g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(1, NULL, true);
    for (const Key *key = record; key->name; key++)
        g_ptr_array_add(known, (char *)key->name);
    snippet_fail_unknown(&name->source, error, SPEC_ERROR_KEY, "key",
                         (const char *const *)known->pdata);
    return NULL;
}

static bool check_record(const Node *map, const Key *record, Context context, GError **error)
{
    for (unsigned n = 0; n < map->count; n++) {
        if (is_pending(map->keys[n], context))
            continue;
        const Key *key = find_key(map->keys[n], record, error);
        if (!key || !check_value(map->items[n], key, context, error))
            return false;
    }
    for (const Key *key = record; context.substituted && key->name; key++) {
        bool has_default = context.has_shader && g_str_equal(key->name, "type");
        if (key->required && !has_default && !node_get(map, key->name))
            return node_fail(map, error, SPEC_ERROR_KEY, "the key \"%s\" is missing", key->name);
    }
    return true;
}

static bool check_value(const Node *node, const Key *key, Context context, GError **error)
{
    if (key->shape == SHAPE_ANY || is_pending(node, context))
        return true;
    if (key->shape == SHAPE_TEXT || (key->shape == SHAPE_TEXTS && node->kind != NODE_LIST))
        return node_expect(node, NODE_TEXT, error);
    bool is_list = key->shape == SHAPE_TEXTS || key->shape == SHAPE_LISTED_RECORDS;
    if (!node_expect(node, is_list ? NODE_LIST : NODE_MAP, error))
        return false;
    if (key->shape == SHAPE_RECORD)
        return check_record(node, key->record, context, error);
    if (!node_check_count(node, key->name, error))
        return false;
    Key item = {.shape = key->record ? SHAPE_RECORD : SHAPE_TEXT, .record = key->record};
    for (unsigned n = 0; key->shape != SHAPE_MAP && n < node->count; n++) {
        if (key->is_short && context.has_shader && !keys_is_record(node->items[n]))
            continue;
        if (!check_value(node->items[n], &item, context, error))
            return false;
    }
    return true;
}

bool keys_is_record(const Node *node)
{
    for (unsigned n = 0; node->kind == NODE_MAP && n < node->count; n++) {
        if (!g_strv_contains((const char *[]){"type", "value", "specialize", NULL},
                             node->keys[n]->source.text))
            return false;
    }
    return node->kind == NODE_MAP;
}

static bool has_shader(const Node *document, bool substituted)
{
    const Node *steps = node_get(document, "steps");
    bool found =
        node_get(document, "shader") || (steps && is_pending(steps, (Context){substituted}));
    for (unsigned n = 0; n < node_count(steps); n++)
        found |= node_get(node_item(steps, n), "shader") ||
                 is_pending(node_item(steps, n), (Context){substituted});
    return found;
}

bool keys_check(const Node *document, bool substituted, GError **error)
{
    return node_expect(document, NODE_MAP, error) &&
           check_record(document, spec_keys,
                        (Context){substituted, has_shader(document, substituted)}, error);
}
