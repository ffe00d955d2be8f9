/* What is the same in two failures that are alike. */
#pragma once

#include "runner/result/result.h"

#define SYMPTOM_WRONG_VALUES "wrong values"

/* That, a hang, or a message without its numbers and names. */
char *symptom_of(const Result *result);

/* Whether it quotes the driver's own words for what went wrong, and so tells faults apart. */
bool symptom_names_cause(const char *symptom);
