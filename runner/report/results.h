/*
 * results.jsonl, the one record of a run: reading, merging and judging it. Every report is made
 * from a Results. docs/results.md lists the records' fields; record_text and its kin read them.
 */
#pragma once

#include "runner/workers/protocol.h"

#define RESULTS_FORMAT 1
#define RESULTS_FILE "results.jsonl"

#define REPORT_ERROR (report_error_quark())
GQuark report_error_quark(void);

/* Every message starts with "FILE:LINE: " or "FILE: " where one is at fault. */
typedef enum {
    REPORT_ERROR_FILE,     /* cannot be read or written */
    REPORT_ERROR_SYNTAX,   /* not what such a file holds */
    REPORT_ERROR_NEWER,    /* of a format after RESULTS_FORMAT */
    REPORT_ERROR_MISMATCH, /* files that do not belong together */
    REPORT_ERROR_SHARD,    /* a shard is missing, or there twice */
} ReportError;

typedef enum {
    EXIT_AS_EXPECTED,
    EXIT_UNEXPECTED,
    EXIT_ERROR,
    EXIT_UNTESTED,
} ExitStatus;

/* The graver: an error, then something unexpected, then something untested. */
ExitStatus exit_status_worse(ExitStatus one, ExitStatus other);

/* Each array holds json_t objects, which the Results owns. */
typedef struct {
    GPtrArray *runs;     /* the "run" records: one, or one for each shard or file merged */
    GPtrArray *devices;  /* theirs, each id once */
    GPtrArray *results;  /* the "result" records; once read, sorted by case and then device id */
    GPtrArray *problems; /* what is wrong beyond any one case, each once: see problem_new */
    GHashTable *index;
} Results;

Results *results_new(void);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/*
 * Checks a record and keeps a reference to it. A result has a "case", one of the statuses, and a
 * "device" that is among `devices`; no two have the same case and device. Other fields may be
 * missing, or of any type. Records of unknown types are passed over.
 */
bool results_add(Results *results, json_t *record, GError **error);

/* Reads one output folder or results file, be it a lone shard. A cut-off last line is left out. */
Results *results_read(const char *path, GError **error);

/* Reads several as one run; `paths` ends with NULL. Shards must make up whole runs. */
Results *results_merge(const char *const *paths, GError **error);

/* Puts `results` in the order that reading gives. */
void results_sort(Results *results);

/* NULL if there is none. */
json_t *results_find(const Results *results, const char *name, const char *device_id);
json_t *results_find_device(const Results *results, const char *device_id);

/* How many results the runs set out to get from a device. */
size_t results_planned(const Results *results, const char *device_id);

/* An array of problems that the results imply: cases without a result, or nothing but skips. */
json_t *results_shortfalls(const Results *results);

/* The run's exit status, from its results, problems and shortfalls. */
ExitStatus results_verdict(const Results *results);

Status result_status(const json_t *result);

/* Whether it makes a run red: a failure or flake that no list expects, an error, or a stale pass.
 */
bool result_is_unexpected(const json_t *result);

/* A failure or flake that a baseline or a list of flakes expects. */
bool result_is_known(const json_t *result);

/* What a result amounts to, from the least telling to the most. */
typedef enum {
    RESULT_PASSED,
    RESULT_SKIPPED,
    RESULT_KNOWN,
    RESULT_UNEXPECTED,
    RESULT_KIND_COUNT,
} ResultKind;

ResultKind result_kind(const json_t *result);

/* The first part of the case's name. */
char *result_area(const json_t *result);

/*
 * A record with "severity", "message" and perhaps "log". The severity is "error", "untested" or,
 * for EXIT_AS_EXPECTED, "warning".
 */
json_t *problem_new(ExitStatus effect, const char *log, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
ExitStatus problem_effect(const json_t *problem);

/* A file of records that is written a line at a time, so that a killed run keeps what it had. */
typedef struct RecordWriter RecordWriter;

typedef enum {
    WRITE_NEW,     /* the file must not exist */
    WRITE_REPLACE, /* empties it */
    WRITE_APPEND,  /* after dropping a cut-off last line */
} WriteMode;

/* Fails if another process is writing the file. */
RecordWriter *record_writer_open(const char *path, WriteMode mode, GError **error);
bool record_writer_add(RecordWriter *writer, const json_t *record, GError **error);
/* Returns when all that was added would survive a loss of power. */
bool record_writer_sync(RecordWriter *writer, GError **error);
void record_writer_free(RecordWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordWriter, record_writer_free)

/* Gives `visit` each record of such a file. Its errors are prefixed with the file and line. */
typedef bool RecordVisitor(void *context, json_t *record, GError **error);
bool records_read(const char *path, RecordVisitor *visit, void *context, GError **error);

/* Sets REPORT_ERROR_FILE from errno, and returns false. */
bool report_file_error(const char *path, GError **error);
