/* Inside the model: how the built-in functions and variables are described. */
#pragma once

#include "runner/model/compiler.h"

enum {
    BUILTIN_MAX_PARAMETERS = 4
};

/* Sets of scalar kinds. */
enum {
    BOOLS = 1 << SCALAR_BOOL,
    SIGNED = 1 << SCALAR_INT8 | 1 << SCALAR_INT16 | 1 << SCALAR_INT32 | 1 << SCALAR_INT64,
    INTEGERS = SIGNED | SIGNED << 1,
    FLOATS = 1 << SCALAR_FLOAT16 | 1 << SCALAR_FLOAT32 | 1 << SCALAR_FLOAT64,
    NUMBERS = INTEGERS | FLOATS,
    ANY_KIND = BOOLS | NUMBERS,
};

/*
 * One overload; the first that matches is used. `parameters` is NULL for a variable, and otherwise
 * a list of types' names and of these letters, whose arguments all become one of `kinds`:
 *
 *     T  a scalar or vector, all of one length     t  the same, or a scalar     S  a scalar
 *     V  a vector, all of one length               3  a 3-vector                W  any vector
 *     M  a matrix, all of one shape                Q  a square matrix
 *
 * B and I are bools and ints of T's length, and Y is the name of a scalar or vector type.
 *
 * Formulas are expressions in which a, b, c and d are the arguments, and T is their scalar type.
 */
typedef struct {
    const char *name;
    const char *parameters;
    unsigned kinds;

    /* The result is given by one of these. */
    const Operation *operation; /* component by component */
    const char *each;           /* a formula, component by component */
    const char *whole;          /* a formula */
    const Value *(*build)(Compiler *compiler, const Value *const *arguments);
    const char *bits_as; /* the name of a scalar type */

    const char *let;          /* a formula, whose value the others call t */
    const char *undefined_if; /* a formula; component by component with `operation` or `each` */
    Undefined reason;

    /* For `operation`: */
    const char *result; /* the name of its type, if that is not T */
    uint64_t parameter;
    Real (*function)(Real);
    bool across_lanes;

    Uses uses;
    bool is_private; /* only formulas may use it */
} Builtin;

/* Each ends with an entry that has no name. */
extern const Builtin maths_builtins[], bit_builtins[], launch_builtins[], subgroup_builtins[];
