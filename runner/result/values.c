#include "runner/result/values.h"

#include "runner/result/value_files.h"

void values_free(Values *values)
{
    if (!values)
        return;
    g_free(values->kinds);
    g_free(values->offsets);
    g_bytes_unref(values->contents);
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
    values->offsets = g_new0(size_t, values->width + 1);
    for (size_t n = 0; n < values->width; n++) {
        values->kinds[n] = kind_named(json_array_get(names, json_array_size(names) > 1 ? n : 0));
        if (values->kinds[n] == SCALAR_COUNT)
            return false;
        values->offsets[n + 1] = values->offsets[n] + scalar_info[values->kinds[n]].size;
    }
    const json_t *flushed = json_object_get(values->record, "may_flush");
    for (size_t n = 0; n < json_array_size(flushed); n++) {
        ScalarKind kind = kind_named(json_array_get(flushed, n));
        if (kind < SCALAR_COUNT)
            values->may_flush[kind] = true;
    }
    return true;
}

static bool has_tolerance(const Values *values)
{
    return json_object_get(values->record, "allowed");
}

static size_t allowed_size(const Values *values, size_t kept)
{
    return has_tolerance(values) ? kept * values->width * sizeof(double) : 0;
}

static size_t contents_size(const Values *values, size_t kept)
{
    return allowed_size(values, kept) + kept * values->offsets[values->width] + (kept + 7) / 8;
}

static void set_contents(Values *values, GBytes *contents, size_t kept)
{
    const void *start = g_bytes_get_data(contents, NULL);
    values->contents = g_bytes_ref(contents);
    values->kept = kept;
    values->allowed = has_tolerance(values) ? start : NULL;
    values->bytes = (const uint8_t *)start + allowed_size(values, kept);
    values->left_out = values->bytes + kept * values->offsets[values->width];
}

static bool read_file(Values *values)
{
    g_autoptr(GBytes) contents = value_file_read(values->result, values->record);
    if (!contents || values->count > UINT32_MAX ||
        g_bytes_get_size(contents) != contents_size(values, values->count))
        return false;
    set_contents(values, contents, values->count);
    return true;
}

/* The record's `bytes` have no room for the elements that are left out. */
static bool read_record(Values *values, size_t kept)
{
    size_t size, mask_size, tolerance_size, at = 0;
    size_t stride = values->offsets[values->width];
    g_autofree uint8_t *bytes = g_base64_decode(record_text(values->record, "bytes"), &size);
    g_autofree uint8_t *mask = g_base64_decode(record_text(values->record, "left_out"), &mask_size);
    g_autofree uint8_t *allowed =
        g_base64_decode(record_text(values->record, "allowed"), &tolerance_size);
    if (tolerance_size != allowed_size(values, kept))
        return false;
    size_t room = contents_size(values, kept) + 1;
    uint8_t *start = g_malloc0(room);
    g_autoptr(GBytes) contents = g_bytes_new_take(start, room);
    set_contents(values, contents, kept);
    uint8_t *elements = mempcpy(start, allowed, tolerance_size);
    memcpy(elements + kept * stride, mask, MIN(mask_size, (kept + 7) / 8));
    for (size_t element = 0; element < kept; element++) {
        if (!values_have(values, element))
            continue;
        if (size - at < stride)
            return false;
        memcpy(elements + element * stride, bytes + at, stride);
        at += stride;
    }
    return at == size;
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
    *values = (Values){result, record, count, .width = width};
    bool sound = read_kinds(values) && (read_file(values) || read_record(values, kept));
    return sound ? g_steal_pointer(&values) : NULL;
}

bool values_have(const Values *values, size_t element)
{
    return element < values->kept && !(values->left_out[element / 8] >> element % 8 & 1);
}

bool values_get(const Values *values, size_t element, size_t n, uint64_t *bits)
{
    if (n >= values->width || !values_have(values, element))
        return false;
    size_t offset = element * values->offsets[values->width] + values->offsets[n];
    *bits = scalar_load(values->kinds[n], values->bytes + offset);
    return true;
}
