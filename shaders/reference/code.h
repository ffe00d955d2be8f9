/*
 * A launch's module, lowered for the executor: calls are inlined, every value is split into scalars
 * in registers, and every pointer is a known variable and an offset.
 */
#pragma once

#include "shaders/reference/memory/placement.h"
#include "shaders/reference/reference.h"

typedef struct Code Code;
typedef struct Memory Memory;
typedef struct Op Op;
typedef struct Workgroup Workgroup;

enum {
    MAX_OPERANDS = 5,
    LANE_BITS = 10,
    SITE_BITS = 22,
};

/* The index of a register, which has one scalar for each invocation. Register 0 holds zero. */
typedef uint32_t Reg;

typedef struct {
    const char *name; /* or NULL */
    SpvStorageClass storage;
    Placement placement;
    Memory *memory;   /* NULL if it lives in registers */
    size_t start;     /* a byte of the memory, or a register */
    size_t size;      /* likewise */
    uint64_t address; /* of `start`, if kernels reach it by address */
    bool is_robust;   /* an access beyond it is defined */
} Variable;

typedef enum {
    SCOPE_INVOCATION,
    SCOPE_SUBGROUP,
    SCOPE_WORKGROUP,
    SCOPE_DEVICE,
    SCOPE_COUNT,
} Scope;

/* What an atomic or a subgroup reduction does with two scalars. */
typedef enum {
    COMBINE_NONE,
    COMBINE_LOAD,
    COMBINE_EXCHANGE,
    COMBINE_COMPARE_EXCHANGE,
    /* These give the same end in any order. */
    COMBINE_ADD,
    COMBINE_MULTIPLY,
    COMBINE_SIGNED_MIN,
    COMBINE_UNSIGNED_MIN,
    COMBINE_SIGNED_MAX,
    COMBINE_UNSIGNED_MAX,
    COMBINE_AND,
    COMBINE_OR,
    COMBINE_XOR,
    /* Likewise, but for rounding. Op.function computes them. */
    COMBINE_FLOAT_ADD,
    COMBINE_FLOAT_MIN,
    COMBINE_FLOAT_MAX,
} Combiner;

/* A place in a kernel, which taints and recorded accesses refer to by its index. */
typedef struct {
    const Code *code;
    SourceLine source;
    const char *name; /* of what is read or indexed, or NULL */
    uint64_t length;  /* of what is indexed */
    /* Of an access to memory: */
    const Variable *variable;
    Combiner atomic;
    Scope scope; /* of an atomic */
    bool writes;
    bool is_coherent;
    bool is_unused; /* an atomic's result */
    bool is_store;  /* an atomic that reads nothing */
    /* How far away a pass has shown an access whose order with this one is not fixed. */
    Scope contended;
} Site;

/* Does the operation for all active invocations. */
typedef void Handler(Workgroup *group, const Op *op);

struct Op {
    Handler *run;
    Reg result;
    Reg operands[MAX_OPERANDS];
    uint32_t site;
    uint8_t operand_count;
    uint8_t width; /* of the operands, in bits */
    uint8_t result_width;
    bool is_float;
    bool is_precise;
    /* These mean what the handler's declaration says. */
    uint32_t detail;
    uint64_t number;
    const void *function;
    const Variable *variable;
};

#define NO_BLOCK UINT32_MAX

typedef struct {
    uint64_t value;
    uint32_t target;
} Case;

/* Every branch is a switch. The target `blocks->len` ends the kernel. */
typedef struct {
    uint32_t first_op;
    uint32_t op_count;
    uint32_t cost; /* in units of work, for one invocation */
    uint32_t site; /* of the branch */
    Reg selector;
    uint32_t first_case;
    uint32_t case_count;
    uint32_t target; /* if no case matches; NO_BLOCK for OpUnreachable */
    uint32_t merge;  /* or NO_BLOCK; that of a call is the block after it */
    bool is_loop;
    bool is_switch; /* an OpSwitch */
    bool is_case;   /* a target of one, other than its merge block */
    bool is_in_loop;
    bool leaves_loop; /* it is in a loop, on a path that only leads out */
} Block;

/* The execution modes for floats of one width. */
typedef struct {
    bool preserves_nan;
    bool preserves_denormals;
    bool flushes_denormals;
    bool has_rounding;
    SpvFPRoundingMode rounding; /* to nearest even, without a mode */
} FloatModes;

struct Code {
    ReferenceLaunch launch; /* what it points to lasts only as long as reference_run */
    size_t ordinal;         /* among the job's launches, from 1; or 0 if it is the only one */
    Declarations *declarations;
    uint32_t local[3];
    unsigned lane_count; /* invocations in a group */
    /* In structured order: a construct's blocks, then its continue target, then its merge block. */
    GArray *blocks;
    GArray *cases;
    GArray *ops;
    GArray *prologue;  /* of Op: sets up the global variables, for each group */
    GArray *constants; /* of uint64_t, by register: what each holds at first */
    GPtrArray *variables;
    GPtrArray *memories; /* its own: shared variables and push constants */
    bool has_atomics;
    bool has_subgroup_operations;
    bool has_subgroup_uniform_flow; /* the execution mode SubgroupUniformControlFlowKHR */
    bool reconverges_maximally;
    const char *guess;         /* see reference_guess */
    uint32_t subgroup_size;    /* among which a cooperative matrix is shared out */
    FloatModes float_modes[3]; /* by the width in bits, divided by 32 */
};

/* Adds to `sites`. `buffers` has a Memory for each of the job's. */
Code *code_lower(const ReferenceLaunch *launch, const GPtrArray *buffers, GArray *sites,
                 GError **error);
void code_free(Code *code);

static inline const Block *code_block(const Code *code, uint32_t index)
{
    return &g_array_index(code->blocks, Block, index);
}

/* The nth of its `case_count + 1` targets. */
static inline uint32_t code_target(const Code *code, const Block *block, uint32_t n)
{
    return n < block->case_count ? g_array_index(code->cases, Case, block->first_case + n).target
                                 : block->target;
}
