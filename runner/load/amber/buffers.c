/* A script's buffers, as the plan's. */
#include <string.h>

#include "runner/load/amber/planner.h"
#include "runner/load/files.h"

uint8_t *planner_allocate(Planner *planner, const Snippet *place, size_t size, GError **error)
{
    planner->data_bytes += size;
    if (planner->data_bytes <= MAX_DATA_BYTES)
        return pool_own(planner->plan->scope->pool, g_malloc0(MAX(size, 1)));
    snippet_fail(place, error, SPEC_ERROR_LIMIT,
                 "the script's data is more than the limit of %d MiB", MAX_DATA_BYTES >> 20);
    return NULL;
}

/* `storage` has the size that commands need at least. */
static bool allocate(Planner *planner, const ScriptBuffer *buffer, size_t size, Storage *storage,
                     GError **error)
{
    size_t stride = buffer->format.stride;
    storage->size = (MAX(storage->size, size) + stride - 1) / stride * stride;
    if (!storage->size)
        return snippet_fail(buffer->name, error, SPEC_ERROR_VALUE, "%s is empty",
                            buffer->name->text);
    storage->bytes = planner_allocate(planner, buffer->name, storage->size, error);
    return storage->bytes;
}

static bool fill_values(Planner *planner, const ScriptBuffer *buffer, Numbers values,
                        Storage *storage, GError **error)
{
    const Format *format = &buffer->format;
    if (values.count % format->slot_count)
        return snippet_fail(buffer->name, error, SPEC_ERROR_VALUE,
                            "%s has %zu values, and each element takes %u", buffer->name->text,
                            values.count, format->slot_count);
    if (!allocate(planner, buffer, format_bytes(format, values.count), storage, error))
        return false;
    for (size_t n = 0; n < values.count; n++)
        format_store(format, n, values.numbers[n], storage->bytes);
    return true;
}

/* The file decides the size, whatever the script says. */
static bool fill_from_file(Planner *planner, const ScriptBuffer *buffer, Storage *storage,
                           GError **error)
{
    g_autofree char *path = path_beside(buffer->file);
    g_autoptr(GBytes) file = map_file(buffer->file, path, planner->plan->includes, error);
    if (!file)
        return false;
    size_t size;
    const char *bytes = g_bytes_get_data(file, &size);
    if (!size)
        return snippet_fail(buffer->file, error, SPEC_ERROR_FILE, "%s is empty", path);
    if (buffer->filling == FILLING_BINARY_FILE) {
        if (size % buffer->format.stride)
            return snippet_fail(buffer->file, error, SPEC_ERROR_FILE,
                                "%s has %zu bytes, and each element takes %u", path, size,
                                buffer->format.stride);
        return allocate(planner, buffer, size, storage, error) &&
               memcpy(storage->bytes, bytes, size);
    }
    g_autofree char *text = read_text_file(path, error);
    if (!text)
        return false;
    g_autoptr(GPtrArray) pool = pool_new();
    g_auto(Cursor) cursor = cursor_start(path, text, pool);
    Numbers values = numbers_read(&cursor, &buffer->format, UNTIL_END_OF_TEXT);
    return cursor_finish(&cursor, error) && fill_values(planner, buffer, values, storage, error);
}

static bool fill(Planner *planner, const ScriptBuffer *buffer, Storage *storage, GError **error)
{
    const Format *format = &buffer->format;
    if (buffer->file)
        return fill_from_file(planner, buffer, storage, error);
    if (buffer->filling == FILLING_VALUES)
        return fill_values(planner, buffer, buffer->values, storage, error);
    if (buffer->count > INT32_MAX / format->stride)
        return snippet_fail(buffer->name, error, SPEC_ERROR_LIMIT,
                            "%s takes more than the limit of 2 GiB", buffer->name->text);
    if (buffer->filling == FILLING_SAME) {
        storage->size = buffer->count * format->stride;
        storage->filler = planner_allocate(planner, buffer->name, format->stride, error);
        for (uint32_t n = 0; storage->filler && n < format->slot_count; n++)
            format_store(format, n, buffer->start, storage->filler);
        return storage->filler;
    }
    if (!allocate(planner, buffer, buffer->count * format->stride, storage, error))
        return false;
    planner->series_elements += buffer->filling == FILLING_SERIES ? buffer->count : 0;
    if (planner->series_elements > MAX_SERIES_ELEMENTS)
        return snippet_fail(buffer->name, error, SPEC_ERROR_LIMIT,
                            "the series have more than the limit of %d elements",
                            MAX_SERIES_ELEMENTS);
    Number next = buffer->start;
    for (size_t n = 0; buffer->filling == FILLING_SERIES && n < buffer->count; n++) {
        format_store(format, n, next, storage->bytes);
        next.bits += buffer->step.bits;
        next.value += buffer->step.value;
    }
    return true;
}

bool storages_fill(Planner *planner, GError **error)
{
    const Script *script = planner->script;
    for (guint n = 0; n < script->actions->len; n++) {
        const Action *action = &g_array_index(script->actions, Action, n);
        if (action->kind != ACTION_WRITE)
            continue;
        size_t *size = &planner->storages[action->buffer].size;
        *size = MAX(*size, action->offset + format_bytes(&action->format, action->values.count));
    }
    for (guint n = 0; n < script->buffers->len; n++) {
        planner->storages[n].index = -1;
        if (!fill(planner, buffer_at(planner, n), &planner->storages[n], error))
            return false;
    }
    return true;
}

uint8_t storage_initial_byte(const Planner *planner, unsigned buffer, size_t offset)
{
    const Storage *storage = &planner->storages[buffer];
    return storage->bytes ? storage->bytes[offset]
                          : storage->filler[offset % buffer_at(planner, buffer)->format.stride];
}

static bool has_layout(const Format *format, LayoutRule rule)
{
    if (!format->plain)
        return false;
    g_autofree Slot *slots = layout_slots(format->plain, rule);
    Format own = {format->plain, slots, format->slot_count,
                  layout_extent(format->plain, rule).stride};
    return format_equal(format, &own);
}

/* Where no type has the format's layout, an element is shown as so many scalars, or words. */
static void choose_type(const Format *format, TypeTable *types, Symbol *symbol)
{
    static const ScalarKind words[] = {SCALAR_UINT32, SCALAR_UINT8, SCALAR_UINT16, SCALAR_UINT8};
    symbol->type = format->plain;
    for (symbol->rule = LAYOUT_STD430; symbol->rule <= LAYOUT_STD140; symbol->rule++) {
        if (has_layout(format, symbol->rule))
            return;
    }
    ScalarKind kind = format->slots[0].kind;
    bool is_regular = format->stride % scalar_info[kind].size == 0;
    for (uint32_t n = 0; n < format->slot_count; n++)
        is_regular &=
            format->slots[n].kind == kind && format->slots[n].offset % scalar_info[kind].size == 0;
    const Type *part = type_scalar(is_regular ? kind : words[format->stride % 4]);
    const Type *array =
        type_table_array(types, part, format->stride / scalar_info[part->scalar].size);
    symbol->rule = LAYOUT_STD430;
    symbol->type = array ? array : part;
}

static bool is_taken(const Plan *plan, const char *name)
{
    for (guint n = 0; n < plan->buffers->len; n++) {
        if (g_str_equal(((const Buffer *)plan->buffers->pdata[n])->symbol->name, name))
            return true;
    }
    return false;
}

/* A name may be any word, but it goes into OpenCL C, reproducers and the names of dumps. */
static char *make_identifier(const Plan *plan, const char *name)
{
    GString *text = g_string_new(g_ascii_isalpha(*name) ? "" : "buffer_");
    g_string_append(text, name);
    g_strcanon(text->str, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    while (is_taken(plan, text->str))
        g_string_append_printf(text, "_%u", plan->buffers->len);
    return g_string_free(text, false);
}

unsigned storage_use(Planner *planner, unsigned buffer)
{
    Plan *plan = planner->plan;
    Storage *storage = &planner->storages[buffer];
    if (storage->index >= 0)
        return storage->index;
    const ScriptBuffer *given = buffer_at(planner, buffer);
    Symbol symbol = {pool_own(plan->scope->pool, make_identifier(plan, given->name->text)),
                     .is_buffer = true};
    choose_type(&given->format, plan->scope->types, &symbol);
    symbol.count = storage->size / layout_extent(symbol.type, symbol.rule).stride;
    storage->index = (int)plan->buffers->len;
    plan_add_buffer(plan, given->name, symbol)->init.elements =
        storage->bytes ? (Elements){storage->bytes, storage->size}
                       : (Elements){storage->filler, given->format.stride};
    return storage->index;
}
