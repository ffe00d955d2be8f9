/* The last step of a run: verdicts on the buffers that are compared among devices only. */
#pragma once

#include "runner/cli/output.h"
#include "runner/cli/select.h"

/* Records each, and prints those that are news. `baselines` is by FoundDevice. */
bool agreements_settle(Output *output, const CaseSelection *cases, const DeviceSelection *devices,
                       GHashTable *baselines, bool in_full, GError **error);
