#include "runner/verify/values.h"

#include <string.h>

#include "runner/result/value_files.h"
#include "runner/verify/oracle.h"

enum {
    /* Of a buffer that has an expectation, and so needs its values only for distances. */
    KEPT_SCALARS = 1024,
    /* The rest of a buffer with `compare` has a hash for each span, for a reader without its file.
     */
    LEAST_SPAN = 256,
    USUAL_SPANS = 4096,
};

struct Recorder {
    const Check *check;
    const Memory *memory;
    const Buffer *buffer;
    FeatureSet features;
    GArray *scalars;     /* which of an element's are recorded, as uint32_t */
    uint32_t room;       /* how many elements are kept whole; the rest go into a digest */
    bool *taken;         /* by element */
    double *allowed;     /* by element and scalar, for `compare` with a tolerance */
    GChecksum *expected; /* where the expectation differs among devices */
};

Recorder *recorder_new(const Check *check, const Memory *memory, FeatureSet features)
{
    const Buffer *buffer = memory->buffer;
    const Symbol *symbol = buffer->symbol;
    bool compare = check->source == EXPECT_DEVICES;
    if (!compare && !check_has_tolerance(check))
        return NULL;
    Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){check,
                           memory,
                           buffer,
                           features,
                           g_array_new(false, false, sizeof(uint32_t)),
                           .taken = g_new0(bool, symbol->count)};
    g_autofree bool *expected = oracle_coverage(check, symbol->type);
    for (uint32_t n = 0; n < symbol->type->scalar_count; n++) {
        if (compare || expected[n])
            g_array_append_val(recorder->scalars, n);
    }
    uint32_t most = compare ? COMPARED_SCALARS : KEPT_SCALARS;
    recorder->room = MIN(symbol->count, most / recorder->scalars->len);
    if (compare && check_has_tolerance(check))
        recorder->allowed = g_new0(double, (size_t)symbol->count * recorder->scalars->len);
    if (check->expectation_varies)
        recorder->expected = g_checksum_new(G_CHECKSUM_SHA1);
    return recorder;
}

void recorder_free(Recorder *recorder)
{
    if (!recorder)
        return;
    g_array_unref(recorder->scalars);
    g_free(recorder->taken);
    g_free(recorder->allowed);
    g_checksum_free(recorder->expected);
    g_free(recorder);
}

static const Slot *slot_of(const Recorder *recorder, guint n)
{
    return &recorder->buffer->slots[g_array_index(recorder->scalars, uint32_t, n)];
}

static uint64_t load(const Recorder *recorder, uint32_t index, guint n)
{
    const Slot *slot = slot_of(recorder, n);
    const uint8_t *address = memory_final(recorder->memory, index) + slot->offset;
    return scalar_canonical(slot->kind, scalar_load(slot->kind, address));
}

void recorder_add(Recorder *recorder, uint32_t index, const Criterion *criteria, uint32_t place)
{
    guint width = recorder->scalars->len;
    recorder->taken[index] = true;
    for (guint n = 0; recorder->allowed && n < width; n++) {
        recorder->allowed[(size_t)index * width + n] = (double)criterion_allowance(
            &criteria[n], place, slot_of(recorder, n)->kind, load(recorder, index, n));
    }
    for (guint n = 0; recorder->expected && n < width; n++) {
        const Column *column =
            criteria[g_array_index(recorder->scalars, uint32_t, n)].expected.column;
        g_checksum_update(recorder->expected, (const guchar *)&column->bits[place],
                          sizeof *column->bits);
    }
}

static int compare_elements(gconstpointer a, gconstpointer b, gpointer data)
{
    const Recorder *recorder = data;
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    if (!recorder->taken[left] || !recorder->taken[right])
        return recorder->taken[right] - recorder->taken[left];
    for (guint n = 0; n < recorder->scalars->len; n++) {
        uint64_t one = load(recorder, left, n);
        uint64_t other = load(recorder, right, n);
        if (one != other)
            return one < other ? -1 : 1;
    }
    return 0;
}

/* The elements' indices: for `order: any` by value, so that every order gives the same record. */
static uint32_t *order_elements(const Recorder *recorder)
{
    uint32_t count = recorder->buffer->symbol->count;
    uint32_t *order = g_new(uint32_t, count);
    for (uint32_t n = 0; n < count; n++)
        order[n] = n;
    if (recorder->check->any_order)
        g_qsort_with_data(order, (int)count, sizeof *order, compare_elements, (void *)recorder);
    return order;
}

static void set_base64(json_t *record, const char *key, const void *bytes, size_t size)
{
    g_autofree char *text = g_base64_encode(bytes, size);
    json_object_set_new(record, key, json_string(text));
}

static void record_kinds(const Recorder *recorder, json_t *record)
{
    bool uniform = true;
    for (guint n = 0; n < recorder->scalars->len; n++)
        uniform &= slot_of(recorder, n)->kind == slot_of(recorder, 0)->kind;
    json_t *kinds = json_array();
    for (guint n = 0; n < (uniform || !recorder->room ? 1 : recorder->scalars->len); n++)
        json_array_append_new(kinds, json_string(scalar_info[slot_of(recorder, n)->kind].name));
    json_t *flushed = json_array();
    for (ScalarKind kind = SCALAR_FLOAT16; kind < SCALAR_COUNT; kind++) {
        if (scalar_may_flush(kind, recorder->features))
            json_array_append_new(flushed, json_string(scalar_info[kind].name));
    }
    json_object_set_new(record, "scalars", kinds);
    json_object_set_new(record, "may_flush", flushed);
}

static void record_kept(const Recorder *recorder, const uint32_t *order, json_t *record)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    size_t mask_size = (recorder->room + 7) / 8;
    g_autofree uint8_t *left_out = g_malloc0(mask_size);
    bool any_left_out = false;
    for (uint32_t place = 0; place < recorder->room; place++) {
        bool taken = recorder->taken[order[place]];
        left_out[place / 8] |= !taken << place % 8;
        any_left_out |= !taken;
        for (guint n = 0; taken && n < recorder->scalars->len; n++) {
            uint64_t bits = load(recorder, order[place], n);
            g_byte_array_append(bytes, (uint8_t *)&bits,
                                scalar_info[slot_of(recorder, n)->kind].size);
        }
    }
    set_base64(record, "bytes", bytes->data, bytes->len);
    if (any_left_out)
        set_base64(record, "left_out", left_out, mask_size);
    if (recorder->allowed)
        set_base64(record, "allowed", recorder->allowed,
                   sizeof(double) * recorder->room * recorder->scalars->len);
}

/* A digest cannot allow for a device that flushes denormals, so it takes them all as zero. */
static uint64_t load_flushed(const Recorder *recorder, uint32_t index, guint n)
{
    uint64_t bits = load(recorder, index, n);
    return scalar_is_denormal(slot_of(recorder, n)->kind, bits) ? 0 : bits;
}

static void record_rest(const Recorder *recorder, const uint32_t *order, json_t *record)
{
    g_autoptr(GChecksum) values = g_checksum_new(G_CHECKSUM_SHA1);
    g_autoptr(GChecksum) elements = g_checksum_new(G_CHECKSUM_SHA1);
    for (uint32_t place = recorder->room; place < recorder->buffer->symbol->count; place++) {
        const bool *taken = &recorder->taken[order[place]];
        g_checksum_update(elements, (const guchar *)taken, sizeof *taken);
        for (guint n = 0; *taken && n < recorder->scalars->len; n++) {
            ScalarKind kind = slot_of(recorder, n)->kind;
            uint64_t bits = load_flushed(recorder, order[place], n);
            g_checksum_update(values, (const guchar *)&bits, scalar_info[kind].size);
        }
    }
    json_object_set_new(record, "rest", json_string(g_checksum_get_string(values)));
    json_object_set_new(record, "rest_elements", json_string(g_checksum_get_string(elements)));
}

static void record_spans(const Recorder *recorder, const uint32_t *order, json_t *record)
{
    uint32_t rest = recorder->buffer->symbol->count - recorder->room;
    uint32_t span = MIN(MAX(rest / USUAL_SPANS + 1, LEAST_SPAN), recorder->room);
    size_t count = (rest - 1) / span + 1;
    g_autofree uint64_t *hashes = g_new0(uint64_t, count);
    for (uint32_t place = 0; place < rest; place++) {
        uint32_t index = order[recorder->room + place];
        uint64_t *hash = &hashes[place / span];
        for (guint n = 0; recorder->taken[index] && n < recorder->scalars->len; n++) {
            *hash = (*hash ^ load_flushed(recorder, index, n)) * UINT64_C(0x9e3779b97f4a7c15) + 1;
            *hash ^= *hash >> 32;
        }
    }
    json_object_set_new(record, "span", json_integer(span));
    set_base64(record, "spans", hashes, count * sizeof *hashes);
}

static GBytes *pack_all(const Recorder *recorder, const uint32_t *order)
{
    size_t count = recorder->buffer->symbol->count;
    size_t width = recorder->scalars->len;
    size_t stride = 0;
    for (guint n = 0; n < width; n++)
        stride += scalar_info[slot_of(recorder, n)->kind].size;
    size_t allowed_size = recorder->allowed ? count * width * sizeof(double) : 0;
    size_t size = allowed_size + count * stride + (count + 7) / 8;
    uint8_t *contents = g_malloc0(size);
    if (recorder->allowed)
        memcpy(contents, recorder->allowed, allowed_size);
    uint8_t *next = contents + allowed_size;
    uint8_t *left_out = next + count * stride;
    for (size_t place = 0; place < count; place++) {
        bool taken = recorder->taken[order[place]];
        left_out[place / 8] |= !taken << place % 8;
        for (guint n = 0; n < width; n++) {
            uint64_t bits = taken ? load(recorder, order[place], n) : 0;
            next = mempcpy(next, &bits, scalar_info[slot_of(recorder, n)->kind].size);
        }
    }
    return g_bytes_new_take(contents, size);
}

/* Without the file a comparison says less, but nothing wrong. So the case goes on. */
static void record_file(const Recorder *recorder, const uint32_t *order, const char *folder,
                        json_t *record)
{
    g_autoptr(GBytes) contents = pack_all(recorder, order);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = value_file_write(folder, contents, &error);
    if (name)
        json_object_set_new(record, "file", json_string(name));
    else
        g_printerr("crosslane: the values cannot be kept: %s\n", error->message);
}

json_t *recorder_finish(const Recorder *recorder, const char *folder)
{
    uint32_t count = recorder->buffer->symbol->count;
    if (!memchr(recorder->taken, true, count))
        return NULL;
    json_t *record =
        json_pack("{sI sI sI}", "count", (json_int_t)count, "kept", (json_int_t)recorder->room,
                  "width", (json_int_t)recorder->scalars->len);
    g_autofree uint32_t *order = order_elements(recorder);
    record_kinds(recorder, record);
    record_kept(recorder, order, record);
    bool compare = recorder->check->source == EXPECT_DEVICES;
    if (recorder->room < count)
        record_rest(recorder, order, record);
    if (recorder->room < count && compare)
        record_spans(recorder, order, record);
    if (recorder->room < count && compare && folder)
        record_file(recorder, order, folder, record);
    if (recorder->expected)
        json_object_set_new(record, "expected",
                            json_string(g_checksum_get_string(recorder->expected)));
    if (compare)
        json_object_set_new(record, "compare", json_true());
    if (recorder->check->is_subgroup_invariant)
        json_object_set_new(record, "subgroup_invariant", json_true());
    return record;
}
