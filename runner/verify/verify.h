/* Accounts for every byte of one buffer's elements, against one check. */
#pragma once

#include "runner/evidence/findings.h"
#include "runner/verify/audit.h"
#include "runner/verify/golden.h"
#include "runner/verify/tally.h"

/* What a check's rounds have shown so far. Starts zeroed. */
typedef struct {
    unsigned round;
    Golden *golden; /* if set, and nothing has run, what is expected is entered there */
    uint8_t *stale; /* by element and scalar: in how many rounds it passed but still held poison */
    /* Of the latest round: */
    bool any_written;     /* the expectation applied to an element */
    bool any_unwritten;   /* an element was checked to be unchanged */
    bool holds_at_first;  /* a partial check, of the initial contents too */
    uint32_t stale_count; /* elements with a scalar that was stale in every round */
    uint32_t first_stale;
    json_t *values; /* see recorder_finish */
    Tally *tally;   /* for `forbidden` */
    Audit audit;
} CheckState;

void check_state_clear(CheckState *state);

/*
 * Holds what came back against the spec, and fails the outcome if it is wrong. Without an outcome
 * nothing has run, and only the spec is judged. Returns false, with an error, if that is at fault.
 */
bool verify_check(const Setup *setup, const Check *check, Site site, CheckState *state,
                  Outcome *outcome, GError **error);
