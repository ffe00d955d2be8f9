/* Shrinks a failing case for as long as it stays sound and fails in the same way. */
#pragma once

#include "runner/reduce/predicate.h"

typedef struct {
    json_t *draft; /* the smallest so far. It starts as one that the predicate rules the same */
    unsigned tried;
    unsigned accepted;
    bool is_complete; /* no edit is left, as against time running out or a signal */
} Reduction;

/* Optional. It is called after each attempt. */
typedef void ReduceProgress(void *context, const Reduction *reduction);

/* `seconds` is 0 for no limit. The end is confirmed in a fresh worker, or an earlier draft taken.
 */
void reduce(Reduction *reduction, Predicate *predicate, double seconds, ReduceProgress *progress,
            void *context);

/*
 * The draft with its expectations taken from the key `source`: "reference" or "compare". Unlike
 * written ones, those follow the kernel as it changes.
 */
json_t *draft_expecting(const json_t *draft, const char *source);

/* In all its sources. */
unsigned draft_count_statements(const json_t *draft);
