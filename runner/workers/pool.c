#include "runner/workers/pool.h"

#include "runner/workers/signals.h"

#define BATCH_CASES 24
#define OPENING_ATTEMPTS 2 /* in a row, before a device is given up */

/* A task on its way. */
typedef struct {
    Task task;
    unsigned runs;
    double seconds;
    bool builds_alone; /* its batch could not be prebuilt */
    json_t *failure;   /* the result that is being retried */
} Ticket;

/* One device's work. */
typedef struct {
    const FoundDevice *device;
    GQueue waiting;
    GQueue retries;
    unsigned slot_count;
    unsigned failed_openings;
} Lane;

typedef enum {
    STEP_LOAD,
    STEP_OPEN,
    STEP_PREBUILD,
    STEP_RUN,
    STEP_QUIT,
} Step;

/* A worker, which serves one device all its life. */
typedef struct {
    Worker *worker;
    Lane *lane;
    Step step; /* the one under way, or else the next */
    GQueue batch;
    bool is_retry;
} Slot;

typedef struct {
    const PoolOptions *options;
    const PoolHooks *hooks;
    GPtrArray *lanes;
    GPtrArray *slots;
    unsigned even_share; /* of all tasks, for one job */
    bool stopped;
} Pool;

bool status_is_failure(Status status)
{
    return status == STATUS_FAIL || status == STATUS_CRASH || status == STATUS_TIMEOUT;
}

GArray *tasks_new(const FoundDevice *device, const GPtrArray *cases)
{
    GArray *tasks = g_array_new(false, false, sizeof(Task));
    for (unsigned n = 0; n < cases->len; n++)
        g_array_append_vals(tasks, &(Task){device, cases->pdata[n]}, 1);
    return tasks;
}

json_t *task_result(const Task *task, Status status, const char *message)
{
    return json_pack("{ss ss ss ss so sf}", "type", "result", "case", task->test->name, "device",
                     task->device->id, "status", status_names[status], "message",
                     json_text(message), "seconds", 0.0);
}

static void ticket_free(void *pointer)
{
    Ticket *ticket = pointer;
    json_decref(ticket->failure);
    g_free(ticket);
}

static void lane_free(void *pointer)
{
    Lane *lane = pointer;
    g_queue_clear_full(&lane->waiting, ticket_free);
    g_queue_clear_full(&lane->retries, ticket_free);
    g_free(lane);
}

/* What the slot has not run goes back to the front of its lane. */
static void slot_free(void *pointer)
{
    Slot *slot = pointer;
    GQueue *queue = slot->is_retry ? &slot->lane->retries : &slot->lane->waiting;
    while (slot->batch.length)
        g_queue_push_head(queue, g_queue_pop_tail(&slot->batch));
    slot->lane->slot_count--;
    worker_free(slot->worker);
    g_free(slot);
}

static Lane *find_lane(Pool *pool, const FoundDevice *device)
{
    for (unsigned n = 0; n < pool->lanes->len; n++) {
        Lane *lane = pool->lanes->pdata[n];
        if (lane->device == device)
            return lane;
    }
    Lane *lane = g_new0(Lane, 1);
    lane->device = device;
    g_ptr_array_add(pool->lanes, lane);
    return lane;
}

static bool lane_is_usable(const Lane *lane)
{
    return lane->failed_openings < OPENING_ATTEMPTS;
}

static bool lane_prebuilds(const Pool *pool, const Lane *lane)
{
    return pool->options->prebuild && !pool->options->worker.no_shortcuts &&
           lane->device->listing->driver->backend->prebuild;
}

/* Where a batch saves no compiling, batches shrink towards the end so that all jobs end together.
 */
static unsigned batch_size(const Pool *pool, const Lane *lane)
{
    unsigned size = lane_prebuilds(pool, lane) ? pool->even_share
                                               : lane->waiting.length / (2 * pool->options->jobs);
    return pool->options->one_by_one ? 1 : CLAMP(size, 1, BATCH_CASES);
}

static void take_batch(Pool *pool, Slot *slot)
{
    GQueue *waiting = &slot->lane->waiting;
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (unsigned size = batch_size(pool, slot->lane); tests->len < size && waiting->length;) {
        Ticket *ticket = g_queue_pop_head(waiting);
        g_queue_push_tail(&slot->batch, ticket);
        g_ptr_array_add(tests, (void *)ticket->task.test);
    }
    if (pool->hooks->batch_starts &&
        !pool->hooks->batch_starts(pool->options->context, slot->lane->device, tests))
        pool->stopped = true;
}

/* NULL if there is nothing to gain. */
static json_t *prebuild_request(const Pool *pool, const Slot *slot)
{
    if (!lane_prebuilds(pool, slot->lane))
        return NULL;
    g_autoptr(json_t) cases = json_array();
    for (const GList *link = slot->batch.head; link; link = link->next) {
        const Ticket *ticket = link->data;
        if (!ticket->builds_alone)
            json_array_append_new(cases, case_reference(ticket->task.test));
    }
    return json_array_size(cases) > 1 ? json_pack("{ss sO}", "do", "prebuild", "cases", cases)
                                      : NULL;
}

/* Gives an idle slot, which has a batch or can take one, its next request. */
static void advance(Pool *pool, Slot *slot)
{
    const WorkerOptions *options = &pool->options->worker;
    const FoundDevice *device = slot->lane->device;
    if (!slot->batch.length) {
        take_batch(pool, slot);
        slot->step = MIN(slot->step, STEP_PREBUILD);
    }
    json_t *request = NULL;
    if (slot->step == STEP_OPEN) {
        request = device_open_request(device);
    } else if (slot->step == STEP_PREBUILD) {
        request = prebuild_request(pool, slot);
    }
    if (request) {
        worker_ask(slot->worker, request, worker_setup_seconds(options));
        return;
    }
    const Ticket *ticket = g_queue_peek_head(&slot->batch);
    if (pool->hooks->case_starts)
        pool->hooks->case_starts(pool->options->context, &ticket->task);
    slot->step = STEP_RUN;
    worker_ask(slot->worker,
               json_pack("{ss so}", "do", "run", "case", case_reference(ticket->task.test)),
               options->timeout_seconds);
}

static void add_slot(Pool *pool, Lane *lane, bool is_retry)
{
    Listing *listing = lane->device->listing;
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){.lane = lane, .is_retry = is_retry};
    lane->slot_count++;
    g_ptr_array_add(pool->slots, slot);
    if (is_retry)
        g_queue_push_tail(&slot->batch, g_queue_pop_head(&lane->retries));
    else
        take_batch(pool, slot);
    if (listing->worker) {
        slot->worker = g_steal_pointer(&listing->worker);
        slot->step = STEP_OPEN;
        advance(pool, slot);
    } else {
        slot->worker = worker_start(listing->driver, &pool->options->worker);
    }
}

static bool slot_has_work(const Slot *slot)
{
    return slot->batch.length ||
           (!slot->is_retry && slot->lane->waiting.length && lane_is_usable(slot->lane));
}

/* Retries come first, then workers that are loaded, then the device that has the fewest. */
static bool start_one_job(Pool *pool)
{
    Lane *neediest = NULL;
    for (unsigned n = 0; n < pool->lanes->len; n++) {
        Lane *lane = pool->lanes->pdata[n];
        if (!lane_is_usable(lane))
            continue;
        if (lane->retries.length) {
            add_slot(pool, lane, true);
            return true;
        }
        if (lane->waiting.length && (!neediest || lane->slot_count < neediest->slot_count))
            neediest = lane;
    }
    /* From the one that answered last, so that a retry ends before the batch that waits for it. */
    for (unsigned n = pool->slots->len; n-- > 0;) {
        Slot *slot = pool->slots->pdata[n];
        if (!worker_is_asked(slot->worker) && slot_has_work(slot)) {
            advance(pool, slot);
            return true;
        }
    }
    if (neediest)
        add_slot(pool, neediest, false);
    return neediest != NULL;
}

static void fill_jobs(Pool *pool)
{
    unsigned busy = 0;
    for (unsigned n = 0; n < pool->slots->len; n++) {
        const Slot *slot = pool->slots->pdata[n];
        busy += worker_is_asked(slot->worker) && slot->step != STEP_QUIT;
    }
    while (busy < pool->options->jobs && !pool->stopped && start_one_job(pool))
        busy++;
    for (unsigned n = 0; n < pool->slots->len; n++) {
        Slot *slot = pool->slots->pdata[n];
        if (!worker_is_asked(slot->worker) && !slot_has_work(slot)) {
            slot->step = STEP_QUIT;
            worker_ask(slot->worker, json_pack("{ss}", "do", "quit"),
                       worker_setup_seconds(&pool->options->worker));
        }
    }
}

static void finish(Pool *pool, Ticket *ticket, json_t *result)
{
    json_object_set_new(result, "seconds", json_real(ticket->seconds));
    if (pool->options->repeat > 1)
        json_object_set_new(result, "runs", json_integer(ticket->runs));
    if (!pool->hooks->case_ends(pool->options->context, &ticket->task, result))
        pool->stopped = true;
    ticket_free(ticket);
}

/* The first failure stays the result, since it is the one to explain. */
static void finish_retry(Pool *pool, Ticket *ticket, Status status)
{
    json_t *result = ticket->failure;
    json_object_set(result, "first_status", json_object_get(result, "status"));
    record_set_text(result, "retry_status", status_names[status]);
    if (status == STATUS_PASS)
        record_set_text(result, "status", status_names[STATUS_FLAKE]);
    finish(pool, ticket, result);
}

static void judge_run(Pool *pool, Slot *slot, const Answer *answer)
{
    Ticket *ticket = g_queue_pop_head(&slot->batch);
    g_autoptr(json_t) result =
        task_result(&ticket->task, answer->status, answer->reply ? "" : answer->cause);
    json_object_update(result, json_object_get(answer->reply, "result"));
    record_set_text(result, "log", answer->log);
    Status status = record_status(result, "status");
    ticket->seconds += answer->seconds;
    if (slot->is_retry) {
        finish_retry(pool, ticket, status);
    } else if (++ticket->runs < pool->options->repeat && status == STATUS_PASS) {
        g_queue_push_head(&slot->batch, ticket);
    } else if (status_is_failure(status) && pool->hooks->wants_retry &&
               pool->hooks->wants_retry(pool->options->context, &ticket->task, status)) {
        ticket->failure = g_steal_pointer(&result);
        g_queue_push_tail(&slot->lane->retries, ticket);
    } else {
        finish(pool, ticket, result);
    }
}

static void warn(Pool *pool, const Slot *slot, const char *what, const Answer *answer)
{
    const char *trouble = answer->clean_exit && slot->step == STEP_QUIT ? "messages were printed"
                                                                        : answer_trouble(answer);
    g_autofree char *message = g_strdup_printf("%s: %s: %s", slot->lane->device->id, what, trouble);
    pool->hooks->warn(pool->options->context, message, answer->log);
}

/* Returns whether the worker can go on. */
static bool handle_answer(Pool *pool, Slot *slot, const Answer *answer)
{
    bool met = !answer_trouble(answer);
    if (slot->step == STEP_RUN) {
        judge_run(pool, slot, answer);
        return met && !json_is_true(json_object_get(answer->reply, "lost"));
    }
    if (slot->step == STEP_QUIT) {
        if (!answer->clean_exit ||
            (pool->options->worker.validate && *answer->log && !pool->options->worker.trace))
            warn(pool, slot, "while closing the device", answer);
        return false;
    }
    if (met) {
        if (slot->step == STEP_OPEN)
            slot->lane->failed_openings = 0;
        slot->step++;
    } else if (slot->step == STEP_PREBUILD) {
        for (GList *link = slot->batch.head; link; link = link->next)
            ((Ticket *)link->data)->builds_alone = true;
    } else if (++slot->lane->failed_openings == OPENING_ATTEMPTS) {
        warn(pool, slot, "given up, since it cannot be opened", answer);
    }
    return met;
}

static bool handle_next_answer(Pool *pool)
{
    g_autofree Worker **workers = g_new(Worker *, pool->slots->len);
    for (unsigned n = 0; n < pool->slots->len; n++)
        workers[n] = ((Slot *)pool->slots->pdata[n])->worker;
    g_autoptr(Answer) answer = workers_wait(workers, pool->slots->len);
    if (!answer)
        return false;
    /* To the back, so that a quick worker cannot keep the others from being heard. */
    Slot *slot = g_ptr_array_steal_index(pool->slots, answer->index);
    if (handle_answer(pool, slot, answer))
        g_ptr_array_add(pool->slots, slot);
    else
        slot_free(slot);
    return true;
}

/* A failure that left its device unusable cannot be retried, and stands. */
static void finish_unretried(Pool *pool)
{
    for (unsigned n = 0; n < pool->lanes->len; n++) {
        Lane *lane = pool->lanes->pdata[n];
        for (Ticket *ticket; (ticket = g_queue_pop_head(&lane->retries));)
            finish(pool, ticket, ticket->failure);
    }
}

bool pool_run(const GArray *tasks, const PoolOptions *options)
{
    Pool pool = {
        .options = options,
        .hooks = options->hooks,
        .lanes = g_ptr_array_new_with_free_func(lane_free),
        .slots = g_ptr_array_new_with_free_func(slot_free),
        .even_share = (tasks->len + options->jobs - 1) / options->jobs,
    };
    for (unsigned n = 0; n < tasks->len; n++) {
        Ticket *ticket = g_new0(Ticket, 1);
        ticket->task = g_array_index(tasks, Task, n);
        g_queue_push_tail(&find_lane(&pool, ticket->task.device)->waiting, ticket);
    }
    do
        fill_jobs(&pool);
    while (!pool.stopped && handle_next_answer(&pool) && !pool.stopped);
    g_ptr_array_unref(pool.slots);
    if (signals_stop_request())
        pool.stopped = true;
    if (!pool.stopped)
        finish_unretried(&pool);
    g_ptr_array_unref(pool.lanes);
    return !pool.stopped;
}
