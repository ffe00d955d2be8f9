/* One buffer's recorded values, decoded. docs/comparing.md has the record's fields. */
#pragma once

#include "runner/result/result.h"
#include "runner/types/scalar.h"

typedef struct {
    const Result *result;
    const json_t *record;
    size_t count;
    size_t kept; /* the first elements; all of them if the record's file was read */
    size_t width;
    ScalarKind *kinds; /* of an element's scalars */
    size_t *offsets;   /* likewise, and one more for the element's size */
    bool may_flush[SCALAR_COUNT];
    GBytes *contents;        /* laid out as a file of values, for the elements kept */
    const double *allowed;   /* by element and scalar, or NULL */
    const uint8_t *bytes;    /* by element */
    const uint8_t *left_out; /* a bit for each element */
} Values;

/* NULL if the result has no sound record of the buffer. The result must outlive it. */
Values *values_read(const Result *result, const char *buffer);
void values_free(Values *values);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Values, values_free)

/* Whether the element was kept, and not left out. */
bool values_have(const Values *values, size_t element);

/* False if the result did not keep the nth scalar of that element. */
bool values_get(const Values *values, size_t element, size_t n, uint64_t *bits);

/* Whether a buffer's record is of one that is compared among devices only. */
bool values_are_answer(const json_t *record);
