/* The core instructions that compute, and the extended ones that are a single operation. */
#include "shaders/reference/lower/lowering.h"

/* The result of `op`, but undefined where it overflows against a promise of the instruction. */
static Reg forbid_wrapping(Lowering *lowering, Op op, Reg result)
{
    static const SpvDecoration promises[] = {SpvDecorationNoUnsignedWrap,
                                             SpvDecorationNoSignedWrap};
    const Instruction *at = lowering->at;
    for (unsigned is_signed = 0; is_signed < 2 && at->opcode != SpvOpExtInst; is_signed++) {
        if (!module_decoration(lowering->module, at->result, NO_MEMBER, promises[is_signed]))
            continue;
        Op wraps = {op_wraps, .operands = {op.operands[0], op.operands[1]}, .width = op.width,
                    .detail = at->opcode, .number = is_signed};
        result = lower_taint_if(lowering, result, lower_op(lowering, wraps), CAUSE_WRAP);
    }
    return result;
}

/* Does `op` for each component, on the current instruction's operands from `first` on. */
static void componentwise(Lowering *lowering, Op op, unsigned first)
{
    Value operands[MAX_OPERANDS] = {0};
    unsigned count = MIN(lowering->at->count - first, MAX_OPERANDS);
    for (unsigned n = 0; n < count; n++)
        operands[n] = lower_operand(lowering, first + n);
    Value result = lower_result(lowering);
    op.width = count ? operands[0].type->width : 0;
    op.result_width = result.type->width;
    for (uint32_t n = 0; n < result.count; n++) {
        for (unsigned k = 0; k < count; k++)
            op.operands[k] = scalar_at(operands[k], n);
        result.registers[n] = op.function ? lower_float(lowering, op.function, op.width,
                                                        op.operands[0], op.operands[1])
                                          : forbid_wrapping(lowering, op, lower_op(lowering, op));
    }
}

/* The comparisons come in pairs, ordered and then unordered. */
static unsigned relations_of(SpvOp opcode)
{
    static const unsigned relations[] = {
        RELATION_EQUAL,   RELATION_LESS | RELATION_GREATER, RELATION_LESS,
        RELATION_GREATER, RELATION_LESS | RELATION_EQUAL,   RELATION_GREATER | RELATION_EQUAL,
    };
    unsigned index = opcode - SpvOpFOrdEqual;
    return relations[index / 2] | (index % 2 ? RELATION_UNORDERED : 0);
}

static Op single_op(const Lowering *lowering, SpvOp opcode)
{
    const uint32_t *mode = module_decoration(lowering->module, lowering->at->result, NO_MEMBER,
                                             SpvDecorationFPRoundingMode);
    if (opcode >= SpvOpFOrdEqual && opcode <= SpvOpFUnordGreaterThanEqual)
        return (Op){op_float_compare, .detail = relations_of(opcode)};
    switch (opcode) {
    case SpvOpIsNan:
    case SpvOpIsInf:
        return (Op){op_float_classify, .detail = opcode};
    case SpvOpFConvert:
        return (Op){op_float_convert, .detail = mode ? *mode + 1 : 0};
    case SpvOpConvertSToF:
    case SpvOpConvertUToF:
        return (Op){op_float_from_integer, .detail = opcode == SpvOpConvertSToF};
    case SpvOpConvertFToS:
    case SpvOpConvertFToU:
        return (Op){op_float_to_integer, .detail = opcode == SpvOpConvertFToS};
    case SpvOpConvertPtrToU:
    case SpvOpConvertUToPtr:
        return (Op){integer_handler(SpvOpUConvert)};
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
        return (Op){op_float, .function = float_function(SpvOpFMul)};
    default:
        return float_function(opcode) ? (Op){op_float, .function = float_function(opcode)}
                                      : (Op){integer_handler(opcode)};
    }
}

/* The result is a struct of two. */
static void two_results(Lowering *lowering)
{
    SpvOp opcode = lowering->at->opcode;
    Value left = lower_operand(lowering, 0);
    Value right = lower_operand(lowering, 1);
    Value result = lower_result(lowering);
    unsigned width = left.type->width;
    SpvOp low = opcode == SpvOpIAddCarry    ? SpvOpIAdd
                : opcode == SpvOpISubBorrow ? SpvOpISub
                                            : SpvOpIMul;
    for (uint32_t n = 0; n < left.count; n++) {
        Reg a = left.registers[n];
        Reg b = scalar_at(right, n);
        Reg first = lower_integer(lowering, low, width, a, b);
        Op second = {integer_handler(SpvOpULessThan), .operands = {a, b}, .width = width};
        if (opcode == SpvOpIAddCarry)
            second.operands[0] = first;
        else if (opcode != SpvOpISubBorrow)
            second.run =
                opcode == SpvOpUMulExtended ? op_unsigned_multiply_high : op_signed_multiply_high;
        scalar_set(result, n, first);
        scalar_set(result, left.count + n, lower_op(lowering, second));
    }
}

static void any_or_all(Lowering *lowering)
{
    SpvOp opcode = lowering->at->opcode == SpvOpAny ? SpvOpLogicalOr : SpvOpLogicalAnd;
    Value vector = lower_operand(lowering, 0);
    Reg verdict = scalar_at(vector, 0);
    for (uint32_t n = 1; n < vector.count; n++)
        verdict = lower_integer(lowering, opcode, 1, verdict, vector.registers[n]);
    scalar_set(lower_result(lowering), 0, verdict);
}

/* All are a product of two matrices, in which a vector is one row or one column. */
static void matrix_product(Lowering *lowering)
{
    SpvOp opcode = lowering->at->opcode;
    Value left = lower_operand(lowering, 0);
    Value right = lower_operand(lowering, 1);
    Value result = lower_result(lowering);
    uint32_t inner = opcode == SpvOpOuterProduct ? 1 : MAX(left.type->count, 1);
    uint32_t rows = MAX(left.count / inner, 1);
    for (uint32_t n = 0; n < result.count; n++)
        result.registers[n] = lower_dot(lowering, (Series){left, n % rows, rows},
                                        (Series){right, n / rows * inner, 1}, inner);
}

static void bitcast(Lowering *lowering)
{
    Value source = lower_operand(lowering, 0);
    Value bits = lower_new_value(lowering, source.type);
    for (uint32_t n = 0; n < bits.count; n++)
        bits.registers[n] =
            holds_floats(source)
                ? lower_op(lowering, (Op){op_float_bits, .operands = {source.registers[n]}})
                : source.registers[n];
    Value result = lower_result(lowering);
    if (spirv_is_address(source.type) != spirv_is_address(result.type))
        lowering->code->guess = GUESS_ADDRESS_BITS;
    lower_regroup(lowering, bits.registers, bits.count, source.type->width, result.type->width,
                  result);
}

bool lower_arithmetic(Lowering *lowering)
{
    SpvOp opcode = lowering->at->opcode;
    Op op = single_op(lowering, opcode);
    if (opcode == SpvOpConvertPtrToU || opcode == SpvOpConvertUToPtr)
        lowering->code->guess = GUESS_ADDRESS_BITS;
    if (op.run)
        componentwise(lowering, op, 0);
    else if (opcode >= SpvOpIAddCarry && opcode <= SpvOpSMulExtended)
        two_results(lowering);
    else if (opcode >= SpvOpVectorTimesMatrix && opcode <= SpvOpDot)
        matrix_product(lowering);
    else if (opcode == SpvOpAny || opcode == SpvOpAll)
        any_or_all(lowering);
    else if (opcode == SpvOpBitcast)
        bitcast(lowering);
    else
        return false;
    return true;
}

bool lower_extended(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    const Instruction *import =
        at->opcode == SpvOpExtInst ? module_definition(lowering->module, at->operands[0]) : NULL;
    if (!import || import->opcode != SpvOpExtInstImport)
        return false;
    const char *set = (const char *)import->operands;
    if (!g_str_equal(set, "GLSL.std.450"))
        return g_str_has_prefix(set, "NonSemantic.");
    enum GLSLstd450 instruction = at->operands[1];
    if (lower_formula(lowering, instruction) || lower_packing(lowering, instruction))
        return true;
    Op op = {integer_glsl_handler(instruction), .function = float_glsl_function(instruction)};
    if (op.run || op.function)
        componentwise(lowering, op, 2);
    return op.run || op.function;
}
