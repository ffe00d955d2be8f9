/* The operations on floats that are not lowered to others: the value and the bound of each. */
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include "shaders/reference/workgroup.h"

/* One with a single operand ignores the second. */
typedef struct FloatFunction {
    double (*value)(double x, double y);
    /* Neither operand is NaN or unbounded. */
    Bound (*bound)(Bound x, Bound y);
    bool (*is_undefined)(double x, double y); /* optional */
    bool continues_chain;                     /* it takes a sum or product that is not settled */
    bool keeps_nan;                           /* under SignedZeroInfNanPreserve */
} FloatFunction;

/* NULL for any other instruction. Of modf and frexp, these are the first result. */
const FloatFunction *float_function(SpvOp opcode);
const FloatFunction *float_glsl_function(enum GLSLstd450 instruction);

/* Has x's value, and allows y's too: for a result that may come from either of two formulas. */
extern const FloatFunction float_either;
/* Has x's value, but no API promises its precision. */
extern const FloatFunction float_imprecise;
/* frexp's exponent, as a float. */
extern const FloatFunction float_frexp_exponent;

/* The operation's function, without a look at its domain. */
Scalar float_apply(const Workgroup *group, const Op *op, const Scalar *x, const Scalar *y);
