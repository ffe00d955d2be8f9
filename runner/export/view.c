#include "runner/export/view.h"

#include <math.h>
#include <string.h>

enum {
    MAX_SCALARS = 1 << 20
};

static bool is_checked_whole(const Golden *golden, size_t size)
{
    for (size_t at = 0; at < golden->size; at++) {
        if (golden->checked[at] != golden->checked[at - at % size])
            return false;
    }
    return golden->size % size == 0;
}

static bool spans_zero(const Interval *interval)
{
    unsigned sign = 8 * scalar_info[interval->kind].size - 1;
    return (interval->low ^ interval->high) >> sign & 1;
}

static bool choose_kind(View *view, GError **error)
{
    static const ScalarKind unsigned_kinds[] = {
        [1] = SCALAR_UINT8, [2] = SCALAR_UINT16, [4] = SCALAR_UINT32, [8] = SCALAR_UINT64};
    const GArray *intervals = view->golden->intervals;
    view->kind = is_checked_whole(view->golden, 4) ? SCALAR_UINT32 : SCALAR_UINT8;
    bool needs_float = false;
    for (guint n = 0; n < intervals->len; n++) {
        const Interval *interval = &g_array_index(intervals, Interval, n);
        if (interval->is_nan)
            return refuse(error, "that any NaN is right, as in %s", view->name);
        if (n > 0 && interval->kind != interval[-1].kind)
            return refuse(error, "tolerances of two types in one buffer, as in %s", view->name);
        needs_float |= spans_zero(interval);
        view->kind =
            needs_float ? interval->kind : unsigned_kinds[scalar_info[interval->kind].size];
    }
    if (needs_float && view->kind != SCALAR_FLOAT32 && view->kind != SCALAR_FLOAT64)
        return refuse(error, "a range of %s around zero, as in %s", scalar_info[view->kind].name,
                      view->name);
    return is_checked_whole(view->golden, scalar_info[view->kind].size) ||
           refuse(error, "a tolerance beside smaller members or padding, as in %s", view->name);
}

/* Zero or a normal number: the floats that survive being written as text and compared by value. */
static bool is_plain(const View *view, uint64_t bits)
{
    Real value = float_from_bits(view->kind, bits);
    return isfinite(value) &&
           (value == 0 || fabsl(value) >= ldexpl(1, scalar_info[view->kind].min_exponent));
}

static void add_interval(View *view, const Interval *interval)
{
    size_t index = interval->offset / scalar_info[view->kind].size;
    uint64_t low = scalar_wrap(view->kind, interval->low);
    uint64_t high = scalar_wrap(view->kind, interval->high);
    /* The bits of negative floats run the other way. */
    bool swapped = !scalar_info[view->kind].is_float && low > high;
    view->low[index] = swapped ? high : low;
    view->high[index] = swapped ? low : high;
    view->checked[index] = true;
}

bool view_init(View *view, const Reproducer *reproducer, size_t memory, GError **error)
{
    const Golden *golden = reproducer->goldens->pdata[memory];
    *view = (View){golden, golden->memory->buffer ? golden->memory->name : "crosslane_lanes"};
    if (!choose_kind(view, error))
        return false;
    size_t size = scalar_info[view->kind].size;
    view->count = golden->size / size;
    if (view->count > MAX_SCALARS)
        return refuse(error, "a list of over %d values, as %s needs", MAX_SCALARS, view->name);
    view->low = g_new(uint64_t, view->count);
    view->high = g_new(uint64_t, view->count);
    view->checked = g_new(bool, view->count);
    for (size_t n = 0; n < view->count; n++) {
        view->low[n] = view->high[n] = scalar_load(view->kind, golden->expected + n * size);
        view->checked[n] = golden->checked[n * size];
        if (scalar_info[view->kind].is_float &&
            !(is_plain(view, view->low[n]) && is_plain(view, view_initial(view, n))))
            return refuse(error, "a float around zero beside other bits, as in %s", view->name);
    }
    for (guint n = 0; n < golden->intervals->len; n++)
        add_interval(view, &g_array_index(golden->intervals, Interval, n));
    return true;
}

void view_clear(View *view)
{
    g_free(view->low);
    g_free(view->high);
    g_free(view->checked);
}

uint64_t view_initial(const View *view, size_t index)
{
    return scalar_load(view->kind, view->golden->initial + index * scalar_info[view->kind].size);
}

void view_append(const View *view, GString *text, const char *line_break, uint64_t bits)
{
    g_autoptr(GString) number = g_string_new(NULL);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (scalar_info[view->kind].is_float)
        g_string_assign(number, g_ascii_formatd(digits, sizeof digits, "%.17e",
                                                (double)float_from_bits(view->kind, bits)));
    else
        scalar_append(number, view->kind, bits, false);
    append_wrapped(text, line_break, number->str);
}
