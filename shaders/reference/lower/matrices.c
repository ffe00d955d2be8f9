/*
 * Cooperative matrices. Their elements are dealt out to a subgroup's lanes row by row: of S lanes,
 * lane l holds elements l, l + S, and so on.
 */
#include "shaders/reference/lower/lowering.h"
#include "shaders/spirv/numbers.h"

enum {
    ROW_MAJOR = 0,
    COLUMN_MAJOR = 1,
    MOST_ALIGNMENT = 16, /* that Vulkan asks of a pointer and a stride, in bytes */
};

static bool check_matrix(Lowering *lowering, const SpirvType *type)
{
    uint32_t lanes = lowering->code->subgroup_size;
    if (!type->rows)
        lower_unsupported(lowering);
    else if (type->rows * type->columns % lanes || lowering->code->lane_count % lanes)
        lower_refuse(lowering, REFERENCE_ERROR_UNSUPPORTED,
                     "the reference cannot share out a matrix of %u x %u in a group of %u with "
                     "subgroups of %u",
                     type->rows, type->columns, lowering->code->lane_count, lanes);
    return !lowering->error;
}

typedef struct {
    Reg row;
    Reg column;
} Position;

/* Of each lane's nth element. */
static Position position_of(Lowering *lowering, const SpirvType *type, uint32_t n)
{
    Reg lane = lower_op(lowering, (Op){op_builtin, .detail = SpvBuiltInSubgroupLocalInvocationId});
    Reg index =
        lower_with_constant(lowering, SpvOpIAdd, lane, (uint64_t)n * lowering->code->subgroup_size);
    return (Position){lower_with_constant(lowering, SpvOpUDiv, index, type->columns),
                      lower_with_constant(lowering, SpvOpUMod, index, type->columns)};
}

/* The stride counts what the pointer points to, which may be of another type than the elements. */
static void transfer(Lowering *lowering, Value matrix, bool is_store)
{
    const Instruction *at = lowering->at;
    unsigned first = 1 + is_store;
    Pointer base = lower_pointer(lowering, at->operands[0]);
    uint64_t layout = lower_constant_operand(lowering, first);
    Value stride = lower_operand(lowering, first + 1);
    if (!check_matrix(lowering, matrix.type))
        return;
    const SpirvType *pointee = base.placement.type;
    unsigned unit = base.placement.unit;
    if (layout > COLUMN_MAJOR || pointee->kind > SPIRV_VECTOR ||
        (unit && pointee->width != matrix.type->width))
        lower_unsupported(lowering);
    uint64_t pointee_size = (uint64_t)pointee->count * (unit ? unit : pointee->width / 8);
    uint32_t memory_operands = at->count > first + 2 ? at->operands[first + 2] : 0;
    base.address = lower_op(lowering, (Op){op_agreed, .operands = {base.address}});
    Reg step = lower_op(lowering, (Op){op_agreed, .operands = {scalar_at(stride, 0)}});
    /* Shared memory without a layout has no bytes to align. */
    if (!unit && !lowering->error) {
        uint32_t line = layout == ROW_MAJOR ? matrix.type->columns : matrix.type->rows;
        uint64_t alignment = MIN(MOST_ALIGNMENT, (uint64_t)line * matrix.type->width / 8);
        Reg bytes = lower_with_constant(lowering, SpvOpIMul, step, pointee_size);
        base = pointer_require_alignment(lowering, base, alignment);
        base.address = lower_require_multiple(lowering, base.address, bytes, alignment);
    }
    base.placement.type = matrix.type->element;
    for (uint32_t n = 0; n < matrix.count && !lowering->error; n++) {
        Position position = position_of(lowering, matrix.type, n);
        Reg line = layout == ROW_MAJOR ? position.row : position.column;
        Reg place = layout == ROW_MAJOR ? position.column : position.row;
        Reg start = lower_integer(lowering, SpvOpIMul, 64, line, step);
        Pointer pointer = base;
        pointer.address = lower_op(lowering, (Op){op_step, .operands = {base.address, start},
                                                  .width = 64, .number = pointee_size});
        pointer.address =
            lower_op(lowering, (Op){op_step, .operands = {pointer.address, place}, .width = 64,
                                    .number = unit ? unit : matrix.type->width / 8});
        Value element = {matrix.type->element, &matrix.registers[n], 1};
        (is_store ? lower_store : lower_load)(lowering, pointer, element, memory_operands);
    }
}

/* In registers that follow one another: floats at the result's width, and integers at 64 bits. */
static Value widened(Lowering *lowering, MatrixRole role, const SpirvType *result, uint32_t flags)
{
    Value given = lower_operand(lowering, role);
    if (!check_matrix(lowering, given.type) || holds_floats(given) != holds_floats((Value){result}))
        lower_unsupported(lowering);
    Op convert = {integer_handler(flags >> role & 1 ? SpvOpSConvert : SpvOpUConvert),
                  .width = given.type->width, .result_width = 64};
    if (holds_floats(given)) {
        convert.run = given.type->width == result->width ? op_copy : op_float_convert;
        convert.result_width = result->width;
    }
    Value wide = lower_new_value(lowering, given.type);
    Reg first = lower_registers(lowering, wide.count);
    for (uint32_t n = 0; n < wide.count && !lowering->error; n++) {
        convert.result = wide.registers[n] = first + n;
        convert.operands[0] = given.registers[n];
        lower_effect(lowering, convert);
    }
    return wide;
}

static Reg element_at(Lowering *lowering, Value matrix, Reg row, Reg column)
{
    Reg start = lower_with_constant(lowering, SpvOpIMul, row, matrix.type->columns);
    Reg index = lower_integer(lowering, SpvOpIAdd, 64, start, column);
    return lower_op(lowering, (Op){op_matrix_element, .operands = {index}, .detail = matrix.count,
                                   .number = scalar_at(matrix, 0)});
}

static Reg add_product(Lowering *lowering, const SpirvType *result, Reg sum, Reg x, Reg y)
{
    if (result->element->kind != SPIRV_FLOAT)
        return lower_integer(lowering, SpvOpIAdd, 64, sum,
                             lower_integer(lowering, SpvOpIMul, 64, x, y));
    Reg product = lower_float(lowering, float_function(SpvOpFMul), result->width, x, y);
    return lower_float(lowering, float_function(SpvOpFAdd), result->width, sum, product);
}

static Reg narrowed(Lowering *lowering, Reg sum, unsigned width, uint32_t flags)
{
    bool is_signed = flags >> MATRIX_RESULT & 1;
    uint64_t greatest = width_mask(width) >> is_signed;
    const struct {
        SpvOp exceeds;
        uint64_t end;
    } ends[] = {{SpvOpSGreaterThan, greatest}, {SpvOpSLessThan, is_signed ? ~greatest : 0}};
    for (size_t n = 0; flags & MATRIX_SATURATES && n < G_N_ELEMENTS(ends); n++)
        sum =
            lower_select(lowering, lower_with_constant(lowering, ends[n].exceeds, sum, ends[n].end),
                         lower_constant(lowering, ends[n].end), sum);
    return lower_convert(lowering, integer_handler(SpvOpUConvert), false, 64, width, sum);
}

static void multiply_and_add(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    uint32_t flags = at->count > MATRIX_RESULT ? at->operands[MATRIX_RESULT] : 0;
    Value result = lower_result(lowering);
    if (!check_matrix(lowering, result.type) ||
        (flags & MATRIX_SATURATES && result.type->width == 64))
        lower_unsupported(lowering);
    Value a = widened(lowering, MATRIX_A, result.type, flags);
    Value b = widened(lowering, MATRIX_B, result.type, flags);
    Value c = widened(lowering, MATRIX_C, result.type, flags);
    for (uint32_t n = 0; n < result.count && !lowering->error; n++) {
        Position position = position_of(lowering, result.type, n);
        Reg sum = scalar_at(c, n);
        for (uint32_t k = 0; k < a.type->columns && !lowering->error; k++) {
            Reg inner = lower_constant(lowering, k);
            Reg x = element_at(lowering, a, position.row, inner);
            Reg y = element_at(lowering, b, inner, position.column);
            sum = add_product(lowering, result.type, sum, x, y);
        }
        result.registers[n] =
            holds_floats(result) ? sum : narrowed(lowering, sum, result.type->width, flags);
    }
}

static void length(Lowering *lowering)
{
    const SpirvType *type = lowering->code->declarations->types[lowering->at->operands[0]];
    if (!type)
        lower_unsupported(lowering);
    else if (check_matrix(lowering, type))
        scalar_set(lower_result(lowering), 0, lower_constant(lowering, type->count));
}

bool lower_cooperative_matrix(Lowering *lowering)
{
    SpvOp opcode = lowering->at->opcode;
    if (opcode == OP_COOPERATIVE_MATRIX_LOAD)
        transfer(lowering, lower_result(lowering), false);
    else if (opcode == OP_COOPERATIVE_MATRIX_STORE)
        transfer(lowering, lower_operand(lowering, 1), true);
    else if (opcode == OP_COOPERATIVE_MATRIX_MUL_ADD)
        multiply_and_add(lowering);
    else if (opcode == OP_COOPERATIVE_MATRIX_LENGTH)
        length(lowering);
    else
        return false;
    return true;
}
