/*
 * Which cases were under way when a run was killed, or took the machine down. The journal lies
 * beside results.jsonl while a run lasts, and reaches the disk before the cases that it names
 * start.
 */
#pragma once

#include "runner/report/results.h"

typedef enum {
    SUSPICION_NONE,
    SUSPICION_PRESENT, /* it had been handed to a worker, as had others */
    SUSPICION_ALONE,   /* nothing else was running */
} Suspicion;

typedef struct Journal Journal;

/* With `resume` it reads and continues the folder's journal; otherwise it starts a new one. */
Journal *journal_open(const char *folder, bool resume, GError **error);

/* What the earlier runs left on a case. It means something only if the case has no result. */
Suspicion journal_suspicion(const Journal *journal, const char *device_id, const char *name);

/* `tests` holds the Cases that are about to start. */
bool journal_add(Journal *journal, const char *device_id, const GPtrArray *tests, bool alone,
                 GError **error);

/* Removes the file, since a run that gets here was not killed. */
void journal_close(Journal *journal);
