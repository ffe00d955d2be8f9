/* Whether one scalar that came back is right. */
#pragma once

#include "backends/reference.h"
#include "runner/plan/check.h"

typedef struct {
    const Formula *formula; /* NULL for values that are never undefined or inexact */
    const Column *column;   /* for the block in hand */
} Evaluated;

/* What one scalar of an element is held against. An absent part has no column. */
typedef struct {
    Evaluated expected;
    Evaluated bounds[TOLERANCE_COUNT];
    const ReferenceScalar *allowed; /* for the block, if the values are the reference's */
    bool may_flush;                 /* a denormal to zero */
} Criterion;

/* Whether a device with these features may flush the kind's denormals to zero. */
bool scalar_may_flush(ScalarKind kind, FeatureSet features);

/* Whether there is anything for criterion_validate to find in this block. */
bool criterion_is_doubtful(const Criterion *criterion);

/* Fails unless the spec gives this element an answer that a right driver can meet. */
bool criterion_validate(const Criterion *criterion, const Block *block, uint32_t place,
                        GError **error);

/* Whether the kernel must store a value there that is then checked, or only looked for. */
bool criterion_needs_store(const Criterion *criterion, uint32_t place);
/* Whether the reference leaves it unchecked. */
bool criterion_is_left(const Criterion *criterion, uint32_t place);

bool criterion_accepts(const Criterion *criterion, uint32_t place, uint64_t got);

/* How far from a value that came back the tolerances let another device's lie. */
Real criterion_allowance(const Criterion *criterion, uint32_t place, ScalarKind kind, uint64_t got);

/* Appends how far off a value is, and what was allowed; nothing where it has no tolerance. */
void criterion_append_distance(const Criterion *criterion, uint32_t place, uint64_t got,
                               GString *text);
