/* Whether two results agree on the buffers that have `compare` and no expectation. */
#pragma once

#include "runner/result/result.h"

/* Whether the result holds the values of such a buffer. It may be NULL. */
bool result_has_answer(const Result *result);

typedef enum {
    MATCH_AGREE,
    MATCH_UNKNOWN, /* they may rightly differ */
    MATCH_DIFFER,
} Match;

/* Of two results that have answers. Unless they agree, `reason` is set to why. */
Match answers_match(const Result *one, const Result *other, GString *reason);
