/* What a kernel is made of, as a set of words: its functions, statements, signs and kinds of type.
 */
#pragma once

#include "runner/load/yaml/draft.h"

/* From interned words to their weights. It leaves out what nearly every kernel has. */
GHashTable *constructs_of(const json_t *draft);

/* The rarer a construct, the more it says about a fault. */
enum {
    WEIGHT_OF_SIGN = 1,
    WEIGHT_OF_FORM = 2, /* of statement, type or memory */
    WEIGHT_OF_FUNCTION = 4,
};

unsigned constructs_weigh_shared(GHashTable *one, GHashTable *other);

/* The most telling first. */
GPtrArray *constructs_ranked(GHashTable *constructs);
