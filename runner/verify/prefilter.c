#include "runner/verify/prefilter.h"

#include <string.h>

typedef struct {
    uint32_t offset;
    const uint64_t *expected; /* or NULL, for the initial bytes */
    bool should_equal;
} Test;

static inline uint32_t load_word(const uint8_t *bytes)
{
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

/* The usual large buffer is of words with nothing between, which these loops take several at once.
 */
static bool words_pass(const uint8_t *initial, const uint8_t *final, size_t count, Test test)
{
    uint32_t misses = 0;
    for (size_t k = 0; test.expected && k < count; k++)
        misses |= load_word(final + 4 * k) ^ (uint32_t)test.expected[k];
    for (size_t k = 0; !test.expected && k < count; k++)
        misses |= load_word(final + 4 * k) == load_word(initial + 4 * k);
    return misses == 0;
}

/* Inlined for each size, so that each gets a loop with no call in it. */
G_ALWAYS_INLINE static inline void filter(const Memory *memory, const Block *block, size_t size,
                                          Test test, bool *restrict suspect)
{

    const uint8_t *final = memory_final(memory, 0) + test.offset;
    const uint32_t *indices = block->indices;
    size_t stride = memory->stride;
    for (uint32_t k = 0, count = block->size; k < count; k++) {
        size_t at = indices[k] * stride;
        const void *other = test.expected ? (const void *)&test.expected[k]
                                          : memory_initial(memory, indices[k]) + test.offset;
        if ((memcmp(final + at, other, size) == 0) != test.should_equal)
            suspect[k] = true;
    }
}

G_ALWAYS_INLINE static inline void filter_scalars(const Memory *memory, const Block *block,
                                                  ScalarKind kind, Test test, bool *suspect)
{
    unsigned size = scalar_info[kind].size;
    uint32_t first = block->indices[0];
    if (size == 4 && memory->stride == 4 && !block->lanes && block->size * size <= INITIAL_WINDOW &&
        words_pass(memory_initial(memory, first), memory_final(memory, first), block->size, test))
        return;
    if (size == 1)
        filter(memory, block, 1, test, suspect);
    else if (size == 2)
        filter(memory, block, 2, test, suspect);
    else if (size == 4)
        filter(memory, block, 4, test, suspect);
    else
        filter(memory, block, 8, test, suspect);
}

void prefilter_unexpected(const Memory *memory, const Block *block, Slot slot,
                          const uint64_t *expected, bool *suspect)
{
    if (expected)
        filter_scalars(memory, block, slot.kind, (Test){slot.offset, expected, true}, suspect);
}

void prefilter_unchanged(const Memory *memory, const Block *block, Slot slot, bool *suspect)
{
    filter_scalars(memory, block, slot.kind, (Test){slot.offset, NULL, false}, suspect);
}

void prefilter_changed(const Memory *memory, const Block *block, uint32_t offset, bool *suspect)
{
    filter(memory, block, 1, (Test){offset, NULL, true}, suspect);
}
