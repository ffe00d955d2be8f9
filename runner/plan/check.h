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
    /* These two leave the rest of the buffer unchecked. See runner/verify/probes.h. */
    EXPECT_PROBES, /* a range of values for each of some scalars */
    EXPECT_BUFFER, /* what another buffer holds at that time */
    EXPECT_COUNT,
} ExpectSource;

typedef enum {
    TOLERANCE_ULP,
    TOLERANCE_ABSOLUTE,
    TOLERANCE_RELATIVE,
    TOLERANCE_COUNT,
} ToleranceKind;

/* What a message puts around the value that a test states. */
typedef struct {
    const char *before;
    const char *after;
} Wording;

/* What one scalar must hold. It need not be of the buffer's own type. */
typedef struct {
    size_t offset;   /* bytes from element 0; the scalar lies within one element */
    uint64_t low;    /* the bits of the least value in the range, and of the greatest */
    uint64_t high;   /* likewise; below `low` for a range that is empty */
    uint64_t stated; /* for messages, as are the next two */
    const Wording *wording;
    ScalarKind stated_kind;
    unsigned line;
    ScalarKind kind;
    bool excludes; /* the right values are those outside the range */
    bool accepts_nan;
} Probe;

typedef enum {
    DISTANCE_BYTES,     /* none may differ, padding included */
    DISTANCE_RMS,       /* the root of the mean square of the scalars' differences */
    DISTANCE_HISTOGRAM, /* the earth mover's, in the worst of four channels of bytes */
} DistanceKind;

/* Of two buffers with the same size. */
typedef struct {
    unsigned other; /* among the plan's */
    DistanceKind distance;
    double bound;
    const Slot *slots; /* of the scalars that are compared, which repeat after `stride` bytes */
    uint32_t slot_count;
    uint32_t stride;
    unsigned line;
} Likeness;

typedef struct {
    unsigned buffer; /* among the plan's */
    ExpectSource source;
    Contents expect;
    GArray *probes;                      /* for EXPECT_PROBES; otherwise NULL */
    Likeness likeness;                   /* for EXPECT_BUFFER */
    GArray *tolerances[TOLERANCE_COUNT]; /* of Part; of two for one scalar, the later holds */
    /* Conditions on each element, or NULL. docs/spec-format.md has their meaning. */
    const Formula *satisfies;
    const Formula *written;
    const Formula *active;
    const Formula *ignore;
    const Formula *forbidden;
    const Formula *twin;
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

/* Whether its source is EXPECT_PROBES or EXPECT_BUFFER. */
bool check_is_partial(const Check *check);
