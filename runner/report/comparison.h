/* What differs among the devices of one run, or from a first run to later ones. */
#pragma once

#include "runner/report/pairing.h"

typedef enum {
    CHANGE_REGRESSION,
    CHANGE_FIX,
    CHANGE_NEW_FAILURE,
    CHANGE_OTHER_FAILURE,
    CHANGE_ERROR,
    CHANGE_NEW_SKIP,
    CHANGE_MISSING,
    CHANGE_NEW_PASS,
    CHANGE_NONE,
} Change;

typedef struct {
    const char *name; /* of the case */
    char *text;
} Remark;

/* Each GArray holds Remarks, in the order of the cases. */
typedef struct {
    GArray *changes[CHANGE_NONE];
    GPtrArray *conditions; /* phrases for what the later run had that the earlier did not */
    GPtrArray *files;      /* the specs and included files that changed */
    size_t tested;         /* cases that both ran */
} PairChanges;

typedef struct {
    GArray *fails;
    GArray *passes;
} Outliers;

typedef struct {
    Pairing *pairing;
    PairChanges *pairs;  /* for each of the pairing's */
    Outliers *outliers;  /* for each device: where it alone fails or passes */
    GArray *splits;      /* other cases on which the devices of one run disagree */
    GArray *distances;   /* buffers whose values are all acceptable, but not the same */
    size_t identical;    /* buffers whose values are the same wherever they are comparable */
    GHashTable *excused; /* from a cause to how many buffers may rightly differ by it */
} Comparison;

/* The runs must outlive it. */
Comparison *comparison_new(const NamedRun *runs, size_t count);
void comparison_free(Comparison *comparison);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* A regression is unexpected, a new error is an error, and with no case in common it is untested.
 */
ExitStatus comparison_verdict(const Comparison *comparison);

/* Empty for one device. `brief` cuts long lists short, but never the regressions and fixes. */
char *comparison_text(const Comparison *comparison, bool brief);

/* The text for the devices of one run. */
char *comparison_within(const Results *results, bool brief);
