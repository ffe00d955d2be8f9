/* Undefined behaviour in words. Each finding sets the run's error, unless it has one. */
#pragma once

#include "shaders/reference/memory/memory.h"

typedef enum {
    RACE_UNORDERED,
    RACE_NOT_COHERENT,
    RACE_NARROW_SCOPE,
} RaceKind;

/* On the bytes at `offset` in the memory. */
void finding_race(Workgroup *group, size_t offset, PastAccess earlier, PastAccess later,
                  RaceKind kind);
/* The operation's address is undefined, or out of bounds. */
void finding_bad_address(Workgroup *group, const Op *op, unsigned lane, bool writes);
void finding_undefined_branch(Workgroup *group, uint32_t site, unsigned lane, Taint taint);
void finding_divergent_barrier(Workgroup *group, uint32_t site);
void finding_unreachable(Workgroup *group, uint32_t site);

/* As reference_explain. */
char *finding_explain(const Reference *run, Taint taint, PastAccess store);
