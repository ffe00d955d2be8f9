/* The devices of one or more runs side by side, and which is held against which. */
#pragma once

#include "runner/report/results.h"

typedef struct {
    const Results *results;
    const char *name; /* as the user gave it */
} NamedRun;

/* One device of one run. */
typedef struct {
    const NamedRun *run;
    const json_t *device;
} Entrant;

/* Places among the entrants. */
typedef struct {
    unsigned before;
    unsigned after;
} Pair;

typedef struct {
    GArray *entrants;
    GPtrArray *labels; /* for each entrant: its id, and with several runs its run's name */
    GArray *pairs;
    GPtrArray *notes; /* a line for each device that has no counterpart */
    GPtrArray *cases; /* the names in any run, sorted */
} Lineup;

/* docs/comparing.md has the rule for pairs. The runs must outlive the lineup. */
Lineup *lineup_new(const NamedRun *runs, size_t count);
void lineup_free(Lineup *lineup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lineup, lineup_free)

/* The nth entrant's result for a case, or NULL. */
const json_t *lineup_find(const Lineup *lineup, unsigned entrant, const char *name);
