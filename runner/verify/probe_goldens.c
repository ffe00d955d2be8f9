/* Partial checks as the expected bytes and intervals of a reproducer. */
#include <math.h>
#include <string.h>

#include "runner/verify/probes.h"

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
