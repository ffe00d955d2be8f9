/* A buffer's allocation: guard bands, poison and initial contents. */
#pragma once

#include "runner/execute/setup.h"

typedef struct {
    const char *name;
    const Buffer *buffer; /* NULL for the record of lanes */
    JobBuffer shape;
    size_t start; /* of element 0, after the first guard band */
    size_t bytes; /* of the elements; the second guard band is the rest */
    size_t stride;
} Memory;

/* The Memory of each buffer and then, if they are recorded, of the lanes. None has bytes yet. */
GArray *memories_plan(const Setup *setup);

/* Gives them their bytes, which the array frees, and points the plan's symbols at those. */
bool memories_allocate(GArray *memories, const Plan *plan, GError **error);

/* A round whose poison is one byte throughout, and so is short to write down. */
#define PLAIN_POISON_ROUND G_MAXUINT

/* Fills in the initial bytes. From one round to the next, no byte of poison stays the same. */
bool memories_fill(GArray *memories, const Grid *grid, unsigned round, GError **error);

/* Where a bound range may start. */
uint64_t memory_alignment(const DeviceInfo *device, bool uniform);

const uint8_t *memory_initial(const Memory *memory, size_t element);
const uint8_t *memory_final(const Memory *memory, size_t element);

/* What went wrong, if the guard bands changed; otherwise NULL. */
char *memory_check_guards(const Memory *memory);
