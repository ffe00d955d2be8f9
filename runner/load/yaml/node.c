#include "runner/load/yaml/node.h"

const Node *node_get(const Node *map, const char *key)
{
    for (unsigned n = 0; map && map->kind == NODE_MAP && n < map->count; n++) {
        if (g_str_equal(map->keys[n]->source.text, key))
            return map->items[n];
    }
    return NULL;
}

const Snippet *node_snippet(const Node *node)
{
    return node ? &node->source : NULL;
}

unsigned node_count(const Node *node)
{
    if (!node)
        return 0;
    return node->kind == NODE_LIST ? node->count : 1;
}

const Node *node_item(const Node *node, unsigned index)
{
    return node->kind == NODE_LIST ? node->items[index] : node;
}

bool node_check_count(const Node *node, const char *name, GError **error)
{
    return node->count <= MAX_ENTRIES_OF_A_KIND ||
           node_fail(node, error, SPEC_ERROR_LIMIT, "%s has %u entries; the limit is %d", name,
                     node->count, MAX_ENTRIES_OF_A_KIND);
}

bool node_expect(const Node *node, NodeKind kind, GError **error)
{
    static const char *const names[] = {"a single value", "a list", "a map"};
    if (node->kind == kind)
        return true;
    bool is_empty = node->kind == NODE_TEXT && !*node->source.text;
    return node_fail(node, error, SPEC_ERROR_VALUE, "expected %s, found %s%s", names[kind],
                     is_empty ? "nothing" : names[node->kind],
                     kind == NODE_TEXT ? "; if this is an expression, put it in quotes" : "");
}

bool node_choose(const Node *node, const char *const *words, unsigned *choice, GError **error)
{
    return !node || (node_expect(node, NODE_TEXT, error) &&
                     snippet_choose(&node->source, words, choice, error));
}

bool node_flag(const Node *node, bool *flag, GError **error)
{
    unsigned choice = *flag;
    bool chosen = node_choose(node, (const char *[]){"false", "true", NULL}, &choice, error);
    *flag = choice;
    return chosen;
}
