#include "runner/kernel/module.h"

#include <spirv-tools/libspirv.h>

enum {
    VERSION_WORD = 1,
    BOUND_WORD = 3,
    HEADER_WORDS = 5,
};

typedef struct {
    Module *module;
    uint32_t *at;
} Indexer;

static spv_result_t add_instruction(void *data, const spv_parsed_instruction_t *parsed)
{
    Indexer *indexer = data;
    uint32_t skipped = 1 + (parsed->type_id != 0) + (parsed->result_id != 0);
    Instruction instruction = {parsed->opcode, parsed->type_id, parsed->result_id,
                               indexer->at + skipped, parsed->num_words - skipped};
    indexer->module->definitions[parsed->result_id] = indexer->module->instructions->len;
    g_array_append_val(indexer->module->instructions, instruction);
    indexer->at += parsed->num_words;
    return SPV_SUCCESS;
}

Module *module_new(const uint32_t *words, size_t word_count)
{
    Module *module = g_new(Module, 1);
    *module = (Module){
        .words = g_memdup2(words, word_count * sizeof *words),
        .word_count = word_count,
        .version = words[VERSION_WORD],
        .instructions = g_array_new(false, false, sizeof(Instruction)),
        .definitions = g_new0(guint, words[BOUND_WORD]),
    };
    /* What does not parse is the validator's to report. */
    spv_context context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    spvBinaryParse(context, &(Indexer){module, module->words + HEADER_WORDS}, words, word_count,
                   NULL, add_instruction, NULL);
    spvContextDestroy(context);
    return module;
}

void module_free(Module *module)
{
    if (!module)
        return;
    g_free(module->words);
    g_free(module->definitions);
    g_array_unref(module->instructions);
    g_free(module);
}

const Instruction *module_next(const Module *module, const Instruction *previous, SpvOp opcode)
{
    const Instruction *first = (const Instruction *)module->instructions->data;
    for (size_t n = previous ? previous - first + 1 : 0; n < module->instructions->len; n++) {
        if (first[n].opcode == opcode)
            return &first[n];
    }
    return NULL;
}

bool module_has_capability(const Module *module, SpvCapability capability)
{
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpCapability));) {
        if (at->operands[0] == capability)
            return true;
    }
    return false;
}

void module_add_capability(Module **module, SpvCapability capability)
{
    if (module_has_capability(*module, capability))
        return;
    const uint32_t instruction[] = {2 << SpvWordCountShift | SpvOpCapability, capability};
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_vals(words, (*module)->words, (*module)->word_count);
    g_array_insert_vals(words, HEADER_WORDS, instruction, G_N_ELEMENTS(instruction));
    module_free(*module);
    *module = module_new((const uint32_t *)words->data, words->len);
}

const Instruction *module_definition(const Module *module, uint32_t id)
{
    return &g_array_index(module->instructions, Instruction, module->definitions[id]);
}

const Instruction *module_type_of(const Module *module, uint32_t id)
{
    return module_definition(module, module_definition(module, id)->type);
}

const Instruction *module_component_type(const Module *module, uint32_t id)
{
    const Instruction *type = module_type_of(module, id);
    return type->opcode == SpvOpTypeVector ? module_definition(module, type->operands[0]) : type;
}

bool module_constant(const Module *module, const Program *program, uint32_t id, uint64_t *value)
{
    const Instruction *at = module_definition(module, id);
    if (at->opcode != SpvOpConstant && at->opcode != SpvOpSpecConstant)
        return false;
    *value = at->operands[0];
    const uint32_t *found = module_decoration(module, id, NO_MEMBER, SpvDecorationSpecId);
    for (size_t n = 0; found && n < program->specialization_count; n++) {
        if (program->specializations[n].id == found[1])
            *value = program->specializations[n].bits;
    }
    return true;
}

const Instruction *module_pointee(const Module *module, uint32_t id)
{
    return module_definition(module, module_type_of(module, id)->operands[1]);
}

uint32_t *module_decoration(const Module *module, uint32_t id, int member, SpvDecoration decoration)
{
    SpvOp opcode = member == NO_MEMBER ? SpvOpDecorate : SpvOpMemberDecorate;
    /* Decorations stand before all that they decorate. */
    for (guint n = 0; n < module->definitions[id]; n++) {
        const Instruction *at = &g_array_index(module->instructions, Instruction, n);
        if (at->opcode != opcode || at->operands[0] != id)
            continue;
        uint32_t *found = at->operands + (member == NO_MEMBER ? 1 : 2);
        if (*found == decoration && (member == NO_MEMBER || at->operands[1] == (uint32_t)member))
            return found;
    }
    return NULL;
}

int64_t module_binding(const Module *module, uint32_t pointer)
{
    const Instruction *root = module_definition(module, pointer);
    while (root->opcode == SpvOpAccessChain || root->opcode == SpvOpInBoundsAccessChain ||
           root->opcode == SpvOpCopyObject)
        root = module_definition(module, root->operands[0]);
    const uint32_t *binding =
        module_decoration(module, root->result, NO_MEMBER, SpvDecorationBinding);
    return binding ? (int64_t)binding[1] : -1;
}
