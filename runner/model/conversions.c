/* Implicit conversions, constructors and bit casts. */
#include "runner/model/compiler.h"

bool kind_is_integer(ScalarKind kind)
{
    return kind != SCALAR_BOOL && !scalar_info[kind].is_float;
}

/* GL_EXT_shader_explicit_arithmetic_types: up the order of the kinds, and never to fewer bits. */
bool kind_converts(ScalarKind from, ScalarKind to)
{
    return from == to ||
           (from != SCALAR_BOOL && from < to && scalar_info[from].size <= scalar_info[to].size);
}

bool type_is_basic(const Type *type)
{
    return type->kind != TYPE_ARRAY && type->kind != TYPE_STRUCT;
}

bool type_is_integer_scalar(const Type *type)
{
    return type->kind == TYPE_SCALAR && kind_is_integer(type->scalar);
}

const Type *type_with_kind(const Type *type, ScalarKind kind)
{
    if (type->kind == TYPE_MATRIX)
        return type_matrix(kind, type->length, type->element->length);
    return type_vector(kind, type->length);
}

static bool same_shape(const Type *a, const Type *b)
{
    return type_is_basic(a) && a->kind == b->kind && a->length == b->length &&
           a->scalar_count == b->scalar_count;
}

bool type_converts(const Type *from, const Type *to)
{
    return from == to || (same_shape(from, to) && kind_converts(from->scalar, to->scalar));
}

const Value *value_with_kind(Compiler *compiler, const Value *value, ScalarKind kind)
{
    if (value->type->scalar == kind)
        return value;
    Value *result = value_new(compiler, type_with_kind(value->type, kind));
    for (uint32_t n = 0; n < value->type->scalar_count; n++)
        result->scalars[n] = emit_conversion(compiler, value->scalars[n], kind);
    return result;
}

const Value *convert(Compiler *compiler, const Value *value, const Type *type, const char *what)
{
    if (!type_converts(value->type, type))
        return fail(compiler, MODEL_ERROR_TYPE, "%s must be %s, not %s", what, type->name,
                    value->type->name);
    return value->type == type ? value : value_with_kind(compiler, value, type->scalar);
}

static const Value *convert_elements(Compiler *compiler, const Value *value, const Type *type)
{
    Value *result = value_new(compiler, type);
    for (uint32_t n = 0; n < type->length; n++) {
        const Value *part = convert_result(compiler, value_part(compiler, value, n), type->element);
        if (!part || compiler->error)
            return NULL;
        memcpy(result->scalars + type_part_start(type, n), part->scalars,
               part->type->scalar_count * sizeof(Step *));
    }
    return result;
}

const Value *convert_result(Compiler *compiler, const Value *value, const Type *type)
{
    const Type *from = value->type;
    if (from == type)
        return value;
    if (from->kind == TYPE_ARRAY && type->kind == TYPE_ARRAY && from->length == type->length)
        return convert_elements(compiler, value, type);
    if (!type_is_basic(type) || (from->kind != TYPE_SCALAR && !same_shape(from, type)))
        return fail(compiler, MODEL_ERROR_TYPE, "the result is %s, where %s is needed", from->name,
                    type->name);
    if (scalar_info[from->scalar].is_float && !scalar_info[type->scalar].is_float)
        return fail(compiler, MODEL_ERROR_TYPE,
                    "the result is %s, where %s is needed; write %s(...) to convert it", from->name,
                    type->name, type->name);
    return construct(compiler, type, &value, 1);
}

static const Value *construct_aggregate(Compiler *compiler, const Type *type,
                                        const Value *const *arguments, uint32_t count)
{
    if (count != type->length)
        return fail(compiler, MODEL_ERROR_TYPE, "%s() takes %u arguments, not %u", type->name,
                    type->length, count);
    Value *result = value_new(compiler, type);
    Step **next = result->scalars;
    for (uint32_t n = 0; n < count; n++) {
        g_autofree char *what = g_strdup_printf("argument %u of %s()", n + 1, type->name);
        const Value *part = convert(compiler, arguments[n], type_part(type, n), what);
        if (!part)
            return NULL;
        next = mempcpy(next, part->scalars, part->type->scalar_count * sizeof *next);
    }
    return result;
}

/* From a scalar, which is the diagonal, or from a matrix, which the identity pads. */
static const Value *construct_matrix(Compiler *compiler, const Type *type, const Value *source)
{
    Value *result = value_new(compiler, type);
    bool from_matrix = source->type->kind == TYPE_MATRIX;
    uint32_t rows = type->element->length;
    uint32_t source_rows = from_matrix ? source->type->element->length : 0;
    for (uint32_t n = 0; n < type->scalar_count; n++) {
        uint32_t column = n / rows;
        uint32_t row = n % rows;
        Step *step;
        if (column < source->type->length && row < source_rows)
            step = source->scalars[column * source_rows + row];
        else if (!from_matrix && column == row)
            step = source->scalars[0];
        else
            step = emit_constant(compiler, SCALAR_INT32, column == row);
        result->scalars[n] = emit_conversion(compiler, step, type->scalar);
    }
    return result;
}

static const Value *construct_from_components(Compiler *compiler, const Type *type,
                                              const Value *const *arguments, uint32_t count)
{
    Value *result = value_new(compiler, type);
    uint32_t filled = 0;
    for (uint32_t n = 0; n < count; n++) {
        const Value *argument = arguments[n];
        if (filled == type->scalar_count)
            return fail(compiler, MODEL_ERROR_TYPE, "%s() has too many arguments", type->name);
        if (!type_is_basic(argument->type) ||
            (type->kind == TYPE_MATRIX && argument->type->kind == TYPE_MATRIX))
            return fail(compiler, MODEL_ERROR_TYPE, "%s() cannot take %s here", type->name,
                        argument->type->name);
        bool fills = count == 1 && argument->type->kind == TYPE_SCALAR;
        uint32_t offered = fills ? type->scalar_count : argument->type->scalar_count;
        for (uint32_t part = 0; part < offered && filled < type->scalar_count; part++)
            result->scalars[filled++] =
                emit_conversion(compiler, value_component(argument, part), type->scalar);
    }
    if (filled < type->scalar_count)
        return fail(compiler, MODEL_ERROR_TYPE, "%s() needs %u components, but has %u", type->name,
                    type->scalar_count, filled);
    return result;
}

const Value *construct(Compiler *compiler, const Type *type, const Value *const *arguments,
                       uint32_t count)
{
    if (!type_is_basic(type))
        return construct_aggregate(compiler, type, arguments, count);
    if (type->kind == TYPE_MATRIX && count == 1 &&
        (arguments[0]->type->kind == TYPE_SCALAR || arguments[0]->type->kind == TYPE_MATRIX))
        return construct_matrix(compiler, type, arguments[0]);
    return construct_from_components(compiler, type, arguments, count);
}

static ScalarKind unsigned_kind(ScalarKind kind)
{
    static const ScalarKind by_size[] = {
        [1] = SCALAR_UINT8, [2] = SCALAR_UINT16, [4] = SCALAR_UINT32, [8] = SCALAR_UINT64};
    return by_size[scalar_info[kind].size];
}

static Step *emit_raw_bits(Compiler *compiler, Step *step)
{
    const Operation *cast = scalar_info[step->kind].is_float ? &float_as_bits : &integer_convert;
    return emit_conversion(compiler, emit(compiler, cast, unsigned_kind(step->kind), step),
                           SCALAR_UINT64);
}

/* The bits of a value from `start`, `width` of them at least. */
static Step *emit_bits_at(Compiler *compiler, const Value *value, unsigned start, unsigned width)
{
    unsigned part_width = 8 * scalar_info[value->type->scalar].size;
    Step *const *parts = value->scalars + start / part_width;
    Step *bits =
        emit(compiler, &integer_shift_right, SCALAR_UINT64, emit_raw_bits(compiler, parts[0]),
             emit_constant(compiler, SCALAR_UINT32, start % part_width));
    for (unsigned n = 1; n < width / part_width; n++) {
        Step *shifted =
            emit(compiler, &integer_shift_left, SCALAR_UINT64, emit_raw_bits(compiler, parts[n]),
                 emit_constant(compiler, SCALAR_UINT32, n * part_width));
        bits = emit(compiler, &integer_or, SCALAR_UINT64, bits, shifted);
    }
    return bits;
}

const Value *reinterpret(Compiler *compiler, const Value *value, ScalarKind kind)
{
    unsigned width = 8 * scalar_info[kind].size;
    unsigned length = value->type->length * 8 * scalar_info[value->type->scalar].size / width;
    bool is_float = scalar_info[kind].is_float;
    Value *result = value_new(compiler, type_vector(kind, length));
    for (unsigned n = 0; n < length; n++) {
        Step *bits = emit_conversion(compiler, emit_bits_at(compiler, value, n * width, width),
                                     is_float ? unsigned_kind(kind) : kind);
        result->scalars[n] = is_float ? emit(compiler, &float_of_bits, kind, bits) : bits;
    }
    return result;
}
