#include "runner/load/data.h"

#include "runner/load/files.h"
#include "runner/load/npy.h"

typedef struct {
    Plan *plan;
    const Snippet *name;
    const char *path;
    Symbol *symbol;
    const Slot *slots;
    size_t stride;
} Reader;

/* The file has `held` units, of which an element takes `each`. */
static bool settle_count(const Reader *reader, size_t held, size_t each, const char *units,
                         GError **error)
{
    Symbol *symbol = reader->symbol;
    if (!symbol->count && held && held % each == 0 && held / each <= UINT32_MAX)
        symbol->count = held / each;
    if (!symbol->count)
        return snippet_fail(reader->name, error, SPEC_ERROR_VALUE,
                            "%s has %zu %s, and \"%s\" takes %zu for each %s", reader->path, held,
                            units, symbol->name, each, symbol->type->name);
    return held == symbol->count * each ||
           snippet_fail(reader->name, error, SPEC_ERROR_VALUE,
                        "%s has %zu %s, and \"%s\" takes %zu for its %u of %s", reader->path, held,
                        units, symbol->name, symbol->count * each, symbol->count,
                        symbol->type->name);
}

static ScalarKind stored_kind(Slot slot)
{
    return slot.kind == SCALAR_BOOL ? SCALAR_UINT32 : slot.kind;
}

static char *describe_scalars(const Reader *reader)
{
    GString *text = g_string_new(NULL);
    for (uint32_t n = 0; n < reader->symbol->type->scalar_count; n++) {
        g_autofree char *name = npy_type_name(reader->slots[n].kind);
        if (!g_str_has_suffix(text->str, name))
            g_string_append_printf(text, "%s%s", n ? ", " : "", name);
    }
    return g_string_free(text, false);
}

/* The file's items may be parts of elements, or several of them. */
static bool has_scalars(const Reader *reader, const Npy *npy)
{
    size_t width = reader->symbol->type->scalar_count;
    size_t total = MIN(npy->slots->len * npy->item_count, npy->slots->len * width);
    for (size_t n = 0; n < total; n++) {
        if (g_array_index(npy->slots, Slot, n % npy->slots->len).kind !=
            stored_kind(reader->slots[n % width]))
            return false;
    }
    return true;
}

static bool lay_out(const Reader *reader, const Npy *npy, Elements *elements, GError **error)
{
    const Symbol *symbol = reader->symbol;
    size_t width = symbol->type->scalar_count;
    size_t packed = 0;
    for (size_t n = 0; n < width; n++)
        packed += scalar_info[reader->slots[n].kind].size;
    *elements = (Elements){npy->items, symbol->count * reader->stride};
    if (packed == reader->stride && npy->item_count * npy->item_size == elements->size)
        return true;
    uint8_t *bytes = pool_own(reader->plan->scope->pool, g_try_malloc0(elements->size));
    if (!bytes)
        return snippet_fail(reader->name, error, SPEC_ERROR_LIMIT,
                            "no memory for the %zu bytes of %s", elements->size, symbol->name);
    for (size_t n = 0, fields = npy->slots->len; n < symbol->count * width; n++) {
        Slot from = g_array_index(npy->slots, Slot, n % fields);
        memcpy(bytes + n / width * reader->stride + reader->slots[n % width].offset,
               npy->items + n / fields * npy->item_size + from.offset, scalar_info[from.kind].size);
    }
    elements->bytes = bytes;
    return true;
}

static bool read_npy(const Reader *reader, GBytes *file, Elements *elements, GError **error)
{
    const Symbol *symbol = reader->symbol;
    g_auto(Npy) npy = {0};
    g_autoptr(GError) cause = NULL;
    if (!npy_read(&npy, file, &cause) || !has_scalars(reader, &npy)) {
        g_autofree char *wanted = describe_scalars(reader);
        return snippet_fail(reader->name, error, SPEC_ERROR_VALUE,
                            "%s %s%s, and \"%s\" is of %s, which is little-endian %s", reader->path,
                            cause ? "" : "holds ", cause ? cause->message : npy.description,
                            symbol->name, symbol->type->name, wanted);
    }
    return settle_count(reader, npy.item_count * npy.slots->len, symbol->type->scalar_count,
                        "scalars", error) &&
           lay_out(reader, &npy, elements, error);
}

uint32_t data_open_length(const Snippet *name, const View *view)
{
    g_autofree char *path = path_beside(name);
    g_autoptr(GBytes) file = map_file(name, path, NULL, NULL);
    const Type *element = view_open_element(view);
    size_t held = file ? g_bytes_get_size(file) : 0;
    size_t header = view_least_bytes(view);
    size_t each = layout_extent(element, view->rule).stride;
    g_auto(Npy) npy = {0};
    if (file && has_extension(path, ".npy")) {
        held = npy_read(&npy, file, NULL) ? npy.item_count * npy.slots->len : 0;
        each = element->scalar_count;
        header = view->type->scalar_count - each;
    }
    return held > header ? CLAMP((held - header) / each, 1, UINT32_MAX) : 1;
}

bool data_read(Plan *plan, const Snippet *name, Symbol *symbol, Elements *elements, GError **error)
{
    g_autofree char *path = path_beside(name);
    GBytes *file = map_file(name, path, plan->includes, error);
    if (!file)
        return false;
    g_ptr_array_add(plan->files, file);
    g_autofree Slot *slots = layout_slots(symbol->type, symbol->rule);
    Reader reader = {plan,   name,  path,
                     symbol, slots, layout_extent(symbol->type, symbol->rule).stride};
    if (has_extension(path, ".npy"))
        return read_npy(&reader, file, elements, error);
    elements->bytes = g_bytes_get_data(file, &elements->size);
    return settle_count(&reader, elements->size, reader.stride, "bytes", error);
}
