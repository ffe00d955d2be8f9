#include "shaders/spirv/fold.h"

#include <math.h>

#include "shaders/spirv/numbers.h"

enum {
    MAX_INSERTED_PARTS = 1 << 16
};

static const Constant *keep(Declarations *declarations, Constant constant)
{
    return declarations_keep(declarations, &constant, sizeof constant);
}

static Constant new_composite(Declarations *declarations, const SpirvType *type)
{
    return (Constant){
        type, .parts = declarations_keep(declarations, NULL, type->count * sizeof(Constant *))};
}

static bool fold_float(SpvOp opcode, Constant from, Constant *result)
{
    if (from.type->kind != SPIRV_FLOAT || result->type->kind != SPIRV_FLOAT)
        return false;
    double value = float_decode(from.bits, from.type->width);
    if (opcode == SpvOpQuantizeToF16)
        value =
            fabs(value) < 0x1p-14 ? copysign(0, value) : float_decode(float_encode(value, 16), 16);
    result->bits = float_encode(value, result->type->width);
    return true;
}

static bool fold_integer(SpvOp opcode, Constant first, Constant second, Constant *result)
{
    uint64_t left = first.bits;
    uint64_t right = second.bits;
    unsigned width = first.type->width;
    int64_t signed_left = sign_extend(left, width);
    int64_t signed_right = sign_extend(right, second.type->width);
    /* An undefined result may be anything, but must not trap here. */
    bool no_quotient = right == 0 || (signed_right == -1 && left == UINT64_C(1) << (width - 1));
    int64_t remainder = no_quotient ? 0 : signed_left % signed_right;
    bool signs_differ = remainder && (remainder < 0) != (signed_right < 0);
    const struct {
        SpvOp opcode;
        uint64_t value;
        bool is_undefined;
    } results[] = {
        {SpvOpSConvert, signed_left},
        {SpvOpUConvert, left},
        {SpvOpSNegate, -left},
        {SpvOpNot, ~left},
        {SpvOpIAdd, left + right},
        {SpvOpISub, left - right},
        {SpvOpIMul, left * right},
        {SpvOpUDiv, right ? left / right : 0, right == 0},
        {SpvOpUMod, right ? left % right : 0, right == 0},
        {SpvOpSDiv, no_quotient ? 0 : signed_left / signed_right, no_quotient},
        {SpvOpSRem, remainder, no_quotient},
        {SpvOpSMod, remainder + (signs_differ ? signed_right : 0), no_quotient},
        {SpvOpShiftLeftLogical, left << (right & 63), right >= width},
        {SpvOpShiftRightLogical, left >> (right & 63), right >= width},
        {SpvOpShiftRightArithmetic, signed_left >> (right & 63), right >= width},
        {SpvOpBitwiseAnd, left & right},
        {SpvOpBitwiseOr, left | right},
        {SpvOpBitwiseXor, left ^ right},
        {SpvOpLogicalAnd, left & right},
        {SpvOpLogicalOr, left | right},
        {SpvOpLogicalNot, !left},
        {SpvOpLogicalEqual, left == right},
        {SpvOpLogicalNotEqual, left != right},
        {SpvOpIEqual, left == right},
        {SpvOpINotEqual, left != right},
        {SpvOpULessThan, left < right},
        {SpvOpULessThanEqual, left <= right},
        {SpvOpUGreaterThan, left > right},
        {SpvOpUGreaterThanEqual, left >= right},
        {SpvOpSLessThan, signed_left < signed_right},
        {SpvOpSLessThanEqual, signed_left <= signed_right},
        {SpvOpSGreaterThan, signed_left > signed_right},
        {SpvOpSGreaterThanEqual, signed_left >= signed_right},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(results); n++) {
        if (results[n].opcode != opcode)
            continue;
        result->bits = results[n].value & width_mask(result->type->width);
        result->is_undefined |= results[n].is_undefined;
        return true;
    }
    return false;
}

static const Constant *fold_components(Declarations *declarations, SpvOp opcode,
                                       const SpirvType *type, const Constant operands[3])
{
    if (opcode == SpvOpSelect && spirv_is_scalar(operands[0].type))
        return keep(declarations, operands[0].is_undefined ? (Constant){type, .is_undefined = true}
                                                           : operands[operands[0].bits ? 1 : 2]);
    for (unsigned k = 0; k < 3; k++) {
        if (type->kind > SPIRV_VECTOR || operands[k].type->kind > SPIRV_VECTOR ||
            operands[k].type->count != type->count)
            return NULL;
    }
    if (spirv_is_scalar(type)) {
        Constant result = {type,
                           .is_undefined = operands[0].is_undefined || operands[1].is_undefined};
        bool is_known = opcode == SpvOpFConvert || opcode == SpvOpQuantizeToF16
                            ? fold_float(opcode, operands[0], &result)
                            : fold_integer(opcode, operands[0], operands[1], &result);
        return is_known ? keep(declarations, result) : NULL;
    }
    Constant vector = new_composite(declarations, type);
    for (unsigned n = 0; n < type->count; n++) {
        Constant parts[3];
        for (unsigned k = 0; k < 3; k++)
            parts[k] = constant_part(&operands[k], n);
        vector.parts[n] = fold_components(declarations, opcode, type->element, parts);
        if (!vector.parts[n] || vector.parts[n]->type != type->element)
            return NULL;
    }
    return keep(declarations, vector);
}

static const Constant *fold_shuffle(Declarations *declarations, const SpirvType *type,
                                    const uint32_t *words, unsigned count)
{
    const Constant *first = declarations->constants[words[0]];
    const Constant *second = declarations->constants[words[1]];
    if (type->kind != SPIRV_VECTOR || count != 2 + type->count ||
        first->type->element != type->element || second->type->element != type->element)
        return NULL;
    Constant vector = new_composite(declarations, type);
    for (unsigned n = 0; n < type->count; n++) {
        uint32_t index = words[2 + n];
        Constant part = {type->element, .is_undefined = true};
        if (index < first->type->count)
            part = constant_part(first, index);
        else if (index - first->type->count < second->type->count)
            part = constant_part(second, index - first->type->count);
        vector.parts[n] = keep(declarations, part);
    }
    return keep(declarations, vector);
}

static bool has_part(const SpirvType *type, uint32_t index)
{
    return !spirv_is_scalar(type) && index < type->count;
}

static const Constant *fold_extract(Declarations *declarations, Constant whole,
                                    const uint32_t *path, unsigned depth)
{
    for (unsigned n = 0; n < depth; n++) {
        if (!has_part(whole.type, path[n]))
            return NULL;
        whole = constant_part(&whole, path[n]);
    }
    return keep(declarations, whole);
}

static const Constant *fold_insert(Declarations *declarations, Constant whole,
                                   const Constant *object, const uint32_t *path, unsigned depth)
{
    if (depth == 0)
        return object->type == whole.type ? object : NULL;
    if (!has_part(whole.type, *path) || whole.type->count > MAX_INSERTED_PARTS)
        return NULL;
    Constant result = new_composite(declarations, whole.type);
    for (uint32_t n = 0; n < whole.type->count; n++)
        result.parts[n] = keep(declarations, constant_part(&whole, n));
    result.parts[*path] =
        fold_insert(declarations, *result.parts[*path], object, path + 1, depth - 1);
    return result.parts[*path] ? keep(declarations, result) : NULL;
}

static const Constant *fold(Declarations *declarations, const Instruction *instruction,
                            const SpirvType *type)
{
    const Constant **constants = declarations->constants;
    SpvOp opcode = instruction->operands[0];
    const uint32_t *words = instruction->operands + 1;
    unsigned count = instruction->count - 1;
    if (opcode == SpvOpVectorShuffle)
        return fold_shuffle(declarations, type, words, count);
    if (opcode == SpvOpCompositeExtract)
        return fold_extract(declarations, *constants[words[0]], words + 1, count - 1);
    if (opcode == SpvOpCompositeInsert)
        return fold_insert(declarations, *constants[words[1]], constants[words[0]], words + 2,
                           count - 2);
    Constant operands[3];
    for (unsigned n = 0; n < 3; n++) {
        if (count == 0 || !instruction->is_id[1 + MIN(n, count - 1)])
            return NULL;
        operands[n] = *constants[words[MIN(n, count - 1)]];
    }
    return fold_components(declarations, opcode, type, operands);
}

const Constant *fold_operation(Declarations *declarations, const Instruction *instruction)
{
    const SpirvType *type = declarations->types[instruction->type];
    const Constant *constant = fold(declarations, instruction, type);
    return constant && constant->type == type ? constant : NULL;
}
