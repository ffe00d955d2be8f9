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

/*
 * Where two answers differ only past the values that a result keeps, this runs both tasks again to
 * see those, and returns what differs. Otherwise NULL.
 */
char *difference_locate(const Task tasks[2], const Results *results, const Options *options);
