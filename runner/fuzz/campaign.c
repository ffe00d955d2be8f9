#include "runner/fuzz/campaign.h"

#include <inttypes.h>

#include "runner/fuzz/generate.h"
#include "runner/workers/describe.h"
#include "runner/workers/signals.h"

enum {
    /* Each round starts its workers anew, and learns from the failures of the one before. */
    ROUND_SECONDS = 8,
    FIRST_SEEDS_A_JOB = 8,
    MOST_SEEDS = 4096,
    SECONDS_A_REDUCTION = 60,
};

/* One seed on one device. */
typedef struct {
    Triage *triage;
    char *name;
    json_t *draft;
    Spec *spec;
    Result *result;
} Attempt;

typedef struct {
    GArray *attempts;    /* by seed, then device */
    GHashTable *by_case; /* those that are run */
    gint64 deadline_us;
} Round;

static void attempt_clear(void *data)
{
    Attempt *attempt = data;
    g_free(attempt->name);
    json_decref(attempt->draft);
    spec_free(attempt->spec);
    result_unref(attempt->result);
}

static Result *unrun(const Attempt *attempt, Status status, const char *message)
{
    return result_new(attempt->name, attempt->triage->device->record->id, status, message);
}

static Attempt prepare(Triage *triage, uint64_t seed)
{
    g_autoptr(DeviceInfo) info = device_info_from_record(triage->device->record);
    Attempt attempt = {triage, g_strdup_printf("fuzz.seed_%" PRIu64, seed),
                       generate_spec(seed, info)};
    g_autoptr(GHashTable) constructs =
        triage->set.faults->len ? constructs_of(attempt.draft) : NULL;
    const Fault *fault = constructs ? faults_avoid(&triage->set, constructs) : NULL;
    g_autoptr(GError) error = NULL;
    if (fault) {
        g_autofree char *reason = g_strdup_printf("it would most likely meet %s", fault->origin);
        attempt.result = unrun(&attempt, STATUS_SKIP, reason);
    } else if (!(attempt.spec = draft_load(attempt.draft, attempt.name, &error))) {
        attempt.result = unrun(&attempt, STATUS_ERROR, error->message);
    }
    return attempt;
}

static void add_seeds(Campaign *campaign, Round *round)
{
    for (unsigned n = 0; n < campaign->round_size && !campaign->is_over; n++) {
        for (unsigned k = 0; k < campaign->triages->len; k++) {
            Attempt attempt =
                prepare(&g_array_index(campaign->triages, Triage, k), campaign->next_seed);
            g_array_append_val(round->attempts, attempt);
        }
        campaign->is_over = campaign->last_seed - campaign->next_seed < campaign->stride;
        campaign->next_seed += campaign->stride;
    }
}

static bool case_ends(void *context, const Task *task, Result *result)
{
    Round *round = context;
    Attempt *attempt = g_hash_table_lookup(round->by_case, task->test);
    attempt->result = result_ref(result);
    return g_get_monotonic_time() < round->deadline_us;
}

static void run_attempts(Campaign *campaign, Round *round)
{
    g_autoptr(GArray) tasks = g_array_new(false, false, sizeof(Task));
    for (unsigned n = 0; n < round->attempts->len; n++) {
        Attempt *attempt = &g_array_index(round->attempts, Attempt, n);
        if (!attempt->spec)
            continue;
        Task task = {attempt->triage->device, attempt->spec->cases->pdata[0]};
        g_array_append_val(tasks, task);
        g_hash_table_insert(round->by_case, (void *)task.test, attempt);
    }
    PoolHooks hooks = {.case_ends = case_ends, .warn = campaign->pool.hooks->warn};
    PoolOptions pool = campaign->pool;
    pool.hooks = &hooks;
    pool.context = round;
    bool is_whole = !tasks->len || pool_run(tasks, &pool);
    campaign->is_over |= !is_whole;
    for (unsigned n = 0; is_whole && n < tasks->len; n++) {
        Attempt *attempt = g_hash_table_lookup(round->by_case, g_array_index(tasks, Task, n).test);
        if (!attempt->result) {
            attempt->result = unrun(attempt, STATUS_ERROR, "the device was given up");
            campaign->is_over = true;
        }
    }
}

static bool settle(Campaign *campaign, Attempt *attempt, GError **error)
{
    if (!attempt->result)
        attempt->result = unrun(attempt, STATUS_SKIP, "the run ended first");
    g_ptr_array_add(campaign->results, result_ref(attempt->result));
    Status status = attempt->result->status;
    if (attempt->spec && (status == STATUS_ERROR || attempt->result->unchecked))
        text_set(&attempt->result->spec_text, attempt->spec->text);
    /* No driver saw it, and nobody who runs the fuzzer can mend it. */
    if (status == STATUS_ERROR && strstr(attempt->result->message, TOOL_FAULT))
        attempt->result->status = STATUS_SKIP;
    if (!status_is_failure(status))
        return true;
    gint64 start_us = g_get_monotonic_time();
    double seconds = signals_stop_request() ? 0 : MIN(campaign->reducing_left, SECONDS_A_REDUCTION);
    bool is_saved =
        triage_failure(attempt->triage, attempt->draft, attempt->result, seconds, error);
    campaign->reducing_left -= (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
    return is_saved;
}

/* A seed that ran nowhere, since the time was up, does not count. */
static bool settle_seed(Campaign *campaign, Attempt *attempts, GError **error)
{
    bool has_run = false;
    for (unsigned n = 0; n < campaign->triages->len; n++)
        has_run |= attempts[n].result != NULL;
    campaign->seeds += has_run;
    for (unsigned n = 0; has_run && n < campaign->triages->len; n++) {
        if (!settle(campaign, &attempts[n], error))
            return false;
    }
    return true;
}

bool campaign_round(Campaign *campaign, GError **error)
{
    g_autoptr(GArray) attempts = g_array_new(false, false, sizeof(Attempt));
    g_autoptr(GHashTable) by_case = g_hash_table_new(NULL, NULL);
    g_array_set_clear_func(attempts, attempt_clear);
    gint64 start_us = g_get_monotonic_time();
    Round round = {attempts, by_case, start_us + (gint64)(campaign->seconds_left * G_USEC_PER_SEC)};
    if (!campaign->round_size)
        campaign->round_size = FIRST_SEEDS_A_JOB * campaign->pool.jobs;
    add_seeds(campaign, &round);
    run_attempts(campaign, &round);
    double seconds = (double)(g_get_monotonic_time() - start_us) / G_USEC_PER_SEC;
    campaign->seconds_left -= seconds;
    if (seconds < ROUND_SECONDS)
        campaign->round_size = MIN(2 * campaign->round_size, MOST_SEEDS);
    for (unsigned n = 0; n < attempts->len; n += campaign->triages->len) {
        if (!settle_seed(campaign, &g_array_index(attempts, Attempt, n), error))
            return false;
    }
    campaign->is_over |= campaign->seconds_left <= 0 || signals_stop_request();
    return true;
}
