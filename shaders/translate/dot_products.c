/* Integer dot products, written out, since few compilers have cl_khr_integer_dot_product. */
#include "shaders/translate/translator.h"

static const struct {
    SpvOp opcode;
    CTypeKind kinds[2]; /* how each vector is read; the first is also how a sum saturates */
    bool accumulates;
} products[] = {
    {SpvOpSDot, {CTYPE_SIGNED, CTYPE_SIGNED}},
    {SpvOpUDot, {CTYPE_UNSIGNED, CTYPE_UNSIGNED}},
    {SpvOpSUDot, {CTYPE_SIGNED, CTYPE_UNSIGNED}},
    {SpvOpSDotAccSat, {CTYPE_SIGNED, CTYPE_SIGNED}, true},
    {SpvOpUDotAccSat, {CTYPE_UNSIGNED, CTYPE_UNSIGNED}, true},
    {SpvOpSUDotAccSat, {CTYPE_SIGNED, CTYPE_UNSIGNED}, true},
};

/* As a vector of unsigned integers, which wrap. A scalar holds four bytes. */
static Operand take_widened(Translator *translator, uint32_t id, CTypeKind kind, unsigned bits)
{
    Operand vector = operand_take(translator, id);
    if (ctype_is_scalar(vector.type)) {
        const CType *bytes = ctype_numeric(translator, kind, 8, 4);
        vector = (Operand){operand_expand(translator, "as_$T($1)", bytes, &vector), bytes};
    }
    vector = operand_as(translator, vector, kind);
    const CType *wide = ctype_numeric(translator, CTYPE_UNSIGNED, bits, vector.type->count);
    return (Operand){operand_expand(translator, "$C1", wide, &vector), wide};
}

/* The validator may know nothing of these instructions. */
static bool is_well_formed(Translator *translator, const Instruction *instruction, bool accumulates)
{
    const CType *result = ctype_of(translator, instruction->result);
    const CType *left = ctype_of(translator, instruction->operands[0]);
    const CType *right = ctype_of(translator, instruction->operands[1]);
    return left && right && ctype_is_integer(left) && ctype_is_integer(right) &&
           left->count == right->count && left->bits == right->bits &&
           (left->count > 1 || left->bits == 32) && ctype_is_integer(result) &&
           result->count == 1 &&
           (!accumulates || ctype_of(translator, instruction->operands[2]) == result);
}

bool emit_dot_product(Translator *translator, const Instruction *instruction)
{
    size_t row = 0;
    while (row < G_N_ELEMENTS(products) && products[row].opcode != instruction->opcode)
        row++;
    if (row == G_N_ELEMENTS(products) ||
        !is_well_formed(translator, instruction, products[row].accumulates))
        return false;
    const CTypeKind *kinds = products[row].kinds;
    const CType *type = ctype_of(translator, instruction->result);
    Operand pair[2];
    for (unsigned i = 0; i < 2; i++)
        pair[i] = take_widened(translator, instruction->operands[i], kinds[i], type->bits);
    Operand sum = {operand_expand(translator, "glsl_dot_$A($1, $2)", type, pair),
                   ctype_with_kind(translator, type, CTYPE_UNSIGNED)};
    if (products[row].accumulates) {
        pair[0] = operand_as(translator, sum, kinds[0]);
        pair[1] =
            operand_as(translator, operand_take(translator, instruction->operands[2]), kinds[0]);
        sum = (Operand){operand_expand(translator, "add_sat($1, $2)", type, pair), pair[0].type};
    }
    result_define(translator, instruction->result, operand_as(translator, sum, type->kind).text);
    return true;
}
