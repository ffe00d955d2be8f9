/*
 * Whose code a worker is running, seen from the main process through shared memory. The driver and
 * crosslane's own stages have a time limit each, so that neither is blamed for the other's time.
 */
#pragma once

#include "shaders/common/stage.h"

#include <stdbool.h>

/* How often a worker that is busy should be looked at. */
#define STAGE_SAMPLE_US (50 * G_TIME_SPAN_MILLISECOND)

typedef struct {
    volatile Stage *shared; /* or NULL: then all time is the driver's */
    gint64 sampled_at_us;
    gint64 spent_us[STAGE_COUNT];
    bool compiling;
    gint64 bytes_before_compiling;
    gint64 compiler_bytes;
} StageWatch;

/* Returns the descriptor that the worker gives to stage_publish, or -1 with errno set. */
int stage_watch_open(StageWatch *watch);
void stage_watch_close(StageWatch *watch);

/* The worker's side. It closes the descriptor. */
void stage_publish(int descriptor);

/* For a new request. */
void stage_watch_restart(StageWatch *watch);

Stage stage_watch_current(const StageWatch *watch);

/* Takes a sample. If the worker is past a limit, returns which in words, and sets `culprit`. */
char *stage_watch_check(StageWatch *watch, GPid pid, double timeout_seconds, Stage *culprit);
