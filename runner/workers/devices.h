/* The devices of a set of drivers, found by workers. */
#pragma once

#include "runner/result/run_record.h"
#include "runner/workers/worker.h"

/* What came of loading one driver. */
typedef struct {
    const Driver *driver;
    unsigned device_count;
    char *trouble;  /* why it gave no list, or NULL */
    bool died;      /* it crashed, exited or hung, as against reporting an error */
    bool erred;     /* an API call failed, as against the driver or its loader being absent */
    bool unstarted; /* no worker could be started, which is not the driver's fault */
    char *log;
    Worker *worker; /* loaded and idle, for whoever takes it first; or NULL */
} Listing;

typedef struct {
    Listing *listing;
    unsigned index;       /* among its driver's devices */
    char *own_id;         /* what it is called when its driver is the only one */
    DeviceRecord *record; /* its id is unique among those found together */
} FoundDevice;

typedef struct {
    GPtrArray *listings; /* one for each driver, in order */
    GPtrArray *devices;
} Inventory;

/* Loads the drivers, all at once if shortcuts are allowed. They must outlive the inventory. */
Inventory *inventory_take(const GPtrArray *drivers, const WorkerOptions *options);
void inventory_free(Inventory *inventory);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Inventory, inventory_free)

/*
 * Sets each device's ids, and its aliases: the names that it answers to
 * whatever else is in the run, most particular first. The rule is in docs/command-line.md.
 */
void devices_name(GPtrArray *devices);

/* The request that makes a worker of the device's driver open it. */
json_t *device_open_request(const FoundDevice *device);
