/* The command line's options, for all commands. */
#pragma once

#include "runner/workers/worker.h"

#define DEFAULT_TIMEOUT_SECONDS 60

/* The sets of options that a command may take. */
typedef enum {
    OPTIONS_CASES = 1 << 0,
    OPTIONS_DEVICES = 1 << 1,
    OPTIONS_JOBS = 1 << 2,
    OPTIONS_WORKERS = 1 << 3,
    OPTIONS_RUN = 1 << 4,
    OPTIONS_OUTPUT = 1 << 5,
    OPTIONS_JSON = 1 << 6,
    OPTIONS_PRUNE = 1 << 7,
    OPTIONS_DEQP = 1 << 8,
    OPTIONS_FORMAT = 1 << 9,
    OPTIONS_VALIDATE = 1 << 10,
    OPTIONS_TIMEOUT = 1 << 11,
    OPTIONS_OVERRIDES = 1 << 12,
    OPTIONS_COMPILER = 1 << 13,
    OPTIONS_FUZZ = 1 << 14,
    OPTIONS_SECONDS = 1 << 15,
    OPTIONS_VERBOSE = 1 << 16,
} OptionSet;

/* A list that was not given is empty, never NULL. */
typedef struct {
    GStrv command_line; /* as typed, from the program's name on */
    GStrv arguments;    /* what is left after the command and its options */

    GStrv filters;
    GStrv tags;
    GStrv case_lists;
    char *shard;
    unsigned shard_index; /* from 1 */
    unsigned shard_count; /* 0 without --shard */

    GStrv drivers;
    GStrv backends;
    GStrv devices;
    double timeout_seconds;

    int jobs;
    gboolean trace;
    gboolean validate;
    gboolean optimize;
    int subgroup_size;
    char *opencl_compiler;
    char *opencl_options;
    gboolean no_batch;
    gboolean no_shortcuts;
    gboolean in_process;

    int repeat;
    gboolean fail_fast;
    gboolean no_retry;
    gboolean verbose;
    gboolean resume;
    char *dump;
    char *baseline;
    GStrv skips;
    GStrv flakes;

    char *output;
    gboolean overwrite;
    gboolean json;
    gboolean prune;
    char *format;

    GStrv defines;
    GStrv include_folders;
    char *entry;
    double seconds; /* 0 if not given */
    char *seeds;
    GStrv known;

    char *deqp_cases;
    char *deqp_case_list;
    char *deqp_log;
} Options;

/* Reads `words`, the first of which names the command. --help prints and exits. */
bool options_parse(Options *options, GOptionContext *context, OptionSet sets, char **words,
                   GError **error);
void options_clear(Options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

WorkerOptions options_for_workers(const Options *options);

/* For RunRecord.options. */
json_t *options_bearing_on_verdicts(const Options *options);
/* From those of a saved run, which it points into. */
OpenclBuild options_recorded_build(const json_t *recorded);
