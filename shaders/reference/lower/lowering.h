/*
 * What the parts of code_lower share. After an error every function here still returns something
 * harmless, so that callers need not check; the loop over instructions stops.
 */
#pragma once

#include "shaders/reference/floats/functions.h"
#include "shaders/reference/ops.h"

enum {
    SHARED_UNIT = 8, /* bytes for each scalar of shared memory, whatever its width */
};

/* A register for each scalar, in order. Values may share registers. */
typedef struct {
    const SpirvType *type;
    Reg *registers;
    uint32_t count;
} Value;

typedef struct Pointer {
    const Variable *variable; /* NULL if the id is no pointer, or has choices */
    Placement placement;
    const char *name; /* the last on its way, for messages */
    Reg address;      /* the part of the offset that is not constant */
    uint64_t offset;
    /* In place of the above, but for the name: see choices.c. */
    struct Pointer *choices;
    uint32_t choice_count;
    Reg choice;
    bool is_buffer_array; /* then the next index chooses */
} Pointer;

typedef struct {
    Code *code;
    const Module *module;
    const GPtrArray *buffers;
    GArray *sites;
    /* By id. Those of a function hold for the call that was inlined last. */
    Value *values;
    Pointer *pointers;
    Value *incoming; /* of a phi: where its predecessors leave the value */
    uint32_t *labels;
    bool *is_used;

    GArray *label_blocks; /* of uint32_t: the block that each label stands for */
    GArray *ops;          /* where operations go now */
    uint32_t cost;        /* of those in the open block */
    GArray *targets; /* of Pointer: null, then each variable that a pointer value may lead into */
    const Variable **addressed; /* one for each of the launch's, and one for none; or NULL */
    Memory *shared_blocks;      /* that blocks with an explicit layout lie in; or NULL */
    uint64_t shared_bytes;
    GHashTable *constants;
    GPtrArray *allocations;
    const Instruction *at;
    SourceLine source;
    uint32_t plain_site; /* for that line, or 0 */
    unsigned call_depth;
    int64_t budget;
    GError *error;
} Lowering;

/* For Code.guess. */
#define GUESS_ADDRESS_BITS "the bits of an address"
#define GUESS_MATRIX_LANES "which lane holds which element of a cooperative matrix"

/* values.c */

void lower_refuse(Lowering *lowering, ReferenceError code, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* Refuses the current instruction, by name. */
void lower_unsupported(Lowering *lowering);
/* Counts towards the limit on size. False after any error. */
bool lower_spend(Lowering *lowering, double amount);

/* The site of the current line, or a new one there that has more to say. */
uint32_t lower_site(Lowering *lowering);
uint32_t lower_new_site(Lowering *lowering, Site site);

Reg lower_registers(Lowering *lowering, double count);
Reg lower_constant(Lowering *lowering, uint64_t bits);
/* Fills in the site, and the width of the result, where they are 0. */
void lower_effect(Lowering *lowering, Op op);
/* Likewise, with a new register for the result. */
Reg lower_op(Lowering *lowering, Op op);

/* Its registers are still to be filled in. */
Value lower_new_value(Lowering *lowering, const SpirvType *type);
/* With registers of its own, for lower_assign. */
Value lower_temporary(Lowering *lowering, const SpirvType *type);
void lower_assign(Lowering *lowering, Value target, Value source);
Value lower_value(Lowering *lowering, uint32_t id);
/* Of the current instruction. */
Value lower_operand(Lowering *lowering, unsigned n);
uint64_t lower_constant_operand(Lowering *lowering, unsigned n);
Value lower_result(Lowering *lowering);

/* The nth scalar. A single one serves for every n. */
static inline Reg scalar_at(Value value, uint32_t n)
{
    return value.count == 1 ? value.registers[0] : n < value.count ? value.registers[n] : 0;
}

static inline void scalar_set(Value value, uint32_t n, Reg reg)
{
    if (n < value.count)
        value.registers[n] = reg;
}

static inline bool holds_floats(Value value)
{
    return spirv_component(value.type)->kind == SPIRV_FLOAT;
}

/* scalars.c: one operation each */

Reg lower_integer(Lowering *lowering, SpvOp opcode, unsigned width, Reg left, Reg right);
/* At 64 bits. */
Reg lower_with_constant(Lowering *lowering, SpvOp opcode, Reg left, uint64_t right);
Reg lower_select(Lowering *lowering, Reg condition, Reg if_true, Reg if_false);
Reg lower_taint_if(Lowering *lowering, Reg value, Reg condition, Cause cause);
Reg lower_float(Lowering *lowering, const FloatFunction *function, unsigned width, Reg x, Reg y);
Reg lower_compare(Lowering *lowering, unsigned relations, unsigned width, Reg x, Reg y);
Reg lower_convert(Lowering *lowering, Handler *handler, bool is_signed, unsigned from, unsigned to,
                  Reg value);
/* The bits of `count` integers of one width, as integers of another. The first is the lowest. */
void lower_regroup(Lowering *lowering, const Reg *parts, uint32_t count, unsigned from, unsigned to,
                   Value result);
/* A sum of products, of every `step`th scalar from `first`. */
typedef struct {
    Value value;
    uint32_t first;
    uint32_t step;
} Series;
Reg lower_dot(Lowering *lowering, Series left, Series right, uint32_t count);

/* variables.c */

/* Declares a global variable when it is first used. */
Pointer lower_pointer(Lowering *lowering, uint32_t id);
Pointer lower_variable(Lowering *lowering, const Instruction *at);
/* Declares each shared variable that has one. Even if it is not used, other blocks see its zeros.
 */
void lower_shared_initialisers(Lowering *lowering);
/* Whether the OpVariable is shared memory, or a storage buffer that is bound. */
bool lower_can_be_pointed_to(Lowering *lowering, const Instruction *at);
/* To a new variable that has no bytes, and no type yet. */
Pointer lower_null_pointer(Lowering *lowering, const char *name);

/* access.c */

/* An access to the scalar that the pointer points to, but for its handler and its value. */
Op lower_addressed(Lowering *lowering, Pointer pointer, Site site);
/* The value, or the pointer, but undefined unless `bytes`, or its offset, is such a multiple. */
Reg lower_require_multiple(Lowering *lowering, Reg value, Reg bytes, uint64_t alignment);
Pointer pointer_require_alignment(Lowering *lowering, Pointer pointer, uint64_t alignment);
void lower_load(Lowering *lowering, Pointer pointer, Value value, uint32_t memory_operands);
void lower_store(Lowering *lowering, Pointer pointer, Value value, uint32_t memory_operands);

/* choices.c */

/* Its choices are still to be filled in. */
Pointer pointer_among(Lowering *lowering, uint32_t count, Reg choice);
Pointer pointer_choose_buffer(Lowering *lowering, Pointer array, uint32_t id);

/* pointer_values.c */

Value pointer_to_value(Lowering *lowering, uint32_t id);
Pointer pointer_from_value(Lowering *lowering, Value value);
Pointer pointer_null(Lowering *lowering, const SpirvType *type);
/* Of the array that the pointer with this id points into. */
uint64_t pointer_stride(Lowering *lowering, uint32_t id);
/* Moved by so many elements. */
Pointer pointer_step(Lowering *lowering, Pointer pointer, Value count, uint64_t stride);

/* addresses.c */

Pointer pointer_from_address(Lowering *lowering, Reg address, const SpirvType *pointee);
Reg pointer_to_address(Lowering *lowering, Pointer pointer);

/* functions.c */

void lower_instruction(Lowering *lowering);
/* Makes a block for each value from 0 that the selector can have, and lets `fill` fill it. */
void lower_switch(Lowering *lowering, Reg selector, uint32_t count,
                  void (*fill)(Lowering *lowering, uint32_t value, const void *context),
                  const void *context);
void lower_entry(Lowering *lowering);

/* order.c */

/* The labels of the function's reachable blocks, in structured order. */
GArray *order_blocks(const Module *module, const Instruction *function);
const Instruction *block_terminator(const Instruction *label);
/* Sets Block.is_in_loop and Block.leaves_loop. */
void mark_loop_exits(Code *code);

/* Each of these lowers the current instruction, or returns false if it is not of its family. */

bool lower_pointer_comparison(Lowering *lowering);
bool lower_choice(Lowering *lowering);
bool lower_access(Lowering *lowering);
bool lower_synchronisation(Lowering *lowering);
bool lower_composite(Lowering *lowering);
bool lower_arithmetic(Lowering *lowering);
bool lower_dot_product(Lowering *lowering);
bool lower_extended(Lowering *lowering);
bool lower_subgroup(Lowering *lowering);
bool lower_cooperative_matrix(Lowering *lowering);

/* formulas.c: the GLSL.std.450 instructions that are made of other operations on floats. */
bool lower_formula(Lowering *lowering, enum GLSLstd450 instruction);
/* packing.c: those that pack and unpack. */
bool lower_packing(Lowering *lowering, enum GLSLstd450 instruction);

/* An extended instruction's operands come after its set and its number. */
static inline Value lower_argument(Lowering *lowering, unsigned n)
{
    return lower_operand(lowering, 2 + n);
}
