/*
 * Inside the model: turning text into steps, in one pass. A function that returns a Value returns
 * NULL once it has set the compiler's error.
 */
#pragma once

#include "runner/model/step.h"

/* A step for each scalar of a type. */
typedef struct {
    const Type *type;
    bool is_type; /* the bare name of one, as an argument; it has no scalars */
    Step *scalars[];
} Value;

typedef enum {
    TOKEN_END,
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_MARK, /* an operator or punctuation, or any other character */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *start;
    int length;
} Token;

/* A variable of sum() or fold(), or a parameter of a formula. */
typedef struct Binding {
    const char *name;
    const Value *value;
    const struct Binding *outer;
} Binding;

/* The text being read: the user's, or the formula of a built-in. */
typedef struct {
    Token token;
    const Binding *bindings;
    bool is_formula;
    const Type *generic; /* what a formula calls T */
} Source;

typedef struct {
    const ExpressionOptions *options;
    Expression *expression;
    GPtrArray *allocations;
    GError *error; /* the first */
    Source source;
    Step *mask; /* the active lanes */
    Step *loop; /* the innermost */
    unsigned depth;
    size_t size;
} Compiler;

/* tokens.c */
Token token_at(const char *text);
Token token_after(Token token);
bool token_is(Token token, const char *text);
void skip_token(Compiler *compiler);
bool accept_token(Compiler *compiler, const char *text);
bool expect_token(Compiler *compiler, const char *text);
void *fail_expected(Compiler *compiler, const char *wanted);
/* Consumes a name. The compiler owns the copy. */
const char *take_name(Compiler *compiler);

/* literals.c */
const Value *literal_value(Compiler *compiler, Token token);
/* Read as a scalar of the kind, which it must fit. */
const Value *literal_of_kind(Compiler *compiler, Token token, bool negative, ScalarKind kind);

/* values.c */
void *fail(Compiler *compiler, ModelError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* `what` is followed by the name, and by the nearest of the candidates, which it frees. */
void *fail_unknown(Compiler *compiler, const char *what, const char *name, GPtrArray *candidates);
/* Memory that lasts as long as the compiler. */
void *compiler_own(Compiler *compiler, void *allocation);

/* These never return NULL; past the limit of size they set the error, for the parser to find. */
Step *emit_list(Compiler *compiler, const Operation *operation, ScalarKind kind,
                Step *const *inputs, uint32_t count);
#define emit(compiler, operation, kind, ...)                                                       \
    emit_list(compiler, operation, kind, (Step *[]){__VA_ARGS__},                                  \
              sizeof((Step *[]){__VA_ARGS__}) / sizeof(Step *))
Step *emit_source(Compiler *compiler, const Operation *operation, ScalarKind kind,
                  uint64_t parameter);
Step *emit_constant(Compiler *compiler, ScalarKind kind, uint64_t bits);
Step *emit_conversion(Compiler *compiler, Step *step, ScalarKind kind);
Step *emit_not(Compiler *compiler, Step *condition);
Step *emit_select(Compiler *compiler, Step *condition, Step *yes, Step *no);
Step *emit_and(Compiler *compiler, Step *first, Step *second);
Value *value_new(Compiler *compiler, const Type *type);
const Value *value_of(Compiler *compiler, Step *step);
/* The nth member, element, column or component. */
const Value *value_part(Compiler *compiler, const Value *value, uint32_t index);
/* A scalar stands for each of its components. */
Step *value_component(const Value *value, uint32_t index);

/* conversions.c */
bool kind_is_integer(ScalarKind kind);
bool kind_converts(ScalarKind from, ScalarKind to);
/* A scalar, vector or matrix. */
bool type_is_basic(const Type *type);
bool type_is_integer_scalar(const Type *type);
const Type *type_with_kind(const Type *type, ScalarKind kind);
/* Implicitly. */
bool type_converts(const Type *from, const Type *to);
const Value *value_with_kind(Compiler *compiler, const Value *value, ScalarKind kind);
/* An implicit conversion; `what` names the value in the error. */
const Value *convert(Compiler *compiler, const Value *value, const Type *type, const char *what);
/* As ExpressionOptions.type describes. */
const Value *convert_result(Compiler *compiler, const Value *value, const Type *type);
const Value *construct(Compiler *compiler, const Type *type, const Value *const *arguments,
                       uint32_t count);
/* The same bits as scalars of another kind, the first in the lowest. */
const Value *reinterpret(Compiler *compiler, const Value *value, ScalarKind kind);

/* operators.c */
typedef struct Operator Operator;
/* The binary operator that a token is, or NULL. */
const Operator *operator_find(Token token);
/* From 1, for ||. */
int operator_precedence(const Operator *binary);
const Value *apply_binary(Compiler *compiler, const Operator *binary, const Value *left,
                          const Value *right);
const Value *apply_unary(Compiler *compiler, char mark, const Value *operand);
const Value *apply_choice(Compiler *compiler, Step *condition, const Value *yes, const Value *no);

/* matrices.c; all but the first take arguments of one kind, which a built-in has matched. */
const Value *matrix_product(Compiler *compiler, const Value *left, const Value *right);
const Value *build_dot(Compiler *compiler, const Value *const *arguments);
const Value *build_outer_product(Compiler *compiler, const Value *const *arguments);
const Value *build_transpose(Compiler *compiler, const Value *const *arguments);
const Value *build_determinant(Compiler *compiler, const Value *const *arguments);
const Value *build_inverse(Compiler *compiler, const Value *const *arguments);

/* parser.c */
const Value *parse_expression(Compiler *compiler);
/* All of a text. */
const Value *parse_text(Compiler *compiler, const char *text, Source source);

/* operands.c: a literal, name, call or bracket, with its indices and members. */
const Value *parse_operand(Compiler *compiler);

/* access.c: the indices and members that follow. */
const Value *parse_selectors(Compiler *compiler, const Value *value);
const Value *parse_symbol(Compiler *compiler, const Symbol *symbol, bool is_final);

/* loops.c: what follows the opening bracket. */
const Value *parse_loop(Compiler *compiler, bool is_fold);

/* calls.c */
bool builtin_exists(const Compiler *compiler, const char *name, bool is_function);
void builtin_list(GPtrArray *names, bool is_function);
const Value *builtin_variable(Compiler *compiler, const char *name);
const Value *builtin_call(Compiler *compiler, const char *name, const Value *const *arguments,
                          uint32_t count);
