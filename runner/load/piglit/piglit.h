/* piglit's OpenCL program tests, as cases. Each becomes a document that is planned like a spec. */
#pragma once

#include "runner/load/facts.h"

/* The highest version of OpenCL C to build for, such as "1.2". */
#define PIGLIT_VERSION_VARIABLE "PIGLIT_CL_VERSION"
/* The program of a .program_test file that names none: how -config reaches the workers. */
#define PIGLIT_SOURCE_VARIABLE "CROSSLANE_PIGLIT_SOURCE"

/* Marks the one case of a file without a [test]. */
#define PIGLIT_BUILD_TAG "piglit_build"

/* By the name alone. */
bool piglit_has_suffix(const char *path);

/* Whether a file found in a folder is a test. A .cl file without a configuration is not. */
bool piglit_is_test(const char *path);

/* Gives a spec that has its text the rest: a case for each [test], or one for the build. */
bool piglit_load(Spec *spec, GError **error);

/* 100 * major + minor, or 0 if the text is not such as "1.2". */
unsigned piglit_read_version(const char *text);

/* What it takes to pass. */
typedef enum {
    GOAL_VALUES,   /* the buffers come back as expected */
    GOAL_MISMATCH, /* every buffer with an expectation misses it */
    GOAL_LAUNCH,   /* there is no expectation; the launch ends, and keeps out of the guard bands */
    GOAL_BUILD,
    GOAL_REFUSAL, /* the build fails */
} Goal;

typedef enum {
    OPERAND_BUFFER,
    OPERAND_VALUE,
    OPERAND_NULL,
} OperandKind;

/* Where one of the kernel's arguments comes from. */
typedef struct {
    OperandKind kind;
    unsigned index;     /* among the plan's buffers, or its values */
    size_t local_bytes; /* what a null gives to a local pointer */
} Operand;

/* A test on one device: its document, and what no key of a spec can say. */
typedef struct {
    const Node *document;
    const char *unmet; /* the first of the file's conditions that the device misses, or NULL */
    Goal goal;
    WorkRange range;
    const Operand *operands;
    unsigned operand_count;
} Call;

/* The pool owns the result. Fails with BACKEND_ERROR_UNSUPPORTED where the test cannot be run. */
const Call *piglit_call(const PiglitTest *test, const Facts *facts, Pool *pool, GError **error);
