/* What a module asks of whoever launches it. */
#pragma once

#include "shaders/spirv/declarations.h"

/* What a kernel does with one buffer. */
typedef enum {
    ACCESS_MEASURES = 1 << 0,     /* takes its .length() */
    ACCESS_STORES_WHOLE = 1 << 1, /* stores structs, arrays or matrices, which may touch padding */
    ACCESS_READS = 1 << 2,
    ACCESS_WRITES = 1 << 3,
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
    bool is_used; /* by the entry point */
} BufferBlock;

typedef struct {
    const char *name;
    uint32_t offset;
    uint64_t size; /* up to the end of its last scalar */
    const SpirvType *block;
    uint32_t member;
    bool block_is_used; /* by the entry point */
    bool is_read;       /* likewise */
} PushConstant;

typedef struct {
    const char *name;
    uint32_t id; /* SpecId */
    uint32_t size;
    const Constant *value; /* after specialisation; NULL if it has no known form */
} SpecConstant;

typedef struct {
    uint32_t local[3];      /* after specialisation; 0 where the module does not say */
    GArray *buffers;        /* of BufferBlock */
    GArray *push_constants; /* of PushConstant, for each member */
    GArray *constants;      /* of SpecConstant */
} Interface;

/* The module must have an entry point. It and the declarations outlive the result. */
Interface *interface_reflect(const Declarations *declarations);
void interface_free(Interface *interface);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Interface, interface_free)

/* Of a struct whose decorations give its layout: up to the end of its last scalar. */
double block_size(const Module *module, const SpirvType *block);
