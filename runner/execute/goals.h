/* The verdicts of piglit tests that ask for something other than the right values. */
#pragma once

#include "runner/execute/setup.h"
#include "runner/result/outcome.h"

/*
 * Whether the attempt to build, which left `error` as it is, decides the case. A refusal that was
 * expected is cleared.
 */
bool goal_ends_with_build(const Plan *plan, Outcome *outcome, GError **error);

/* In place of trial_run, for GOAL_LAUNCH and GOAL_MISMATCH. */
bool goal_launch(const Setup *setup, Device *device, Kernel *const *kernels, Outcome *outcome,
                 GError **error);
