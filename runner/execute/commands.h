/* Carries out a plan's commands: fills the buffers, launches, and judges what came back. */
#pragma once

#include "runner/launch/stand_in.h"
#include "runner/result/outcome.h"

/*
 * `kernels` has one for each step. Wrong bytes fail the outcome; anything else that ends the run is
 * an error. Runs again with other poison for as long as a store could have been lost unseen.
 */
bool commands_run(const Setup *setup, Device *device, Kernel *const *kernels, Outcome *outcome,
                  GError **error);

/* Likewise. Afterwards the stand-in has the result of its last job. */
bool commands_run_stand_in(StandIn *stand_in, Outcome *outcome, GError **error);

/* Judges the spec alone, over made-up subgroups of the size in the setup's facts. */
bool commands_dry_run(const Setup *setup, GError **error);
