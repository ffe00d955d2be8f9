#include "runner/workers/pool.h"

#include "runner/workers/signals.h"
#include "runner/workers/ticket.h"

#define BATCH_CASES 24
#define OPENING_ATTEMPTS 2 /* in a row, before a device is given up */

/* One device's work, or with no device the work that needs no driver. */
typedef struct {
    const FoundDevice *device;
    GQueue waiting;
    GQueue follow_ups; /* retries and blame, each of which gets a worker of its own */
    unsigned slot_count;
    unsigned failed_openings;
} DeviceQueue;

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
    DeviceQueue *queue;
    Step step; /* the one under way, or else the next */
    GQueue batch;
    bool is_follow_up;
} Slot;

typedef struct {
    const PoolOptions *options;
    const PoolHooks *hooks;
    GPtrArray *queues;
    GPtrArray *slots;
    unsigned even_share; /* of all tasks, for one job */
    bool stopped;
} Pool;

GArray *tasks_new(const FoundDevice *device, const GPtrArray *cases)
{
    GArray *tasks = g_array_new(false, false, sizeof(Task));
    for (unsigned n = 0; n < cases->len; n++)
        g_array_append_vals(tasks, &(Task){device, cases->pdata[n]}, 1);
    return tasks;
}

Result *task_result(const Task *task, Status status, const char *message)
{
    return result_new(task->test->name, task->device->record->id, status, message);
}

static void queue_free(void *pointer)
{
    DeviceQueue *queue = pointer;
    g_queue_clear_full(&queue->waiting, (GDestroyNotify)ticket_free);
    g_queue_clear_full(&queue->follow_ups, (GDestroyNotify)ticket_free);
    g_free(queue);
}

/* What the slot has not run goes back to the front of its queue. */
static void slot_free(void *pointer)
{
    Slot *slot = pointer;
    GQueue *home = slot->is_follow_up ? &slot->queue->follow_ups : &slot->queue->waiting;
    while (slot->batch.length)
        g_queue_push_head(home, g_queue_pop_tail(&slot->batch));
    slot->queue->slot_count--;
    worker_free(slot->worker);
    g_free(slot);
}

static DeviceQueue *find_queue(Pool *pool, const FoundDevice *device)
{
    for (unsigned n = 0; n < pool->queues->len; n++) {
        DeviceQueue *queue = pool->queues->pdata[n];
        if (queue->device == device)
            return queue;
    }
    DeviceQueue *queue = g_new0(DeviceQueue, 1);
    queue->device = device;
    g_ptr_array_add(pool->queues, queue);
    return queue;
}

static bool queue_is_usable(const DeviceQueue *queue)
{
    return queue->failed_openings < OPENING_ATTEMPTS;
}

static bool queue_prebuilds(const Pool *pool, const DeviceQueue *queue)
{
    const WorkerOptions *options = &pool->options->worker;
    return queue->device && !options->no_batch && !options->no_shortcuts &&
           queue->device->listing->driver->backend->prebuild;
}

/* Where a batch saves no compiling, batches shrink towards the end so that all jobs end together.
 */
static unsigned batch_size(const Pool *pool, const DeviceQueue *queue)
{
    unsigned size = queue_prebuilds(pool, queue)
                        ? pool->even_share
                        : queue->waiting.length / (2 * pool->options->jobs);
    return pool->options->one_by_one ? 1 : CLAMP(size, 1, BATCH_CASES);
}

static void take_batch(Pool *pool, Slot *slot)
{
    GQueue *waiting = &slot->queue->waiting;
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (unsigned size = batch_size(pool, slot->queue); tests->len < size && waiting->length;) {
        Ticket *ticket = g_queue_pop_head(waiting);
        g_queue_push_tail(&slot->batch, ticket);
        g_ptr_array_add(tests, (void *)ticket->task.test);
    }
    if (slot->queue->device && pool->hooks->batch_starts &&
        !pool->hooks->batch_starts(pool->options->context, slot->queue->device, tests))
        pool->stopped = true;
}

/* NULL if there is nothing to gain. */
static json_t *prebuild_request(const Pool *pool, const Slot *slot)
{
    if (!queue_prebuilds(pool, slot->queue))
        return NULL;
    g_autoptr(json_t) cases = json_array();
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    for (const GList *link = slot->batch.head; link; link = link->next) {
        Ticket *ticket = link->data;
        if (ticket->builds_alone || slot->is_follow_up)
            continue;
        json_array_append_new(cases, case_reference(ticket->task.test));
        g_ptr_array_add(tests, (void *)ticket->task.test);
        g_clear_pointer(&ticket->built_with, g_ptr_array_unref);
        ticket->built_with = g_ptr_array_ref(tests);
    }
    return tests->len > 1 ? json_pack("{ss sO}", "do", "prebuild", "cases", cases) : NULL;
}

/* Gives an idle slot, which has a batch or can take one, its next request. */
static void advance(Pool *pool, Slot *slot)
{
    const WorkerOptions *options = &pool->options->worker;
    const FoundDevice *device = slot->queue->device;
    if (!slot->batch.length) {
        take_batch(pool, slot);
        slot->step = MIN(slot->step, STEP_PREBUILD);
    }
    json_t *request = NULL;
    if (slot->step == STEP_OPEN && device) {
        request = device_open_request(device);
    } else if (slot->step == STEP_PREBUILD) {
        request = prebuild_request(pool, slot);
    }
    if (request) {
        worker_ask(slot->worker, request, worker_setup_seconds(options));
        return;
    }
    const Ticket *ticket = g_queue_peek_head(&slot->batch);
    bool is_blame = ticket->phase == PHASE_BLAME;
    if (pool->hooks->case_starts && !is_blame)
        pool->hooks->case_starts(pool->options->context, &ticket->task);
    slot->step = STEP_RUN;
    worker_ask(slot->worker, ticket_request(ticket, pool->options),
               is_blame ? worker_setup_seconds(options) : options->timeout_seconds);
}

static void add_slot(Pool *pool, DeviceQueue *queue, bool is_follow_up)
{
    Listing *listing = queue->device ? queue->device->listing : NULL;
    Slot *slot = g_new(Slot, 1);
    *slot = (Slot){.queue = queue, .is_follow_up = is_follow_up};
    queue->slot_count++;
    g_ptr_array_add(pool->slots, slot);
    if (is_follow_up)
        g_queue_push_tail(&slot->batch, g_queue_pop_head(&queue->follow_ups));
    else
        take_batch(pool, slot);
    if (listing && listing->worker) {
        slot->worker = g_steal_pointer(&listing->worker);
        slot->step = STEP_OPEN;
        advance(pool, slot);
    } else {
        slot->worker = worker_start(listing ? listing->driver : NULL, &pool->options->worker);
    }
}

static bool slot_has_work(const Slot *slot)
{
    return slot->batch.length ||
           (!slot->is_follow_up && slot->queue->waiting.length && queue_is_usable(slot->queue));
}

/* Follow-ups come first, then workers that are loaded, then the device that has the fewest. */
static bool start_one_job(Pool *pool)
{
    DeviceQueue *neediest = NULL;
    for (unsigned n = 0; n < pool->queues->len; n++) {
        DeviceQueue *queue = pool->queues->pdata[n];
        if (!queue_is_usable(queue))
            continue;
        if (queue->follow_ups.length) {
            add_slot(pool, queue, true);
            return true;
        }
        if (queue->waiting.length && (!neediest || queue->slot_count < neediest->slot_count))
            neediest = queue;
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

static void finish(Pool *pool, Ticket *ticket)
{
    if (!pool->hooks->case_ends(pool->options->context, &ticket->task, ticket->result))
        pool->stopped = true;
    ticket_free(ticket);
}

static void pass_on(Pool *pool, Slot *slot, const Answer *answer)
{
    Ticket *ticket = g_queue_pop_head(&slot->batch);
    ticket_advance(ticket, answer, pool->options);
    if (ticket->phase == PHASE_RUN)
        g_queue_push_head(&slot->batch, ticket);
    else if (ticket->phase == PHASE_RETRY)
        g_queue_push_tail(&slot->queue->follow_ups, ticket);
    else if (ticket->phase == PHASE_BLAME)
        g_queue_push_tail(&find_queue(pool, NULL)->follow_ups, ticket);
    else
        finish(pool, ticket);
}

static void warn(Pool *pool, const Slot *slot, const char *what, const Answer *answer)
{
    const char *trouble = answer->clean_exit && slot->step == STEP_QUIT ? "messages were printed"
                                                                        : answer_trouble(answer);
    const FoundDevice *device = slot->queue->device;
    g_autofree char *message =
        g_strdup_printf("%s: %s: %s", device ? device->record->id : "a worker", what, trouble);
    pool->hooks->warn(pool->options->context, message, answer->log);
}

/* Returns whether the worker can go on. */
static bool handle_answer(Pool *pool, Slot *slot, const Answer *answer)
{
    bool met = !answer_trouble(answer);
    if (slot->step == STEP_RUN) {
        pass_on(pool, slot, answer);
        return answer->reply && !json_is_true(json_object_get(answer->reply, "lost"));
    }
    if (slot->step == STEP_QUIT) {
        if (!answer->clean_exit ||
            (pool->options->worker.validate && *answer->log && !pool->options->worker.trace))
            warn(pool, slot, slot->queue->device ? "while closing the device" : "while ending",
                 answer);
        return false;
    }
    if (met) {
        if (slot->step == STEP_OPEN)
            slot->queue->failed_openings = 0;
        slot->step++;
    } else if (slot->step == STEP_PREBUILD) {
        for (GList *link = slot->batch.head; link; link = link->next) {
            Ticket *ticket = link->data;
            ticket->builds_alone = true;
            g_clear_pointer(&ticket->built_with, g_ptr_array_unref);
        }
    } else if (++slot->queue->failed_openings == OPENING_ATTEMPTS) {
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

/* A failure stands as it is if it cannot be followed up. Left to --resume, it might pass. */
static void finish_follow_ups(Pool *pool)
{
    for (unsigned n = 0; n < pool->queues->len; n++) {
        DeviceQueue *queue = pool->queues->pdata[n];
        for (Ticket *ticket; !pool->stopped && (ticket = g_queue_pop_head(&queue->follow_ups));)
            finish(pool, ticket);
    }
}

bool pool_run(const GArray *tasks, const PoolOptions *options)
{
    Pool pool = {
        .options = options,
        .hooks = options->hooks,
        .queues = g_ptr_array_new_with_free_func(queue_free),
        .slots = g_ptr_array_new_with_free_func(slot_free),
        .even_share = (tasks->len + options->jobs - 1) / options->jobs,
    };
    for (unsigned n = 0; n < tasks->len; n++) {
        Ticket *ticket = ticket_new(&g_array_index(tasks, Task, n));
        const FoundDevice *device = ticket->phase == PHASE_BLAME ? NULL : ticket->task.device;
        g_queue_push_tail(&find_queue(&pool, device)->waiting, ticket);
    }
    do
        fill_jobs(&pool);
    while (!pool.stopped && handle_next_answer(&pool) && !pool.stopped);
    g_ptr_array_unref(pool.slots);
    finish_follow_ups(&pool);
    g_ptr_array_unref(pool.queues);
    return !pool.stopped && !signals_stop_request();
}
