/*
 * What the translator's files share. Text and other small objects live as long as the Translator.
 * The first refusal is kept; the instruction at hand runs to its end, and then translation stops.
 */
#pragma once

#include "shaders/spirv/declarations.h"
#include "shaders/translate/translate.h"

enum {
    MAX_COMPONENTS = 4,
    MAX_SPELT_SCALARS = 1 << 20, /* of a constant or a copy, where each takes a statement */
};

typedef enum {
    CTYPE_BOOL, /* a vector of them is an intN holding 0 or 1 */
    CTYPE_SIGNED,
    CTYPE_UNSIGNED,
    CTYPE_FLOAT,
    CTYPE_ARRAY, /* a matrix too: a struct around the array `at`, so that it can be assigned */
    CTYPE_STRUCT,
    CTYPE_POINTER,
    CTYPE_VOID,
} CTypeKind;

/*
 * Scalars and vectors are "numeric", and two that are equal have one address. A buffer address is
 * the exception: a ulong that has the id, element and storage of a pointer.
 */
typedef struct CType {
    CTypeKind kind;
    unsigned bits;               /* of a component */
    unsigned count;              /* components, elements or members; 0 for a runtime array */
    uint32_t id;                 /* 0 if numeric */
    double scalar_count;         /* in a value; infinite for what no constant can be */
    const struct CType *element; /* of an array, or what a pointer points to */
    SpvStorageClass storage;     /* of a pointer */
    const struct CType **members;
    const char **member_names;
} CType;

/* A constant after specialisation. */
typedef struct Literal {
    const CType *type;
    uint64_t bits;             /* a scalar's, zero-extended */
    const Constant *composite; /* NULL for a scalar, or if all parts are zero */
} Literal;

/* An OpenCL C expression without side effects, of exactly this type. */
typedef struct {
    const char *text;
    const CType *type;
    const Literal *literal; /* NULL unless it is a constant */
} Operand;

/* What a function may need from the kernel: an argument, or a shared or private variable. */
typedef struct {
    const char *name;
    const CType *type; /* for a buffer, its first block; NULL if the module leaves it out */
    const Instruction *variable; /* NULL for a size, or if the module leaves it out */
    SpvStorageClass storage;     /* Uniform only for uniform buffers; PushConstant for sizes too */
    unsigned element_count;      /* a buffer: how many are at its binding, if it is the first */
    bool typed;                  /* a buffer that is a pointer to its elements, not to bytes */
    bool is_punned; /* a buffer that one block may write and another read, as different types */
    bool is_blocks; /* the shared memory that all blocks with an explicit layout lie in */
    bool used;
} Global;

typedef struct {
    const Instruction *definition;
    const char *name;
    bool *uses_global; /* for each global: this function or one that it calls uses it */
    bool divergent;    /* a call may be reached by part of a subgroup */
    const char *source;
} Routine;

/* What is known of one id. */
typedef struct {
    const CType *type; /* what a type's id stands for */
    const Literal *literal;
    Routine *routine;
    Global *global;       /* a variable's; the first, if it has several */
    const char *text;     /* a value's expression or a variable's lvalue */
    const Routine *owner; /* the function in which a constant aggregate has that text */
    uint32_t block;       /* where it is defined */
    unsigned uses;
    bool escapes; /* used outside its block, so declared at the top of the function */
    bool emitted; /* a block */
    bool reached; /* a block that a written branch leads to */
} IdState;

/* A block that a construct around the current place leads to. */
typedef struct Exit {
    uint32_t block;
    const char *wish; /* for its label */
    struct Exit *outer;
    const char *label; /* NULL until a goto needs it */
    bool splits;       /* part of a subgroup may have gone there ahead of the rest */
    unsigned jumps;
} Exit;

/* What a dialect offers, and what holds at one instruction. */
typedef enum {
    HAS_SUBGROUPS = 1 << 0,
    HAS_VOTE = 1 << 1,
    HAS_BALLOT = 1 << 2,
    HAS_ARITHMETIC = 1 << 3,
    HAS_SHUFFLE = 1 << 4,
    HAS_RELATIVE = 1 << 5,
    HAS_CLUSTERED = 1 << 6,
    HAS_SMALL_TYPES = 1 << 7,
    HAS_INTEL_SHUFFLE = 1 << 8,
    HAS_PTX = 1 << 9,
    HAS_PTX_SUBGROUPS = 1 << 10, /* PTX, and no subgroups of the driver's own */
    HAS_HALF = 1 << 11,
    HAS_SCOPES = 1 << 12, /* built as OpenCL C 2.0 or later, where mem_fence spans only a group */
    HAS_DEVICE_FENCE = 1 << 13,
    HAS_ROTATE = 1 << 14,
    IS_CONVERGED = 1 << 15,      /* the whole subgroup surely arrives here */
    IS_BASE_TYPE = 1 << 16,      /* the base subgroup functions take the operand's type */
    IS_WIDE_TYPE = 1 << 17,      /* not an integer of 8 or 16 bits */
    IS_BASE_OPERATION = 1 << 18, /* add, min or max */
} Ability;

typedef struct {
    const Program *program;
    const Dialect *dialect;
    unsigned abilities;
    const char *suffix;
    const Module *module;
    Declarations *declared;
    IdState *ids;
    GPtrArray *allocations;
    GError *error;

    CType numeric[CTYPE_FLOAT + 1][4][MAX_COMPONENTS];
    GHashTable *structs; /* from a definition to the name that it was given */
    GHashTable
        *originals; /* from the address of a text that operand_as made, to what it was given */
    GHashTable *tags;
    GHashTable *file_names;
    GString *pragmas;
    GString *definitions;
    Global *globals; /* parameters, then a size for each parameter, then variables */
    unsigned global_count;
    bool fences_buffers;       /* the module has a memory barrier that covers buffers */
    bool has_volatile_buffers; /* then what a variable pointer points to may be one */
    bool uses_lanes;           /* the module has the subgroup capability */

    /* The function being written. */
    Routine *routine;
    GHashTable *local_names;
    GString *declarations;
    GString *body;
    GArray *pending; /* ids whose expressions are yet to be placed */
    unsigned depth;
    unsigned temporaries;
    unsigned returns;
    bool divergent; /* part of a subgroup may be elsewhere */
} Translator;

/* translate.c */

void *translator_allocate(Translator *translator, size_t size);
const char *translator_format(Translator *translator, const char *format, ...) G_GNUC_PRINTF(2, 3);
void translator_refuse(Translator *translator, const char *format, ...) G_GNUC_PRINTF(2, 3);
void translator_refuse_instruction(Translator *translator, const Instruction *instruction);
/* Adds an item to a list that may be NULL. */
const char *translator_join(Translator *translator, const char *list, const char *separator,
                            const char *item);

/* dialect.c */

bool dialect_lists(const Dialect *dialect, const char *extension);
unsigned dialect_abilities(const Dialect *dialect);
const char *dialect_options(const Dialect *dialect);

/* preamble.c: reads all that precedes the functions, and refuses what it does not know. */

void read_preamble(Translator *translator);
/* Adds its pragma, or refuses the kernel. */
void enable_extension(Translator *translator, const char *extension);

/* identifiers.c: each returns a name that is safe in OpenCL C and was not taken. */

const char *identifier_claim(Translator *translator, GHashTable *taken, const char *wish);
const char *identifier_for_local(Translator *translator, const char *wish);
const char *identifier_for_function(Translator *translator, const char *wish);

/* ctypes.c */

/* False if the instruction declares no type that OpenCL C has. */
bool ctype_declare(Translator *translator, const Instruction *instruction);
const CType *ctype_numeric(Translator *translator, CTypeKind kind, unsigned bits, unsigned count);
const CType *ctype_of(Translator *translator, uint32_t value);
/* The type of a component, element or member. */
const CType *ctype_part(Translator *translator, const CType *type, unsigned index);
const CType *ctype_with_kind(Translator *translator, const CType *type, CTypeKind kind);
/* Defines the type in the source, the first time that it is asked for. */
const char *ctype_name(Translator *translator, const CType *type);
/* The name of a struct with these lines for its members. */
const char *ctype_define_struct(Translator *translator, const char *wish, const char *members);
const char *ctype_declaration(Translator *translator, const CType *type, const char *name);
const char *ctype_component_name(Translator *translator, const CType *type);
/* From the decorations of a struct, and of an array or a pointer. Without them it is refused. */
uint32_t ctype_offset(Translator *translator, const CType *type, unsigned member);
uint32_t ctype_stride(Translator *translator, const CType *type);
bool ctype_is_numeric(const CType *type);
bool ctype_is_scalar(const CType *type);
bool ctype_is_integer(const CType *type);
bool ctype_is_address(const CType *type);

/* constants.c */

/* False if the instruction declares no constant that can be worked out. */
bool literal_declare(Translator *translator, const Instruction *instruction);
/* The bits of an operand that must be a constant. If it is none, they are 0 and it is refused. */
uint64_t literal_bits(Translator *translator, const Instruction *instruction, unsigned operand);
const Literal *literal_part(Translator *translator, const Literal *literal, unsigned index);
/* For a scalar, a vector or a null pointer. */
const char *literal_text(Translator *translator, const Literal *literal);

/* operands.c */

void emit_line(Translator *translator, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Call after taking the operands of a statement that writes or orders memory, and before it. */
void emit_pending(Translator *translator);

Operand operand_take(Translator *translator, uint32_t id);
/* Likewise, but short enough to repeat. */
Operand operand_take_simple(Translator *translator, uint32_t id);
Operand operand_simplify(Translator *translator, Operand operand);
/* Evaluates the operand here, into a temporary. */
Operand operand_pin(Translator *translator, Operand operand);
/* A new variable, for the caller to fill. */
Operand operand_declare(Translator *translator, const CType *type);
Operand operand_part(Translator *translator, Operand whole, unsigned index);
/* The same bits as a signed or unsigned integer. Other operands are left as they are. */
Operand operand_as(Translator *translator, Operand operand, CTypeKind kind);
/* In parentheses, unless it binds as tightly as a name. */
const char *operand_enclose(Translator *translator, const char *text);

/*
 * Fills in a pattern. $1 to $4 are operands, and $C2 is the second converted to `type`. $T names
 * `type`, $E its component, $S and $U the signed and unsigned integers of its shape, and $A the
 * type of the first operand.
 */
const char *operand_expand(Translator *translator, const char *pattern, const CType *type,
                           const Operand *operands);

/* The expression is placed where it is used, if that gives the same value. */
void result_define(Translator *translator, uint32_t id, const char *text);
/* The expression is evaluated here. */
void result_pin(Translator *translator, uint32_t id, const char *text);
/* Declares a variable for the result, for the caller to fill. */
Operand result_declare(Translator *translator, uint32_t id);

/* variables.c */

void globals_collect(Translator *translator);
/* The argument that holds the size in bytes of a buffer. */
Global *global_size_of(Translator *translator, const Global *buffer);
/* The argument for a member of the push constant block. */
Global *global_value(Translator *translator, const CType *block, unsigned member);
/* Marks the globals that an instruction names, as used and in `uses_global`. */
void globals_note(Translator *translator, const Instruction *instruction, bool *uses_global);
bool global_is_variable(const Global *global);
const char *global_parameter(Translator *translator, const Global *global);
const char *global_address_space(SpvStorageClass storage);

/* places.c */

/* Whether it is an access chain or a copy of a pointer, which is written out at each use. */
bool pointer_is_derived(Translator *translator, const Instruction *instruction);
/* A variable or a derived pointer, as a value. */
const char *pointer_value(Translator *translator, uint32_t pointer);

/* memory.c */

/* A pointer to `type`, in its address space, for an atomic function. */
const char *memory_atomic_pointer(Translator *translator, uint32_t pointer, const CType *type);
void memory_store(Translator *translator, uint32_t pointer, Operand value, bool is_volatile);

/* builtins.c */

/* `component` is NULL for the whole variable. */
const char *builtin_read(Translator *translator, const Instruction *variable,
                         const Operand *component);
bool builtin_is_known(SpvBuiltIn builtin);

/* subgroups.c */

/* For PTX: the mask of the lanes that execute the next statement. */
const char *subgroup_lanes(Translator *translator);
/* Call before control flow that may split a subgroup. */
void subgroup_reconverge(Translator *translator);
/* Where it may be split already: notes who is here, or gives NULL if there is no need. */
const char *subgroup_note_lanes(Translator *translator);
/* Call where all those lanes are sure to arrive. */
void subgroup_meet(Translator *translator, const char *lanes);

/* Each of these writes one instruction, or returns false if it is not of its kind. */

bool emit_atomic(Translator *translator, const Instruction *instruction);
bool emit_call(Translator *translator, const Instruction *instruction);
bool emit_composite(Translator *translator, const Instruction *instruction);
bool emit_dot_product(Translator *translator, const Instruction *instruction);
bool emit_matrix(Translator *translator, const Instruction *instruction);
bool emit_memory(Translator *translator, const Instruction *instruction);
bool emit_operation(Translator *translator, const Instruction *instruction);
bool emit_subgroup(Translator *translator, const Instruction *instruction);

/* blocks.c */

/* Whether it is a merge instruction or a terminator. */
bool block_ends_at(const Instruction *instruction);
const Instruction *block_first(Translator *translator, uint32_t block);
/* Its merge instruction, or else its terminator. */
const Instruction *block_last(Translator *translator, uint32_t block);
/* A switch's targets, each before the one that it falls into, and then a 0 that is not counted. */
GArray *block_cases(Translator *translator, const Instruction *branch, const Exit *exits);
Exit *exit_find(const Exit *exits, uint32_t block);

/* flow.c: writes a function's blocks, from its first, as structured statements. */

void emit_blocks(Translator *translator, uint32_t first);

/* functions.c: the kernel and all that it calls, callees first. */

void emit_functions(Translator *translator, GString *source);

/* support.c: the functions from shaders/ that `code` calls, each behind a guard. */

void emit_support(Translator *translator, const char *code, GString *source);
