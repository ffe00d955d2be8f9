/* What is expected of a device: known failures, skips and flakes, in deqp-runner's formats. */
#pragma once

#include "runner/load/suite.h"
#include "runner/report/results.h"

typedef struct {
    const char *baseline;      /* a file for every device, a folder of files by id, or NULL */
    const char *const *skips;  /* files, ending with NULL; or NULL */
    const char *const *flakes; /* likewise */
} BaselinePaths;

typedef struct Baseline Baseline;

/* With NULL for the device, it reads only the files that serve every device. */
Baseline *baseline_load(const BaselinePaths *paths, const DeviceRecord *device, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* For DeviceRecord.lists. Comments and the order of lines do not count. */
json_t *baseline_digests(const Baseline *baseline);

/* The result of a case that a list of skips keeps from being run, or NULL. */
Result *baseline_skip(const Baseline *baseline, const char *name, const char *device_id);

/* Whether the device declined the case, as against a list of skips, or a lack of other devices. */
bool result_is_device_skip(const Result *result);

/* Whether the case is listed as a known failure with just this status. */
bool baseline_lists(const Baseline *baseline, const char *name, Status status);

/* Sets `expected`, `baseline` and `baseline_line` in a result that a list has a say in. */
void baseline_mark(const Baseline *baseline, Result *result);

/* Appends to `problems` a warning for each file with entries that fit none of `cases`. */
void baseline_find_stale(const Baseline *baseline, const GPtrArray *cases, GPtrArray *problems);

/* Likewise if the folder has files for the device's driver, but none for its version. */
void baseline_check_version(const char *folder, const DeviceRecord *device, GPtrArray *problems);

/* deqp-runner's word for a status: "Fail". */
const char *baseline_status_name(Status status);

/* A list's lines, without their ends or a byte order mark. */
GStrv list_read(const char *path, GError **error);

/* A status as a baseline gives it. */
typedef struct {
    const char *word;
    unsigned failures; /* a bit for each Status that it expects; none for a word such as "Pass" */
} ListedStatus;

bool listed_status_expects(const ListedStatus *listed, Status status);

/* Reads "name,Status". For a comment or a blank line it succeeds, and `name` is NULL. */
bool baseline_parse_line(const char *line, char **name, const ListedStatus **listed,
                         GError **error);

/* The file of known failures that a folder has for a device, or NULL. */
char *baseline_find_file(const char *folder, const DeviceRecord *device);

/*
 * Makes the baseline at `path`, a file or a folder, agree with the results. Comments stay, and so
 * do entries for cases that did not run, unless `prune` is set. New entries go under their groups'
 * titles. Appends to `changes` a line for each.
 */
bool baseline_update(const char *path, const Results *results, bool prune, GString *changes,
                     GError **error);
