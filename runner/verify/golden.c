#include "runner/verify/golden.h"

#include <math.h>
#include <string.h>

Golden *golden_new(const Memory *memory)
{
    size_t size = memory->shape.size;
    Golden *golden = g_new(Golden, 1);
    *golden = (Golden){
        .memory = memory,
        .size = size,
        .initial = g_malloc(size),
        .expected = g_malloc(size),
        .checked = g_new(bool, size),
        .intervals = g_array_new(false, false, sizeof(Interval)),
    };
    memory_copy_initial(memory, golden->initial);
    memory_copy_initial(memory, golden->expected);
    memset(golden->checked, true, size);
    memset(golden->checked + memory->start, false, memory->bytes);
    return golden;
}

void golden_free(Golden *golden)
{
    if (!golden)
        return;
    g_free(golden->initial);
    g_free(golden->expected);
    g_free(golden->checked);
    g_array_unref(golden->intervals);
    g_free(golden);
}

void golden_expect_bytes(Golden *golden, size_t offset, const void *bytes, size_t size)
{
    memcpy(golden->expected + offset, bytes, size);
    memset(golden->checked + offset, true, size);
}

static size_t place_of(const Golden *golden, uint32_t element, uint32_t offset)
{
    return golden->memory->start + element * golden->memory->stride + offset;
}

void golden_expect_unchanged(Golden *golden, uint32_t element, uint32_t offset, size_t size)
{
    memset(golden->checked + place_of(golden, element, offset), true, size);
}

/* Searches with the very test that a run applies, so that a reproducer cannot be stricter or laxer.
 */
static uint64_t last_accepted(const Criterion *criterion, uint32_t place, ScalarKind kind,
                              uint64_t accepted, uint64_t end)
{
    while (accepted != end) {
        uint64_t distance = accepted < end ? end - accepted : accepted - end;
        uint64_t step = distance - distance / 2;
        uint64_t middle = accepted < end ? accepted + step : accepted - step;
        if (criterion_accepts(criterion, place, scalar_from_rank(kind, middle)))
            accepted = middle;
        else
            end = accepted < end ? middle - 1 : middle + 1;
    }
    return scalar_from_rank(kind, accepted);
}

static Interval find_interval(const Criterion *criterion, uint32_t place, ScalarKind kind)
{
    uint64_t bits = criterion->expected.column->bits[place];
    Interval interval = {.kind = kind, .low = bits, .high = bits};
    bool is_float = scalar_info[kind].is_float;
    interval.is_nan = is_float && isnan(float_from_bits(kind, bits));
    if (interval.is_nan || (!is_float && !criterion_is_doubtful(criterion)))
        return interval;
    uint64_t top = UINT64_MAX >> (64 - 8 * scalar_info[kind].size);
    interval.low = last_accepted(criterion, place, kind, scalar_rank(kind, bits), 0);
    interval.high = last_accepted(criterion, place, kind, scalar_rank(kind, bits), top);
    /* A flush to zero is accepted too, though the values between may not be. */
    if (is_float && criterion_accepts(criterion, place, 0)) {
        if (float_from_bits(kind, interval.low) > 0)
            interval.low = float_to_bits(kind, -0.0);
        if (float_from_bits(kind, interval.high) < 0)
            interval.high = 0;
    }
    return interval;
}

void golden_expect_scalar(Golden *golden, uint32_t element, Slot slot, bool is_poison,
                          const Criterion *criterion, uint32_t place)
{
    size_t size = scalar_info[slot.kind].size;
    Interval interval = find_interval(criterion, place, slot.kind);
    interval.offset = place_of(golden, element, slot.offset);
    uint8_t *initial = golden->initial + interval.offset;
    if (is_poison && criterion_accepts(criterion, place, scalar_load(slot.kind, initial)))
        initial[size - 1] ^= 0x80;
    scalar_store(slot.kind, golden->expected + interval.offset,
                 criterion->expected.column->bits[place]);
    if (interval.is_nan || interval.low != interval.high)
        g_array_append_val(golden->intervals, interval);
    else
        memset(golden->checked + interval.offset, true, size);
}
