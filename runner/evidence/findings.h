/* The wrong elements of one buffer: how many, and the first few in words. */
#pragma once

#include "runner/evidence/pictures.h"

typedef struct Findings Findings;

Findings *findings_new(Site site);
void findings_free(Findings *findings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* The element's Fields. */
const GArray *findings_fields(const Findings *findings);

/*
 * Counts a wrong element, at most once each. Returns whether it is among the first few so far; if
 * so the caller describes it next, with the functions that follow.
 */
bool findings_add(Findings *findings, uint32_t index);

/* `expected` has the bits of all of the element's scalars. `remark` follows the value that came. */
void findings_describe_field(Findings *findings, const Field *field, const uint64_t *expected,
                             const char *remark);
/*
 * For any scalar within the element, whether or not its type has one there. `expected` is in words,
 * and `bits` is a right value, or NULL.
 */
void findings_describe_scalar(Findings *findings, Slot slot, const char *expected,
                              const uint64_t *bits);
void findings_describe_padding(Findings *findings, uint32_t offset);
/* For an element that is wrong as a whole; `expected` is in words. */
void findings_describe_element(Findings *findings, const char *expected);

/* Fails the outcome, and gives it pictures, if anything was counted. */
void findings_report(const Findings *findings, Outcome *outcome);
