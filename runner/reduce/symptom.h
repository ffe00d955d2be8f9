/* What is the same in two failures that are alike. */
#pragma once

#include "runner/result/result.h"

#define SYMPTOM_WRONG_VALUES "wrong values"

/* That, a hang, or a message without its numbers and names. A silent crash has its frame. */
char *symptom_of(const Result *result);

/* Whether it has the driver's own words or a frame, and so tells faults apart. */
bool symptom_names_cause(const char *symptom);

/*
 * Whether `seen` is `known`, or that with a frame added. With `forgives_frame` the frames may
 * differ too, and `known` then loses its own: after damage to the heap, one kernel dies in many
 * places.
 */
bool symptom_recurs(char *known, const char *seen, bool forgives_frame);
