/* Instructions that pick and arrange scalars. Most need no operation: values share registers. */
#include "shaders/reference/lower/lowering.h"

static void concatenate(Lowering *lowering)
{
    Value result = lower_result(lowering);
    uint32_t next = 0;
    for (unsigned n = 0; n < lowering->at->count; n++) {
        Value part = lower_operand(lowering, n);
        for (uint32_t k = 0; k < part.count && next < result.count; k++)
            result.registers[next++] = part.registers[k];
    }
    /* One scalar fills a cooperative matrix. */
    while (result.type->rows && next < result.count)
        result.registers[next++] = result.registers[0];
}

/* The first scalar of the part that the literals from operand `first` on lead to. */
static uint32_t follow_path(Lowering *lowering, const SpirvType *type, unsigned first)
{
    const Instruction *at = lowering->at;
    Placement placement = {type, .unit = 1};
    uint64_t offset = 0;
    for (unsigned n = first; n < at->count && !lowering->error; n++) {
        if (placement.type->rows)
            lowering->code->guess = GUESS_MATRIX_LANES;
        if (spirv_is_scalar(placement.type) || at->operands[n] >= placement.type->count)
            lower_unsupported(lowering);
        else if (lower_spend(lowering, placement.type->kind == SPIRV_STRUCT ? at->operands[n] : 0))
            placement = placement_part(lowering->module, &placement, at->operands[n], &offset);
    }
    return offset;
}

static void extract(Lowering *lowering)
{
    Value whole = lower_operand(lowering, 0);
    uint32_t first = follow_path(lowering, whole.type, 1);
    Value result = lower_result(lowering);
    for (uint32_t n = 0; n < result.count; n++)
        result.registers[n] = scalar_at(whole, first + n);
}

static void insert(Lowering *lowering)
{
    Value part = lower_operand(lowering, 0);
    Value whole = lower_operand(lowering, 1);
    uint32_t first = follow_path(lowering, whole.type, 2);
    Value result = lower_result(lowering);
    for (uint32_t n = 0; n < result.count; n++)
        result.registers[n] =
            n - first < part.count ? part.registers[n - first] : scalar_at(whole, n);
}

static void shuffle(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    Value first = lower_operand(lowering, 0);
    Value second = lower_operand(lowering, 1);
    Value result = lower_result(lowering);
    for (unsigned n = 2; n < at->count; n++) {
        uint32_t index = at->operands[n];
        scalar_set(result, n - 2,
                   index == UINT32_MAX
                       ? lower_taint_if(lowering, 0, lower_constant(lowering, 1), CAUSE_UNDEF)
                   : index < first.count ? first.registers[index]
                                         : scalar_at(second, index - first.count));
    }
}

static Reg compare_index(Lowering *lowering, SpvOp opcode, Value index, uint32_t with)
{
    return lower_integer(lowering, opcode, 64, scalar_at(index, 0), lower_constant(lowering, with));
}

static void extract_dynamic(Lowering *lowering)
{
    Value vector = lower_operand(lowering, 0);
    Value index = lower_operand(lowering, 1);
    Reg chosen = scalar_at(vector, 0);
    for (uint32_t n = 1; n < vector.count; n++)
        chosen = lower_select(lowering, compare_index(lowering, SpvOpIEqual, index, n),
                              vector.registers[n], chosen);
    Reg is_beyond = compare_index(lowering, SpvOpUGreaterThanEqual, index, vector.count);
    scalar_set(lower_result(lowering), 0,
               lower_taint_if(lowering, chosen, is_beyond, CAUSE_COMPONENT));
}

static void insert_dynamic(Lowering *lowering)
{
    Value vector = lower_operand(lowering, 0);
    Reg component = scalar_at(lower_operand(lowering, 1), 0);
    Value index = lower_operand(lowering, 2);
    Reg is_beyond = compare_index(lowering, SpvOpUGreaterThanEqual, index, vector.count);
    Value result = lower_result(lowering);
    for (uint32_t n = 0; n < result.count; n++) {
        Reg chosen = lower_select(lowering, compare_index(lowering, SpvOpIEqual, index, n),
                                  component, scalar_at(vector, n));
        result.registers[n] = lower_taint_if(lowering, chosen, is_beyond, CAUSE_COMPONENT);
    }
}

static void select_parts(Lowering *lowering)
{
    Value condition = lower_operand(lowering, 0);
    Value if_true = lower_operand(lowering, 1);
    Value if_false = lower_operand(lowering, 2);
    Value result = lower_result(lowering);
    for (uint32_t n = 0; n < result.count; n++)
        result.registers[n] = lower_select(lowering, scalar_at(condition, n), scalar_at(if_true, n),
                                           scalar_at(if_false, n));
}

static void transpose(Lowering *lowering)
{
    Value matrix = lower_operand(lowering, 0);
    Value result = lower_result(lowering);
    uint32_t rows = MAX(matrix.type->count, 1);
    for (uint32_t n = 0; n < result.count; n++)
        result.registers[n] = scalar_at(matrix, n % rows * result.type->count + n / rows);
}

bool lower_composite(Lowering *lowering)
{
    static const struct {
        SpvOp opcode;
        void (*lower)(Lowering *lowering);
    } rows[] = {
        {SpvOpCompositeConstruct, concatenate},
        {SpvOpCopyObject, concatenate},
        {SpvOpCopyLogical, concatenate},
        {SpvOpCompositeExtract, extract},
        {SpvOpCompositeInsert, insert},
        {SpvOpVectorShuffle, shuffle},
        {SpvOpVectorExtractDynamic, extract_dynamic},
        {SpvOpVectorInsertDynamic, insert_dynamic},
        {SpvOpSelect, select_parts},
        {SpvOpTranspose, transpose},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(rows); n++) {
        if (rows[n].opcode == lowering->at->opcode) {
            rows[n].lower(lowering);
            return true;
        }
    }
    return false;
}
