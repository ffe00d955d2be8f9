/* The syntax of a configuration: sections of `key: value` lines. */
#pragma once

#include "runner/plan/pool.h"
#include "runner/plan/snippet.h"

typedef struct {
    const Snippet *key;
    const Snippet *value;
} Entry;

typedef struct {
    const Snippet *title;
    GArray *entries; /* in the order written; a key may be repeated */
    const Snippet
        *body; /* the text of [program source] or [program binary], which have no entries */
} Section;

/* Reads the text, which starts on the snippet's line, into an array of Section. */
GArray *sections_read(const Snippet *configuration, Pool *pool, GError **error);

/* The words of a text, without empty ones. */
GStrv split_words(const char *text);

/* A snippet at the file and line of `place`. The pool takes the text. */
Snippet *text_at(const Snippet *place, char *text, Pool *pool);
