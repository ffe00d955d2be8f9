/* A buffer, a shared variable or the push constants, and what is known of each cell of it. */
#pragma once

#include "shaders/reference/workgroup.h"

typedef struct {
    uint32_t epoch; /* 0 if there was none */
    uint32_t lane : LANE_BITS;
    uint32_t site : SITE_BITS;
} PastAccess;

/* Each kind races with other things, so none can stand for another. Those that write come last. */
typedef enum {
    WITNESS_READ,
    WITNESS_ATOMIC_READ,
    WITNESS_ATOMIC_WRITE,
    WITNESS_OTHER_WRITE, /* the last plain one, and the last atomic of another Combiner */
    WITNESS_KINDS,
} WitnessKind;

enum {
    WITNESSES = 2
};

struct Memory {
    uint8_t *bytes;
    size_t size;
    const uint8_t *is_poison; /* see ReferenceBuffer */
    bool is_shared;           /* it starts anew with each group */
    size_t zeroed_size;       /* of shared memory: the first bytes, which have an initialiser */
    unsigned cell_shift;      /* a cell is as large as the smallest scalar that is accessed */
    bool is_written;          /* by the launch that is running; if not, it can have no race */

    /* For each cell. Each array is made when it is first needed. */
    PastAccess *writes;
    /* Accesses that no later one has taken the place of. */
    PastAccess (*witnesses[WITNESS_KINDS])[WITNESSES];
    Taint *taints;
    Bound *bounds; /* of a float, in each cell that it covers */

    struct Strays *strays; /* see stray.h */
};

/* It does not own the bytes. */
Memory *memory_borrow(const ReferenceBuffer *buffer);
Memory *memory_new(size_t size);
void memory_free(Memory *memory);

void memory_forget_witnesses(Memory *memory);
/* Forgets all but the bytes. */
void memory_forget(Memory *memory);

static inline size_t memory_cell_count(const Memory *memory)
{
    return (memory->size >> memory->cell_shift) + 1;
}

/* The array, made now if it was not. Pages that are never touched cost nothing. */
#define MEMORY_CELLS(memory, array)                                                                \
    ((memory)->array                                                                               \
         ? (memory)->array                                                                         \
         : ((memory)->array = g_malloc0_n(memory_cell_count(memory), sizeof *(memory)->array)))

/* Accesses before this time are ordered before all that happens now. */
static inline uint32_t memory_horizon(const Workgroup *group, const Memory *memory)
{
    return memory->is_shared ? group->first_epoch : group->launch_epoch;
}

static inline PastAccess memory_last_write(const Memory *memory, size_t cell)
{
    return memory->writes ? memory->writes[cell] : (PastAccess){0};
}
