/*
 * results.jsonl, the one record of a run: reading, merging and judging it. Every report is made
 * from a Results. docs/results.md lists the records' fields.
 */
#pragma once

#include "runner/result/result.h"
#include "runner/result/run_record.h"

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

/* It holds a reference to all that is in its arrays. */
typedef struct {
    GPtrArray *runs;     /* RunRecords: one, or one for each shard or file merged */
    GPtrArray *devices;  /* their DeviceRecords, each id once */
    GPtrArray *results;  /* once read, sorted by case and then device id */
    GPtrArray *problems; /* each once */
    /* An error for each shard that a merged set lacks. With any, the results are incomplete. */
    GPtrArray *missing_shards;
    GHashTable *index;
} Results;

Results *results_new(void);
void results_free(Results *results);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Results, results_free)

/* These take a reference of their own. */
bool results_add_run(Results *results, RunRecord *run, GError **error);
void results_add_problem(Results *results, Problem *problem);
/* It needs a name, a status and one of `devices`, and no two have the same name and device. */
bool results_add_result(Results *results, Result *result, GError **error);
/* Changes the result of the same name and device: see agreement.h. */
bool results_add_agreement(Results *results, const Result *agreement, GError **error);

/* Reads a record and adds it. Those of unknown types are passed over. */
bool results_add(Results *results, const json_t *record, GError **error);

/* Reads one output folder or results file, be it a lone shard. A cut-off last line is left out. */
Results *results_read(const char *path, GError **error);

/* For the results that have none yet: see value_files.h. */
void results_set_values_folder(Results *results, const char *folder);

/* Reads several as one run; `paths` ends with NULL. Shards must make up whole runs, and a device's
 * conditions be the same in all. */
Results *results_merge(const char *const *paths, GError **error);

/* Likewise, but shards that are not there go into `missing_shards`. */
Results *results_merge_available(const char *const *paths, GError **error);

/* Puts `results` in the order that reading gives. */
void results_sort(Results *results);

/* NULL if there is none. */
Result *results_find(const Results *results, const char *name, const char *device_id);
const DeviceRecord *results_find_device(const Results *results, const char *device_id);

/* A new array of one device's results, which it does not own. */
GPtrArray *results_of_device(const Results *results, const char *device_id);

const DeviceRecord *results_device_at(const Results *results, unsigned index);

/* An array of problems that the results imply: missing shards, cases without a result, or nothing
 * but skips. */
GPtrArray *results_shortfalls(const Results *results);

/* The run's exit status, from its results, problems and shortfalls. */
ExitStatus results_verdict(const Results *results);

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
/* Removes the records of this type that end the file. */
bool record_writer_drop_last(RecordWriter *writer, const char *type, GError **error);
/* Returns when all that was added would survive a loss of power. */
bool record_writer_sync(RecordWriter *writer, GError **error);
void record_writer_free(RecordWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RecordWriter, record_writer_free)

/* Gives `visit` each record of such a file. Its errors are prefixed with the file and line. */
typedef bool RecordVisitor(void *context, json_t *record, GError **error);
bool records_read(const char *path, RecordVisitor *visit, void *context, GError **error);

/* Sets REPORT_ERROR_FILE from errno, and returns false. */
bool report_file_error(const char *path, GError **error);
