/*
 * Happens-before, by Vulkan's memory model: a release fence, then a barrier or an atomic that the
 * other side acquires. Shared memory and buffers are ordered apart from each other.
 */
#pragma once

#include "shaders/reference/memory/memory.h"

typedef struct Ordering Ordering;

typedef enum {
    ORDER_NONE,
    ORDER_BY_ATOMICS, /* in this run; on a device it may be the other way round */
    ORDER_FIXED,
} Order;

Ordering *ordering_new(const Code *code);
void ordering_free(Ordering *ordering);
/* Forgets the group before. */
void ordering_start(Ordering *ordering);

/* How an access of another invocation, in this launch, stands to what the lane does now. */
Order ordering_of(Workgroup *group, const Memory *memory, PastAccess access, unsigned lane);

/* The lane has done the site's atomic on the bytes at `address`. */
void ordering_atomic(Workgroup *group, const Site *site, const void *address, unsigned lane);

/* Whether any group of the launch has released something to other groups. */
bool ordering_has_published(const Ordering *ordering);
