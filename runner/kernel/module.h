/* A SPIR-V module, indexed so that its instructions can be read and rewritten in place. */
#pragma once

#include <spirv/unified1/spirv.h>

#include "backends/backend.h"

typedef struct {
    SpvOp opcode;
    uint32_t type;      /* of its result, or 0 */
    uint32_t result;    /* or 0 */
    uint32_t *operands; /* those after the type and result */
    uint32_t count;
} Instruction;

typedef struct {
    uint32_t *words;
    size_t word_count;
    uint32_t version;
    GArray *instructions;
    guint *definitions; /* by id: the place among the instructions */
} Module;

/* Copies the words, which glslang or the assembler made. */
Module *module_new(const uint32_t *words, size_t word_count);
void module_free(Module *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_free)

/* The next instruction with the opcode after `previous`, or the first if that is NULL. */
const Instruction *module_next(const Module *module, const Instruction *previous, SpvOp opcode);

bool module_has_capability(const Module *module, SpvCapability capability);
/* Instructions found before this are no longer valid. */
void module_add_capability(Module **module, SpvCapability capability);

/* The rest need a module whose ids are all defined. */

const Instruction *module_definition(const Module *module, uint32_t id);
/* The type of a value. */
const Instruction *module_type_of(const Module *module, uint32_t id);
/* The type of a value's components, or its own if it is no vector. */
const Instruction *module_component_type(const Module *module, uint32_t id);
/* The value of an integer constant, as the program specialises it; false if it is computed. */
bool module_constant(const Module *module, const Program *program, uint32_t id, uint64_t *value);
/* The type that a pointer points to. */
const Instruction *module_pointee(const Module *module, uint32_t id);

enum {
    NO_MEMBER = -1
};

/* Where the decoration stands, followed by its operands; NULL if the id or member has none. */
uint32_t *module_decoration(const Module *module, uint32_t id, int member,
                            SpvDecoration decoration);

/* The binding of the buffer that a pointer leads into, or -1. */
int64_t module_binding(const Module *module, uint32_t pointer);
