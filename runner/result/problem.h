/* Exit statuses, and trouble that belongs to no one case. */
#pragma once

#include "runner/result/record.h"

typedef enum {
    EXIT_AS_EXPECTED,
    EXIT_UNEXPECTED,
    EXIT_ERROR,
    EXIT_UNTESTED,
} ExitStatus;

/* The graver: an error, then something unexpected, then something untested. */
ExitStatus exit_status_worse(ExitStatus one, ExitStatus other);

/* Counted by reference. */
typedef struct {
    ExitStatus effect; /* EXIT_AS_EXPECTED for a warning */
    char *message;
    char *log; /* what the driver printed; empty but never NULL */
} Problem;

Problem *problem_new(ExitStatus effect, const char *log, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
Problem *problem_ref(Problem *problem);
void problem_unref(Problem *problem);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_unref)

Problem *problem_read(const json_t *record);
json_t *problem_write(const Problem *problem);

/* "error", "unexpected", "untested" or "warning". */
const char *problem_severity(const Problem *problem);

/* An array that owns a reference to each of its problems. */
GPtrArray *problems_new(void);
void problems_extend(GPtrArray *problems, const GPtrArray *more);
json_t *problems_write(const GPtrArray *problems);
