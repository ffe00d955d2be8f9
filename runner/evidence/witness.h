/* What a failed run passes on to blame, which runs later and in another process. */
#pragma once

#include "runner/evidence/site.h"
#include "runner/result/outcome.h"

/* An element that missed an exact expectation. Only the first few are kept. */
void witness_add_element(Outcome *outcome, const Memory *memory, unsigned buffer, uint32_t element);
/* A check has failed that holds values against each other: `satisfies`, any order, or `final`. */
void witness_add_relation(Outcome *outcome);
/* The subgroups that the device formed, where they are not the consecutive `usual` ones. */
void witness_add_lanes(Outcome *outcome, const Lane *lanes, const Lane *usual, size_t count);
void witness_add_kernel(Outcome *outcome, const KernelInfo *kernel);

/* These read Result.witness, which may be NULL. */

typedef struct {
    unsigned buffer;
    uint32_t element;
    GBytes *initial;
    GBytes *final;
} WrongElement;

/* Of WrongElement. */
GArray *witness_elements(const json_t *witness);
bool witness_has_relation(const json_t *witness);
/* False if the subgroups were unusual, but are not known. `lanes` gets NULL for the usual ones. */
bool witness_lanes(const json_t *witness, size_t count, Lane **lanes);
/* Leaves `kernel` as it is, and returns false, if the witness does not say. */
bool witness_kernel(const json_t *witness, KernelInfo *kernel);
