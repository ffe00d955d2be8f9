/* Failures that appear to share a cause. docs/triage.md has the rules. */
#pragma once

#include "runner/report/results.h"

/* Fails, crashes and time-outs of one device: all unexpected, or all known. */
typedef struct {
    const DeviceRecord *device;
    char *title; /* one line, which says what they share */
    bool is_known;
    GPtrArray *results; /* in the order of their names */
    const Result *smallest;
} Group;

/*
 * An array of Group that has each fail, crash and time-out once, and no other result. They come by
 * device, the unexpected before the known, and then the largest first. The results must outlive it.
 */
GPtrArray *groups_find(const Results *results);

json_t *group_write(const Group *group);
void group_free(void *pointer);
