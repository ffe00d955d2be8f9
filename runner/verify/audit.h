/* Looks at what the reference left in the elements that a check covers. */
#pragma once

#include "runner/verify/allowed.h"

/* Of a check that has the reference's values. */
typedef struct {
    bool any_checked;   /* a scalar is written, and its value is known */
    uint32_t unchecked; /* elements with a scalar whose value may rightly differ */
    char *reason;       /* for the first of those */
    /* Of a check that has one written answer, on the reference as a device: */
    uint32_t unpromised; /* elements whose value may rightly differ */
    char *unpromised_reason;
} Audit;

/*
 * Fails with REFERENCE_ERROR_UNDEFINED if one of the block's `checked` elements holds an undefined
 * value. Otherwise adds them to the audit.
 */
bool audit_block(Audit *audit, ReferenceView view, const Check *check, const Block *block,
                 const bool *checked, GError **error);

void audit_clear(Audit *audit);

/* Whether `reference: true` leaves the scalar unchecked. A tolerance stands in for a bound. */
bool audit_leaves(ReferenceScalar allowed, ScalarKind kind, uint64_t own, bool has_tolerance);
