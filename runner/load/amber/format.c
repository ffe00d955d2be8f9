#include "runner/load/amber/format.h"

#include <math.h>
#include <string.h>

enum {
    STD140_ALIGNMENT = 16,
    MAX_ELEMENT_BYTES = 1 << 24,
    BITS_BEYOND_HALF = 13, /* of a float's significand */
};

static const char *const scalar_names[SCALAR_COUNT] = {
    [SCALAR_INT8] = "int8",     [SCALAR_UINT8] = "uint8",    [SCALAR_INT16] = "int16",
    [SCALAR_UINT16] = "uint16", [SCALAR_INT32] = "int32",    [SCALAR_UINT32] = "uint32",
    [SCALAR_INT64] = "int64",   [SCALAR_UINT64] = "uint64",  [SCALAR_FLOAT16] = "float16",
    [SCALAR_FLOAT32] = "float", [SCALAR_FLOAT64] = "double",
};

static bool is_dimension(char digit)
{
    return digit >= '2' && digit <= '4';
}

/* Such as "mat2x3<float>". */
static const Type *find_named(const char *name)
{
    bool is_vector = g_str_has_prefix(name, "vec") && is_dimension(name[3]) && name[4] == '<';
    bool is_matrix = g_str_has_prefix(name, "mat") && is_dimension(name[3]) && name[4] == 'x' &&
                     is_dimension(name[5]) && name[6] == '<';
    const char *inner = is_vector || is_matrix ? strchr(name, '<') + 1 : name;
    for (ScalarKind kind = SCALAR_INT8; kind < SCALAR_COUNT; kind++) {
        if (!g_str_has_prefix(inner, scalar_names[kind]) ||
            !g_str_equal(inner + strlen(scalar_names[kind]), inner == name ? "" : ">"))
            continue;
        return is_matrix ? type_matrix(kind, name[3] - '0', name[5] - '0')
                         : type_vector(kind, is_vector ? name[3] - '0' : 1);
    }
    return NULL;
}

/* An image format whose channels are alike. A buffer holds the bits of normalised values. */
static const Type *find_texel(const char *name)
{
    unsigned channels = 0;
    uint64_t bits = 0;
    for (char *end; *name && strchr("RGBA", *name) && channels < 4; name = end, channels++) {
        uint64_t own = g_ascii_strtoull(name + 1, &end, 10);
        if (channels && own != bits)
            return NULL;
        bits = own;
    }
    bool is_signed = g_str_equal(name, "_SINT") || g_str_equal(name, "_SNORM");
    bool is_float = g_str_equal(name, "_SFLOAT");
    if (!is_signed && !is_float &&
        !g_strv_contains((const char *[]){"_UINT", "_UNORM", "_SRGB", NULL}, name))
        return NULL;
    for (ScalarKind kind = SCALAR_INT8; kind < SCALAR_COUNT; kind++) {
        const ScalarInfo *info = &scalar_info[kind];
        if (info->size * 8 == bits && info->is_float == is_float &&
            (is_float || info->is_signed == is_signed))
            return type_vector(kind, channels);
    }
    return NULL;
}

static DataType plain_type(Cursor *cursor, const Type *plain, bool is_array)
{
    if (!plain)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "unknown type \"%s\"", cursor->word->str);
    plain = plain ? plain : type_scalar(SCALAR_UINT32);
    return (DataType){plain, is_array, .scalar_count = plain->scalar_count};
}

DataType data_type_read(Cursor *cursor)
{
    const char *word = cursor_word(cursor, "a type");
    bool is_array = g_str_has_suffix(word, "[]");
    g_autofree char *name = g_strndup(word, strlen(word) - (is_array ? 2 : 0));
    const Type *plain = find_named(name);
    plain = plain ? plain : find_texel(name);
    if (!plain && g_regex_match_simple("^([RGBAXDSE]\\d+_?)+_[A-Z]", name, G_REGEX_RAW, 0))
        cursor_skip(cursor, "the image format %s", name);
    if (!plain && g_regex_match_simple("^mat[2-4]x[2-4]<u?int(8|16|32|64)>$", name, G_REGEX_RAW, 0))
        cursor_skip(cursor, "matrices of integers");
    return plain_type(cursor, plain, is_array);
}

DataType data_type_read_glsl(Cursor *cursor)
{
    const Type *plain = type_builtin(cursor_word(cursor, "a type"));
    return plain_type(cursor, plain && plain->scalar != SCALAR_BOOL ? plain : NULL, false);
}

/*
 * Amber's rule for a struct is not quite GLSL's: it pads a smaller member to the alignment of the
 * whole struct, and lets only scalars move up into padding.
 */
typedef struct {
    Cursor *cursor;
    bool is_std140;
    GArray *slots;
    uint64_t size;
    uint64_t spare; /* bytes at the end that a scalar may take */
} Placer;

static uint64_t round_up(uint64_t size, uint64_t unit)
{
    return (size + unit - 1) / unit * unit;
}

static uint32_t rows_of(const Type *type)
{
    return type->kind == TYPE_MATRIX ? type->element->length : type->length;
}

static uint32_t alignment_of(const DataType *type, bool is_std140)
{
    const Type *plain = type->plain;
    uint32_t alignment = 0;
    if (plain)
        alignment = (rows_of(plain) == 3 ? 4 : rows_of(plain)) * scalar_info[plain->scalar].size;
    for (unsigned n = 0; n < type->member_count; n++)
        alignment = MAX(alignment, alignment_of(type->members[n].type, is_std140));
    bool is_rounded = is_std140 && (!plain || type->is_array || plain->kind == TYPE_MATRIX);
    return is_rounded ? round_up(alignment, STD140_ALIGNMENT) : alignment;
}

static void place_scalar(Placer *placer, ScalarKind kind)
{
    unsigned size = scalar_info[kind].size;
    if (placer->spare < size) {
        placer->size += size;
        placer->spare = size;
    }
    Slot slot = {kind, placer->size - placer->spare};
    g_array_append_val(placer->slots, slot);
    placer->spare -= size;
}

/* Scalars that follow may take it, and any padding just before it. */
static void add_spare(Placer *placer, uint64_t bytes)
{
    Slot last = g_array_index(placer->slots, Slot, placer->slots->len - 1);
    placer->size += bytes;
    placer->spare = placer->size - last.offset - scalar_info[last.kind].size;
}

static void place_plain(Placer *placer, const DataType *type)
{
    const Type *plain = type->plain;
    uint32_t rows = rows_of(plain);
    bool is_padded =
        rows == 3 || (placer->is_std140 && (type->is_array || plain->kind == TYPE_MATRIX));
    for (uint32_t first = 0; first < plain->scalar_count; first += rows) {
        if (rows > 1 || type->is_array)
            placer->spare = 0;
        for (uint32_t row = 0; row < rows; row++)
            place_scalar(placer, plain->scalar);
        if (is_padded && rows < 4)
            add_spare(placer, (uint64_t)(4 - rows) * scalar_info[plain->scalar].size);
        if (plain->kind == TYPE_MATRIX)
            placer->spare = 0;
    }
}

static void move_to(Placer *placer, uint64_t offset, const char *key)
{
    const GArray *slots = placer->slots;
    Slot last = slots->len ? g_array_index(slots, Slot, slots->len - 1) : (Slot){0};
    if (slots->len && offset < last.offset + scalar_info[last.kind].size)
        cursor_fail(placer->cursor, SPEC_ERROR_VALUE,
                    "in this type, %s is too small for the members before it", key);
    placer->size = offset;
    placer->spare = 0;
}

static void place(Placer *placer, const DataType *type)
{
    if (type->plain) {
        place_plain(placer, type);
        return;
    }
    uint64_t start = placer->size;
    uint32_t alignment = 0;
    for (unsigned n = 0; n < type->member_count; n++)
        alignment = MAX(alignment, alignment_of(type->members[n].type, placer->is_std140));
    placer->spare = 0;
    for (unsigned n = 0; n < type->member_count; n++) {
        if (type->members[n].offset >= 0)
            move_to(placer, start + type->members[n].offset, "an OFFSET");
        uint64_t before = placer->size;
        place(placer, type->members[n].type);
        if (placer->size > before && placer->size < before + alignment)
            add_spare(placer, before + alignment - placer->size);
    }
    if (type->stride)
        move_to(placer, start + type->stride, "a STRIDE");
    else if (placer->is_std140 && (placer->size - start) % STD140_ALIGNMENT)
        move_to(placer, start + round_up(placer->size - start, STD140_ALIGNMENT), "a STRIDE");
}

Format format_new(Cursor *cursor, const DataType *type, bool is_std140)
{
    Placer placer = {cursor, is_std140, g_array_new(false, false, sizeof(Slot))};
    place(&placer, type);
    if (placer.size > MAX_ELEMENT_BYTES)
        cursor_fail(cursor, SPEC_ERROR_LIMIT, "an element is larger than the limit of %d MiB",
                    MAX_ELEMENT_BYTES >> 20);
    Format format = {type->plain, .slot_count = placer.slots->len,
                     .stride = CLAMP(placer.size, 1, MAX_ELEMENT_BYTES)};
    format.slots = pool_own(cursor->pool, g_array_free(placer.slots, false));
    return format;
}

bool format_equal(const Format *a, const Format *b)
{
    return a->stride == b->stride && a->slot_count == b->slot_count &&
           memcmp(a->slots, b->slots, a->slot_count * sizeof(Slot)) == 0;
}

ScalarKind format_kind(const Format *format, size_t index)
{
    return format->slots[index % format->slot_count].kind;
}

size_t format_offset(const Format *format, size_t index)
{
    return index / format->slot_count * format->stride +
           format->slots[index % format->slot_count].offset;
}

size_t format_bytes(const Format *format, size_t count)
{
    return (count + format->slot_count - 1) / format->slot_count * format->stride;
}

Number format_read_number(Cursor *cursor, const Format *format, size_t index)
{
    Number number = cursor_number(cursor, "a number");
    ScalarKind kind = format_kind(format, index);
    if (number.is_integer || scalar_info[kind].is_float)
        return number;
    if (fabs(number.value) <= 0x1p53 && number.value == trunc(number.value))
        number.bits = (int64_t)number.value;
    else
        cursor_fail(cursor, SPEC_ERROR_VALUE, "%s is no value of %s", cursor->word->str,
                    scalar_names[kind]);
    return number;
}

/* Toward zero, and without denormals. */
static uint64_t cut_to_half(uint64_t single)
{
    Real value = float_from_bits(SCALAR_FLOAT32, single >> BITS_BEYOND_HALF << BITS_BEYOND_HALF);
    bool is_tiny = fabsl(value) < ldexpl(1, scalar_info[SCALAR_FLOAT16].min_exponent);
    return float_to_bits(SCALAR_FLOAT16, is_tiny ? copysignl(0, value) : value);
}

void format_store(const Format *format, size_t index, Number number, uint8_t *elements)
{
    ScalarKind kind = format_kind(format, index);
    uint64_t bits = number.bits;
    if (kind == SCALAR_FLOAT16)
        bits = cut_to_half(float_to_bits(SCALAR_FLOAT32, number.value));
    else if (scalar_info[kind].is_float)
        bits = float_to_bits(kind, number.value);
    scalar_store(kind, elements + format_offset(format, index), bits);
}
