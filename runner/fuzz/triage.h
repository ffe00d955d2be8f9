/* From a device's failing seeds to a file for each of its faults. */
#pragma once

#include "runner/fuzz/faults.h"
#include "runner/reduce/reduce.h"
#include "runner/report/baseline.h"

typedef struct {
    const FoundDevice *device;
    WorkerOptions workers;
    const char *folder; /* of the findings */
    const char *unreduced_folder;
    FaultSet set;
} Triage;

/* Learns which of the earlier findings and of the baseline's cases still fail on the device. */
bool triage_recall(Triage *triage, const GPtrArray *findings, const GPtrArray *suite,
                   const Baseline *baseline, GError **error);

/*
 * Says in the result which fault it shows. If that is none seen so far, the failure is confirmed,
 * reduced for at most `seconds`, and saved. False if it cannot be saved.
 */
bool triage_failure(Triage *triage, const json_t *draft, Result *result, double seconds,
                    GError **error);
