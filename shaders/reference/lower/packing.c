/* Small floats in the fields of an integer, and a double as two integers. */
#include "shaders/reference/lower/lowering.h"
#include "shaders/spirv/numbers.h"

typedef enum {
    FIELD_NONE,
    FIELD_SNORM,
    FIELD_UNORM,
    FIELD_HALF,
    FIELD_WORD,
} FieldKind;

typedef struct {
    FieldKind kind;
    unsigned width;
    bool packs;
} Field;

static Reg number(Lowering *lowering, double value)
{
    return lower_constant(lowering, float_encode(value, 32));
}

static Reg largest(Lowering *lowering, Field field)
{
    return number(lowering, (double)width_mask(field.width - (field.kind == FIELD_SNORM)));
}

static Reg glsl(Lowering *lowering, enum GLSLstd450 instruction, Reg x, Reg y)
{
    return lower_float(lowering, float_glsl_function(instruction), 32, x, y);
}

static Reg clamped(Lowering *lowering, Field field, Reg x)
{
    x = glsl(lowering, GLSLstd450FMax, x, number(lowering, field.kind == FIELD_SNORM ? -1 : 0));
    return glsl(lowering, GLSLstd450FMin, x, number(lowering, 1));
}

static Reg bits_of(Lowering *lowering, Reg x)
{
    return lower_op(lowering, (Op){op_float_bits, .operands = {x}});
}

static Reg encode(Lowering *lowering, Field field, Reg x)
{
    if (field.kind == FIELD_WORD)
        return x;
    if (field.kind == FIELD_HALF)
        return bits_of(lowering,
                       lower_op(lowering, (Op){op_float_convert, .operands = {x}, .width = 32,
                                               .result_width = 16, .number = true}));
    x = clamped(lowering, field, x);
    x = lower_float(lowering, float_function(SpvOpFMul), 32, x, largest(lowering, field));
    return lower_convert(lowering, op_float_to_integer, field.kind == FIELD_SNORM, 32, field.width,
                         glsl(lowering, GLSLstd450Round, x, 0));
}

static Reg decode(Lowering *lowering, Field field, Reg bits)
{
    if (field.kind == FIELD_WORD)
        return bits;
    if (field.kind == FIELD_HALF)
        return lower_convert(lowering, op_float_convert, false, 16, 32, bits);
    Reg x = lower_convert(lowering, op_float_from_integer, field.kind == FIELD_SNORM, field.width,
                          32, bits);
    x = lower_float(lowering, float_function(SpvOpFDiv), 32, x, largest(lowering, field));
    return field.kind == FIELD_SNORM ? clamped(lowering, field, x) : x;
}

bool lower_packing(Lowering *lowering, enum GLSLstd450 instruction)
{
    static const Field fields[GLSLstd450Count] = {
        [GLSLstd450PackSnorm4x8] = {FIELD_SNORM, 8, true},
        [GLSLstd450PackUnorm4x8] = {FIELD_UNORM, 8, true},
        [GLSLstd450PackSnorm2x16] = {FIELD_SNORM, 16, true},
        [GLSLstd450PackUnorm2x16] = {FIELD_UNORM, 16, true},
        [GLSLstd450PackHalf2x16] = {FIELD_HALF, 16, true},
        [GLSLstd450PackDouble2x32] = {FIELD_WORD, 32, true},
        [GLSLstd450UnpackSnorm4x8] = {FIELD_SNORM, 8},
        [GLSLstd450UnpackUnorm4x8] = {FIELD_UNORM, 8},
        [GLSLstd450UnpackSnorm2x16] = {FIELD_SNORM, 16},
        [GLSLstd450UnpackUnorm2x16] = {FIELD_UNORM, 16},
        [GLSLstd450UnpackHalf2x16] = {FIELD_HALF, 16},
        [GLSLstd450UnpackDouble2x32] = {FIELD_WORD, 32},
    };
    if (instruction >= GLSLstd450Count || !fields[instruction].kind)
        return false;
    Field field = fields[instruction];
    Value source = lower_argument(lowering, 0);
    Value result = lower_result(lowering);
    if (field.packs) {
        Value parts = lower_new_value(lowering, source.type);
        for (uint32_t n = 0; n < parts.count; n++)
            parts.registers[n] = encode(lowering, field, source.registers[n]);
        lower_regroup(lowering, parts.registers, parts.count, field.width, result.type->width,
                      result);
        return true;
    }
    Reg whole =
        holds_floats(source) ? bits_of(lowering, scalar_at(source, 0)) : scalar_at(source, 0);
    lower_regroup(lowering, &whole, 1, source.type->width, field.width, result);
    for (uint32_t n = 0; n < result.count; n++)
        result.registers[n] = decode(lowering, field, result.registers[n]);
    return true;
}
