/* What a module asks of whoever launches it. */
#pragma once

#include "shaders/spirv/declarations.h"

/* What a kernel does with one buffer. */
typedef enum {
    ACCESS_MEASURES = 1 << 0,     /* takes its .length() */
    ACCESS_STORES_WHOLE = 1 << 1, /* stores structs, arrays or matrices, which may touch padding */
} Access;

/* Names are the module's own, or NULL where it gives none. */

typedef struct {
    uint32_t variable;
    const char *name; /* the block's */
    uint32_t set;
    uint32_t binding;
    bool is_uniform;
    bool is_array; /* of buffers */
    Access access;
} BufferBlock;

typedef struct {
    const char *name;
    uint32_t offset;
    uint64_t size; /* up to the end of its last scalar */
} PushConstant;

typedef struct {
    const char *name;
    uint32_t id; /* SpecId */
    uint32_t size;
} SpecConstant;

typedef struct {
    uint32_t local[3];      /* after specialisation; 0 where the module does not say */
    GArray *buffers;        /* of BufferBlock */
    GArray *push_constants; /* of PushConstant, for each member */
    GArray *constants;      /* of SpecConstant */
} Interface;

/* The module must have an entry point, and outlive the result. */
Interface *interface_reflect(const Declarations *declarations);
void interface_free(Interface *interface);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Interface, interface_free)
