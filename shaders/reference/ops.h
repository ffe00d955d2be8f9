/* The operations of lowered code. "Address" is operand 0 plus `number`, within `variable`. */
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include "shaders/reference/code.h"

/* moves.c */

Handler op_copy;
/* Operand 1 where operand 0 is true, and otherwise operand 2. */
Handler op_select;
/* Operand 0, with a taint of the Cause in `detail` where operand 1 is true. */
Handler op_taint_if;
/* Makes all of `variable` uninitialised. */
Handler op_declare;
/* From the address, and operand 1 to the address, in a variable that lives in registers. */
Handler op_read;
Handler op_write;
/* Operand 0 plus operand 1 times `number`. The index must be below its site's `length`. */
Handler op_index;
/* Likewise for any signed index, which only an access through the result can show to be wrong. */
Handler op_step;

/* builtins.c */

/* Component `number` of the SpvBuiltIn in `detail`. */
Handler op_builtin;
bool is_known_builtin(SpvBuiltIn builtin);

/* integers.c. These return NULL for an instruction that is no integer operation on scalars. */

Handler *integer_handler(SpvOp opcode);
Handler *integer_glsl_handler(enum GLSLstd450 instruction);
/* The upper half of a product. */
Handler op_unsigned_multiply_high;
Handler op_signed_multiply_high;
/* Whether the SpvOp in `detail` overflows. `number` says whether the operands are signed. */
Handler op_wraps;
/* Whether 16 bits, extended with the sign or without, might give another number. */
Handler op_exceeds_16_bits;
uint64_t integer_combine(Combiner combiner, uint64_t left, uint64_t right, unsigned width);
uint64_t integer_identity(Combiner combiner, unsigned width);

/* floats/ops.c */

typedef enum {
    RELATION_LESS = 1 << 0,
    RELATION_EQUAL = 1 << 1,
    RELATION_GREATER = 1 << 2,
    RELATION_UNORDERED = 1 << 3,
} Relation;

/* `function` is a FloatFunction. */
Handler op_float;
/* Whether the operands stand in one of the Relations in `detail`. */
Handler op_float_compare;
/* SpvOpIsNan or SpvOpIsInf, in `detail`. */
Handler op_float_classify;
/* `detail` is 0, or a SpvFPRoundingMode plus 1. With `number`, the module's modes do not hold. */
Handler op_float_convert;
/* `detail` says whether the integer is signed. */
Handler op_float_from_integer;
Handler op_float_to_integer;
/* Whether the float is anything but one certain number that a half holds. */
Handler op_float_exceeds_half;
/* The bits of a float, as an integer. */
Handler op_float_bits;

/* memory/access.c */

/* From the address, and operand 1 to the address, in a variable that lives in memory. */
Handler op_load;
Handler op_store;
/* Its site's Combiner, with operand 1. Operand 2 is what an exchange compares with. */
Handler op_atomic;

/* memory/ordering.c. `detail` is a Scope, and `number` a mask of SpvMemorySemantics. */

Handler op_fence;
Handler op_barrier;

/* subgroups.c */

/*
 * The instruction in `detail`, on one component. `number` is the word of a ballot that is made, or
 * the SpvGroupOperation of one that is counted.
 */
Handler op_subgroup;
/*
 * A reduction or scan, by the SpvGroupOperation in `number`, with operand 1 as the cluster size and
 * operand 2 as the identity. It combines by `function` for floats, or by the Combiner in `detail`.
 */
Handler op_subgroup_arithmetic;
/* Operand 0, which is undefined unless the whole subgroup is there and agrees on it. */
Handler op_agreed;
/* Operand 0 from operand 1 lanes on. With `detail`, within clusters of `number`. */
Handler op_rotate;
/*
 * The element of a cooperative matrix whose index, row by row, is operand 0. Its `detail` registers
 * start at `number`. See lower/matrices.c for which lane has what.
 */
Handler op_matrix_element;
