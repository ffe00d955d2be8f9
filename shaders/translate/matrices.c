/* OpenCL C has no matrices, so their operations are written out, a column at a time. */
#include "shaders/translate/translator.h"

#include <spirv/unified1/GLSL.std.450.h>

/* Gives one column of a matrix result, or one component of a vector result. */
typedef const char *PartFunction(Translator *translator, const Operand *operands, unsigned index);

static const char *product(Translator *translator, Operand left, Operand right)
{
    return operand_expand(translator, "$1 * $2", left.type, (Operand[]){left, right});
}

static Operand element(Translator *translator, Operand matrix, unsigned column, unsigned row)
{
    return operand_part(translator, operand_part(translator, matrix, column), row);
}

static const char *times_vector(Translator *translator, Operand matrix, Operand vector)
{
    const char *sum = NULL;
    for (unsigned i = 0; i < matrix.type->count; i++) {
        sum = translator_join(translator, sum, " + ",
                              product(translator, operand_part(translator, matrix, i),
                                      operand_part(translator, vector, i)));
    }
    return sum;
}

/* The determinant of the columns and rows whose bits are set, expanded along the first column. */
static const char *minor_of(Translator *translator, Operand matrix, unsigned columns, unsigned rows)
{
    unsigned column = g_bit_nth_lsf(columns, -1);
    unsigned other_columns = columns & (columns - 1);
    const char *sum = NULL;
    unsigned terms = 0;
    for (unsigned row = 0; row < MAX_COMPONENTS; row++) {
        if (!(rows >> row & 1))
            continue;
        Operand term = element(translator, matrix, column, row);
        if (other_columns) {
            Operand rest = {minor_of(translator, matrix, other_columns, rows & ~(1U << row))};
            term.text = product(translator, term, rest);
        }
        sum = translator_join(translator, sum, terms++ % 2 ? " - " : " + ", term.text);
    }
    return sum;
}

static const char *determinant(Translator *translator, Operand matrix)
{
    unsigned all = (1U << matrix.type->count) - 1;
    return minor_of(translator, matrix, all, all);
}

static const char *scaled_column(Translator *translator, const Operand *operands, unsigned index)
{
    return product(translator, operand_part(translator, operands[0], index), operands[1]);
}

static const char *product_column(Translator *translator, const Operand *operands, unsigned index)
{
    return times_vector(translator, operands[0], operand_part(translator, operands[1], index));
}

static const char *outer_column(Translator *translator, const Operand *operands, unsigned index)
{
    return product(translator, operands[0], operand_part(translator, operands[1], index));
}

static const char *row_component(Translator *translator, const Operand *operands, unsigned index)
{
    Operand pair[] = {operands[0], operand_part(translator, operands[1], index)};
    return operand_expand(translator, "glsl_dot_$A($1, $2)", pair[0].type, pair);
}

static const char *transposed_column(Translator *translator, const Operand *operands,
                                     unsigned index)
{
    const CType *type = operands[0].type;
    const char *list = NULL;
    for (unsigned i = 0; i < type->count; i++)
        list = translator_join(translator, list, ", ",
                               element(translator, operands[0], i, index).text);
    return translator_format(translator, "(%s%u)(%s)",
                             ctype_component_name(translator, type->element), type->count, list);
}

/* The second operand is the determinant. */
static const char *inverse_column(Translator *translator, const Operand *operands, unsigned index)
{
    const CType *type = operands[0].type;
    unsigned all = (1U << type->count) - 1;
    const char *list = NULL;
    for (unsigned row = 0; row < type->count; row++) {
        Operand cofactor = {
            minor_of(translator, operands[0], all & ~(1U << row), all & ~(1U << index)),
            operands[1].type};
        if ((row + index) % 2)
            cofactor.text = operand_expand(translator, "-$1", cofactor.type, &cofactor);
        list = translator_join(translator, list, ", ", operand_simplify(translator, cofactor).text);
    }
    return translator_format(translator, "(%s)(%s) / %s", ctype_name(translator, type->element),
                             list, operands[1].text);
}

static void emit_parts(Translator *translator, uint32_t id, PartFunction *part,
                       const Operand *operands)
{
    Operand result = result_declare(translator, id);
    for (unsigned i = 0; i < result.type->count; i++) {
        const char *text = part(translator, operands, i);
        emit_line(translator, "%s = %s;", operand_part(translator, result, i).text, text);
    }
}

static bool emit_extended(Translator *translator, const Instruction *instruction)
{
    uint32_t function = instruction->operands[1];
    if (function != GLSLstd450Determinant && function != GLSLstd450MatrixInverse)
        return false;
    Operand matrix = operand_take_simple(translator, instruction->operands[2]);
    Operand divisor = {determinant(translator, matrix),
                       ctype_part(translator, matrix.type->element, 0)};
    if (function == GLSLstd450Determinant) {
        result_define(translator, instruction->result, divisor.text);
    } else {
        emit_parts(translator, instruction->result, inverse_column,
                   (Operand[]){matrix, operand_pin(translator, divisor)});
    }
    return true;
}

static const struct {
    SpvOp opcode;
    PartFunction *part;
} operations[] = {
    {SpvOpMatrixTimesScalar, scaled_column}, {SpvOpMatrixTimesMatrix, product_column},
    {SpvOpOuterProduct, outer_column},       {SpvOpVectorTimesMatrix, row_component},
    {SpvOpTranspose, transposed_column},     {SpvOpMatrixTimesVector, NULL},
};

bool emit_matrix(Translator *translator, const Instruction *instruction)
{
    if (instruction->opcode == SpvOpExtInst)
        return emit_extended(translator, instruction);
    for (size_t i = 0; i < G_N_ELEMENTS(operations); i++) {
        if (operations[i].opcode != instruction->opcode)
            continue;
        Operand operands[2] = {0};
        for (unsigned k = 0; k < instruction->count; k++)
            operands[k] = operand_take_simple(translator, instruction->operands[k]);
        if (operations[i].part)
            emit_parts(translator, instruction->result, operations[i].part, operands);
        else
            result_define(translator, instruction->result,
                          times_vector(translator, operands[0], operands[1]));
        return true;
    }
    return false;
}
