/* Finds data races, from the last write of each cell and two witnesses of each kind. */
#pragma once

#include "shaders/reference/memory/memory.h"

typedef enum {
    CONTENTION_NONE,
    CONTENTION_SAME,  /* atomics of the same kind write the cell, in no fixed order */
    CONTENTION_MIXED, /* so do others */
} Contention;

/* Checks and records the operation's access to one cell. A race sets the run's error. */
Contention races_check(Workgroup *group, const Op *op, unsigned lane, size_t cell);
