/* One task on its way through the pool: its runs, a retry, and the question of blame. */
#pragma once

#include "runner/workers/pool.h"

/* What a task needs next. */
typedef enum {
    PHASE_RUN,
    PHASE_RETRY, /* alone, in a fresh worker */
    PHASE_BLAME, /* in a worker without a driver */
    PHASE_DONE,
} Phase;

typedef struct {
    Task task;
    Phase phase;
    Result *result; /* as it stands; NULL before the first run */
    unsigned runs;
    double seconds;
    bool builds_alone;     /* its batch could not be prebuilt */
    GPtrArray *built_with; /* the Cases of its batch, if they were prebuilt; or NULL */
} Ticket;

Ticket *ticket_new(const Task *task);
void ticket_free(Ticket *ticket);

json_t *ticket_request(const Ticket *ticket, const PoolOptions *options);

/* Takes in the answer to that request, and sets the next phase. */
void ticket_advance(Ticket *ticket, const Answer *answer, const PoolOptions *options);
