/* A document as a tree that remembers its lines. */
#pragma once

#include <stdint.h>

#include "runner/load/files.h"
#include "runner/load/suite.h"

/* docs/limits.md lists these. */
enum {
    MAX_TEXT_BYTES = 4 << 20,
    MAX_EXPANDED_BYTES = 16 << 20, /* with aliases, or the values of a matrix, written out */
    MAX_NESTING = 32,
    MAX_NODES = 250000,
    MAX_ENTRIES_OF_A_KIND = 1024, /* buffers, values, steps and the like */
};

/* Memory that is freed all at once, by g_ptr_array_unref. */
typedef GPtrArray Pool;

Pool *pool_new(void);
/* Takes something that g_free frees, and returns it. */
void *pool_own(Pool *pool, void *allocation);

typedef enum {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
} NodeKind;

struct Node {
    NodeKind kind;
    const char *file;
    unsigned line;
    const char *text;
    const unsigned *text_lines; /* the file's line for each line of `text`, or NULL: all `line` */
    unsigned count;
    const Node **items; /* of a list, or a map's values */
    const Node **keys;  /* of a map; each is text */
    /* Never from YAML: what a text means, ready made, as std430 elements that repeat. */
    const uint8_t *bytes;
    size_t size;
};

/* A map's value for a key. NULL if there is none, or `map` is NULL or no map. */
const Node *node_get(const Node *map, const char *key);

/* A list's items. Any other node counts as a list of itself, and NULL as an empty list. */
unsigned node_count(const Node *node);
const Node *node_item(const Node *node, unsigned index);

/* The file's line for a line of the text, counted from 0. */
unsigned node_text_line(const Node *node, unsigned text_line);

/* Sets an error at the node's file and line, and returns false. */
bool node_fail(const Node *node, GError **error, SpecError code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Fails for a word that is none of `known`, suggesting the nearest. `what` is such as "key". */
bool node_fail_unknown(const Node *word, GError **error, SpecError code, const char *what,
                       const char *const *known);

/* Fails if the list or map of this name has more than MAX_ENTRIES_OF_A_KIND. */
bool node_check_count(const Node *node, const char *name, GError **error);

bool node_expect(const Node *node, NodeKind kind, GError **error);

/* Finds the node's text among `words`, which ends with NULL. A NULL node leaves `choice` alone. */
bool node_choose(const Node *node, const char *const *words, unsigned *choice, GError **error);
/* `true` or `false`, likewise. */
bool node_flag(const Node *node, bool *flag, GError **error);

/* `file` must outlive the nodes. */
const Node *yaml_read(const char *saved, const char *file, Pool *pool, GError **error);
