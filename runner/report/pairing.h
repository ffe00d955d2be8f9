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
    const DeviceRecord *record;
} RunDevice;

/* Places among the devices. */
typedef struct {
    unsigned before;
    unsigned after;
} Pair;

typedef struct {
    GArray *devices;
    GPtrArray *labels; /* for each device: its id, and with several runs its run's name */
    GArray *pairs;
    GPtrArray *notes; /* a line for each device that has no counterpart */
    GPtrArray *cases; /* the names in any run, sorted */
} Pairing;

/* docs/comparing.md has the rule for pairs. The runs must outlive the pairing. */
Pairing *pairing_new(const NamedRun *runs, size_t count);
void pairing_free(Pairing *pairing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Pairing, pairing_free)

const RunDevice *pairing_device_at(const Pairing *pairing, unsigned place);

/* A device's result for a case, or NULL. */
const Result *pairing_find(const Pairing *pairing, unsigned place, const char *name);
