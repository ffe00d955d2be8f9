/* What a failure shows of its cause by itself, without a look at other results. */
#pragma once

#include "runner/result/result.h"

typedef struct {
    char *text; /* "wrong values", or "SIGSEGV in lower_ballot" */
    char *key;  /* the same for failures that show the same, whatever their names and numbers */
    /* It is a call, a place or a message of the driver's, and so tells one cause from another. */
    bool is_telling;
    bool ends_in_quote; /* the text does, so that what follows it needs a comma */
} Sign;

/* Of a fail, crash or timeout. */
Sign sign_read(const Result *result);
void sign_clear(Sign *sign);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sign, sign_clear)

/*
 * A crash's innermost frame outside the runtime, as its function or else its place. It is NULL for
 * a kernel's own frame, which says no more than that the kernel ran.
 */
const char *sign_find_frame(const Result *result);
