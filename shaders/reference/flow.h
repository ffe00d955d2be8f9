/*
 * Control flow. Of the blocks at which lanes wait, the first in structured order runs, for all of
 * them at once. So lanes that part meet again at the earliest merge block.
 */
#pragma once

#include "shaders/reference/workgroup.h"

typedef struct Scheduler Scheduler;

Scheduler *scheduler_new(void);
void scheduler_free(Scheduler *scheduler);

/* Runs a started group to its end, or until the run has an error. */
void flow_run(Workgroup *group);

/* The site of the last branch at which this lane and others went different ways. */
uint32_t flow_last_parting(const Workgroup *group, unsigned lane);
