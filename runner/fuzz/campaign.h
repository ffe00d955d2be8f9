/* Runs seeds on devices, a round at a time, and sorts out the failures after each. */
#pragma once

#include "runner/fuzz/triage.h"
#include "runner/workers/pool.h"

typedef struct {
    /* Set by the caller: */
    GArray *triages; /* one for each device */
    PoolOptions pool;
    uint64_t next_seed;
    uint64_t last_seed;
    uint64_t stride;
    double seconds_left; /* for running kernels. Reducing has time of its own: */
    double reducing_left;

    GPtrArray *results; /* for each seed, one from every device */
    uint64_t seeds;
    unsigned round_size;
    bool is_over;
} Campaign;

/* False if a finding cannot be saved. */
bool campaign_round(Campaign *campaign, GError **error);
