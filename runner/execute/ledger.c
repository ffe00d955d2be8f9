#include "runner/execute/ledger.h"

#include <math.h>
#include <string.h>

Ledger *ledger_new(const Memory *memory)
{
    size_t size = memory->shape.size;
    Ledger *ledger = g_new(Ledger, 1);
    *ledger = (Ledger){
        .memory = memory,
        .size = size,
        .initial = g_memdup2(memory->shape.initial, size),
        .expected = g_memdup2(memory->shape.initial, size),
        .checked = g_new(bool, size),
        .intervals = g_array_new(false, false, sizeof(Interval)),
    };
    memset(ledger->checked, true, size);
    memset(ledger->checked + memory->start, false, memory->bytes);
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    if (!ledger)
        return;
    g_free(ledger->initial);
    g_free(ledger->expected);
    g_free(ledger->checked);
    g_array_unref(ledger->intervals);
    g_free(ledger);
}

void ledger_expect_bytes(Ledger *ledger, size_t offset, const void *bytes, size_t size)
{
    memcpy(ledger->expected + offset, bytes, size);
    memset(ledger->checked + offset, true, size);
}

static size_t place_of(const Ledger *ledger, uint32_t element, uint32_t offset)
{
    return ledger->memory->start + element * ledger->memory->stride + offset;
}

void ledger_expect_unchanged(Ledger *ledger, uint32_t element, uint32_t offset, size_t size)
{
    memset(ledger->checked + place_of(ledger, element, offset), true, size);
}

/* A kind's values, numbered in rising order. Floats have their NaNs at both ends, and -0 before 0.
 */
static uint64_t rank_of(ScalarKind kind, uint64_t bits)
{
    uint64_t sign = (uint64_t)1 << (8 * scalar_info[kind].size - 1);
    uint64_t all = sign | (sign - 1);
    if (scalar_info[kind].is_float && bits & sign)
        return ~bits & all;
    return (scalar_info[kind].is_float || scalar_info[kind].is_signed ? bits ^ sign : bits) & all;
}

static uint64_t bits_of(ScalarKind kind, uint64_t rank)
{
    uint64_t sign = (uint64_t)1 << (8 * scalar_info[kind].size - 1);
    if (scalar_info[kind].is_float && !(rank & sign))
        return scalar_wrap(kind, ~rank);
    return scalar_wrap(kind, rank ^ rank_of(kind, 0));
}

/* Searches with the very test that a run applies, so that a reproducer cannot be stricter or laxer.
 */
static uint64_t last_accepted(const Criterion *criterion, uint32_t place, ScalarKind kind,
                              uint64_t inside, uint64_t end)
{
    while (inside != end) {
        uint64_t distance = inside < end ? end - inside : inside - end;
        uint64_t step = distance - distance / 2;
        uint64_t middle = inside < end ? inside + step : inside - step;
        if (criterion_accepts(criterion, place, bits_of(kind, middle)))
            inside = middle;
        else
            end = inside < end ? middle - 1 : middle + 1;
    }
    return bits_of(kind, inside);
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
    interval.low = last_accepted(criterion, place, kind, rank_of(kind, bits), 0);
    interval.high = last_accepted(criterion, place, kind, rank_of(kind, bits), top);
    /* A flush to zero is accepted too, though the values between may not be. */
    if (is_float && criterion_accepts(criterion, place, 0)) {
        if (float_from_bits(kind, interval.low) > 0)
            interval.low = float_to_bits(kind, -0.0);
        if (float_from_bits(kind, interval.high) < 0)
            interval.high = 0;
    }
    return interval;
}

void ledger_expect_scalar(Ledger *ledger, uint32_t element, Slot slot, bool is_poison,
                          const Criterion *criterion, uint32_t place)
{
    size_t size = scalar_info[slot.kind].size;
    Interval interval = find_interval(criterion, place, slot.kind);
    interval.offset = place_of(ledger, element, slot.offset);
    uint8_t *initial = ledger->initial + interval.offset;
    if (is_poison && !ledger->memory->buffer->reads_self &&
        criterion_accepts(criterion, place, scalar_load(slot.kind, initial)))
        initial[size - 1] ^= 0x80;
    scalar_store(slot.kind, ledger->expected + interval.offset,
                 criterion->expected.column->bits[place]);
    if (interval.is_nan || interval.low != interval.high)
        g_array_append_val(ledger->intervals, interval);
    else
        memset(ledger->checked + interval.offset, true, size);
}
