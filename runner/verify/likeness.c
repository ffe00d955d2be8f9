/* One buffer against another. */
#include <math.h>
#include <string.h>

#include "runner/evidence/witness.h"
#include "runner/verify/prober.h"

enum {
    CHANNELS = 4,
    BINS = 256,
};

/* The scalar that has the byte, or else that byte of padding. */
static Slot slot_around(const Likeness *likeness, uint32_t offset)
{
    for (uint32_t n = 0; n < likeness->slot_count; n++) {
        Slot slot = likeness->slots[n];
        if (offset - slot.offset < scalar_info[slot.kind].size)
            return slot;
    }
    return (Slot){SCALAR_UINT8, offset};
}

static void find_differences(Prober *prober)
{
    const Likeness *likeness = &prober->check->likeness;
    const Memory *memory = prober->site.memory;
    const uint8_t *got = memory_final(memory, 0);
    const uint8_t *wanted = memory_final(prober->other, 0);
    for (size_t at = 0; at < memory->bytes; at++) {
        if (got[at] == wanted[at] || !prober_add_wrong(prober, at))
            continue;
        Slot slot = slot_around(likeness, at % likeness->stride);
        size_t start = at - at % likeness->stride + slot.offset;
        uint64_t bits = scalar_load(slot.kind, wanted + start);
        g_autoptr(GString) expected = g_string_new(NULL);
        scalar_append(expected, slot.kind, bits, false);
        g_string_append_printf(expected, "  (as in %s, line %u)", prober->other->name,
                               likeness->line);
        findings_describe_scalar(prober->findings, (Slot){slot.kind, start % memory->stride},
                                 expected->str, &bits);
        at = start + scalar_info[slot.kind].size - 1;
    }
}

static double rms_distance(const Likeness *likeness, const uint8_t *a, const uint8_t *b,
                           size_t size)
{
    Real sum = 0;
    size_t count = 0;
    for (size_t start = 0; start < size; start += likeness->stride) {
        for (uint32_t n = 0; n < likeness->slot_count; n++, count++) {
            Slot slot = likeness->slots[n];
            Real difference = value_at(slot.kind, a + start + slot.offset) -
                              value_at(slot.kind, b + start + slot.offset);
            sum += difference * difference;
        }
    }
    return (double)sqrtl(sum / count);
}

/* Moving all of a channel's values across the whole range would be a distance of 1. */
static double histogram_distance(const uint8_t *a, const uint8_t *b, size_t size)
{
    int64_t surplus[CHANNELS][BINS] = {0};
    for (size_t at = 0; at < size; at++) {
        surplus[at % CHANNELS][a[at]]++;
        surplus[at % CHANNELS][b[at]]--;
    }
    int64_t most = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        int64_t carried = 0;
        int64_t moved = 0;
        for (int bin = 0; bin < BINS; bin++) {
            carried += surplus[channel][bin];
            moved += ABS(carried);
        }
        most = MAX(most, moved);
    }
    return (double)most * CHANNELS / (double)size / BINS;
}

static double distance(const Likeness *likeness, const uint8_t *a, const uint8_t *b, size_t size)
{
    if (likeness->distance == DISTANCE_BYTES)
        return memcmp(a, b, size) != 0;
    return likeness->distance == DISTANCE_RMS ? rms_distance(likeness, a, b, size)
                                              : histogram_distance(a, b, size);
}

static bool audit_whole(const Prober *prober, ReferenceView view, GError **error)
{
    const Likeness *likeness = &prober->check->likeness;
    for (size_t start = 0; view.exchange && start < view.memory->bytes; start += likeness->stride) {
        for (uint32_t n = 0; n < likeness->slot_count; n++) {
            Slot slot = likeness->slots[n];
            if (!prober_audit(prober, view, start + slot.offset, slot.kind,
                              likeness->distance == DISTANCE_BYTES, error))
                return false;
        }
    }
    return true;
}

bool likeness_verify(Prober *prober, GError **error)
{
    const Likeness *likeness = &prober->check->likeness;
    const Memory *memory = prober->site.memory;
    const Memory *other = prober->other;
    if (!audit_whole(prober, prober_view(prober), error) ||
        !audit_whole(prober, (ReferenceView){prober->site.reference, other, likeness->other},
                     error))
        return false;
    prober->state->holds_at_first =
        distance(likeness, memory_initial(memory, 0), memory_initial(other, 0), memory->bytes) <=
        likeness->bound;
    double found =
        distance(likeness, memory_final(memory, 0), memory_final(other, 0), memory->bytes);
    if (isnan(found) && prober_may_note(prober))
        outcome_say(prober->outcome, "the distance of %s from %s is NaN, which line %u lets pass",
                    memory->name, other->name, likeness->line);
    if (isnan(found) || found <= likeness->bound)
        return true;
    if (likeness->distance != DISTANCE_BYTES) {
        outcome_say(
            prober->outcome, "%s: its %s from %s is %g, and line %u allows %g", memory->name,
            likeness->distance == DISTANCE_RMS ? "root mean square error" : "histogram's distance",
            other->name, found, likeness->line, likeness->bound);
        witness_add_relation(prober->outcome);
    }
    find_differences(prober);
    return true;
}
