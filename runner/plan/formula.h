/* Expressions at their place in a file, and the names that they can see. */
#pragma once

#include "runner/model/expression.h"
#include "runner/plan/pool.h"
#include "runner/plan/snippet.h"

typedef struct {
    Pool *pool;
    TypeTable *types;
    GPtrArray *symbols;
    GPtrArray *formulas; /* all that were compiled here */
    const Grid *grid;    /* NULL until a launch is known */
    size_t size;         /* see scope_grow */
    size_t held;         /* scalars that the buffers' formulas hold as they are evaluated */
} Scope;

Scope *scope_new(void);
void scope_free(Scope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_free)

/* Makes a name visible. Unless it is a buffer, it gets zeroed `bytes` for the caller to fill. */
Symbol *scope_declare(Scope *scope, Symbol symbol);

/* Counts scalars, or scalar operations, against the limit for one case. */
bool scope_grow(Scope *scope, const Snippet *place, size_t size, GError **error);

/* Whether any formula so far reads the symbol. */
bool scope_reads(const Scope *scope, const Symbol *symbol);

typedef struct {
    Expression *expression;
    const Snippet *source;
    ExpressionCost cost;
    bool is_constant; /* its place is the same for every element */
} Formula;

/* What is allowed where an expression stands. */
typedef struct {
    const Type *type; /* NULL for any */
    Uses allowed;
    bool typed_literal;
} Context;

/* The scope owns the result. */
const Formula *formula_new(Scope *scope, const Snippet *source, Context context, GError **error);
const Formula *formula_new_condition(Scope *scope, const Snippet *source, Uses allowed,
                                     GError **error);

/* Whether it reads a symbol that holds an address, and so may give one. */
bool formula_reads_address(const Scope *scope, const Formula *formula);
/* Likewise for any that was compiled after the first `count`. */
bool scope_reads_address_after(const Scope *scope, unsigned count);

/* As expression_evaluate, with the file and line in any error. */
const Column *formula_evaluate(const Formula *formula, const Block *block, const bool *active,
                               GError **error);

/* Fails if a column of the formula is undefined at that place of the block. */
bool formula_defined(const Formula *formula, const Column *column, const Block *block,
                     uint32_t place, GError **error);

/* These evaluate an expression that is the same for every element. */

const Column *scope_constant(Scope *scope, const Snippet *source, Context context, GError **error);
bool scope_condition(Scope *scope, const Snippet *source, bool *holds, GError **error);
/* A whole number of at least `least`. A NULL source leaves `number` alone. */
bool scope_number(Scope *scope, const Snippet *source, uint32_t least, uint32_t *number,
                  GError **error);
