/* Following up answers that differ among devices, which no one worker sees. */
#pragma once

#include "runner/cli/options.h"
#include "runner/report/pairing.h"
#include "runner/workers/pool.h"

/*
 * Sets the blame of each result whose answer fails against the other devices' in these runs.
 * `cases` may be NULL: then specs are loaded from where the results say, if they are unchanged.
 */
void differences_blame(const NamedRun *runs, size_t count, const GPtrArray *cases,
                       const Options *options);
