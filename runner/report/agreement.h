/* Verdicts on buffers that are compared among devices only, which no one worker can give. */
#pragma once

#include "runner/report/results.h"
#include "runner/result/match.h"

/*
 * An agreement, which is the later verdict for the nth of one case's `count` results: a pass if
 * most of those that it can be held against agree with it, a skip if there are none, and otherwise
 * a failure. NULL unless it and another have answers. Results may be NULL; `labels` name their
 * devices.
 */
Result *agreement_judge(const Result *const *results, const char *const *labels, size_t count,
                        size_t index);

/* An array of agreements, for each result whose verdict one would change. */
GPtrArray *agreements_find(const Results *results);

json_t *agreement_write(const Result *agreement);
