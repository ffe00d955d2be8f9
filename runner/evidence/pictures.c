#include "runner/evidence/pictures.h"

#include <string.h>

enum {
    MOST_PICTURES = 6,
    GRID_ROWS = 8,
    GRID_CELLS = 1024,
    BYTES_IN_LINE = 16,
    BYTES_BEFORE_DAMAGE = 32,
};

/* Returns the picture for its maker to fill, or NULL if there are enough. */
static json_t *picture_new(Outcome *outcome, const Memory *memory, const char *kind)
{
    if (!outcome->pictures)
        outcome->pictures = json_array();
    json_t *pictures = outcome->pictures;
    if (json_array_size(pictures) >= MOST_PICTURES)
        return NULL;
    json_t *picture = json_pack("{ss ss}", "kind", kind, "buffer", memory->name);
    json_array_append_new(pictures, picture);
    return picture;
}

static void set_number(json_t *object, const char *key, json_int_t number)
{
    json_object_set_new(object, key, json_integer(number));
}

static json_t *axes_new(const uint32_t axes[3])
{
    return json_pack("[III]", (json_int_t)axes[0], (json_int_t)axes[1], (json_int_t)axes[2]);
}

/* The window of GRID_CELLS that holds the first wrong one of `count` marks; NULL if none is. */
static json_t *row_new(const bool *wrong, uint32_t count, uint32_t *first, uint32_t *end)
{
    const bool *found = memchr(wrong, true, count);
    if (!found)
        return NULL;
    *first = (found - wrong) / GRID_CELLS * GRID_CELLS;
    *end = *first + MIN(count - *first, GRID_CELLS);
    char marks[GRID_CELLS + 1] = "";
    for (uint32_t n = *first; n < *end; n++)
        marks[n - *first] = wrong[n] ? 'x' : '.';
    return json_pack("{sI ss}", "first", (json_int_t)*first, "marks", marks);
}

static json_t *group_row(const Site *site, const bool *wrong, uint32_t group)
{
    uint32_t size = grid_group_size(site->grid);
    g_autofree bool *local = g_new(bool, size);
    for (uint32_t n = 0; n < size; n++)
        local[n] = wrong[grid_index(site->grid, group, n)];
    uint32_t first, end;
    json_t *row = row_new(local, size, &first, &end);
    if (!row)
        return NULL;
    Position position = grid_position(site->grid, grid_index(site->grid, group, 0));
    json_object_set_new(row, "group", axes_new(position.group));
    if (!site->lanes)
        return row;
    json_t *seats = json_array();
    for (uint32_t n = first; n < end; n++) {
        const Lane *lane = &site->lanes[grid_index(site->grid, group, n)];
        json_array_append_new(
            seats, json_pack("[II]", (json_int_t)lane->subgroup, (json_int_t)lane->lane));
    }
    json_object_set_new(row, "lanes", seats);
    return row;
}

void picture_grid(Outcome *outcome, const Site *site, const bool *wrong)
{
    json_t *picture = picture_new(outcome, site->memory, "grid");
    if (!picture)
        return;
    json_t *rows = json_array();
    json_object_set_new(picture, "rows", rows);
    uint32_t count = site->memory->bytes / site->memory->stride;
    set_number(picture, "count", count);
    if (count != grid_invocations(site->grid)) {
        uint32_t first, end;
        json_array_append_new(rows, row_new(wrong, count, &first, &end));
        return;
    }
    json_object_set_new(picture, "local", axes_new(site->grid->local));
    uint32_t size = grid_group_size(site->grid);
    size_t most = CLAMP(GRID_CELLS / size, 1, GRID_ROWS);
    for (uint32_t group = 0; group < count / size && json_array_size(rows) < most; group++) {
        json_t *row = group_row(site, wrong, group);
        if (row)
            json_array_append_new(rows, row);
    }
}

static json_t *mask_new(const uint64_t *words)
{
    return json_pack("[IIII]", (json_int_t)words[0], (json_int_t)words[1], (json_int_t)words[2],
                     (json_int_t)words[3]);
}

json_t *picture_bits_row(const Site *site, uint32_t index, const char *path,
                         const uint64_t *expected, const uint64_t *got)
{
    const Lane *lane = &site->lanes[index];
    g_autofree char *label = g_strdup_printf("%s[%u]%s", site->memory->name, index, path);
    return json_pack("{ss sI sI sI so so}", "element", label, "subgroup",
                     (json_int_t)lane->subgroup, "lane", (json_int_t)lane->lane, "size",
                     (json_int_t)lane->size, "expected", mask_new(expected), "got", mask_new(got));
}

void picture_bits(Outcome *outcome, const Memory *memory, json_t *rows)
{
    json_t *picture = json_array_size(rows) ? picture_new(outcome, memory, "bits") : NULL;
    if (picture)
        json_object_set(picture, "rows", rows);
}

/* For each byte of an element, 'v' if it is part of a value and 'p' if it is padding. */
static char *element_roles(const Memory *memory)
{
    const Buffer *buffer = memory->buffer;
    char *roles = g_strnfill(memory->stride, buffer ? 'p' : 'v');
    for (uint32_t n = 0; buffer && n < buffer->symbol->type->scalar_count; n++)
        memset(roles + buffer->slots[n].offset, 'v', scalar_info[buffer->slots[n].kind].size);
    return roles;
}

static json_t *hexadecimal_new(const uint8_t *bytes, size_t size)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t n = 0; n < size; n++)
        g_string_append_printf(text, "%02x", bytes[n]);
    return json_string(text->str);
}

/* `from` counts from the start of the allocation. `expected` is for the window alone. */
static void add_window(Outcome *outcome, const Memory *memory, size_t from, size_t size,
                       const uint8_t *expected)
{
    json_t *picture = picture_new(outcome, memory, "bytes");
    if (!picture)
        return;
    g_autofree char *within = element_roles(memory);
    g_autofree char *roles = g_strnfill(size, 'g');
    for (size_t at = MAX(from, memory->start); at < MIN(from + size, memory->start + memory->bytes);
         at++)
        roles[at - from] = within[(at - memory->start) % memory->stride];
    set_number(picture, "first", (json_int_t)from - (json_int_t)memory->start);
    set_number(picture, "stride", (json_int_t)memory->stride);
    json_object_set_new(picture, "roles", json_string(roles));
    json_object_set_new(picture, "before", hexadecimal_new(memory_initial_at(memory, from), size));
    json_object_set_new(picture, "expected", hexadecimal_new(expected, size));
    json_object_set_new(picture, "got", hexadecimal_new(memory->final + from, size));
}

/* What came back, but with the guard bands as they should have. */
static uint8_t *window_new(const Memory *memory, size_t from, size_t size)
{
    uint8_t *bytes = g_malloc(size);
    for (size_t at = from; at < from + size; at++) {
        bool is_guard = at < memory->start || at >= memory->start + memory->bytes;
        bytes[at - from] = is_guard ? *memory_initial_at(memory, at) : memory->final[at];
    }
    return bytes;
}

void picture_bytes(Outcome *outcome, const Memory *memory, size_t from, size_t to,
                   const GArray *wrong_bytes)
{
    from -= from % BYTES_IN_LINE;
    if (to == memory->bytes)
        to += BYTES_IN_LINE + -to % BYTES_IN_LINE;
    size_t size = MIN(to - from, PICTURE_BYTES);
    g_autofree uint8_t *expected = window_new(memory, memory->start + from, size);
    for (guint n = 0; n < wrong_bytes->len; n++) {
        const WrongByte *wrong = &g_array_index(wrong_bytes, WrongByte, n);
        if (wrong->offset >= from && wrong->offset < from + size)
            expected[wrong->offset - from] = wrong->expected;
    }
    add_window(outcome, memory, memory->start + from, size, expected);
}

void picture_guard(Outcome *outcome, const Memory *memory)
{

    size_t at = 0;
    while (*memory_initial_at(memory, at) == memory->final[at] ||
           (at >= memory->start && at < memory->start + memory->bytes))
        at++;
    size_t from = at - MIN(at, BYTES_BEFORE_DAMAGE);
    from -= from % BYTES_IN_LINE;
    size_t size = MIN(memory->shape.size - from, PICTURE_BYTES);
    g_autofree uint8_t *expected = window_new(memory, from, size);
    add_window(outcome, memory, from, size, expected);
}
