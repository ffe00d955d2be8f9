#include "runner/result/distance.h"

#include "runner/result/includes.h"
#include "runner/types/scalar.h"

#include <inttypes.h>
#include <math.h>

struct Values {
    const Result *result;
    const json_t *record;
    size_t count;
    size_t kept;
    size_t width;
    ScalarKind *kinds; /* of an element's scalars */
    bool may_flush[SCALAR_COUNT];
    bool *present;   /* by element */
    uint64_t *bits;  /* by element and scalar */
    double *allowed; /* likewise, or NULL */
};

void values_free(Values *values)
{
    if (!values)
        return;
    g_free(values->kinds);
    g_free(values->present);
    g_free(values->bits);
    g_free(values->allowed);
    g_free(values);
}

bool values_are_answer(const json_t *record)
{
    return json_is_true(json_object_get(record, "compare"));
}

static ScalarKind kind_named(const json_t *name)
{
    ScalarKind kind = 0;
    while (kind < SCALAR_COUNT && g_strcmp0(scalar_info[kind].name, json_string_value(name)) != 0)
        kind++;
    return kind;
}

static bool read_kinds(Values *values)
{
    const json_t *names = json_object_get(values->record, "scalars");
    values->kinds = g_new(ScalarKind, values->width);
    for (size_t n = 0; n < values->width; n++) {
        values->kinds[n] = kind_named(json_array_get(names, json_array_size(names) > 1 ? n : 0));
        if (values->kinds[n] == SCALAR_COUNT)
            return false;
    }
    const json_t *flushed = json_object_get(values->record, "may_flush");
    for (size_t n = 0; n < json_array_size(flushed); n++) {
        ScalarKind kind = kind_named(json_array_get(flushed, n));
        if (kind < SCALAR_COUNT)
            values->may_flush[kind] = true;
    }
    return true;
}

static bool read_scalars(Values *values)
{
    size_t size, mask_size, at = 0;
    g_autofree uint8_t *bytes = g_base64_decode(record_text(values->record, "bytes"), &size);
    g_autofree uint8_t *mask = g_base64_decode(record_text(values->record, "left_out"), &mask_size);
    values->present = g_new(bool, values->kept);
    values->bits = g_new0(uint64_t, values->kept * values->width);
    for (size_t element = 0; element < values->kept; element++) {
        values->present[element] =
            element / 8 >= mask_size || !(mask[element / 8] >> element % 8 & 1);
        for (size_t n = 0; values->present[element] && n < values->width; n++) {
            ScalarKind kind = values->kinds[n];
            if (size - at < scalar_info[kind].size)
                return false;
            values->bits[element * values->width + n] = scalar_load(kind, bytes + at);
            at += scalar_info[kind].size;
        }
    }
    return at == size;
}

static bool read_allowed(Values *values)
{
    if (!json_object_get(values->record, "allowed"))
        return true;
    size_t size;
    values->allowed = (double *)g_base64_decode(record_text(values->record, "allowed"), &size);
    return size == values->kept * values->width * sizeof *values->allowed;
}

Values *values_read(const Result *result, const char *buffer)
{
    json_t *record = json_object_get(result->values, buffer);
    json_int_t count, kept, width;
    if (json_unpack(record, "{sI sI sI}", "count", &count, "kept", &kept, "width", &width) != 0 ||
        width < 1 || width > COMPARED_SCALARS || kept < 0 || kept > count ||
        kept > COMPARED_SCALARS / width)
        return NULL;
    g_autoptr(Values) values = g_new(Values, 1);
    *values = (Values){result, record, count, kept, width};
    bool sound = read_kinds(values) && read_scalars(values) && read_allowed(values);
    return sound ? g_steal_pointer(&values) : NULL;
}

bool values_get(const Values *values, size_t element, size_t n, uint64_t *bits)
{
    size_t index = element - json_integer_value(json_object_get(values->record, "first"));
    if (index >= values->kept || n >= values->width || !values->present[index])
        return false;
    *bits = values->bits[index * values->width + n];
    return true;
}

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
    if (one->count != other->count || one->kept != other->kept || one->width != other->width ||
        memcmp(one->kinds, other->kinds, one->width * sizeof *one->kinds) != 0 ||
        !same_text(depends(one), depends(other), "inputs"))
        return "the inputs follow the device's facts";
    return NULL;
}

/* Whoever marks a buffer with `compare` says that atomics do not change it, or gives `order`. */
static const char *find_excuse(const Values *one, const Values *other)
{
    if (!same_text(depends(one), depends(other), "subgroups"))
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

static bool is_flushed(const Values *flusher, const Values *keeper, size_t at)
{
    ScalarKind kind = flusher->kinds[at % flusher->width];
    return flusher->may_flush[kind] && flusher->bits[at] == 0 &&
           scalar_is_denormal(kind, keeper->bits[at]);
}

static bool is_tolerable(const Values *one, const Values *other, size_t at)
{
    if (!values_are_answer(one->record))
        return true;
    if (!one->allowed || !other->allowed)
        return false;
    ScalarKind kind = one->kinds[at % one->width];
    Real gap = fabsl(scalar_value(kind, one->bits[at]) - scalar_value(kind, other->bits[at]));
    return isfinite(gap) && gap <= fmax(one->allowed[at], other->allowed[at]);
}

static void measure_element(Distance *distance, const Values *one, const Values *other,
                            size_t element)
{
    bool differs = false;
    bool intolerable = false;
    for (size_t n = 0, at = element * one->width; n < one->width; n++, at++) {
        if (one->bits[at] == other->bits[at] || is_flushed(one, other, at) ||
            is_flushed(other, one, at))
            continue;
        bool tolerable = is_tolerable(one, other, at);
        bool has_intolerable = intolerable || distance->intolerable;
        uint64_t ulp = ulp_between(one->kinds[n], one->bits[at], other->bits[at]);
        if (tolerable != has_intolerable ? ulp > distance->ulp : !tolerable) {
            distance->ulp = ulp;
            distance->element = distance->first_kept + element;
            distance->kind = one->kinds[n];
            distance->bits[0] = one->bits[at];
            distance->bits[1] = other->bits[at];
        }
        differs = true;
        intolerable |= !tolerable;
    }
    distance->compared++;
    distance->differing += differs;
    if (intolerable && distance->intolerable < FIRST_NAMED)
        distance->first_intolerable[distance->intolerable] = distance->first_kept + element;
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
    if (size != other_size || same == size || span > one->kept ||
        span != record_count(other, "span"))
        return;
    size_t start = one->kept + same / sizeof(uint64_t) * span;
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
                          .first_kept = record_count(one, "first"),
                          .kept = one->kept};
    for (size_t element = 0; element < one->kept; element++) {
        if (one->present[element] && other->present[element])
            measure_element(&distance, one, other, element);
    }
    bool has_rest = one->kept < one->count;
    bool rests_match_up = same_text(one->record, other->record, "rest_elements");
    distance.rest_differs = rests_match_up && !same_text(one->record, other->record, "rest");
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
    if (distance->kept < distance->count && !distance->first_kept)
        g_string_append_printf(text, "; of the other %zu only a digest is kept%s",
                               distance->count - distance->kept,
                               distance->rest_differs ? ", which differs" : "");
}
