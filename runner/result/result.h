/* One case on one device, as it is sent, stored and reported. docs/results.md has the members. */
#pragma once

#include "runner/result/record.h"

/* In a backtrace, a frame that lies in no file, such as a kernel that was compiled into memory. */
#define FRAME_GENERATED "generated code"

/* Counted by reference. Texts are never NULL, and are changed with text_set. */
typedef struct {
    char *name; /* of the case */
    char *device;
    Status status;
    char *message;
    double seconds;
    char *detail;
    char *log;
    GStrv backtrace; /* of a crash: its frames, from the innermost */
    GStrv notes;     /* of `check`: why a backend would skip the case */

    /* What was run: */
    char *about;
    char *spec;
    char *spec_name;
    char *digest;
    json_t *includes; /* see includes.h */

    /* From the worker's Outcome: */
    Blame blame;
    char *blame_reason;
    GStrv uses;   /* features and extensions */
    GStrv traits; /* see runner/evidence/traits.h */
    int64_t invocations;
    int64_t unchecked;
    int64_t subgroup_size;
    char *glsl;
    char *driver_source;
    json_t *pictures;
    json_t *outcomes;
    json_t *values;
    char *values_folder; /* see value_files.h; NULL if there is none, and never in a record */
    json_t *depends;
    json_t *witness; /* only until it has its blame */
    bool whole_file;
    bool passes_alone;

    /* From the pool: */
    int64_t runs;
    Status first_status; /* STATUS_NONE unless it was retried, as is the next */
    Status retry_status;
    GStrv neighbours; /* the other cases that it takes to see the failure */

    /* From the lists: */
    Status baseline; /* or STATUS_NONE */
    char *baseline_line;
    Expectation expected;

    char *again;
    char *spec_text;
    json_t *unknown; /* what a newer crosslane added, kept for when the result is written again */
} Result;

Result *result_new(const char *name, const char *device, Status status, const char *message);
/* `spec_path` is of the case's file. The name and the device are left empty. */
Result *result_from_outcome(const Outcome *outcome, const char *spec_path);
Result *result_ref(Result *result);
void result_unref(Result *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Result, result_unref)

/* Never fails: what the record lacks is empty, and a status that is not known is STATUS_NONE. */
Result *result_read(const json_t *record);
json_t *result_write(const Result *result);

/* Copies the other's GLSL and what the driver was given, unless it has its own. */
void result_take_sources(Result *result, const Result *other);

/* Fail, crash or timeout: what a retry may clear and a baseline may list. */
bool status_is_failure(Status status);

/* Whether it fails a run: an error, or a result that the lists do not expect. */
bool result_is_unexpected(const Result *result);

/* A failure or flake that a baseline or a list of flakes expects. */
bool result_is_known(const Result *result);

/* "the driver: " and the reason, or "" if it has no blame. */
char *result_blame_text(const Result *result);

/* What a result amounts to, from the least telling to the most. */
typedef enum {
    RESULT_PASSED,
    RESULT_SKIPPED,
    RESULT_KNOWN,
    RESULT_UNEXPECTED,
    RESULT_KIND_COUNT,
} ResultKind;

ResultKind result_kind(const Result *result);

/* The first part of the case's name. */
char *result_area(const Result *result);
