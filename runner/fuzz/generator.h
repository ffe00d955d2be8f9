/*
 * What the parts of the generator share.
 *
 * Floats hold whole numbers that are small enough for every operation to be exact, so that they can
 * feed branches and integers. Only what is stored straight to `reals` is rounded.
 *
 * No two calls that draw a random number may be operands of one C expression: their order would
 * depend on the compiler.
 */
#pragma once

#include "runner/fuzz/generate.h"
#include "runner/types/type.h"

enum {
    LEAF_BITS = 4, /* a float variable is from -16 to 16 */
    MAX_WEIGHTS = 256,
    INPUT_COUNT = 16,
    REAL_SLOTS = 4,
    COUNTER_SLOTS = 4,
};

/* Which invocations run a piece of code together. */
typedef enum {
    FLOW_UNIFORM,  /* the whole group: barriers and subgroup operations may stand here */
    FLOW_STRAIGHT, /* one side of a branch, with no other inside it: subgroup operations may */
    FLOW_WILD,     /* any branches, loops and jumps */
} Flow;

/* What may be done with memory that invocations share, from one barrier to the next. */
typedef enum {
    PHASE_ANY, /* of a place: it is not such memory. Of a helper: it leaves such memory alone */
    PHASE_OWN, /* each reads and writes its own element */
    PHASE_READ,
    PHASE_ATOMIC, /* and the following values, one for each of atomic_functions */
} Phase;

/* A scalar or vector that code can name. */
typedef struct {
    char *pattern; /* see write_pattern */
    const Type *type;
    bool is_writable;
    bool is_uniform;
    Phase phase;
} Place;

/* A whole array or struct that can be copied to another of its type. */
typedef struct {
    char *pattern;
    const char *type;
    bool is_writable;
} Aggregate;

typedef struct {
    const Type *result;
    const Type *parameters[2]; /* the second is inout */
    Flow flow;
} Helper;

/* Where a jump would go, and what must hold there. */
typedef struct {
    bool exists;
    Flow flow;
    Phase phase;
} JumpTarget;

typedef struct {
    Flow flow;
    unsigned depth;
    unsigned loop_depth;
    JumpTarget breaks;
    JumpTarget continues;
    JumpTarget returns;
} Context;

typedef struct {
    uint64_t state;
    const DeviceInfo *device;
    /* Each kernel draws its own. */
    uint8_t scalar_weights[SCALAR_COUNT];
    uint8_t length_weights[4];
    uint8_t operation_weights[MAX_WEIGHTS];
    uint8_t statement_weights[MAX_WEIGHTS];
    unsigned extreme_percent; /* of constants */
    unsigned expression_depth;

    json_t *spec;
    GString *text;
    GPtrArray *pool;
    GArray *places;     /* those in scope */
    GArray *aggregates; /* likewise */
    GArray *helpers;
    unsigned names;
    int statements_left;
    Context context;
    Phase phase;
    const Type *result;  /* of the function in hand; NULL in main */
    bool wants_uniform;  /* in an expression */
    const Type *tile;    /* the elements of shared memory, or NULL */
    const Type *counter; /* those of the buffer for atomics, or NULL */
    const char *counter_functions[COUNTER_SLOTS];
    bool has_exchange; /* a buffer that the group shares */
    bool has_reals;
    bool has_copy; /* a struct of each invocation's own */
} Generator;

extern const char *const atomic_functions[];
enum {
    ATOMIC_FUNCTION_COUNT = 6
};

/* random.c */

uint64_t random_bits(Generator *g);
unsigned random_below(Generator *g, unsigned bound);
bool random_chance(Generator *g, unsigned percent);
/* An index; `count` if all weights are 0. */
unsigned random_weighted(Generator *g, const uint8_t *weights, unsigned count);
/* 0 with the given chance, and otherwise small, but now and then large. */
uint8_t random_weight(Generator *g, unsigned percent_off);
#define RANDOM_OF(g, ...)                                                                          \
    ((const char *const[]){__VA_ARGS__})[random_below(                                             \
        g, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))]

bool device_has(const Generator *g, Feature feature);
ScalarKind random_scalar(Generator *g);
const Type *random_type(Generator *g);
/* The generator keeps the text. */
char *keep_printf(Generator *g, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* operations.c */

typedef enum {
    ON_BOOL = 1 << 0,
    ON_SIGNED = 1 << 1,
    ON_UNSIGNED = 1 << 2,
    ON_FLOAT = 1 << 3,
    ONLY_32_BITS = 1 << 4,
    ONLY_SCALAR = 1 << 5,
    ONLY_VECTOR = 1 << 6,
    /* What it does to the magnitude of floats: */
    GROWS_BY_SUM = 1 << 7,
    GROWS_BY_PRODUCT = 1 << 8,
    GROWS_BY_LANES = 1 << 9,
    BRANCHES = 1 << 10,
} OperationFlags;

typedef struct {
    const char *pattern;
    OperationFlags flags; /* of its result */
    Feature feature;      /* of subgroups, or 0 */
} Operation;

extern const Operation operations[];
extern const unsigned operation_count;

/* expressions.c */

/*
 * Writes a pattern, with a random expression or a name in place of each of these:
 *
 *   Expressions  $x of `type`, $c a constant of it, $s of its scalar, $v a vector of those,
 *                $u a uint, $b a bool, and $#N a uint below N, or below the group size for "g".
 *   Likewise, with the length of `type`: $U uints, $I ints, $B bools, $i other integers, $f floats
 *                and $m any numbers.
 *   Type names   $T `type`, $M a matrix of two of them; with its length, $J int, $F float, $L bool.
 *   Swizzles     of $v: $z as long as `type`, and $y one shorter.
 *   Numbers      $w the width less one, $N the length of $v, $k from 1 to 7, and $2 1, 2 or 4.
 *
 * Within a pattern, $v and $m keep their type, and $k and $2 their value. A float is below 2 to the
 * power of `bits`.
 */
void write_pattern(Generator *g, const char *pattern, const Type *type, unsigned depth, int bits);
/* One that may be stored in a variable. */
void write_value(Generator *g, const Type *type);
void write_condition(Generator *g, bool is_uniform);
void write_constant(Generator *g, const Type *type);
/* A place that may be written now, of that type or of any if it is NULL; or NULL. */
const Place *find_writable(Generator *g, const Type *type);

/* statements.c */

extern const unsigned statement_kind_count;
void write_line(Generator *g, const char *format, ...) G_GNUC_PRINTF(2, 3);
void start_line(Generator *g);
void write_statements(Generator *g, unsigned count);
/* Makes the value of a place count towards the checked sum. */
void write_fold(Generator *g, const char *name, const Type *type);
void write_barrier(Generator *g, Phase next);
void add_place(Generator *g, Place place);

/* control.c. Each returns false, having written nothing, if it cannot stand here. */

bool write_branch(Generator *g);
bool write_loop(Generator *g);
bool write_switch(Generator *g);
bool write_jump(Generator *g);

/* resources.c: the launch, and the spec's types, constants, values and buffers. */

void choose_launch(Generator *g);
void declare_resources(Generator *g);
/* The start of main. */
void initialise_resources(Generator *g);
