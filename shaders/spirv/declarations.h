/* A module's types and constants, after specialisation: an array's length may depend on that. */
#pragma once

#include "shaders/common/program.h"
#include "shaders/spirv/module.h"

typedef enum {
    SPIRV_BOOL,
    SPIRV_INTEGER,
    SPIRV_FLOAT,
    SPIRV_VECTOR,
    SPIRV_MATRIX,
    SPIRV_ARRAY,
    SPIRV_STRUCT,
    SPIRV_POINTER,
    SPIRV_VOID,
} SpirvKind;

typedef struct SpirvType {
    SpirvKind kind;
    uint32_t id;
    unsigned width; /* of a scalar, or of a vector's or matrix's components; 1 for a bool */
    bool is_signed;
    uint32_t count; /* components, columns, elements or members; 0 for a runtime array */
    double scalars; /* in a value, which no size can wrap; infinite with a runtime array */
    const struct SpirvType *element; /* also what a pointer points to */
    const struct SpirvType **members;
    SpvStorageClass storage; /* of a pointer */
    /* Of a cooperative matrix, which counts as a vector of the components that one lane holds: */
    uint32_t rows;
    uint32_t columns;
    MatrixRole use;
    /* As std430 would lay it out, whatever its decorations say. */
    double size;
    double alignment;
} SpirvType;

typedef struct Constant {
    const SpirvType *type;
    uint64_t bits;                 /* a scalar's, zero-extended */
    const struct Constant **parts; /* a composite's; NULL if all are zero, or undefined */
    bool is_undefined;             /* an OpUndef, or a division by zero and the like */
} Constant;

/* Both tables are by id, with NULL for an id that is something else, or that has no known form. */
typedef struct {
    const Module *module;
    const SpirvType **types;
    const Constant **constants;
    GPtrArray *allocations;
} Declarations;

/* The module must outlive them. */
Declarations *declarations_read(const Module *module, const Specialization *specializations,
                                size_t count);
/* Likewise, with each cooperative matrix shared out among so many lanes, and not one. */
Declarations *declarations_read_for_lanes(const Module *module,
                                          const Specialization *specializations, size_t count,
                                          uint32_t lanes);
void declarations_free(Declarations *declarations);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Declarations, declarations_free)

/* The type of a value, or NULL. */
const SpirvType *declarations_type_of(const Declarations *declarations, uint32_t id);

static inline bool spirv_is_scalar(const SpirvType *type)
{
    return type->kind <= SPIRV_FLOAT;
}

/* A pointer that is a buffer address, and so a number of 64 bits. It may lead to its own type. */
static inline bool spirv_is_address(const SpirvType *type)
{
    return type->kind == SPIRV_POINTER && type->storage == SpvStorageClassPhysicalStorageBuffer;
}

/* The type of a component, column, element or member. */
static inline const SpirvType *spirv_part(const SpirvType *type, uint32_t index)
{
    return type->kind == SPIRV_STRUCT ? type->members[index] : type->element;
}

/* The type of a vector's or matrix's components. Any other type is its own. */
static inline const SpirvType *spirv_component(const SpirvType *type)
{
    while (type->kind == SPIRV_VECTOR || type->kind == SPIRV_MATRIX)
        type = type->element;
    return type;
}

/* A composite's nth part, also where it has no `parts`. */
Constant constant_part(const Constant *constant, uint32_t index);

/* Where a part of this type starts under std430, if those before it end at `end`. */
double std430_offset(double end, const SpirvType *type);
