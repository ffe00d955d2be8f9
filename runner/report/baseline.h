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

/* `device` is a device's record. With NULL, it reads only the files that serve every device. */
Baseline *baseline_load(const BaselinePaths *paths, const json_t *device, GError **error);
void baseline_free(Baseline *baseline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Baseline, baseline_free)

/* "FILE:LINE" of the pattern that keeps a case from being run, or NULL. */
const char *baseline_skip_line(const Baseline *baseline, const char *name);

/* Whether the case is listed as a known failure with just this status. */
bool baseline_lists(const Baseline *baseline, const char *name, Status status);

/* Adds "expected", "baseline" and "baseline_line" to a result that a list has a say in. */
void baseline_mark(const Baseline *baseline, json_t *result);

/* Appends to `problems` a warning for each file with entries that fit none of `cases`. */
void baseline_find_stale(const Baseline *baseline, const GPtrArray *cases, json_t *problems);

/* deqp-runner's word for a status: "Fail". */
const char *baseline_status_name(Status status);

/* A list's lines, without their ends or a byte order mark. */
GStrv list_read(const char *path, GError **error);

/* Reads "name,Status". For a comment or a blank line it succeeds, and `name` is NULL. */
bool baseline_parse_line(const char *line, char **name, Status *status, GError **error);

/* The file of known failures that a folder has for a device, or NULL. */
char *baseline_find_file(const char *folder, const json_t *device);

/*
 * Makes the baseline at `path`, a file or a folder, agree with the results. Comments stay, and so
 * do entries for cases that did not run, unless `prune` is set. Appends to `changes` a line for
 * each.
 */
bool baseline_update(const char *path, const Results *results, bool prune, GString *changes,
                     GError **error);
