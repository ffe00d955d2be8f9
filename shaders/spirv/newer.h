/* What is newer than the oldest glslang, SPIRV-Tools and headers that crosslane builds with. */
#pragma once

#include <spirv/unified1/spirv.h>
#include <stddef.h>

#define CAPABILITY_UNTYPED_POINTERS ((SpvCapability)4473)
#define CAPABILITY_COOPERATIVE_MATRIX ((SpvCapability)6022)
#define MODE_MAXIMALLY_RECONVERGES ((SpvExecutionMode)6023)
#define OP_TYPE_COOPERATIVE_MATRIX ((SpvOp)4456)
#define OP_COOPERATIVE_MATRIX_LOAD ((SpvOp)4457)
#define OP_COOPERATIVE_MATRIX_STORE ((SpvOp)4458)
#define OP_COOPERATIVE_MATRIX_MUL_ADD ((SpvOp)4459)
#define OP_COOPERATIVE_MATRIX_LENGTH ((SpvOp)4460)

/*
 * The matrices of a product, in the order of its operands and of their bits for a sign. The first
 * three are also a type's Use.
 */
typedef enum {
    MATRIX_A,
    MATRIX_B,
    MATRIX_C,
    MATRIX_RESULT,
    MATRIX_ROLES,
} MatrixRole;

enum {
    MATRIX_SATURATES = 1 << MATRIX_ROLES
};

/* An extension, and the first version of each part that knows it. */
typedef struct {
    const char *glsl;
    const char *spirv;
    const char *glslang;
    const char *vulkan; /* the headers */
} NewerExtension;

/* The first whose GLSL or SPIR-V name stands in the bytes, or NULL. */
const NewerExtension *newer_extension_find(const void *bytes, size_t size);
