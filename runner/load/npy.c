#include "runner/load/npy.h"

#include <errno.h>
#include <stdio.h>

#include "runner/load/files.h"

static const char magic[] = "\x93NUMPY";

enum {
    MAGIC_BYTES = sizeof magic - 1,
    VERSION_BYTES = 2,
    HEADER_ALIGNMENT = 64,
    MAX_ITEM_BYTES = 1 << 24,
};

G_GNUC_PRINTF(2, 3) static bool fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(SPEC_ERROR, SPEC_ERROR_FILE, format, arguments));
    va_end(arguments);
    return false;
}

char *npy_type_name(ScalarKind kind)
{
    const ScalarInfo *info = &scalar_info[kind];
    return g_strdup_printf("%c%c%u", info->size == 1 ? '|' : '<',
                           info->is_float    ? 'f'
                           : info->is_signed ? 'i'
                                             : 'u',
                           info->size);
}

/* The header is a literal of Python's. Each of these moves past what it reads. */

static bool take(const char **at, char wanted)
{
    *at += strspn(*at, " \t\n");
    bool found = **at == wanted;
    *at += found;
    return found;
}

static char *take_string(const char **at)
{
    const char *end = take(at, '\'') || take(at, '"') ? strchr(*at, (*at)[-1]) : NULL;
    if (!end)
        return NULL;
    char *text = g_strndup(*at, end - *at);
    *at = end + 1;
    return text;
}

/* `product` is a double, which no shape can wrap. `axes` counts those longer than 1. */
static bool take_shape(const char **at, double *product, unsigned *axes)
{
    *product = 1;
    if (!take(at, '('))
        return false;
    while (!take(at, ')')) {
        if (!g_ascii_isdigit(**at))
            return false;
        double length = (double)g_ascii_strtoull(*at, (char **)at, 10);
        *product = MIN(*product * length, 0x1p60);
        *axes += length > 1;
        take(at, ',');
    }
    return true;
}

static bool add_scalar(Npy *npy, const char *name, GError **error)
{
    guint64 padding;
    if (g_str_has_prefix(name, "|V") &&
        g_ascii_string_to_unsigned(name + 2, 10, 1, MAX_ITEM_BYTES, &padding, NULL)) {
        npy->item_size += padding;
        return true;
    }
    for (ScalarKind kind = SCALAR_INT8; *name && kind < SCALAR_COUNT; kind++) {
        g_autofree char *own = npy_type_name(kind);
        if (!g_str_equal(own + 1, name + 1))
            continue;
        if (*name == '>' && *own == '<')
            return fail(error, "is big-endian (%s)", name);
        g_array_append_vals(npy->slots, &(Slot){kind, npy->item_size}, 1);
        npy->item_size += scalar_info[kind].size;
        return true;
    }
    return fail(error, "holds %s, which is no scalar of a buffer", name);
}

static bool fail_header(GError **error)
{
    return fail(error, "has a header that cannot be read");
}

/* Makes what was added since `first` and `start` stand `count` times. */
static bool repeat(Npy *npy, guint first, size_t start, double count, GError **error)
{
    guint slots = npy->slots->len - first;
    size_t size = npy->item_size - start;
    if (count < 1 || count * (double)MAX(size, 1) + (double)start > MAX_ITEM_BYTES)
        return fail(error, "has items that are empty, or over %d MiB", MAX_ITEM_BYTES >> 20);
    for (size_t n = 0; n < slots * ((size_t)count - 1); n++) {
        Slot slot = g_array_index(npy->slots, Slot, first + n);
        slot.offset += size;
        g_array_append_val(npy->slots, slot);
    }
    npy->item_size = start + size * (size_t)count;
    return true;
}

/* A scalar's name, or a list of (name, type) and (name, type, shape). */
static bool take_type(Npy *npy, const char **at, unsigned depth, GError **error)
{
    if (!take(at, '[')) {
        g_autofree char *name = take_string(at);
        return name ? add_scalar(npy, name, error) : fail_header(error);
    }
    while (!take(at, ']')) {
        guint first = npy->slots->len;
        size_t start = npy->item_size;
        double count = 1;
        g_autofree char *name = depth < MAX_NESTING && take(at, '(') ? take_string(at) : NULL;
        if (!name || !take(at, ','))
            return fail_header(error);
        if (!take_type(npy, at, depth + 1, error))
            return false;
        if ((take(at, ',') && !take_shape(at, &count, &(unsigned){0})) || !take(at, ')'))
            return fail_header(error);
        if (!repeat(npy, first, start, count, error))
            return false;
        take(at, ',');
    }
    return true;
}

static bool read_header(Npy *npy, const char *at, double *count, GError **error)
{
    bool is_fortran = false;
    unsigned axes = 0;
    if (!take(&at, '{'))
        return fail_header(error);
    while (!take(&at, '}')) {
        g_autofree char *key = take_string(&at);
        if (!key || !take(&at, ':'))
            return fail_header(error);
        const char *value = at += strspn(at, " ");
        if (g_str_equal(key, "descr") && !npy->description) {
            if (!take_type(npy, &at, 0, error))
                return false;
            npy->description = g_utf8_make_valid(value, at - value);
        } else if (g_str_equal(key, "fortran_order")) {
            is_fortran = g_str_has_prefix(at, "True");
            at += strspn(at, G_CSET_A_2_Z G_CSET_a_2_z);
        } else if (!g_str_equal(key, "shape") || !take_shape(&at, count, &axes)) {
            return fail_header(error);
        }
        take(&at, ',');
    }
    if (!npy->slots->len || *count < 0)
        return fail_header(error);
    return !is_fortran || axes < 2 || fail(error, "is in Fortran's order, not C's");
}

bool npy_read(Npy *npy, GBytes *file, GError **error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    *npy = (Npy){.slots = g_array_new(false, false, sizeof(Slot))};
    size_t start = MAGIC_BYTES + VERSION_BYTES;
    if (size < start + sizeof(uint32_t) || memcmp(bytes, magic, MAGIC_BYTES) != 0)
        return fail(error, "does not start as a .npy file does");
    ScalarKind length_kind = bytes[MAGIC_BYTES] == 1 ? SCALAR_UINT16 : SCALAR_UINT32;
    size_t length = scalar_load(length_kind, bytes + start);
    start += scalar_info[length_kind].size;
    if (length > size - start)
        return fail_header(error);
    g_autofree char *header = g_strndup((const char *)bytes + start, length);
    double count = -1;
    if (!read_header(npy, header, &count, error))
        return false;
    size_t held = size - start - length;
    if (count * (double)npy->item_size != (double)held)
        return fail(error, "has %zu bytes of data where its header promises %.0f", held,
                    count * (double)npy->item_size);
    npy->item_count = (size_t)count;
    npy->items = bytes + start + length;
    return true;
}

void npy_clear(Npy *npy)
{
    g_free(npy->description);
    g_clear_pointer(&npy->slots, g_array_unref);
}

/* Appends the lengths of arrays, matrices and vectors, and returns what they are made of. */
static const Type *append_lengths(GString *text, const Type *type)
{
    for (; type->kind != TYPE_SCALAR && type->kind != TYPE_STRUCT; type = type->element)
        g_string_append_printf(text, "%u, ", type->length);
    return type;
}

static void append_type(GString *text, const Type *type)
{
    if (type->kind == TYPE_SCALAR) {
        g_autofree char *name = npy_type_name(type->scalar);
        g_string_append_printf(text, "'%s'", name);
        return;
    }
    g_string_append_c(text, '[');
    for (uint32_t n = 0; n < type->length; n++) {
        g_autoptr(GString) lengths = g_string_new(NULL);
        g_string_append_printf(text, "('%s', ", type->members[n].name);
        append_type(text, append_lengths(lengths, type->members[n].type));
        g_string_append_printf(text, ", (%s)), ", lengths->str);
    }
    g_string_append_c(text, ']');
}

static void write_header(FILE *file, const Symbol *symbol)
{
    g_autoptr(GString) lengths = g_string_new(NULL);
    g_autoptr(GString) header = g_string_new("{'descr': ");
    append_type(header, append_lengths(lengths, symbol->type));
    g_string_append_printf(header, ", 'fortran_order': False, 'shape': (%u, %s), }", symbol->count,
                           lengths->str);
    bool is_long = header->len + HEADER_ALIGNMENT > UINT16_MAX;
    size_t length_bytes = is_long ? sizeof(uint32_t) : sizeof(uint16_t);
    while ((MAGIC_BYTES + VERSION_BYTES + length_bytes + header->len + 1) % HEADER_ALIGNMENT)
        g_string_append_c(header, ' ');
    g_string_append_c(header, '\n');
    fprintf(file, "%s%c%c", magic, is_long ? 2 : 1, 0);
    fwrite(&(uint32_t){header->len}, length_bytes, 1, file);
    fputs(header->str, file);
}

static void write_elements(FILE *file, const Buffer *buffer, const uint8_t *elements)
{
    const Symbol *symbol = buffer->symbol;
    size_t packed = 0;
    for (uint32_t n = 0; n < symbol->type->scalar_count; n++)
        packed += scalar_info[buffer->slots[n].kind].size;
    if (packed == buffer->stride) {
        fwrite(elements, packed, symbol->count, file);
        return;
    }
    for (size_t index = 0; index < symbol->count; index++) {
        for (uint32_t n = 0; n < symbol->type->scalar_count; n++)
            fwrite(elements + index * buffer->stride + buffer->slots[n].offset,
                   scalar_info[buffer->slots[n].kind].size, 1, file);
    }
}

bool npy_write(const char *path, const Buffer *buffer, const uint8_t *elements, GError **error)
{
    FILE *file = fopen(path, "wb");
    bool written = file;
    if (file) {
        write_header(file, buffer->symbol);
        write_elements(file, buffer, elements);
        written = !ferror(file);
        written &= fclose(file) == 0;
    }
    return written || fail(error, "%s: cannot write: %s", path, g_strerror(errno));
}
