/* What a device offers for compute, against what was tested. docs/triage.md has the rules. */
#pragma once

#include "runner/report/results.h"

typedef enum {
    OFFER_FAILED, /* a case that uses it failed, crashed, timed out or flaked, known or not */
    OFFER_UNTESTED,
    OFFER_PASSED,
    OFFER_STATE_COUNT,
} OfferState;

/* "failed", "untested" and "passed". */
extern const char *const offer_state_names[OFFER_STATE_COUNT];

/* A feature or an extension that the device has. */
typedef struct {
    const char *name;
    bool is_extension;
    OfferState state;
    size_t passed; /* cases that use it, as is the next */
    size_t failed;
} Offer;

/* Something for want of which cases skipped. */
typedef struct {
    char *name;     /* a feature, or a phrase such as "a higher max_group_size" */
    size_t unlocks; /* cases that are known to lack nothing else */
    size_t cases;   /* all that lack it */
} Lack;

typedef struct {
    const DeviceRecord *device;
    /* Older results do not say what their cases use. Then `offers` is empty. */
    bool knows_uses;
    GArray *offers; /* by state, rate of failure, features before extensions, and name */
    GArray *lacks;  /* those that unlock the most come first */
} Coverage;

/* The results must outlive it. */
Coverage *coverage_new(const Results *results, const DeviceRecord *device);
void coverage_free(Coverage *coverage);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

/* {"device", "knows_uses", "offers": [{"name", "kind", "state", "passed", "failed"}...],
 * "lacks": [{"name", "unlocks", "cases"}...]}, where "kind" is "feature" or "extension". */
json_t *coverage_write(const Coverage *coverage);
