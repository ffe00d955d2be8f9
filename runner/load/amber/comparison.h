/* Amber's comparisons of one scalar, as the ranges of values that meet them. */
#pragma once

#include "runner/load/amber/cursor.h"
#include "runner/plan/check.h"

typedef enum {
    RELATION_EQUAL,
    RELATION_UNEQUAL,
    RELATION_LESS,
    RELATION_LESS_OR_EQUAL,
    RELATION_GREATER,
    RELATION_GREATER_OR_EQUAL,
    RELATION_NEAR, /* within a tolerance */
} Relation;

typedef struct {
    double amount;
    bool is_percent; /* of the expected value */
} Tolerance;

/* That of RELATION_EQUAL for floats, and of RELATION_NEAR until a script gives one. */
extern const Tolerance default_tolerance;

/* Reads one to four, of which only the first applies to a buffer. */
Tolerance tolerances_read(Cursor *cursor);

/* All but its offset, line and wording. */
Probe comparison_probe(Relation relation, Tolerance tolerance, ScalarKind kind, Number expected);

/* For all the probes of one command. It lasts as long as the pool. */
const Wording *comparison_wording(Relation relation, Tolerance tolerance, Pool *pool);
