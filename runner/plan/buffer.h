/* A plan's buffer: its shape, and what it starts with. */
#pragma once

#include "runner/plan/formula.h"

/* A formula for some of an element's scalars. One with a single scalar serves them all. */
typedef struct {
    uint32_t first_scalar;
    uint32_t scalar_count;
    const Formula *formula;
    bool holds_address;
} Part;

/* Whole elements in their buffer's layout, which repeat to its end; or none, with a size of 0. */
typedef struct {
    const uint8_t *bytes;
    size_t size;
} Elements;

/* A buffer's contents, as bytes or else as formulas. They may leave scalars out, or give none. */
typedef struct {
    Elements elements;
    GArray *parts;
} Contents;

bool contents_are_given(const Contents *contents);

/* For each of the type's scalars, whether the contents give it. The caller frees it. */
bool *contents_coverage(const Contents *contents, const Type *type);

typedef struct {
    const Snippet *name;
    Symbol *symbol; /* with the type, rule and count; whoever runs the case sets its bytes */
    uint32_t stride;
    Slot *slots;
    bool uniform;
    bool staged;
    bool addressed;                /* kernels may reach it by its address */
    bool gets_addresses;           /* what a kernel stores in it may be one */
    bool indirect;                 /* a step reads its groups from it */
    const char *const *qualifiers; /* GLSL's, ending with NULL; or NULL */
    bool has_range;
    uint32_t range_first;
    uint32_t range_count;
    Contents init; /* what it leaves out holds poison */
} Buffer;

/* Of its elements, without guard bands. */
size_t buffer_bytes(const Buffer *buffer);

/* Whether the first of `count` scalars is a 64-bit integer, or the first of two 32-bit ones. */
bool slots_fit_address(const Slot *slots, uint32_t count);
