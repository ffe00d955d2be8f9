#include "runner/verify/tally.h"

#include <inttypes.h>

enum {
    MOST_OUTCOMES = 64 /* any further ones are counted together, as forbidden or not */
};

typedef struct {
    GBytes *scalars; /* as uint64_t; NULL for the further ones */
    bool is_forbidden;
    uint64_t counts[2]; /* in the test, and in its twin */
} Row;

struct Tally {
    const Buffer *buffer;
    bool has_twin;
    uint64_t *scalars;
    GArray *rows;
};

static void row_clear(void *row)
{
    g_bytes_unref(((Row *)row)->scalars);
}

Tally *tally_new(const Memory *memory, bool has_twin)
{
    Tally tally = {memory->buffer, has_twin,
                   g_new(uint64_t, memory->buffer->symbol->type->scalar_count),
                   g_array_new(false, false, sizeof(Row))};
    g_array_set_clear_func(tally.rows, row_clear);
    return g_memdup2(&tally, sizeof tally);
}

void tally_free(Tally *tally)
{
    if (!tally)
        return;
    g_free(tally->scalars);
    g_array_unref(tally->rows);
    g_free(tally);
}

static Row *find_row(const Tally *tally, size_t size, bool is_forbidden)
{
    for (guint n = 0; n < tally->rows->len; n++) {
        Row *row = &g_array_index(tally->rows, Row, n);
        if (row->is_forbidden == is_forbidden &&
            (!row->scalars ||
             memcmp(g_bytes_get_data(row->scalars, NULL), tally->scalars, size) == 0))
            return row;
    }
    Row row = {tally->rows->len < MOST_OUTCOMES ? g_bytes_new(tally->scalars, size) : NULL,
               is_forbidden};
    g_array_append_val(tally->rows, row);
    return &g_array_index(tally->rows, Row, tally->rows->len - 1);
}

void tally_add(Tally *tally, const uint8_t *element, bool is_forbidden, bool is_twin)
{
    uint32_t count = tally->buffer->symbol->type->scalar_count;
    for (uint32_t n = 0; n < count; n++) {
        Slot slot = tally->buffer->slots[n];
        tally->scalars[n] = scalar_load(slot.kind, element + slot.offset);
    }
    find_row(tally, count * sizeof *tally->scalars, is_forbidden)->counts[is_twin]++;
}

const char *tally_find_gap(const Tally *tally)
{
    bool any[2] = {false};
    for (guint n = 0; n < tally->rows->len; n++) {
        for (int is_twin = 0; is_twin < 2; is_twin++)
            any[is_twin] |= g_array_index(tally->rows, Row, n).counts[is_twin] > 0;
    }
    if (!tally->has_twin || any[0] == any[1])
        return NULL;
    return any[0] ? "no element belongs to the twin" : "every element belongs to the twin";
}

static json_t *describe_row(const Tally *tally, const Row *row)
{
    const Symbol *symbol = tally->buffer->symbol;
    g_autoptr(GString) value = g_string_new(row->scalars ? NULL : "others");
    if (row->scalars)
        type_append_value(value, symbol->type, g_bytes_get_data(row->scalars, NULL), false);
    return json_pack("{ss ss sb sI so*}", "buffer", symbol->name, "value", value->str, "forbidden",
                     row->is_forbidden, "count", (json_int_t)row->counts[0], "twin_count",
                     tally->has_twin ? json_integer((json_int_t)row->counts[1]) : NULL);
}

void tally_report(const Tally *tally, Outcome *outcome)
{
    uint64_t all[2] = {0};
    uint64_t forbidden[2] = {0};
    if (!outcome->outcomes)
        outcome->outcomes = json_array();
    for (guint n = 0; n < tally->rows->len; n++) {
        const Row *row = &g_array_index(tally->rows, Row, n);
        json_array_append_new(outcome->outcomes, describe_row(tally, row));
        for (int is_twin = 0; is_twin < 2; is_twin++) {
            all[is_twin] += row->counts[is_twin];
            forbidden[is_twin] += row->is_forbidden ? row->counts[is_twin] : 0;
        }
    }
    outcome_say(outcome, "%" PRIu64 " of %" PRIu64 " instances had a forbidden outcome",
                forbidden[0], all[0]);
    if (tally->has_twin && !forbidden[1] && outcome->status == STATUS_PASS)
        outcome_say(outcome, "the weakened twin had none either, so the pass proves little");
    else if (tally->has_twin)
        outcome_say(outcome, "the weakened twin had one in %" PRIu64 " of %" PRIu64, forbidden[1],
                    all[1]);
}
