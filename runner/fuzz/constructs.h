/* What a kernel is made of, as a set of words: its functions, statements, signs and kinds of type.
 */
#pragma once

#include "runner/load/yaml/draft.h"

/* A set of interned words. It leaves out what nearly every kernel has. */
GHashTable *constructs_of(const json_t *draft);

unsigned constructs_shared(GHashTable *one, GHashTable *other);

/* The most telling first. */
GPtrArray *constructs_ranked(GHashTable *constructs);
