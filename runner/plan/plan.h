/*
 * A case worked out for one device: every number known, every expression compiled. It knows no file
 * format. Its snippets point into the case's Spec, which outlives it.
 */
#pragma once

#include "backends/opencl_c.h"
#include "runner/plan/check.h"
#include "runner/plan/facts.h"

/* A struct, a constant or a value. */
typedef struct {
    const Snippet *name;
    const Type *type;
    const Snippet **members; /* of a struct: their names */
    Symbol *symbol;          /* of the others */
    bool specialize;         /* a constant */
} Declaration;

typedef enum {
    OPERAND_BUFFER,
    OPERAND_VALUE,
    OPERAND_NULL,
    OPERAND_ZEROS,   /* a value that the kernel never reads */
    OPERAND_LITERAL, /* a value that is none of the plan's */
} OperandKind;

/* Where one of a kernel's arguments comes from. */
typedef struct {
    OperandKind kind;
    unsigned index;       /* among the plan's buffers, or its values */
    size_t local_bytes;   /* what a null gives to a local pointer */
    const Slot *slots;    /* of a push constant's scalars, or NULL for those of std430 */
    const Type *type;     /* of a literal; of other values it may be NULL */
    const uint8_t *bytes; /* of a literal, laid out as std430 */
    bool holds_address;   /* likewise */
    size_t range_offset;  /* of a buffer: the bytes that are bound here, from element 0 */
    size_t range_size;    /* 0 for the buffer's own range */
} Operand;

/* A shader that declares its own interface, compiled. The plan's buffers and values fit it. */
typedef struct {
    Snippet place;
    Program program;         /* all but what the launch decides; subgroups, if not the plan's */
    const Operand *operands; /* for each of its parameters */
    FeatureSet layouts;      /* see module_validate */
    char *glsl;              /* that it was made from, or NULL */
} OwnKernel;

/* A launch of OpenCL C that is spelt out. The driver gets it as it is. */
typedef struct {
    WorkRange range;
    const Operand *operands;
    unsigned operand_count;
} Call;

/* A kernel, and how it is launched. Each snippet is NULL where there is none. */
typedef struct {
    Grid grid;            /* with a call, one that covers its range: for limits and guard bands */
    const OwnKernel *own; /* in place of the next four */
    const Snippet *glsl;
    const Snippet *native[LANGUAGE_COUNT];
    const Snippet *entry;
    const char *build_options;
    const uint8_t **values;    /* laid out as std430, for each of the plan's */
    bool has_three_dimensions; /* see Dispatch */
    const Buffer *indirect;    /* or NULL: holds the grid's groups when the launch starts */
    uint32_t indirect_element;
    const Call *call; /* if NULL, the arguments are the buffers and then the values */
} Step;

typedef enum {
    COMMAND_LAUNCH,
    COMMAND_COPY,  /* made by the host, between launches */
    COMMAND_WRITE, /* likewise */
    COMMAND_CHECK, /* after a launch, unless it is partial; only after the last can it use subgroups
                    */
} CommandKind;

typedef struct {
    CommandKind kind;
    unsigned index;  /* among the plan's steps, its buffers (a target), or its checks */
    unsigned source; /* of a copy: another buffer, with as many bytes */
    size_t offset;   /* of a write, as are the next two: from element 0 */
    const uint8_t *bytes;
    size_t size;
} Command;

typedef struct {
    Scope *scope; /* owns the formulas, the types, and whatever a loader gives to its pool */
    Snippet place;
    Snippet checks_place;
    /* The first requirement that is false, or NULL. Then there are no steps, unless it read a
     * guess. */
    const char *unmet;
    const char *builtin; /* likewise, no more is planned for a built-in case */
    bool reads_device;
    bool reads_kernel;
    bool is_file_wide;     /* all cases of its file have these requirements and this program */
    bool must_not_build;   /* it passes only if the driver's compiler refuses it */
    const char *unchecked; /* for a launch that is meant to have no check: what its pass says */

    uint32_t subgroup_size;
    bool full_subgroups;
    bool queued;
    bool robust;   /* see FEATURE_ROBUST_BUFFERS */
    bool optimize; /* GLSL kernels, as `spirv-opt -O` does */
    /* The product of cooperative matrices that was chosen. With none, its types are NULL. */
    MatrixShape product;
    GArray *structs; /* of Declaration, as are the next two */
    GArray *constants;
    GArray *values;
    GPtrArray *buffers;
    GArray *steps;
    GPtrArray *checks; /* a buffer that has none is scratch, and only its guard bands count */
    GPtrArray *own_kernels;
    GPtrArray *files;     /* of GBytes, which contents point into */
    GHashTable *includes; /* borrowed: gets the files that are read for it; or NULL */
    GArray *commands;     /* in order; with none, the steps' kernels are only built */
} Plan;

/* What a spec calls each type of its `product`. */
extern const char *const shape_type_aliases[MATRIX_ROLES];

/* An empty one, for a loader to fill. */
Plan *plan_new(const Snippet *place);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

/* Copies the symbol, which formulas cannot see until it is added to the scope. */
Buffer *plan_add_buffer(Plan *plan, const Snippet *name, Symbol symbol);

/* An empty one, for a step to point to. */
OwnKernel *plan_add_own_kernel(Plan *plan, const Snippet *place);

/* These add a command. A step is launched at most once, and in the order of the steps. */
void plan_add_launch(Plan *plan, unsigned step);
void plan_add_copy(Plan *plan, unsigned source, unsigned target);
void plan_add_write(Plan *plan, unsigned target, size_t offset, const uint8_t *bytes, size_t size);
Check *plan_add_check(Plan *plan, unsigned buffer, ExpectSource source);

/* The step whose subgroups are recorded, and that the ids in initial contents refer to. */
const Step *plan_last_step(const Plan *plan);

/* All that the checks use. */
Uses plan_uses(const Plan *plan);

bool plan_uses_reference(const Plan *plan);

/* Whether any buffer is addressed, and whether any launch is indirect. */
bool plan_has_addresses(const Plan *plan);
bool plan_has_indirect(const Plan *plan);

/* Whether what is checked can differ from one device to another. */
bool plan_varies(const Plan *plan);
