/* Running cases on devices, through workers that are replaced when they die. */
#pragma once

#include "runner/load/suite.h"
#include "runner/workers/devices.h"

typedef struct {
    const FoundDevice *device; /* NULL to check the case, as `crosslane check` does */
    const Case *test;
    Result *failure; /* if set, the case is not run, and this gets its blame */
} Task;

/* An array of Task, for each Case in turn. */
GArray *tasks_new(const FoundDevice *device, const GPtrArray *cases);

/* Each is given PoolOptions.context. Those that return false stop the run at once. */
typedef struct {
    /* Optional: a worker is about to take on these cases. */
    bool (*batch_starts)(void *context, const FoundDevice *device, const GPtrArray *tests);
    /* Optional: called before each attempt. */
    void (*case_starts)(void *context, const Task *task);
    /* Optional: whether to try a fail, crash or timeout once more, alone in a fresh worker. */
    bool (*wants_retry)(void *context, const Task *task, Status status);
    /* Once for a task. `result` may be added to and kept. */
    bool (*case_ends)(void *context, const Task *task, Result *result);
    /* Trouble that is no case's. If a device is given up, its other tasks get no result. */
    void (*warn)(void *context, const char *message, const char *log);
} PoolHooks;

typedef struct {
    WorkerOptions worker;
    const char *dump; /* a folder for what came back, or NULL */
    unsigned jobs;
    unsigned repeat; /* a case runs this often, or until it does not pass */
    bool blames;     /* a failure gets its blame before it ends, from a worker without a driver */
    bool one_by_one; /* every batch is one case */
    const char *values_folder; /* see Outcome */
    const PoolHooks *hooks;
    void *context;
} PoolOptions;

/*
 * Runs an array of Task. With one job, and no retries or blame, a device's cases run in the order
 * given. Returns false if a hook or a signal stopped it. No worker that it used is left.
 */
bool pool_run(const GArray *tasks, const PoolOptions *options);

/* For a task that is not run. */
Result *task_result(const Task *task, Status status, const char *message);
