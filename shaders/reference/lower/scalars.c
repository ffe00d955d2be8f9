/* Single operations, from which the other parts build instructions. */
#include "shaders/reference/lower/lowering.h"

Reg lower_integer(Lowering *lowering, SpvOp opcode, unsigned width, Reg left, Reg right)
{
    return lower_op(lowering,
                    (Op){integer_handler(opcode), .operands = {left, right}, .width = width});
}

Reg lower_with_constant(Lowering *lowering, SpvOp opcode, Reg left, uint64_t right)
{
    return lower_integer(lowering, opcode, 64, left, lower_constant(lowering, right));
}

Reg lower_select(Lowering *lowering, Reg condition, Reg if_true, Reg if_false)
{
    return lower_op(lowering, (Op){op_select, .operands = {condition, if_true, if_false}});
}

Reg lower_taint_if(Lowering *lowering, Reg value, Reg condition, Cause cause)
{
    return lower_op(lowering, (Op){op_taint_if, .operands = {value, condition}, .detail = cause});
}

Reg lower_float(Lowering *lowering, const FloatFunction *function, unsigned width, Reg x, Reg y)
{
    bool is_precise = module_decoration(lowering->module, lowering->at->result, NO_MEMBER,
                                        SpvDecorationNoContraction);
    /* Within one instruction, such as a dot product, the order stays free. */
    is_precise &= function == float_function(lowering->at->opcode);
    return lower_op(lowering, (Op){op_float, .operands = {x, y}, .width = width,
                                   .is_precise = is_precise, .function = function});
}

Reg lower_compare(Lowering *lowering, unsigned relations, unsigned width, Reg x, Reg y)
{
    return lower_op(
        lowering, (Op){op_float_compare, .operands = {x, y}, .width = width, .detail = relations});
}

Reg lower_convert(Lowering *lowering, Handler *handler, bool is_signed, unsigned from, unsigned to,
                  Reg value)
{
    return lower_op(lowering, (Op){handler, .operands = {value}, .width = from, .result_width = to,
                                   .detail = is_signed});
}

void lower_regroup(Lowering *lowering, const Reg *parts, uint32_t count, unsigned from, unsigned to,
                   Value result)
{
    if ((uint64_t)count * from != (uint64_t)result.count * to || !from || !to)
        lower_unsupported(lowering);
    for (uint32_t n = 0; n < result.count && !lowering->error; n++) {
        const Reg *source = &parts[(uint64_t)n * to / from];
        Reg reg = *source;
        if (to < from)
            reg =
                lower_op(lowering, (Op){integer_handler(SpvOpShiftRightLogical),
                                        .operands = {reg, lower_constant(lowering, n * to % from)},
                                        .width = from, .result_width = to});
        for (unsigned k = 1; k < to / from; k++) {
            Reg shifted = lower_integer(lowering, SpvOpShiftLeftLogical, to, source[k],
                                        lower_constant(lowering, k * from));
            reg = lower_integer(lowering, SpvOpBitwiseOr, to, reg, shifted);
        }
        result.registers[n] = reg;
    }
}

Reg lower_dot(Lowering *lowering, Series left, Series right, uint32_t count)
{
    unsigned width = left.value.type->width;
    Reg sum = 0;
    for (uint32_t n = 0; n < count && !lowering->error; n++) {
        Reg product = lower_float(lowering, float_function(SpvOpFMul), width,
                                  scalar_at(left.value, left.first + n * left.step),
                                  scalar_at(right.value, right.first + n * right.step));
        sum = n ? lower_float(lowering, float_function(SpvOpFAdd), width, sum, product) : product;
    }
    return sum;
}
