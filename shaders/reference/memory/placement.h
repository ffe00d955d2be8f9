/* Where the parts of a value lie within a variable. */
#pragma once

#include "shaders/spirv/declarations.h"

typedef struct {
    const SpirvType *type;
    unsigned unit; /* what each scalar takes; 0 if decorations give the offsets, in bytes */
    /* From the decorations of the members that lead here: */
    uint32_t matrix_stride;
    bool is_row_major;
    bool is_coherent;
} Placement;

/* Between components, columns or elements. */
uint64_t placement_stride(const Module *module, const Placement *whole);

/* Adds the part's offset within the whole to `*offset`. */
Placement placement_part(const Module *module, const Placement *whole, uint32_t index,
                         uint64_t *offset);

/* NULL if the part is no member, or has no name that the user gave it. */
const char *placement_member_name(const Module *module, const SpirvType *type, uint32_t index);

/* Appends the way to the scalar at `offset`, such as ".corners[3].x". */
void placement_describe(const Module *module, const Placement *whole, uint64_t offset,
                        GString *text);
