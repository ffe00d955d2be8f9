/* From the command line to the cases and the devices that it means. */
#pragma once

#include "runner/cli/options.h"
#include "runner/load/suite.h"
#include "runner/report/results.h"
#include "runner/workers/devices.h"

/* Cases with this tag test what the specifications leave unclear, and run only when asked for. */
#define UNCLEAR_TAG "unclear"

typedef struct {
    Suite *suite;
    GPtrArray *cases; /* those chosen, in the suite's order */
    char *digest;     /* of the names and specs of those chosen, before sharding */
    GPtrArray *problems;
} CaseSelection;

/* No path means the installed suite. `with_unclear` takes those cases though no --tag names them.
 */
CaseSelection *cases_select(const Options *options, char **paths, bool with_unclear);
/* For the arguments "CASE [PATH...]", where CASE is a name, a glob or a spec file. */
CaseSelection *cases_select_named(const Options *options);
void case_selection_free(CaseSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseSelection, case_selection_free)

/* Fails unless one was chosen, since `what` is for one. */
bool case_selection_is_single(const CaseSelection *selection, const char *what, GError **error);

/* Whether any glob fits the whole name. */
bool name_matches(const char *name, char **globs);

typedef struct {
    GPtrArray *drivers;
    Inventory *inventory;
    GPtrArray *devices; /* the FoundDevices chosen */
    json_t *requests;   /* from each --driver, --backend and --device to the ids that it chose */
    GPtrArray *problems;
} DeviceSelection;

/* Fails for a --driver that names no driver's file, and for --in-process with several devices. */
DeviceSelection *devices_select(const Options *options, GError **error);
void device_selection_free(DeviceSelection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DeviceSelection, device_selection_free)

/* A new array of the chosen devices' DeviceRecords, which it does not own. */
GPtrArray *device_selection_records(const DeviceSelection *selection);

/* Fails if more than one was chosen, since `what` is for one. */
bool device_selection_is_single(const DeviceSelection *selection, const char *what, GError **error);
