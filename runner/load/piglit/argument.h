/* The value of one `arg_in` or `arg_out`. */
#pragma once

#include "runner/plan/pool.h"
#include "runner/plan/snippet.h"
#include "runner/types/scalar.h"

enum {
    MAX_ARGUMENTS = 1024
};

typedef enum {
    FORM_VALUE,
    FORM_BUFFER,
    FORM_IMAGE,
    FORM_SAMPLER, /* of this and an image, no more than the index is read */
} Form;

typedef struct {
    const Snippet *source;
    unsigned index;
    Form form;
    ScalarKind scalar;
    unsigned width;
    uint32_t count; /* elements; 1 for a value */
    bool is_null;
    /* Whole elements in OpenCL C's layout, which repeat to the end. NULL for `random` and NULL. */
    const uint8_t *bytes;
    size_t size;
    const char *tolerance; /* an expression, or NULL */
    bool in_ulp;
    bool any_value; /* the tolerance is the format's way to allow every result */
} PiglitArgument;

/* The pool owns the result. */
const PiglitArgument *argument_read(const Snippet *source, bool is_output, Pool *pool,
                                    GError **error);

size_t argument_stride(const PiglitArgument *argument);
size_t argument_bytes(const PiglitArgument *argument);

/* A whole number as C writes it, from 0 to `most`. */
bool read_unsigned(const Snippet *place, const char *word, uint64_t most, uint64_t *number,
                   GError **error);
