/* How a shader sees the bytes of a buffer. */
#pragma once

#include "runner/plan/buffer.h"

/* One block of SPIR-V, or one pointer of OpenCL C. */
typedef struct {
    const char *names[4]; /* that a spec may call it by, best first, ending with NULL; interned */
    const Type *type;     /* of an element; NULL if no type of a spec says it */
    LayoutRule rule;
    uint32_t count;  /* of elements; 0 if the buffer's size decides */
    bool has_header; /* one struct, whose last member is that array. Here its length is 1 */
    bool is_raw;     /* the shader casts it, so any type will do */
    bool is_used;
    const bool *is_pointer; /* for each scalar of `type`; NULL for OpenCL C */
} View;

bool view_has_pointers(const View *view);

/* The bytes that a buffer must have at least. */
uint64_t view_least_bytes(const View *view);

/* Of a view with a header: an element of its open array. */
const Type *view_open_element(const View *view);

/* Of a view with a header: its struct with `length` elements. NULL past TYPE_MAX_SCALARS. */
const Type *view_with_length(const View *view, TypeTable *types, uint32_t length);

/*
 * Whether such elements have the view's scalars at the view's offsets, or are its raw words. Those
 * of an open array may also cover the header, since one struct cannot hold a long array.
 */
bool view_accepts(const View *view, const Type *type, LayoutRule rule, uint32_t count);

/* As in "vec4[] in std430". */
char *view_describe(const View *view);
