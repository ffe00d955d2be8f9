/* What a run that found no wrong byte comes to. */
#pragma once

#include "runner/execute/run_state.h"

/* Fails if the latest round checked nothing: with a skip, where all of it may rightly differ. */
bool verdict_require_checked(const Run *run, GError **error);

/* A check that may have missed a lost store, or -1. */
int verdict_find_stale(const Run *run, unsigned round);
void verdict_fail_stale(const Run *run, unsigned index);

/* Whether any buffer's values are kept for other devices. */
bool verdict_has_values(const Run *run);
/* Hands those to the outcome, and says what went unchecked. */
void verdict_pass(Run *run);
