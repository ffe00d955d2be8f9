/* Dot products of integers. */
#include "shaders/reference/lower/lowering.h"
#include "shaders/spirv/numbers.h"

enum {
    MAX_COMPONENTS = 4
};

typedef struct {
    Reg components[MAX_COMPONENTS];
    uint32_t count;
} Vector;

/* With components of 64 bits. A scalar operand holds four bytes. */
static Vector widen(Lowering *lowering, unsigned operand, bool is_signed)
{
    Value value = lower_operand(lowering, operand);
    Vector vector = {.count = value.count == 1 ? MAX_COMPONENTS : MIN(value.count, MAX_COMPONENTS)};
    unsigned width = value.count == 1 ? 8 : value.type->width;
    if (value.count == 1)
        lower_regroup(lowering, value.registers, 1, value.type->width, width,
                      (Value){value.type, vector.components, vector.count});
    for (uint32_t n = 0; n < vector.count; n++)
        vector.components[n] = lower_convert(
            lowering, integer_handler(is_signed ? SpvOpSConvert : SpvOpUConvert), false, width, 64,
            value.count == 1 ? vector.components[n] : value.registers[n]);
    return vector;
}

static Reg add_saturating(Lowering *lowering, bool is_signed, unsigned width, Reg left, Reg right)
{
    Reg sum = lower_integer(lowering, SpvOpIAdd, width, left, right);
    uint64_t ones = width_mask(width);
    if (!is_signed)
        return lower_select(lowering, lower_integer(lowering, SpvOpULessThan, width, sum, left),
                            lower_constant(lowering, ones), sum);
    Reg is_negative = lower_integer(lowering, SpvOpSLessThan, width, right, 0);
    Reg went_down = lower_integer(lowering, SpvOpSLessThan, width, sum, left);
    Reg limit = lower_select(lowering, is_negative, lower_constant(lowering, ones / 2 + 1),
                             lower_constant(lowering, ones / 2));
    return lower_select(lowering,
                        lower_integer(lowering, SpvOpLogicalNotEqual, 1, is_negative, went_down),
                        limit, sum);
}

/* Before the last addition, a saturating product must not overflow. */
static Reg narrow(Lowering *lowering, Reg exact, bool is_signed, unsigned width, bool must_fit)
{
    Reg low = lower_convert(lowering, integer_handler(SpvOpUConvert), false, 64, width, exact);
    if (!must_fit)
        return low;
    Reg back = lower_convert(lowering, integer_handler(is_signed ? SpvOpSConvert : SpvOpUConvert),
                             false, width, 64, low);
    return lower_taint_if(lowering, low, lower_integer(lowering, SpvOpINotEqual, 64, back, exact),
                          CAUSE_WRAP);
}

bool lower_dot_product(Lowering *lowering)
{
    SpvOp opcode = lowering->at->opcode;
    if (opcode < SpvOpSDot || opcode > SpvOpSUDotAccSat)
        return false;
    bool accumulates = opcode >= SpvOpSDotAccSat;
    bool is_signed = opcode != SpvOpUDot && opcode != SpvOpUDotAccSat;
    Vector left = widen(lowering, 0, is_signed);
    Vector right = widen(lowering, 1, opcode == SpvOpSDot || opcode == SpvOpSDotAccSat);
    Value result = lower_result(lowering);
    unsigned width = CLAMP(result.type->width, 1, 64);
    Reg exact = 0;
    for (uint32_t n = 0; n < left.count; n++) {
        Reg product =
            lower_integer(lowering, SpvOpIMul, 64, left.components[n], right.components[n]);
        exact = lower_integer(lowering, SpvOpIAdd, 64, exact, product);
    }
    Reg sum = narrow(lowering, exact, is_signed, width, accumulates);
    if (accumulates)
        sum = add_saturating(lowering, is_signed, width, sum,
                             scalar_at(lower_operand(lowering, 2), 0));
    scalar_set(result, 0, sum);
    return true;
}
