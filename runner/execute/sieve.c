#include "runner/execute/sieve.h"

#include <string.h>

/* Inlined for each size, so that each gets a loop with no call in it. */
G_ALWAYS_INLINE static inline void sift(const Memory *memory, const Block *block, uint32_t offset,
                                        size_t size, const uint64_t *expected, bool wanted,
                                        bool *restrict doubted)
{
    const uint8_t *initial = memory_initial(memory, 0) + offset;
    const uint8_t *final = memory_final(memory, 0) + offset;
    const uint32_t *indices = block->indices;
    size_t stride = memory->stride;
    for (uint32_t k = 0, count = block->size; k < count; k++) {
        size_t at = indices[k] * stride;
        const void *other = expected ? (const void *)&expected[k] : initial + at;
        if ((memcmp(final + at, other, size) == 0) != wanted)
            doubted[k] = true;
    }
}

G_ALWAYS_INLINE static inline void sift_slot(const Memory *memory, const Block *block, Slot slot,
                                             const uint64_t *expected, bool wanted, bool *doubted)
{
    unsigned size = scalar_info[slot.kind].size;
    if (size == 1)
        sift(memory, block, slot.offset, 1, expected, wanted, doubted);
    else if (size == 2)
        sift(memory, block, slot.offset, 2, expected, wanted, doubted);
    else if (size == 4)
        sift(memory, block, slot.offset, 4, expected, wanted, doubted);
    else
        sift(memory, block, slot.offset, 8, expected, wanted, doubted);
}

void sieve_unexpected(const Memory *memory, const Block *block, Slot slot, const uint64_t *expected,
                      bool *doubted)
{
    if (expected)
        sift_slot(memory, block, slot, expected, true, doubted);
}

void sieve_unchanged(const Memory *memory, const Block *block, Slot slot, bool *doubted)
{
    sift_slot(memory, block, slot, NULL, false, doubted);
}

void sieve_changed(const Memory *memory, const Block *block, uint32_t offset, bool *doubted)
{
    sift(memory, block, offset, 1, NULL, true, doubted);
}
