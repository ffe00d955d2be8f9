/* The OpGroupNonUniform instructions, one component at a time. Operand 0 is their scope. */
#include <math.h>

#include "shaders/reference/lower/lowering.h"
#include "shaders/spirv/numbers.h"

static Reg step(Lowering *lowering, SpvOp opcode, Reg value, Reg argument)
{
    return lower_op(lowering, (Op){op_subgroup, .operands = {value, argument}, .detail = opcode});
}

static Reg vote(Lowering *lowering, Combiner combiner, Reg predicate)
{
    return lower_op(lowering, (Op){op_subgroup_arithmetic, .operands = {predicate},
                                   .detail = combiner, .number = SpvGroupOperationReduce});
}

static Reg all_equal(Lowering *lowering, Value value)
{
    Reg same = lower_constant(lowering, 1);
    for (uint32_t n = 0; n < value.count; n++) {
        Reg own = value.registers[n];
        Reg first = step(lowering, SpvOpGroupNonUniformBroadcastFirst, own, 0);
        Reg equal = holds_floats(value)
                        ? lower_compare(lowering, RELATION_EQUAL, value.type->width, own, first)
                        : lower_integer(lowering, SpvOpIEqual, 64, own, first);
        same = lower_integer(lowering, SpvOpLogicalAnd, 1, same, equal);
    }
    return vote(lowering, COMBINE_AND, same);
}

/* The operation that combines two lanes, with its identity. */
static Op combination(Lowering *lowering, SpvOp opcode, unsigned width)
{
    static const Combiner combiners[] = {
        COMBINE_ADD,          COMBINE_NONE,         COMBINE_MULTIPLY, COMBINE_NONE,
        COMBINE_SIGNED_MIN,   COMBINE_UNSIGNED_MIN, COMBINE_NONE,     COMBINE_SIGNED_MAX,
        COMBINE_UNSIGNED_MAX, COMBINE_NONE,         COMBINE_AND,      COMBINE_OR,
        COMBINE_XOR,          COMBINE_AND,          COMBINE_OR,       COMBINE_XOR,
    };
    const struct {
        SpvOp opcode;
        const FloatFunction *function;
        double identity;
    } floats[] = {
        {SpvOpGroupNonUniformFAdd, float_function(SpvOpFAdd), 0},
        {SpvOpGroupNonUniformFMul, float_function(SpvOpFMul), 1},
        {SpvOpGroupNonUniformFMin, float_glsl_function(GLSLstd450FMin), INFINITY},
        {SpvOpGroupNonUniformFMax, float_glsl_function(GLSLstd450FMax), -INFINITY},
    };
    Op op = {op_subgroup_arithmetic, .width = width,
             .detail = combiners[opcode - SpvOpGroupNonUniformIAdd]};
    uint64_t identity = integer_identity(op.detail, width);
    for (size_t n = 0; n < G_N_ELEMENTS(floats); n++) {
        if (floats[n].opcode != opcode)
            continue;
        op.is_float = true;
        op.function = floats[n].function;
        identity = float_encode(floats[n].identity, width);
    }
    op.operands[2] = lower_constant(lowering, identity);
    return op;
}

static void arithmetic(Lowering *lowering, Value result)
{
    const Instruction *at = lowering->at;
    Value value = lower_operand(lowering, 2);
    Op op = combination(lowering, at->opcode, MAX(result.type->width, 1));
    op.number = at->operands[1];
    if (op.number > SpvGroupOperationClusteredReduce)
        lower_unsupported(lowering);
    if (op.number == SpvGroupOperationClusteredReduce)
        op.operands[1] = lower_constant(lowering, lower_constant_operand(lowering, 3));
    for (uint32_t n = 0; n < result.count; n++) {
        op.operands[0] = scalar_at(value, n);
        result.registers[n] = lower_op(lowering, op);
    }
}

static Reg read_ballot(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    bool counts = at->opcode == SpvOpGroupNonUniformBallotBitCount;
    Value ballot = lower_operand(lowering, counts ? 2 : 1);
    Op op = {op_subgroup, .detail = at->opcode, .number = counts ? at->operands[1] : 0};
    for (uint32_t word = 0; word < 4; word++)
        op.operands[word] = scalar_at(ballot, word);
    if (at->opcode == SpvOpGroupNonUniformBallotBitExtract)
        op.operands[4] = scalar_at(lower_operand(lowering, 2), 0);
    return lower_op(lowering, op);
}

static Reg component(Lowering *lowering, uint32_t n)
{
    const Instruction *at = lowering->at;
    SpvOp opcode = at->opcode;
    if (opcode >= SpvOpGroupNonUniformInverseBallot && opcode <= SpvOpGroupNonUniformBallotFindMSB)
        return read_ballot(lowering);
    if (opcode == SpvOpGroupNonUniformElect)
        return step(lowering, opcode, 0, 0);
    Value value = lower_operand(lowering, 1);
    Reg own = scalar_at(value, n);
    switch (opcode) {
    case SpvOpGroupNonUniformAll:
        return vote(lowering, COMBINE_AND, own);
    case SpvOpGroupNonUniformAny:
        return vote(lowering, COMBINE_OR, own);
    case SpvOpGroupNonUniformAllEqual:
        return all_equal(lowering, value);
    case SpvOpGroupNonUniformRotateKHR:
        return lower_op(lowering,
                        (Op){op_rotate, .operands = {own, scalar_at(lower_operand(lowering, 2), 0)},
                             .detail = at->count > 3,
                             .number = at->count > 3 ? lower_constant_operand(lowering, 3) : 0});
    case SpvOpGroupNonUniformBallot:
        return lower_op(lowering,
                        (Op){op_subgroup, .operands = {own}, .detail = opcode, .number = n});
    default:
        return step(lowering, opcode, own,
                    at->count > 2 ? scalar_at(lower_operand(lowering, 2), 0) : 0);
    }
}

bool lower_subgroup(Lowering *lowering)
{
    SpvOp opcode = lowering->at->opcode;
    if (!opcode_is_subgroup(opcode) || lower_constant_operand(lowering, 0) != SpvScopeSubgroup)
        return false;
    Value result = lower_result(lowering);
    lowering->code->has_subgroup_operations = true;
    if (opcode >= SpvOpGroupNonUniformIAdd && opcode <= SpvOpGroupNonUniformLogicalXor) {
        arithmetic(lowering, result);
        return true;
    }
    for (uint32_t n = 0; n < result.count; n++)
        result.registers[n] = component(lowering, n);
    return true;
}
