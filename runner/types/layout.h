/* Where a type's bytes lie under each rule. Matrices are column-major. */
#pragma once

#include "runner/types/type.h"

typedef enum {
    LAYOUT_STD430,
    LAYOUT_STD140,
    LAYOUT_SCALAR,
    LAYOUT_OPENCL,
} LayoutRule;

/* Indexed by rule, ending with NULL. */
extern const char *const layout_names[];

/* In bytes. */
typedef struct {
    uint32_t size;
    uint32_t alignment;
    uint32_t stride; /* from one element of an array of the type to the next */
} Extent;

Extent layout_extent(const Type *type, LayoutRule rule);

/* Bytes from the start of a value to its nth member, element, column or component. */
uint32_t layout_part_offset(const Type *type, LayoutRule rule, uint32_t index);

/* One scalar of a value. */
typedef struct {
    ScalarKind kind;
    uint32_t offset;
} Slot;

/* The type's `scalar_count` slots, in order. The caller frees them. */
Slot *layout_slots(const Type *type, LayoutRule rule);

/* A scalar or vector within a value: the unit that is shown to people. */
typedef struct {
    char *path; /* ".inner[2].mass"; empty for the value itself */
    const Type *type;
    uint32_t first_scalar;
    uint32_t offset;
} Field;

/* The type's Fields, in order. The array owns their paths. */
GArray *layout_fields(const Type *type, LayoutRule rule);
