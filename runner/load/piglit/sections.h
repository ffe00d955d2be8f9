/* The syntax of a configuration: sections of `key: value` lines. */
#pragma once

#include "runner/load/node.h"

typedef struct {
    const Node *key;
    const Node *value;
} Entry;

typedef struct {
    const Node *title;
    GArray *entries;  /* in the order written; a key may be repeated */
    const Node *body; /* the text of [program source] or [program binary], which have no entries */
} Section;

/* Reads the node's text, which starts on the node's line, into an array of Section. */
GArray *sections_read(const Node *configuration, Pool *pool, GError **error);

/* The words of a text, without empty ones. */
GStrv split_words(const char *text);

/* A text node at the file and line of `place`. The pool takes the text. */
Node *text_at(const Node *place, char *text, Pool *pool);
