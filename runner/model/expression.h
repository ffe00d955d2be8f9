/*
 * The host model: GLSL expressions, evaluated a block of elements at a time. It shares no code with
 * glslang or the translator, so it catches their faults too.
 */
#pragma once

#include "runner/model/block.h"
#include "runner/types/layout.h"

#define MODEL_ERROR (model_error_quark())
GQuark model_error_quark(void);

/* Messages give the cause; the caller adds the file and line. */
typedef enum {
    MODEL_ERROR_SYNTAX,
    MODEL_ERROR_NAME,
    MODEL_ERROR_TYPE,
    MODEL_ERROR_LIMIT, /* too deeply nested, or too much work */
} ModelError;

/*
 * A name that stands for bytes: a buffer, a value or a struct of facts. Only the name, type, rule
 * and `is_buffer` are read while compiling; the rest is read anew by each evaluation.
 */
typedef struct {
    const char *name;
    const Type *type; /* of a buffer's elements */
    LayoutRule rule;
    bool is_buffer; /* an array of `count`, which has .length() and final() */
    uint32_t count;
    const uint8_t *bytes;
    const uint8_t *final_bytes;
    bool holds_address; /* of a buffer, made up: see shaders/common/address.h */
} Symbol;

/* What an expression may refer to, beside symbols. */
typedef enum {
    USES_INDEX = 1 << 0,       /* i, and random() */
    USES_INVOCATIONS = 1 << 1, /* invocations, gl_WorkGroupSize and gl_NumWorkGroups */
    USES_IDS = 1 << 2,         /* the gl_* built-ins that differ among invocations */
    USES_SUBGROUPS = 1 << 3,   /* gl_Subgroup*, gl_NumSubgroups and the subgroup* functions */
    USES_FINAL = 1 << 4,       /* final() */
} Uses;

/* What an expression takes, for a caller that has many and must bound their sum. */
typedef struct {
    size_t size;  /* scalar operations and operands */
    size_t held;  /* scalars at once, for each element of a block */
    bool repeats; /* it has a sum() or fold() */
} ExpressionCost;

typedef struct {
    TypeTable *types;
    const Symbol *const *symbols; /* a later one hides an earlier one; each outlives the result */
    size_t symbol_count;
    /*
     * If set, the result converts to this as a constructor would, narrowing or filling a vector.
     * A float never becomes an integer or a bool, and a vector never loses components.
     */
    const Type *type;
    /* A lone number, signed or not, is read at the precision of `type`, and must fit in it. */
    bool typed_literal;
    ExpressionCost *cost; /* NULL, or to be filled in */
} ExpressionOptions;

typedef struct Expression Expression;

Expression *expression_compile(const char *text, const ExpressionOptions *options, GError **error);
void expression_free(Expression *expression);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expression, expression_free)

const Type *expression_type(const Expression *expression);
/* The caller refuses what the expression's place does not allow, before evaluating. */
Uses expression_uses(const Expression *expression);
/* Whether it reads the symbol's initial bytes. */
bool expression_reads(const Expression *expression, const Symbol *symbol);

/* Whether its result depends on the symbol's final bytes. */
bool expression_reads_final(const Expression *expression, const Symbol *symbol);
/* Whether a scalar of the result is just the one at `offset` bytes into final(symbol)[i]. */
bool expression_copies_final(const Expression *expression, uint32_t scalar, const Symbol *symbol,
                             uint32_t offset);

/* Why a value is undefined; 0 if it is not. It spreads to whatever is computed from the value. */
typedef uint8_t Undefined;
/* A phrase such as "a division by zero". */
const char *undefined_reason(Undefined undefined);

/* One scalar of the result, for each element of a block. */
typedef struct {
    ScalarKind kind;
    const uint64_t *bits; /* wrapped; a float's are rounded to nearest, and a copy keeps its own */
    const Real *reals;    /* floats only: the value before rounding */
    const bool *inexact;  /* floats only, NULL if none is: a step on the way needed rounding */
    const Undefined *undefined; /* NULL if none is */
} Column;

/*
 * Returns the type's `scalar_count` columns, valid until the expression is next evaluated. `active`
 * says which of the block's elements take part, NULL meaning all; the others' results mean nothing.
 */
const Column *expression_evaluate(Expression *expression, const Block *block, const bool *active,
                                  GError **error);

/* The candidate nearest to a misspelt word, or NULL if none is near. `candidates` ends with NULL.
 */
const char *nearest_word(const char *word, const char *const *candidates);
