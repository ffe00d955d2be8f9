/* Whether values that missed an expectation, or another device's, could be right all the same. */
#pragma once

#include "runner/launch/stand_in.h"
#include "runner/result/result.h"

/*
 * Why the reference, which has run, allows all the values that the failure shows. NULL if it rules
 * one out, or if the failure shows none.
 */
char *leeway_find(const StandIn *stand_in, const Result *failure);

/* Whether the stand-in, which has run, rules out the answer in a buffer with `subgroup_invariant`.
 */
bool leeway_rules_out_invariant(const StandIn *stand_in, const Result *failure);
