/* Collects changes to a module, and makes a new module of them. Instructions keep their lines. */
#pragma once

#include "shaders/spirv/module.h"

/* An instruction's words after its opcode: type, result and operands. */
typedef struct {
    const uint32_t *words;
    unsigned count;
} Words;

#define WORDS(...)                                                                                 \
    ((Words){(const uint32_t[]){__VA_ARGS__},                                                      \
             sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)})

typedef struct Editor Editor;

/* The module must have an entry point, and outlive the editor. */
Editor *editor_new(const Module *module);
/* Frees the editor. NULL only if the changes took the module past the limits of SPIR-V. */
Module *editor_finish(Editor *editor);

uint32_t editor_new_id(Editor *editor);

/* `word` points among the module's words. */
void editor_set_word(Editor *editor, const uint32_t *word, uint32_t value);
void editor_remove(Editor *editor, const Instruction *instruction);
void editor_insert(Editor *editor, const Instruction *before, SpvOp opcode, Words words);
/* Inserts an instruction that has a type and a result before its operands. Returns the result. */
uint32_t editor_compute(Editor *editor, const Instruction *before, SpvOp opcode, uint32_t type,
                        Words operands);

void editor_add_capability(Editor *editor, SpvCapability capability);
/* An OpDecorate or OpMemberDecorate. */
void editor_annotate(Editor *editor, SpvOp opcode, Words words);

/* Adds a type, or with `type` a constant or variable, after the module's own. Returns its id. */
uint32_t editor_declare(Editor *editor, SpvOp opcode, uint32_t type, Words operands);

/* uint, or a vector of 2 to 4. It is declared before all else, so that any type may hold it. */
uint32_t editor_uint_type(Editor *editor, unsigned count);
uint32_t editor_uint(Editor *editor, uint32_t value);
/* The same id each time, since a copy of a pointer must have the very type of its operand. */
uint32_t editor_pointer_type(Editor *editor, SpvStorageClass storage, uint32_t pointee);

/* Declares a global variable, and lists it in the entry point where the version asks for that. */
uint32_t editor_add_variable(Editor *editor, SpvStorageClass storage, uint32_t pointee);
/* Makes sure that the entry point lists a global variable, or does not, as the version asks. */
void editor_list_variable(Editor *editor, uint32_t variable, SpvStorageClass storage);
void editor_unlist_variable(Editor *editor, uint32_t variable);

/* Where code must be inserted to run before all of the entry point's own. */
const Instruction *module_entry_start(const Module *module);
