/* Random bytes seldom leave JSON whole, so most mutations of results change one value instead. */
#include "tests/fuzz/mutate.h"

#include "runner/result/outcome.h"

static const char *const odd_values[] = {
    "null",  "true", "0",  "-1", "1",    "2",         "4294967296",           "9223372036854775807",
    "1e308", "-0.5", "[]", "{}", "\"\"", "[[0], {}]", "\"\\u0000\\u001b<&\"",
};

/* A value's place in an array or object. */
typedef struct {
    json_t *parent;
    const char *key;
    size_t index;
    json_t *value;
} Spot;

static void collect(json_t *parent, GArray *spots)
{
    Spot spot = {parent};
    json_array_foreach (parent, spot.index, spot.value) {
        g_array_append_val(spots, spot);
        collect(spot.value, spots);
    }
    json_object_foreach (parent, spot.key, spot.value) {
        g_array_append_val(spots, spot);
        collect(spot.value, spots);
    }
}

static json_t *mutate_text(const char *text)
{
    size_t size = strlen(text);
    size_t room = size + 16;
    g_autofree char *bytes = g_strndup(text, room);
    size = LLVMFuzzerMutate((uint8_t *)bytes, size, room);
    g_autofree char *valid = g_utf8_make_valid(bytes, (gssize)size);
    return json_string(valid);
}

/* NULL removes the old value. */
static json_t *replacement(const json_t *old, const GArray *spots, GRand *random)
{
    switch (pick(random, 8)) {
    case 0:
        return NULL;
    case 1:
    case 2:
        return json_deep_copy(g_array_index(spots, Spot, pick(random, spots->len)).value);
    case 3:
    case 4:
    case 5:
        if (json_is_string(old))
            return mutate_text(json_string_value(old));
    }
    return json_loads(odd_values[pick(random, G_N_ELEMENTS(odd_values))],
                      JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
}

static void replace(Spot spot, json_t *value)
{
    if (spot.key && value)
        json_object_set_new(spot.parent, spot.key, value);
    else if (spot.key)
        json_object_del(spot.parent, spot.key);
    else if (value)
        json_array_set_new(spot.parent, spot.index, value);
    else
        json_array_remove(spot.parent, spot.index);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(json_t) records = json_array();
    for (char **line = lines; *line; line++)
        json_array_append_new(records, json_loads(*line, JSON_ALLOW_NUL, NULL));
    g_autoptr(GArray) spots = g_array_new(false, false, sizeof(Spot));
    collect(records, spots);
    if (spots->len == 0 || pick(random, 4) == 0)
        return LLVMFuzzerMutate(data, size, room);

    Spot spot = g_array_index(spots, Spot, pick(random, spots->len));
    replace(spot, replacement(spot.value, spots, random));
    g_autoptr(GString) changed = g_string_new(NULL);
    for (size_t n = 0; n < json_array_size(records); n++) {
        g_autofree char *line =
            json_dumps(json_array_get(records, n), JSON_COMPACT | JSON_ENCODE_ANY);
        g_string_append_printf(changed, "%s\n", line);
    }
    size = MIN(changed->len, room);
    memcpy(data, changed->str, size);
    return size;
}
