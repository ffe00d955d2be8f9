/* Elements that may stand in any order. */
#pragma once

#include "runner/evidence/findings.h"

typedef struct Multiset Multiset;

Multiset *multiset_new(const Buffer *buffer);
void multiset_free(Multiset *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Multiset, multiset_free)

/* Takes the bits of an element's scalars: one value that is due somewhere, and one that came. */
void multiset_add(Multiset *set, uint32_t index, const uint64_t *expected, const uint64_t *got);

/* Finds the elements whose value was not due, and names a value that is missing for each. */
void multiset_compare(Multiset *set, Findings *findings);
