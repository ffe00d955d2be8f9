/*
 * Inside the model. An expression compiles to a flat list of steps, each of which computes one
 * scalar for every element of a block. Vectors, matrices and structs exist only while compiling.
 * Every step runs for every element, both arms of ?: too, so no operation may trap on any input.
 */
#pragma once

#include "runner/model/expression.h"

#include <string.h>

enum {
    UNDEFINED_DIVISION = 1,
    UNDEFINED_QUOTIENT,
    UNDEFINED_REMAINDER,
    UNDEFINED_SHIFT,
    UNDEFINED_INDEX,
    UNDEFINED_CONTENTS,
    UNDEFINED_CONVERSION,
    UNDEFINED_BIT_FIELD,
    UNDEFINED_BOUNDS,
    UNDEFINED_DOMAIN,
    UNDEFINED_NAN,
    UNDEFINED_TIE,
    UNDEFINED_ROUNDING,
    UNDEFINED_INEXACT_BITS,
    UNDEFINED_NAN_BITS,
    UNDEFINED_LANE,
    UNDEFINED_NOT_UNIFORM,
    UNDEFINED_CLUSTER,
    UNDEFINED_WIDE_BALLOT,
    UNDEFINED_EMPTY_BALLOT,
    UNDEFINED_COUNT,
};

typedef struct Step Step;

/* One evaluation. */
typedef struct {
    const Block *block;
    uint32_t size; /* of the block */
    const bool *active;
    uint32_t next; /* the position of the step to run next */
    double work;   /* that loops have asked for so far */
} Run;

typedef struct {
    void (*run)(Step *step, Run *run);
    unsigned cost; /* for each element, in integer additions */
    /* Otherwise the result is undefined wherever an input is, before `run` is called. */
    bool spreads_own_undefined;
    bool copies_floats; /* a NaN keeps its bits */
    bool is_control;    /* runs even though nothing uses its result */
} Operation;

struct Step {
    const Operation *operation;
    ScalarKind kind;
    uint64_t parameter; /* its meaning is the operation's */
    union {
        const Symbol *symbol;
        Real (*function)(Real);
        uint32_t stride;
        struct {
            Step *end;
            uint64_t round;
            uint64_t rounds;
            double work_before;
            uint64_t cost; /* of one round for one element */
        } loop;
    };
    bool is_computed_float; /* so the bits of a NaN are the driver's choice */
    Step *enclosing_loop;   /* its `loop_begin` */

    /* Set by scheduling. */
    bool is_needed;
    uint32_t position;
    uint32_t last_use;
    uint32_t slot;

    /* The result, by element. */
    uint64_t *bits;
    Real *reals;
    bool *inexact;
    Undefined *undefined; /* holds nothing unless `any_undefined` */
    bool any_undefined;

    uint32_t input_count;
    Step *inputs[];
};

static inline Undefined step_undefined(const Step *step, uint32_t n)
{
    return step->any_undefined ? step->undefined[n] : 0;
}

/* The first reason given for an element stands. */
static inline void step_set_undefined(Step *step, const Run *run, uint32_t n, Undefined reason)
{
    if (!reason)
        return;
    if (!step->any_undefined)
        memset(step->undefined, 0, run->size);
    step->any_undefined = true;
    if (!step->undefined[n])
        step->undefined[n] = reason;
}

/* Stores a float's true value, and notes whether its type can hold it. */
void step_set_real(Step *step, uint32_t n, Real value, bool inexact);
/* Gives floats, whose bits are stored, the exact values of those bits. */
void step_decode_floats(Step *step, const Run *run);
void step_copy_element(Step *step, const Run *run, uint32_t n, const Step *source, uint32_t from);

/* integers.c; bools count as integers. */
extern const Operation integer_add, integer_subtract, integer_multiply, integer_divide,
    integer_remainder, integer_negate, integer_and, integer_or, integer_xor, integer_complement,
    integer_shift_left, integer_shift_right, integer_equal, integer_less, integer_at_most,
    integer_is_zero, integer_convert, integer_extract, integer_insert, integer_reverse,
    integer_count_bits, integer_lowest_bit, integer_highest_bit, integer_low_mask;

/* floats.c */
extern const Operation float_add, float_subtract, float_multiply, float_divide, float_negate,
    float_abs, float_fma, float_sqrt, float_pow, float_exp2, float_log2, float_atan2, float_equal,
    float_less, float_at_most, float_convert, float_to_integer, float_round_either, float_exponent,
    float_scale, float_ldexp, float_rounded, float_spacing;
extern const Operation float_transcendental; /* `function`, which is irrational but at 0 or 1 */
extern const Operation float_round_by;       /* `function`, such as floorl */
extern const Operation float_total;          /* of all inputs, in any order */
extern const Operation float_as_bits, float_of_bits;

/* sources.c */
extern const Operation source_constant; /* `parameter` is the bits */
extern const Operation source_index, source_active, source_invocations;
extern const Operation source_grid;       /* `parameter` is an offset in Grid */
extern const Operation source_coordinate; /* the global id less the offset, on axis `parameter` */
extern const Operation source_length;     /* of `symbol` */
/* Base + index * stride, for an index below `parameter`; or into the buffer `symbol`. */
extern const Operation source_part_offset, source_element_offset;
extern const Operation source_load, source_load_final; /* at the input plus `parameter` */

/* control.c */
extern const Operation control_select; /* condition, if true, if false */
extern const Operation control_pick;   /* index, then the choices */
extern const Operation control_guard;  /* value, condition: undefined for the reason `parameter` */
extern const Operation control_copy;   /* the first input, undefined wherever any is */
extern const Operation control_assign; /* overwrites the first input with the second */
extern const Operation loop_begin;     /* each element's number of rounds */
extern const Operation loop_round, loop_end;
/* What the loops of one evaluation may cost, in integer additions. ci/fuzz lowers it. */
#ifndef MODEL_MAX_WORK
#define MODEL_MAX_WORK 5e8
#endif

/* subgroups.c; the last input of a function is the mask of active lanes. */
typedef enum {
    COMBINE_ADD,
    COMBINE_MULTIPLY,
    COMBINE_MIN,
    COMBINE_MAX,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
} Combine;
/* `parameter` is a Combine. A reduction may have a cluster size as its second input. */
extern const Operation subgroup_reduce, subgroup_inclusive, subgroup_exclusive;
extern const Operation subgroup_shuffle; /* value, lane */
extern const Operation subgroup_lane;    /* `parameter` is an offset in Lane */
extern const Operation subgroup_count;

/* inputs.c; `parameter` is the component. */
extern const Operation input_random;  /* seed, index */
extern const Operation input_uniform; /* seed, index, low, high */
extern const Operation input_edge;
uint32_t edge_count(ScalarKind kind, bool normal_only);

/* program.c */
struct Expression {
    const Type *type;
    Uses uses;
    GPtrArray *reads;     /* Symbols */
    GPtrArray *all_steps; /* owns them */
    GPtrArray *steps;     /* those to run, in order */
    Step **results;
    Column *columns;
    uint32_t slot_count;
    uint32_t capacity; /* elements in each slot */
    void *storage;
};

/* Drops the steps that the results do not need, and lets the others share storage. */
void expression_schedule(Expression *expression);
