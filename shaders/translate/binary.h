/* A SPIR-V module, split into instructions and indexed by id. */
#pragma once

#include "backends/backend.h"

#include <spirv/unified1/spirv.h>

typedef struct {
    SpvOp opcode;
    uint32_t type;            /* 0 if it has none */
    uint32_t result;          /* likewise */
    const uint32_t *operands; /* the words after the opcode, type and result */
    unsigned count;
    const bool *is_id; /* for each operand */
    size_t offset;     /* in words, from the start of the module */
} Instruction;

typedef struct {
    GBytes *code;
    uint32_t bound; /* every id is below it */
    uint32_t entry; /* the function "main" */
    GArray *instructions;
    bool *is_id;             /* for each word */
    unsigned *definitions;   /* by id: an index into instructions */
    GPtrArray **annotations; /* by id: the instructions that name or decorate it, or NULL */
} Binary;

/* In place of a member's index: the id itself. */
#define NO_MEMBER UINT32_MAX

Binary *binary_parse(GBytes *code, GError **error);
void binary_free(Binary *binary);

/* Instructions lie in one array, in the module's order, so `instruction + 1` is the next. */
const Instruction *binary_instruction(const Binary *binary, unsigned index);
const Instruction *binary_definition(const Binary *binary, uint32_t id);

/* NULL if the module gives none. */
const char *binary_name(const Binary *binary, uint32_t id, uint32_t member);

/* The decoration's operands, of which there may be none; NULL if it is absent. */
const uint32_t *binary_decoration(const Binary *binary, uint32_t id, uint32_t member,
                                  SpvDecoration decoration);

/* The instruction as assembly, without its result id. */
char *binary_describe(const Binary *binary, const Instruction *instruction);
