/* Linear algebra, on scalars in column-major order. */
#include "runner/model/compiler.h"

enum {
    MAX_ROWS = 4
};

static uint32_t row_count(const Type *type)
{
    return type->kind == TYPE_MATRIX ? type->element->length : type->length;
}

/* Of a row, whose scalars are `stride` apart, and a column. */
static Step *emit_dot(Compiler *compiler, Step *const *row, uint32_t stride, Step *const *column,
                      uint32_t length)
{
    ScalarKind kind = row[0]->kind;
    Step *products[MAX_ROWS];
    for (uint32_t n = 0; n < length; n++)
        products[n] = emit(compiler, &float_multiply, kind, row[n * stride], column[n]);
    return emit_list(compiler, &float_total, kind, products, length);
}

static const Value *multiply(Compiler *compiler, const Type *type, const Value *left,
                             const Value *right, uint32_t length)
{
    uint32_t rows = left->type->scalar_count / length;
    Value *result = value_new(compiler, type);
    for (uint32_t n = 0; n < type->scalar_count; n++)
        result->scalars[n] = emit_dot(compiler, left->scalars + n % rows, rows,
                                      right->scalars + n / rows * length, length);
    return result;
}

const Value *matrix_product(Compiler *compiler, const Value *left, const Value *right)
{
    ScalarKind kind = left->type->scalar;
    uint32_t columns = right->type->kind == TYPE_MATRIX ? right->type->length : 1;
    const Type *type = left->type->kind == TYPE_MATRIX
                           ? type_matrix(kind, columns, row_count(left->type))
                           : type_vector(kind, columns);
    return multiply(compiler, type, left, right, left->type->length);
}

const Value *build_dot(Compiler *compiler, const Value *const *arguments)
{
    const Type *type = arguments[0]->type;
    return multiply(compiler, type_scalar(type->scalar), arguments[0], arguments[1], type->length);
}

const Value *build_outer_product(Compiler *compiler, const Value *const *arguments)
{
    const Type *column = arguments[0]->type;
    const Type *type = type_matrix(column->scalar, arguments[1]->type->length, column->length);
    return multiply(compiler, type, arguments[0], arguments[1], 1);
}

const Value *build_transpose(Compiler *compiler, const Value *const *arguments)
{
    const Type *type = arguments[0]->type;
    uint32_t rows = row_count(type);
    Value *result = value_new(compiler, type_matrix(type->scalar, rows, type->length));
    for (uint32_t n = 0; n < type->scalar_count; n++)
        result->scalars[n % rows * type->length + n / rows] = arguments[0]->scalars[n];
    return result;
}

static Step *emit_determinant(Compiler *compiler, Step *const *matrix, uint32_t size);

static Step *emit_cofactor(Compiler *compiler, Step *const *matrix, uint32_t size, uint32_t column,
                           uint32_t row)
{
    Step *minor[MAX_ROWS * MAX_ROWS] = {NULL};
    uint32_t count = 0;
    for (uint32_t n = 0; n < size * size; n++) {
        if (n / size != column && n % size != row)
            minor[count++] = matrix[n];
    }
    Step *step = emit_determinant(compiler, minor, size - 1);
    return (column + row) % 2 ? emit(compiler, &float_negate, step->kind, step) : step;
}

static Step *emit_determinant(Compiler *compiler, Step *const *matrix, uint32_t size)
{
    if (size == 1)
        return matrix[0];
    Step *cofactors[MAX_ROWS];
    for (uint32_t row = 0; row < size; row++)
        cofactors[row] = emit_cofactor(compiler, matrix, size, 0, row);
    return emit_dot(compiler, matrix, 1, cofactors, size);
}

const Value *build_determinant(Compiler *compiler, const Value *const *arguments)
{
    const Value *matrix = arguments[0];
    return value_of(compiler, emit_determinant(compiler, matrix->scalars, matrix->type->length));
}

const Value *build_inverse(Compiler *compiler, const Value *const *arguments)
{
    const Value *matrix = arguments[0];
    uint32_t size = matrix->type->length;
    Step *determinant = emit_determinant(compiler, matrix->scalars, size);
    Value *result = value_new(compiler, matrix->type);
    for (uint32_t n = 0; n < size * size; n++) {
        Step *cofactor = emit_cofactor(compiler, matrix->scalars, size, n % size, n / size);
        result->scalars[n] = emit(compiler, &float_divide, cofactor->kind, cofactor, determinant);
    }
    return result;
}
