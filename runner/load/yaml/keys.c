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
} Key;

static const Key range_keys[] = {{"first", SHAPE_TEXT}, {"count", SHAPE_TEXT}, {0}};

static const Key buffer_keys[] = {
    {"type", SHAPE_TEXT, .required = true},
    {"count", SHAPE_TEXT},
    {"layout", SHAPE_TEXT},
    {"kind", SHAPE_TEXT},
    {"memory", SHAPE_TEXT},
    {"qualifiers", SHAPE_TEXTS},
    {"range", SHAPE_RECORD, range_keys},
    {"init", SHAPE_ANY},
    {"expect", SHAPE_ANY},
    {"order", SHAPE_TEXT},
    {"satisfies", SHAPE_TEXT},
    {"compare", SHAPE_TEXT},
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
    {"local", SHAPE_TEXTS},   {"groups", SHAPE_TEXTS}, {"offset", SHAPE_TEXTS},
    {"values", SHAPE_MAP},    {"kernel", SHAPE_TEXT},  {"spirv", SHAPE_TEXT},
    {"opencl_c", SHAPE_TEXT}, {"entry", SHAPE_TEXT},   {0},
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
    {"subgroup_size", SHAPE_TEXT},
    {"full_subgroups", SHAPE_TEXT},
    {"optimize", SHAPE_TEXT},
    {"launch", SHAPE_TEXT},
    {"steps", SHAPE_LISTED_RECORDS, step_keys},
    {"types", SHAPE_MAP},
    {"constants", SHAPE_NAMED_RECORDS, constant_keys},
    {"values", SHAPE_NAMED_RECORDS, value_keys},
    {"buffers", SHAPE_NAMED_RECORDS, buffer_keys},
    {"kernel", SHAPE_TEXT},
    {"spirv", SHAPE_TEXT},
    {"opencl_c", SHAPE_TEXT},
    {"entry", SHAPE_TEXT},
    {"build_options", SHAPE_TEXT},
    {"builtin", SHAPE_TEXT},
    {0},
};

static bool check_value(const Node *node, const Key *key, bool substituted, GError **error);

static bool is_pending(const Node *node, bool substituted)
{
    return !substituted && node->kind == NODE_TEXT && strchr(node->source.text, '$');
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

static bool check_record(const Node *map, const Key *record, bool substituted, GError **error)
{
    for (unsigned n = 0; n < map->count; n++) {
        if (is_pending(map->keys[n], substituted))
            continue;
        const Key *key = find_key(map->keys[n], record, error);
        if (!key || !check_value(map->items[n], key, substituted, error))
            return false;
    }
    for (const Key *key = record; substituted && key->name; key++) {
        if (key->required && !node_get(map, key->name))
            return node_fail(map, error, SPEC_ERROR_KEY, "the key \"%s\" is missing", key->name);
    }
    return true;
}

static bool check_value(const Node *node, const Key *key, bool substituted, GError **error)
{
    if (key->shape == SHAPE_ANY || is_pending(node, substituted))
        return true;
    if (key->shape == SHAPE_TEXT || (key->shape == SHAPE_TEXTS && node->kind != NODE_LIST))
        return node_expect(node, NODE_TEXT, error);
    bool is_list = key->shape == SHAPE_TEXTS || key->shape == SHAPE_LISTED_RECORDS;
    if (!node_expect(node, is_list ? NODE_LIST : NODE_MAP, error))
        return false;
    if (key->shape == SHAPE_RECORD)
        return check_record(node, key->record, substituted, error);
    if (!node_check_count(node, key->name, error))
        return false;
    Key item = {.shape = key->record ? SHAPE_RECORD : SHAPE_TEXT, .record = key->record};
    for (unsigned n = 0; key->shape != SHAPE_MAP && n < node->count; n++) {
        if (!check_value(node->items[n], &item, substituted, error))
            return false;
    }
    return true;
}

bool keys_check(const Node *document, bool substituted, GError **error)
{
    return node_expect(document, NODE_MAP, error) &&
           check_record(document, spec_keys, substituted, error);
}
