/* GLSL's operators, and the types that they take. */
#include "runner/model/compiler.h"

typedef enum {
    OPERANDS_NUMBERS,  /* component by component, a scalar standing for each */
    OPERANDS_INTEGERS, /* likewise */
    OPERANDS_SHIFT,
    OPERANDS_ORDERED,
    OPERANDS_ANY,
    OPERANDS_BOOLS,
} Operands;

struct Operator {
    const char *mark;
    int precedence;
    Operands operands;
    const Operation *on_integers;
    const Operation *on_floats;
    bool swaps;
    bool negates;
};

static const Operator operators[] = {
    {"*", 11, OPERANDS_NUMBERS, &integer_multiply, &float_multiply},
    {"/", 11, OPERANDS_NUMBERS, &integer_divide, &float_divide},
    {"%", 11, OPERANDS_INTEGERS, &integer_remainder},
    {"+", 10, OPERANDS_NUMBERS, &integer_add, &float_add},
    {"-", 10, OPERANDS_NUMBERS, &integer_subtract, &float_subtract},
    {"<<", 9, OPERANDS_SHIFT, &integer_shift_left},
    {">>", 9, OPERANDS_SHIFT, &integer_shift_right},
    {"<", 8, OPERANDS_ORDERED, &integer_less, &float_less},
    {">", 8, OPERANDS_ORDERED, &integer_less, &float_less, .swaps = true},
    {"<=", 8, OPERANDS_ORDERED, &integer_at_most, &float_at_most},
    {">=", 8, OPERANDS_ORDERED, &integer_at_most, &float_at_most, .swaps = true},
    {"==", 7, OPERANDS_ANY, &integer_equal, &float_equal},
    {"!=", 7, OPERANDS_ANY, &integer_equal, &float_equal, .negates = true},
    {"&", 6, OPERANDS_INTEGERS, &integer_and},
    {"^", 5, OPERANDS_INTEGERS, &integer_xor},
    {"|", 4, OPERANDS_INTEGERS, &integer_or},
    {"&&", 3, OPERANDS_BOOLS, &control_select},
    {"^^", 2, OPERANDS_BOOLS, &integer_xor},
    {"||", 1, OPERANDS_BOOLS, &control_select, .swaps = true},
};

const Operator *operator_find(Token token)
{
    for (size_t n = 0; token.kind == TOKEN_MARK && n < G_N_ELEMENTS(operators); n++) {
        if (token_is(token, operators[n].mark))
            return &operators[n];
    }
    return NULL;
}

int operator_precedence(const Operator *binary)
{
    return binary->precedence;
}

static bool is_matrix_product(const Operator *binary, const Type *a, const Type *b)
{
    return binary->on_floats == &float_multiply && a->kind != TYPE_SCALAR &&
           b->kind != TYPE_SCALAR && (a->kind == TYPE_MATRIX || b->kind == TYPE_MATRIX);
}

static bool shapes_agree(const Operator *binary, const Type *a, const Type *b)
{
    if (is_matrix_product(binary, a, b))
        return a->length == (b->kind == TYPE_MATRIX ? b->element : b)->length;
    return a->kind == TYPE_SCALAR || b->kind == TYPE_SCALAR ||
           (a->length == b->length && a->scalar_count == b->scalar_count);
}

static bool takes(const Operator *binary, const Type *a, const Type *b)
{
    if (binary->operands == OPERANDS_ANY)
        return type_converts(a, b) || type_converts(b, a);
    if (binary->operands == OPERANDS_BOOLS)
        return a == b && a == type_scalar(SCALAR_BOOL);
    if (!type_is_basic(a) || !type_is_basic(b) || !shapes_agree(binary, a, b))
        return false;
    ScalarKind low = MIN(a->scalar, b->scalar);
    ScalarKind high = MAX(a->scalar, b->scalar);
    if (low == SCALAR_BOOL || !kind_converts(low, high))
        return false;
    if (binary->operands == OPERANDS_ORDERED)
        return a->kind == TYPE_SCALAR && b->kind == TYPE_SCALAR;
    if (binary->operands == OPERANDS_SHIFT && a->length < b->length)
        return false;
    return binary->operands == OPERANDS_NUMBERS || kind_is_integer(high);
}

static Step *emit_operator(Compiler *compiler, const Operator *binary, ScalarKind kind, Step *a,
                           Step *b)
{
    if (binary->on_integers == &control_select)
        return binary->swaps ? emit_select(compiler, a, a, b) : emit_and(compiler, a, b);
    const Operation *operation =
        scalar_info[a->kind].is_float ? binary->on_floats : binary->on_integers;
    return emit(compiler, operation, kind, binary->swaps ? b : a, binary->swaps ? a : b);
}

static const Value *compare(Compiler *compiler, const Operator *binary, const Value *left,
                            const Value *right)
{
    Step *all = NULL;
    for (uint32_t n = 0; n < left->type->scalar_count; n++) {
        Step *one =
            emit_operator(compiler, binary, SCALAR_BOOL, left->scalars[n], right->scalars[n]);
        all = all ? emit(compiler, &integer_and, SCALAR_BOOL, all, one) : one;
    }
    return value_of(compiler, binary->negates ? emit_not(compiler, all) : all);
}

static void unify_kinds(Compiler *compiler, const Value **a, const Value **b)
{
    ScalarKind kind = MAX((*a)->type->scalar, (*b)->type->scalar);
    *a = value_with_kind(compiler, *a, kind);
    *b = value_with_kind(compiler, *b, kind);
}

const Value *apply_binary(Compiler *compiler, const Operator *binary, const Value *left,
                          const Value *right)
{
    if (!takes(binary, left->type, right->type))
        return fail(compiler, MODEL_ERROR_TYPE, "'%s' cannot take %s and %s", binary->mark,
                    left->type->name, right->type->name);
    if (binary->operands != OPERANDS_SHIFT)
        unify_kinds(compiler, &left, &right);
    if (binary->operands == OPERANDS_ANY || binary->operands == OPERANDS_ORDERED)
        return compare(compiler, binary, left, right);
    if (is_matrix_product(binary, left->type, right->type))
        return matrix_product(compiler, left, right);
    const Type *shape = type_with_kind(left->type->kind == TYPE_SCALAR ? right->type : left->type,
                                       left->type->scalar);
    Value *result = value_new(compiler, shape);
    for (uint32_t n = 0; n < shape->scalar_count; n++)
        result->scalars[n] = emit_operator(compiler, binary, shape->scalar,
                                           value_component(left, n), value_component(right, n));
    return result;
}

const Value *apply_unary(Compiler *compiler, char mark, const Value *operand)
{
    const Type *type = operand->type;
    bool is_number = type_is_basic(type) && type->scalar != SCALAR_BOOL;
    if (mark == '!' && type == type_scalar(SCALAR_BOOL))
        return value_of(compiler, emit_not(compiler, operand->scalars[0]));
    if (mark == '!' || !is_number || (mark == '~' && !kind_is_integer(type->scalar)))
        return fail(compiler, MODEL_ERROR_TYPE, "'%c' cannot take %s", mark, type->name);
    if (mark == '+')
        return operand;
    const Operation *negate = scalar_info[type->scalar].is_float ? &float_negate : &integer_negate;
    Value *result = value_new(compiler, type);
    for (uint32_t n = 0; n < type->scalar_count; n++)
        result->scalars[n] = emit(compiler, mark == '-' ? negate : &integer_complement,
                                  type->scalar, operand->scalars[n]);
    return result;
}

const Value *apply_choice(Compiler *compiler, Step *condition, const Value *yes, const Value *no)
{
    if (!type_converts(yes->type, no->type) && !type_converts(no->type, yes->type))
        return fail(compiler, MODEL_ERROR_TYPE, "'?:' cannot choose between %s and %s",
                    yes->type->name, no->type->name);
    unify_kinds(compiler, &yes, &no);
    Value *result = value_new(compiler, yes->type);
    for (uint32_t n = 0; n < yes->type->scalar_count; n++)
        result->scalars[n] = emit_select(compiler, condition, yes->scalars[n], no->scalars[n]);
    return result;
}
