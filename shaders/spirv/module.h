/* A SPIR-V module, split into instructions and indexed by id. It never changes: see editor.h. */
#pragma once

#include <spirv/unified1/spirv.h>
#include <stdint.h>

#include "shaders/common/error.h"
#include "shaders/spirv/newer.h"

enum {
    SPIRV_HEADER_WORDS = 5,
    SPIRV_VERSION_WORD = 1,
    SPIRV_BOUND_WORD = 3,
};

/* As a module's header gives it. */
#define SPIRV_VERSION(minor) (0x10000u | (minor) << 8)

typedef struct {
    SpvOp opcode;
    uint32_t type;            /* 0 if it has none */
    uint32_t result;          /* likewise */
    const uint32_t *operands; /* the words after the opcode, type and result */
    unsigned count;
    const bool *is_id; /* for each operand */
    size_t offset;     /* in words, from the start of the module */
    SourceLine source;
} Instruction;

typedef struct Module {
    GBytes *code;
    const uint32_t *words;
    size_t word_count;
    uint32_t version;
    uint32_t bound;                 /* every id is below it */
    const Instruction *entry_point; /* compute: "main", or else the first; or NULL */
    uint32_t entry;                 /* its function */
    Instruction *instructions;      /* in order, so `instruction + 1` is the next */
    unsigned count;
    bool *is_id;             /* for each word */
    unsigned *definitions;   /* by id: an index into instructions */
    GPtrArray **annotations; /* by id: the instructions that name or decorate it, or NULL */
} Module;

/* Safe on any bytes. The functions below, and the rest of this library, need a valid module. */
Module *module_parse(GBytes *code, GError **error);
Module *module_ref(const Module *module);
void module_unref(Module *module);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_unref)

/* Sets an error for what SPIRV-Tools could not read, and says so if it may only be too old.
 * `newer` is an extension that the module names, or NULL. */
void module_fail_to_read(GError **error, SourceLine place, const char *verdict, const char *cause,
                         const NewerExtension *newer);

/* For a module that is not shared yet. False if it has no compute entry point of that name. */
bool module_choose_entry(Module *module, const char *name);
const char *module_entry_name(const Module *module);
/* The names of its compute entry points, ending with NULL. The caller frees the array alone. */
const char **module_entry_names(const Module *module);

/* For each id, whether the entry point's functions refer to it, or are it. The caller frees it. */
bool *module_find_used(const Module *module);
/* Of the entry point's shared variables, those with an initialiser: an alias may see their zeros.
 */
void module_mark_zeroed_shared(const Module *module, bool *is_used);

/* The next instruction with the opcode after `previous`, or the first if that is NULL. */
const Instruction *module_next(const Module *module, const Instruction *previous, SpvOp opcode);

bool module_has_capability(const Module *module, SpvCapability capability);
/* The operands of one of the entry point's execution modes; NULL if it is absent. */
const uint32_t *module_execution_mode(const Module *module, SpvExecutionMode mode);

const Instruction *module_definition(const Module *module, uint32_t id);
/* The type of a value. */
const Instruction *module_type_of(const Module *module, uint32_t id);
/* The type of a value's components, or its own if it is no vector. */
const Instruction *module_component_type(const Module *module, uint32_t id);
/* The type that a pointer points to. */
const Instruction *module_pointee(const Module *module, uint32_t id);
/* Where access chains and copies took a pointer from: as a rule, a variable or a parameter. */
const Instruction *module_pointer_root(const Module *module, uint32_t pointer);
/* The variable or constant that is this built-in, or NULL. */
const Instruction *module_builtin(const Module *module, SpvBuiltIn builtin);

/* Its first operand is then the pointer. */
static inline bool opcode_is_atomic(SpvOp opcode)
{
    return (opcode >= SpvOpAtomicLoad && opcode <= SpvOpAtomicXor) ||
           opcode == SpvOpAtomicFAddEXT || opcode == SpvOpAtomicFMinEXT ||
           opcode == SpvOpAtomicFMaxEXT;
}

static inline bool opcode_is_subgroup(SpvOp opcode)
{
    return (opcode >= SpvOpGroupNonUniformElect && opcode <= SpvOpGroupNonUniformQuadSwap) ||
           opcode == SpvOpGroupNonUniformRotateKHR;
}

/* In place of a member's index: the id itself. */
#define NO_MEMBER UINT32_MAX

/* NULL if the module gives none. */
const char *module_name(const Module *module, uint32_t id, uint32_t member);

/* The decoration's operands, of which there may be none; NULL if it is absent. */
const uint32_t *module_decoration(const Module *module, uint32_t id, uint32_t member,
                                  SpvDecoration decoration);
