/* Where a run's records go: into memory, and with --output into its folder. */
#pragma once

#include "runner/cli/options.h"
#include "runner/cli/select.h"
#include "runner/report/journal.h"

typedef struct {
    const Options *options;
    Results *results;     /* with --resume, the earlier ones too */
    RecordWriter *writer; /* NULL without --output, as is the journal */
    Journal *journal;
    /* Without --output a temporary one. The first worker to need it makes it. */
    char *values_folder;
    GPtrArray *groups; /* once it is finished */
} Output;

/* Refuses a folder that holds an earlier run, unless told what to do with it. Writes nothing. */
bool output_check(const Options *options, GError **error);

/* All but its cases. `problems` are those of choosing them, or NULL. */
RunRecord *output_describe_run(const Options *options, const GPtrArray *problems,
                               const DeviceSelection *devices);

/* Starts with the run record; or with --resume checks that nothing has changed since the earlier.
 */
Output *output_open(const Options *options, RunRecord *run, const CaseSelection *cases,
                    GError **error);

bool output_add_result(Output *output, Result *result, GError **error);
bool output_add_agreement(Output *output, const Result *agreement, GError **error);
bool output_add_problem(Output *output, Problem *problem, GError **error);

/* Sorts and groups the results, sees them safely onto the disk, and writes the reports. */
bool output_finish(Output *output, GError **error);

void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)
