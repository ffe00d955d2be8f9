/* A YAML document as a tree that remembers its lines. */
#pragma once

#include "runner/load/files.h"
#include "runner/plan/pool.h"
#include "runner/plan/snippet.h"

/* docs/limits.md lists these. */
enum {
    MAX_EXPANDED_BYTES = 16 << 20, /* with aliases, or the values of a matrix, written out */
    MAX_NODES = 250000,
};

typedef enum {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
} NodeKind;

typedef struct Node Node;

struct Node {
    NodeKind kind;
    Snippet source; /* only NODE_TEXT has a text */
    unsigned count;
    const Node **items; /* of a list, or a map's values */
    const Node **keys;  /* of a map; each is text */
};

/* A map's value for a key. NULL if there is none, or `map` is NULL or no map. */
const Node *node_get(const Node *map, const char *key);

/* A list's items. Any other node counts as a list of itself, and NULL as an empty list. */
unsigned node_count(const Node *node);
const Node *node_item(const Node *node, unsigned index);

/* NULL for NULL. */
const Snippet *node_snippet(const Node *node);

#define node_fail(node, ...) snippet_fail(&(node)->source, __VA_ARGS__)

/* Fails if the list or map of this name has more than MAX_ENTRIES_OF_A_KIND. */
bool node_check_count(const Node *node, const char *name, GError **error);

bool node_expect(const Node *node, NodeKind kind, GError **error);

/* Finds the node's text among `words`, which ends with NULL. A NULL node leaves `choice` alone. */
bool node_choose(const Node *node, const char *const *words, unsigned *choice, GError **error);
/* `true` or `false`, likewise. */
bool node_flag(const Node *node, bool *flag, GError **error);

/* `file` must outlive the nodes. */
const Node *yaml_read(const char *saved, const char *file, Pool *pool, GError **error);
