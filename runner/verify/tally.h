/* How often each outcome came back, in a buffer whose elements are the instances of a litmus test.
 */
#pragma once

#include "runner/launch/memory.h"
#include "runner/result/outcome.h"

typedef struct Tally Tally;

/* It keeps a pointer to the memory's buffer. */
Tally *tally_new(const Memory *memory, bool has_twin);
void tally_free(Tally *tally);

/* Counts one element as it came back. In the twin, a forbidden outcome is no fault. */
void tally_add(Tally *tally, const uint8_t *element, bool is_forbidden, bool is_twin);

/* Why the counts can prove nothing, or NULL. */
const char *tally_find_gap(const Tally *tally);

/* Gives the outcome the counts, and says what they prove. */
void tally_report(const Tally *tally, Outcome *outcome);
