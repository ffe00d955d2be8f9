/* What a buffer may hold after the launch, as plain data that needs no model to check. */
#pragma once

#include "runner/launch/memory.h"
#include "runner/verify/criterion.h"

/* A scalar with more than one right value. */
typedef struct {
    size_t offset;
    ScalarKind kind;
    bool is_nan;
    uint64_t low; /* the bits of the least right value, and of the greatest */
    uint64_t high;
} Interval;

/* Each array has an entry for every byte of the allocation. */
typedef struct {
    const Memory *memory;
    size_t size;
    uint8_t *initial; /* with poison that no right value equals */
    uint8_t *expected;
    bool *checked; /* against `expected`; not so where an interval stands */
    GArray *intervals;
} Golden;

/* At first only the guard bands are checked. */
Golden *golden_new(const Memory *memory);
void golden_free(Golden *golden);

void golden_expect_bytes(Golden *golden, size_t offset, const void *bytes, size_t size);
void golden_expect_unchanged(Golden *golden, uint32_t element, uint32_t offset, size_t size);
/* `is_poison` says that nothing rests on the scalar's initial value, so it may be changed. */
void golden_expect_scalar(Golden *golden, uint32_t element, Slot slot, bool is_poison,
                          const Criterion *criterion, uint32_t place);
