/* Accounts for every byte of one buffer's elements. */
#pragma once

#include "runner/execute/findings.h"
#include "runner/execute/ledger.h"

/* What a buffer's rounds have shown so far. Starts zeroed; the owner frees `stale` and `values`. */
typedef struct {
    unsigned round;
    Ledger *ledger; /* if set, and nothing has run, what is expected is entered there */
    uint8_t *stale; /* by element and scalar: in how many rounds it passed but still held poison */
    /* Of the latest round: */
    bool any_written;   /* the expectation applied to an element */
    bool any_unwritten; /* an element was checked to be unchanged */
    uint32_t unproven;  /* elements with a scalar that was stale in every round */
    uint32_t first_unproven;
    json_t *values; /* see recorder_finish */
} Proof;

/*
 * Holds what came back against the spec, and fails the outcome if it is wrong. Without an outcome
 * nothing has run, and only the spec is judged. Returns false, with an error, if that is at fault.
 */
bool verify_buffer(const Setup *setup, unsigned index, Site site, Proof *proof, Outcome *outcome,
                   GError **error);
