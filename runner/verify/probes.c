#include "runner/verify/probes.h"

#include <math.h>
#include <string.h>

#include "runner/evidence/witness.h"

enum {
    CHANNELS = 4,
    BINS = 256,
};

typedef struct {
    const Check *check;
    Site site;
    const Memory *other;
    CheckState *state;
    Outcome *outcome;
    Findings *findings;
    int64_t last_wrong; /* element, or -1 */
    bool is_shown;      /* that element */
} Prober;

bool probe_is_empty(const Probe *probe)
{
    return scalar_value(probe->kind, probe->low) > scalar_value(probe->kind, probe->high);
}

static Real value_at(ScalarKind kind, const uint8_t *bytes)
{
    return scalar_value(kind, scalar_load(kind, bytes));
}

static bool probe_accepts(const Probe *probe, const uint8_t *elements)
{
    Real value = value_at(probe->kind, elements + probe->offset);
    if (isnan(value))
        return probe->accepts_nan;
    return probe->excludes != (value >= scalar_value(probe->kind, probe->low) &&
                               value <= scalar_value(probe->kind, probe->high));
}

/* On the reference. With `is_exact`, the expectation has one answer. */
static bool audit_scalar(const Prober *prober, ReferenceView view, size_t offset, ScalarKind kind,
                         bool is_exact, GError **error)
{
    if (!view.exchange || !reference_may_be_undefined(view.exchange->result, view.index))
        return true;
    uint32_t element = offset / view.memory->stride;
    Slot slot = {kind, offset % view.memory->stride};
    ReferenceState state = allowed_scalar(view, element, slot, &(uint64_t){0}).state;
    Audit *audit = &prober->state->audit;
    if (state == REFERENCE_VARIES && is_exact && !audit->unpromised++)
        audit->unpromised_reason = allowed_explain(view, element, slot);
    if (state != REFERENCE_UNDEFINED)
        return true;
    g_autofree char *origin = allowed_explain(view, element, slot);
    g_set_error(error, REFERENCE_ERROR, REFERENCE_ERROR_UNDEFINED,
                "%s[%u] gets an undefined value, from %s", view.memory->name, element, origin);
    return false;
}

static ReferenceView own_view(const Prober *prober)
{
    return (ReferenceView){prober->site.reference, prober->site.memory, prober->check->buffer};
}

/* Offsets must not fall from one call to the next. Returns whether it is to be described. */
static bool add_wrong(Prober *prober, size_t offset)
{
    const Check *check = prober->check;
    uint32_t element = offset / prober->site.memory->stride;
    if (element == prober->last_wrong)
        return prober->is_shown;
    prober->last_wrong = element;
    witness_add_element(prober->outcome, prober->site.memory, check->buffer, element);
    if (check->source == EXPECT_BUFFER)
        witness_add_element(prober->outcome, prober->other, check->likeness.other,
                            offset / prober->other->stride);
    return prober->is_shown = findings_add(prober->findings, element);
}

static void describe_probe(const Prober *prober, const Probe *probe)
{
    g_autoptr(GString) expected = g_string_new(probe->wording);
    if (!probe->wording)
        scalar_append(expected, probe->kind, probe->low, false);
    g_string_append_printf(expected, "  (line %u)", probe->line);
    bool has_answer =
        !probe->excludes && !probe_is_empty(probe) &&
        scalar_value(probe->kind, probe->low) == scalar_value(probe->kind, probe->high);
    findings_describe_scalar(prober->findings,
                             (Slot){probe->kind, probe->offset % prober->site.memory->stride},
                             expected->str, has_answer ? &probe->high : NULL);
}

static int compare_probes(gconstpointer a, gconstpointer b)
{
    const Probe *left = a;
    const Probe *right = b;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

static bool verify_probes(Prober *prober, GError **error)
{
    const Memory *memory = prober->site.memory;
    const GArray *probes = prober->check->probes;
    g_autoptr(GArray) wrong = g_array_new(false, false, sizeof(Probe));
    const Probe *unordered = NULL;
    for (guint n = 0; n < probes->len; n++) {
        const Probe *probe = &g_array_index(probes, Probe, n);
        if (!audit_scalar(prober, own_view(prober), probe->offset, probe->kind,
                          probe->low == probe->high, error))
            return false;
        prober->state->holds_at_first &= probe_accepts(probe, memory_initial(memory, 0));
        if (!probe_accepts(probe, memory_final(memory, 0)))
            g_array_append_vals(wrong, probe, 1);
        else if (!unordered && !probe->excludes && !probe_is_empty(probe) &&
                 isnan(value_at(probe->kind, memory_final(memory, 0) + probe->offset)))
            unordered = probe;
    }
    if (unordered && !wrong->len)
        outcome_say(prober->outcome, "%s[%zu] is NaN, which the comparison at line %u lets pass",
                    memory->name, unordered->offset / memory->stride, unordered->line);
    g_array_sort(wrong, compare_probes);
    for (guint n = 0; n < wrong->len; n++) {
        const Probe *probe = &g_array_index(wrong, Probe, n);
        if (add_wrong(prober, probe->offset))
            describe_probe(prober, probe);
    }
    return true;
}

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
        if (got[at] == wanted[at] || !add_wrong(prober, at))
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
            if (!audit_scalar(prober, view, start + slot.offset, slot.kind,
                              likeness->distance == DISTANCE_BYTES, error))
                return false;
        }
    }
    return true;
}

static bool verify_likeness(Prober *prober, GError **error)
{
    const Likeness *likeness = &prober->check->likeness;
    const Memory *memory = prober->site.memory;
    const Memory *other = prober->other;
    if (!audit_whole(prober, own_view(prober), error) ||
        !audit_whole(prober, (ReferenceView){prober->site.reference, other, likeness->other},
                     error))
        return false;
    prober->state->holds_at_first =
        distance(likeness, memory_initial(memory, 0), memory_initial(other, 0), memory->bytes) <=
        likeness->bound;
    double found =
        distance(likeness, memory_final(memory, 0), memory_final(other, 0), memory->bytes);
    if (isnan(found))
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

bool probes_verify(const Check *check, Site site, const Memory *other, CheckState *state,
                   Outcome *outcome, GError **error)
{
    g_autoptr(Findings) findings = findings_new(site);
    Prober prober = {check, site, other, state, outcome, findings, -1};
    audit_clear(&state->audit);
    state->any_written = state->holds_at_first = true;
    if (check->probes ? !verify_probes(&prober, error) : !verify_likeness(&prober, error))
        return false;
    findings_report(findings, outcome);
    return true;
}

void probes_enter(const Check *check, const GArray *memories, Golden *golden)
{
    const Memory *memory = golden->memory;
    if (!check->probes) {
        const Memory *other = &g_array_index(memories, Memory, check->likeness.other);
        golden_expect_bytes(golden, memory->start, memory_initial(other, 0), memory->bytes);
        return;
    }
    for (guint n = 0; n < check->probes->len; n++) {
        const Probe *probe = &g_array_index(check->probes, Probe, n);
        Interval interval = {memory->start + probe->offset, probe->kind, probe_is_empty(probe),
                             probe->low, probe->high};
        scalar_store(probe->kind, golden->expected + interval.offset,
                     interval.is_nan ? float_to_bits(probe->kind, NAN) : probe->low);
        if (probe->low == probe->high)
            memset(golden->checked + interval.offset, true, scalar_info[probe->kind].size);
        else
            g_array_append_val(golden->intervals, interval);
    }
}

static int compare_intervals(gconstpointer a, gconstpointer b)
{
    const Interval *left = a;
    const Interval *right = b;
    return (left->offset > right->offset) - (left->offset < right->offset);
}

void probes_merge(Golden *golden)
{
    GArray *intervals = golden->intervals;
    g_array_sort(intervals, compare_intervals);
    guint kept = 0;
    for (guint n = 0; n < intervals->len; n++) {
        Interval next = g_array_index(intervals, Interval, n);
        Interval *last = kept ? &g_array_index(intervals, Interval, kept - 1) : NULL;
        if (!last || last->offset != next.offset || last->kind != next.kind || last->is_nan ||
            next.is_nan) {
            g_array_index(intervals, Interval, kept++) = next;
            continue;
        }
        if (scalar_rank(next.kind, next.low) > scalar_rank(next.kind, last->low))
            last->low = next.low;
        if (scalar_rank(next.kind, next.high) < scalar_rank(next.kind, last->high))
            last->high = next.high;
        scalar_store(last->kind, golden->expected + last->offset, last->low);
    }
    g_array_set_size(intervals, kept);
}
