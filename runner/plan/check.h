/* What one buffer must hold after a launch. */
#pragma once

#include "runner/plan/buffer.h"

/* Where a check's expected values come from. Each has a row in runner/verify/oracle.c. */
typedef enum {
    EXPECT_UNCHANGED,   /* the buffer's initial contents */
    EXPECT_STORED,      /* nowhere: any value will do, if the kernel stored it */
    EXPECT_EXPRESSIONS, /* the parts of `expect` */
    EXPECT_BYTES,       /* the elements of `expect` */
    EXPECT_DEVICES,     /* other devices, whose results are compared afterwards */
    EXPECT_REFERENCE,   /* the reference, which runs all the plan's steps */
    EXPECT_COUNT,
} ExpectSource;

typedef enum {
    TOLERANCE_ULP,
    TOLERANCE_ABSOLUTE,
    TOLERANCE_RELATIVE,
    TOLERANCE_COUNT,
} ToleranceKind;

typedef struct {
    unsigned buffer; /* among the plan's */
    ExpectSource source;
    Contents expect;
    GArray *tolerances[TOLERANCE_COUNT]; /* of Part; of two for one scalar, the later holds */
    /* Conditions on each element, or NULL. docs/spec-format.md has their meaning. */
    const Formula *satisfies;
    const Formula *written;
    const Formula *active;
    const Formula *ignore;
    bool any_order;
    bool is_subgroup_invariant; /* devices must agree, whatever their subgroups */
    bool must_differ;           /* the check passes only if the buffer misses what is expected */

    Uses uses;               /* by all of its formulas */
    bool reads_self;         /* `expect` depends on the buffer's initial contents */
    bool expectation_varies; /* with the device's facts, or with what came back */
} Check;

bool check_has_tolerance(const Check *check);

/* Whether a scalar that gets no expected value may hold any; otherwise it must be unchanged. */
bool check_is_open(const Check *check);
