/* Partial checks: ranges for some of a buffer's scalars, or its likeness to another buffer. */
#pragma once

#include "runner/verify/verify.h"

bool probe_is_empty(const Probe *probe);

/*
 * As verify_check, for a buffer that has come back. `other` is the buffer of a Likeness. Fails only
 * on the reference, if a scalar that is looked at is undefined.
 */
bool probes_verify(const Check *check, Site site, const Memory *other, CheckState *state,
                   Outcome *outcome, GError **error);

/* For a reproducer. No probe may exclude, and a Likeness must be to a buffer's initial bytes. */
void probes_enter(const Check *check, const GArray *memories, Golden *golden);

/* After the last of those: puts the intervals in order, and makes one of those for one scalar. */
void probes_merge(Golden *golden);
