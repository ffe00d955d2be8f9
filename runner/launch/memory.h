/* A buffer's allocation: guard bands, poison and initial contents. */
#pragma once

#include "runner/kernel/setup.h"

enum {
    /* A prime, so that the poison does not repeat at any stride. */
    POISON_PERIOD = 4093,
    /* How many initial bytes can be read from one address; or a whole element, if that is more. */
    INITIAL_WINDOW = 4096,
};

typedef struct {
    const char *name;
    const Buffer *buffer; /* NULL for the record of lanes */
    JobBuffer shape;
    size_t start; /* of element 0, after the first guard band */
    size_t bytes; /* of the elements; the second guard band is the rest */
    size_t stride;
    uint8_t *initial;
    bool repeats; /* it is all poison, and no formula reads it, so `initial` has only the start */
    const uint8_t
        *final;    /* the whole allocation after a job; the backend's while it is inspected */
    uint8_t *kept; /* what `final` points to once it has to outlast that; or NULL */
    bool has_stray_address; /* `final` has what looks like a device's, where none was expected */
} Memory;

/* The Memory of each buffer and then, if they are recorded, of the lanes. None has bytes yet. */
GArray *memories_plan(const Setup *setup);

/* Gives them their initial bytes, which the array frees, and points the plan's symbols at those. */
bool memories_allocate(GArray *memories, const Plan *plan, GError **error);

/* A round whose poison is one byte throughout, and so is short to write down. */
#define PLAIN_POISON_ROUND G_MAXUINT

/* Fills in the initial bytes. From one round to the next, no byte of poison stays the same. */
bool memories_fill(GArray *memories, const Grid *grid, unsigned round, GError **error);

/* Where a bound range may start. */
uint64_t memory_alignment(const DeviceInfo *device, bool uniform);

/* `offset` counts from the start of the allocation. See INITIAL_WINDOW. */
static inline const uint8_t *memory_initial_at(const Memory *memory, size_t offset)
{
    return memory->initial + (memory->repeats ? offset % POISON_PERIOD : offset);
}

static inline const uint8_t *memory_initial(const Memory *memory, size_t element)
{
    return memory_initial_at(memory, memory->start + element * memory->stride);
}

static inline const uint8_t *memory_final(const Memory *memory, size_t element)
{
    return memory->final + memory->start + element * memory->stride;
}

/* Writes the initial bytes of the whole allocation. */
void memory_copy_initial(const Memory *memory, uint8_t *bytes);

/*
 * For each byte of the allocation, whether it is poison; or NULL if none is. Poison that a formula
 * reads is data like any other. The caller frees it.
 */
uint8_t *memory_map_poison(const Memory *memory, const Plan *plan);

/* For the buffer's formulas too. NULL takes them away. */
void memory_set_final(Memory *memory, const uint8_t *bytes);

/* Copies what it holds now into `kept`, which the next job of this round starts from. */
bool memory_keep(Memory *memory, const Plan *plan, GError **error);

/* What went wrong, if the guard bands changed; otherwise NULL. */
char *memory_check_guards(const Memory *memory);
