/* Finds, a scalar at a time, the few elements of a block that need a closer look. */
#pragma once

#include "runner/launch/memory.h"

/* Each sets `suspect[k]` for the block's kth element, or leaves it as it is. */

/* Where the slot did not come back with exactly these bits, if any are given. */
void prefilter_unexpected(const Memory *memory, const Block *block, Slot slot,
                          const uint64_t *expected, bool *suspect);
/* Where the slot came back as it went. */
void prefilter_unchanged(const Memory *memory, const Block *block, Slot slot, bool *suspect);
/* Where the byte at this offset did not. */
void prefilter_changed(const Memory *memory, const Block *block, uint32_t offset, bool *suspect);
