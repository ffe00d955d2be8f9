/* Verdicts on buffers that are compared among devices only, which no one worker can give. */
#pragma once

#include "runner/report/results.h"

/* Whether the result holds the values of such a buffer. It may be NULL. */
bool result_has_answer(const json_t *result);

typedef enum {
    ACCORD_AGREE,
    ACCORD_UNKNOWN, /* they may rightly differ */
    ACCORD_DIFFER,
} Accord;

/* Of two results that have answers. Unless they agree, `reason` is set to why. */
Accord answers_accord(const json_t *one, const json_t *other, GString *reason);

/*
 * An "agreement" record for the nth of one case's `count` results: a pass if most of those that it
 * can be held against agree with it, a skip if there are none, and otherwise a failure. NULL unless
 * it and another have answers. Results may be NULL; `labels` name their devices.
 */
json_t *agreement_judge(const json_t *const *results, const char *const *labels, size_t count,
                        size_t index);

/* An array of such records, for each result whose verdict one would change. */
json_t *agreements_find(const Results *results);
