/* Finds, a scalar at a time, the few elements of a block that need a closer look. */
#pragma once

#include "runner/execute/memory.h"

/* Each sets `doubted[k]` for the block's kth element, or leaves it as it is. */

/* Where the slot did not come back with exactly these bits, if any are given. */
void sieve_unexpected(const Memory *memory, const Block *block, Slot slot, const uint64_t *expected,
                      bool *doubted);
/* Where the slot came back as it went. */
void sieve_unchanged(const Memory *memory, const Block *block, Slot slot, bool *doubted);
/* Where the byte at this offset did not. */
void sieve_changed(const Memory *memory, const Block *block, uint32_t offset, bool *doubted);
