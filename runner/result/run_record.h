/* What a run was: its cases, options and devices. docs/results.md has the members. */
#pragma once

#include "runner/result/problem.h"

#define RESULTS_FORMAT 1

/* Counted by reference. The documents are objects, and NULL where nothing was recorded. */
typedef struct {
    char *id;
    char *backend;
    char *name;
    char *driver;
    char *version;
    char *details;
    char *platform;
    GStrv features;
    json_t *limits;
    GStrv extensions;
    GStrv matrices; /* see matrix_shape_describe */
    char *file;
    GStrv settings;      /* "VAR=VALUE" of --driver */
    json_t *environment; /* the inherited variables that drivers are known to read */
    json_t *library; /* from the name of the driver's own library to what tells its builds apart */
    json_t *dependencies; /* likewise for the other libraries that came with it */
    json_t *lists;        /* digests of its known "failures", "skips" and "flakes" */
    char *log;
    GStrv aliases;
    json_t *unknown;
} DeviceRecord;

/* With NULL, an empty one. */
DeviceRecord *device_record_read(const json_t *record);
json_t *device_record_write(const DeviceRecord *device);
DeviceRecord *device_record_ref(DeviceRecord *device);
void device_record_unref(DeviceRecord *device);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviceRecord, device_record_unref)

/* An array of the records of an array of devices. */
json_t *device_records_write(const GPtrArray *devices);

/* Counted by reference. */
typedef struct {
    int64_t format;
    char *version;
    char *started;
    char *command;
    int64_t cases;
    char *selection;
    int64_t repeat;
    json_t *options;  /* those that bear on a verdict, by name; NULL if none were recorded */
    json_t *requests; /* from each --driver, --backend and --device to an array of ids */
    int64_t shard_index;
    int64_t shard_count; /* 0 without --shard */
    GPtrArray *problems;
    GPtrArray *devices;
    json_t *unknown;
} RunRecord;

/* With NULL, an empty one. */
RunRecord *run_record_read(const json_t *record);
json_t *run_record_write(const RunRecord *run);
RunRecord *run_record_ref(RunRecord *run);
void run_record_unref(RunRecord *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RunRecord, run_record_unref)

/* NULL if the run has no such device. */
const DeviceRecord *run_record_find_device(const RunRecord *run, const char *id);
