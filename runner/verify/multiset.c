#include "runner/verify/multiset.h"

#include "runner/verify/criterion.h"

/* A row of each array is an element's scalars, then its index. */
struct Multiset {
    const Buffer *buffer;
    uint32_t width; /* scalars */
    GArray *expected;
    GArray *got;
};

Multiset *multiset_new(const Buffer *buffer)
{
    uint32_t width = buffer->symbol->type->scalar_count;
    guint row_bytes = (width + 1) * sizeof(uint64_t);
    Multiset *set = g_new(Multiset, 1);
    *set = (Multiset){buffer, width, g_array_new(false, false, row_bytes),
                      g_array_new(false, false, row_bytes)};
    return set;
}

void multiset_free(Multiset *set)
{
    if (!set)
        return;
    g_array_unref(set->expected);
    g_array_unref(set->got);
    g_free(set);
}

static uint64_t *row_at(const Multiset *set, const GArray *rows, guint index)
{
    return (uint64_t *)rows->data + (size_t)index * (set->width + 1);
}

static void add_row(const Multiset *set, GArray *rows, uint32_t index, const uint64_t *bits)
{
    g_array_set_size(rows, rows->len + 1);
    uint64_t *row = row_at(set, rows, rows->len - 1);
    for (uint32_t n = 0; n < set->width; n++)
        row[n] = scalar_canonical(set->buffer->slots[n].kind, bits[n]);
    row[set->width] = index;
}

void multiset_add(Multiset *set, uint32_t index, const uint64_t *expected, const uint64_t *got)
{
    add_row(set, set->expected, index, expected);
    add_row(set, set->got, index, got);
}

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data)
{
    const uint64_t *left = a;
    const uint64_t *right = b;
    for (uint32_t n = 0; n < ((const Multiset *)data)->width; n++) {
        if (left[n] != right[n])
            return left[n] < right[n] ? -1 : 1;
    }
    return 0;
}

void multiset_compare(Multiset *set, Findings *findings)
{
    g_array_sort_with_data(set->expected, compare_rows, set);
    g_array_sort_with_data(set->got, compare_rows, set);
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GPtrArray) surplus = g_ptr_array_new();
    guint count = set->got->len;
    for (guint due = 0, came = 0; due < count || came < count;) {
        uint64_t *expected = row_at(set, set->expected, due);
        uint64_t *got = row_at(set, set->got, came);
        int order = due == count ? 1 : came == count ? -1 : compare_rows(expected, got, set);
        if (order)
            g_ptr_array_add(order < 0 ? missing : surplus, order < 0 ? expected : got);
        due += order <= 0;
        came += order >= 0;
    }
    for (guint n = 0; n < surplus->len; n++) {
        if (!findings_add(findings, (uint32_t)((uint64_t *)surplus->pdata[n])[set->width]))
            continue;
        g_autoptr(GString) text = g_string_new("in any order; one that is missing is ");
        type_append_value(text, set->buffer->symbol->type, missing->pdata[n], false);
        findings_describe_element(findings, text->str);
    }
}
