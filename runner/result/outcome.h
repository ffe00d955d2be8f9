/* What came of one case on one device. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum {
    /* How many scalars of a buffer with `compare` a result holds; a file has them all. */
    COMPARED_SCALARS = 1 << 18,
};

typedef enum {
    STATUS_PASS,
    STATUS_FAIL,
    STATUS_SKIP,
    STATUS_CRASH,
    STATUS_TIMEOUT,
    STATUS_FLAKE,
    STATUS_ERROR,
    STATUS_COUNT,
} Status;

/* Where a status is optional. */
#define STATUS_NONE STATUS_COUNT

/* As results.jsonl writes them, indexed by Status, ending with NULL. */
extern const char *const status_names[];

/* Whose fault a failure is. */
typedef enum {
    BLAME_NONE,    /* the question was not asked */
    BLAME_DRIVER,  /* the kernel is well defined, and the reference meets the expectation */
    BLAME_KERNEL,  /* it is undefined, or the reference misses the expectation too */
    BLAME_UNKNOWN, /* the reference cannot tell */
    BLAME_COUNT,
} Blame;

/* As results.jsonl writes them, indexed by Blame. The first is NULL. */
extern const char *const blame_names[];

typedef struct {
    Status status;
    /* One line: the cause, or for a pass any notes, such as that the launch was split. */
    GString *message;
    /* Lines that follow the message, each ending with a newline and not indented as a whole. */
    GString *detail;
    Blame blame;
    /* Why, in one line. Any further lines name the places. */
    GString *blame_reason;
    /* Elements that were not checked, since their values may rightly differ. */
    uint64_t unchecked;

    /* The size that the kernel saw, or 0 if its lanes were not recorded. */
    unsigned subgroup_size;
    /* What the case is made of, or NULL: see runner/evidence/portrait.h. */
    GStrv uses;
    GStrv traits;
    uint64_t invocations;
    /* For whoever debugs a failure, or NULL. Any bytes; the outcome owns them. */
    char *glsl;
    char *driver_source;
    /* JSON documents that the outcome owns, or NULL: see docs/reports.md and docs/comparing.md. */
    json_t *pictures; /* an array */
    json_t *outcomes; /* an array: the counts of a litmus test */
    json_t *values;   /* an object, by the buffer's name */
    json_t *depends;  /* an object: what the values depend on */
    json_t *witness;  /* for blame: see runner/evidence/witness.h */
    /* Set before the case runs: where large values go (see value_files.h), or NULL. */
    const char *values_folder;
    /* Likewise: a folder for the buffers as they came back, or NULL. */
    const char *dump;
    /* From the path of each file that a kernel included to its SHA-256. */
    GHashTable *includes;
    /* The cause is the file's conditions or its build, and so holds for all the file's cases. */
    bool whole_file;
    /* It failed in a program shared with other cases, and passed alone. The status is a fail. */
    bool passes_alone;
    /* The process must run no other case. */
    bool device_lost;
} Outcome;

/* Starts as a pass. */
Outcome *outcome_new(void);
void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)

/* Adds a clause to the message. */
void outcome_say(Outcome *outcome, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Sets the status that the error stands for. Its first line is the message, the rest the detail. */
void outcome_set_error(Outcome *outcome, const GError *error);

/* A JSON string of any bytes. */
json_t *json_text(const char *text);
