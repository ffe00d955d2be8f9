#include "runner/result/distance.h"

#include "runner/result/includes.h"
#include "runner/types/scalar.h"

#include <inttypes.h>
#include <math.h>

static bool same_text(const json_t *one, const json_t *other, const char *key)
{
    return g_str_equal(record_text(one, key), record_text(other, key));
}

static const json_t *depends(const Values *values)
{
    return values->result->depends;
}

static const char *find_unlikeness(const Values *one, const Values *other)
{
    if (!g_str_equal(one->result->digest, other->result->digest))
        return "the spec changed";
    if (includes_find_change(one->result->includes, other->result->includes))
        return "an included file changed";
    if (one->count != other->count || one->width != other->width ||
        memcmp(one->kinds, other->kinds, one->width * sizeof *one->kinds) != 0 ||
        !same_text(depends(one), depends(other), "inputs"))
        return "the inputs follow the device's facts";
    return NULL;
}

/* Whoever marks a buffer with `compare` says that atomics do not change it, or gives `order`. */
static const char *find_excuse(const Values *one, const Values *other)
{
    if (!json_is_true(json_object_get(one->record, "subgroup_invariant")) &&
        !same_text(depends(one), depends(other), "subgroups"))
        return "the subgroups have another shape";
    if (!same_text(one->record, other->record, "expected"))
        return "the expectation follows the device's facts or what came back";
    if (!values_are_answer(one->record) && json_is_true(json_object_get(depends(one), "ordering")))
        return "the order of atomics is free";
    return NULL;
}

/* Counts the kind's values from the least up. */
static uint64_t rank(ScalarKind kind, uint64_t bits)
{
    const uint64_t middle = (uint64_t)1 << 63;
    const ScalarInfo *info = &scalar_info[kind];
    if (!info->is_float)
        return info->is_signed ? bits + middle : bits;
    uint64_t sign = (uint64_t)1 << (8 * info->size - 1);
    return bits & sign ? middle - (bits ^ sign) : middle + bits;
}

static uint64_t ulp_between(ScalarKind kind, uint64_t one, uint64_t other)
{
    if (isnan(scalar_value(kind, one)) || isnan(scalar_value(kind, other)))
        return UINT64_MAX;
    return MAX(rank(kind, one), rank(kind, other)) - MIN(rank(kind, one), rank(kind, other));
}

static bool is_flushed(const Values *flusher, ScalarKind kind, uint64_t own, uint64_t other)
{
    return flusher->may_flush[kind] && own == 0 && scalar_is_denormal(kind, other);
}

static bool is_tolerable(const Values *one, const Values *other, size_t at, const uint64_t bits[2])
{
    if (!values_are_answer(one->record))
        return true;
    if (!one->allowed || !other->allowed)
        return false;
    ScalarKind kind = one->kinds[at % one->width];
    Real gap = fabsl(scalar_value(kind, bits[0]) - scalar_value(kind, bits[1]));
    return isfinite(gap) && gap <= fmax(one->allowed[at], other->allowed[at]);
}

static void measure_element(Distance *distance, const Values *one, const Values *other,
                            size_t element)
{
    size_t stride = one->offsets[one->width];
    distance->compared++;
    if (memcmp(one->bytes + element * stride, other->bytes + element * stride, stride) == 0)
        return;
    bool differs = false;
    bool intolerable = false;
    for (size_t n = 0; n < one->width; n++) {
        ScalarKind kind = one->kinds[n];
        uint64_t bits[2];
        values_get(one, element, n, &bits[0]);
        values_get(other, element, n, &bits[1]);
        if (bits[0] == bits[1] || is_flushed(one, kind, bits[0], bits[1]) ||
            is_flushed(other, kind, bits[1], bits[0]))
            continue;
        bool tolerable = is_tolerable(one, other, element * one->width + n, bits);
        bool has_intolerable = intolerable || distance->intolerable;
        uint64_t ulp = ulp_between(kind, bits[0], bits[1]);
        if (tolerable != has_intolerable ? ulp > distance->ulp : !tolerable) {
            distance->ulp = ulp;
            distance->element = element;
            distance->kind = kind;
            memcpy(distance->bits, bits, sizeof bits);
        }
        differs = true;
        intolerable |= !tolerable;
    }
    distance->differing += differs;
    if (intolerable && distance->intolerable < FIRST_NAMED)
        distance->first_intolerable[distance->intolerable] = element;
    distance->intolerable += intolerable;
}

static size_t record_count(const Values *values, const char *key)
{
    return MAX(json_integer_value(json_object_get(values->record, key)), 0);
}

static void find_span(Distance *distance, const Values *one, const Values *other)
{
    size_t span = record_count(one, "span");
    size_t size, other_size, same = 0;
    g_autofree uint8_t *hashes = g_base64_decode(record_text(one->record, "spans"), &size);
    g_autofree uint8_t *others = g_base64_decode(record_text(other->record, "spans"), &other_size);
    while (size == other_size && same < size && hashes[same] == others[same])
        same++;
    if (size != other_size || same == size || span > distance->kept ||
        span != record_count(other, "span"))
        return;
    size_t start = distance->kept + same / sizeof(uint64_t) * span;
    if (span && start < one->count) {
        distance->span_start = start;
        distance->span_length = MIN(span, one->count - start);
    }
}

Distance values_distance(const Values *one, const Values *other)
{
    Distance distance = {.unlike = find_unlikeness(one, other)};
    if (distance.unlike)
        return distance;
    distance = (Distance){.excuse = find_excuse(one, other),
                          .count = one->count,
                          .kept = MIN(one->kept, other->kept)};
    for (size_t element = 0; element < distance.kept; element++) {
        if (values_have(one, element) && values_have(other, element))
            measure_element(&distance, one, other, element);
    }
    bool has_rest = distance.kept < one->count;
    bool rests_match_up = same_text(one->record, other->record, "rest_elements");
    distance.rest_differs =
        has_rest && rests_match_up && !same_text(one->record, other->record, "rest");
    /* A digest knows no tolerance. */
    if (distance.rest_differs && one->allowed && !distance.intolerable)
        return (Distance){.unlike = "the file with the later values is missing"};
    if (distance.rest_differs)
        find_span(&distance, one, other);
    if (!distance.differing && (has_rest ? !rests_match_up : !distance.compared))
        return (Distance){.unlike = "the devices were to write other elements"};
    return distance;
}

bool distance_is_zero(const Distance *distance)
{
    return !distance->differing && !distance->rest_differs;
}

static void append_worst(GString *text, const Distance *distance, const char *buffer)
{
    if (!scalar_info[distance->kind].is_float)
        g_string_append_printf(text, ", worst by %" PRIu64, distance->ulp);
    else if (distance->ulp != UINT64_MAX)
        g_string_append_printf(text, ", worst %" PRIu64 " ULP", distance->ulp);
    else
        g_string_append(text, ", worst");
    g_string_append_printf(text, " at %s[%zu]: ", buffer, distance->element);
    scalar_append(text, distance->kind, distance->bits[0], false);
    g_string_append(text, " against ");
    scalar_append(text, distance->kind, distance->bits[1], false);
}

static void append_unseen(GString *text, const Distance *distance, const char *buffer)
{
    g_string_append_printf(text, "the first %zu elements are the same, but ", distance->kept);
    if (distance->span_start)
        g_string_append_printf(text, "a later one differs, first among %s[%zu] to %s[%zu]", buffer,
                               distance->span_start, buffer,
                               distance->span_start + distance->span_length - 1);
    else
        g_string_append_printf(text, "the digest of the other %zu differs",
                               distance->count - distance->kept);
}

void distance_append(GString *text, const Distance *distance, const char *buffer)
{
    if (!distance->differing && distance->rest_differs) {
        append_unseen(text, distance, buffer);
        return;
    }
    g_string_append_printf(text, "%zu of %zu elements differ",
                           distance->intolerable ? distance->intolerable : distance->differing,
                           distance->compared);
    if (distance->differing)
        append_worst(text, distance, buffer);
    for (size_t n = 0; distance->intolerable > 1 && n < MIN(distance->intolerable, FIRST_NAMED);
         n++)
        g_string_append_printf(text, "%s%s[%zu]", n ? ", " : "; the first are ", buffer,
                               distance->first_intolerable[n]);
    if (distance->kept < distance->count)
        g_string_append_printf(text, "; of the other %zu only a digest is kept%s",
                               distance->count - distance->kept,
                               distance->rest_differs ? ", which differs" : "");
}
