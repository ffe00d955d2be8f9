/* What flow.c asks about a function's blocks. */
#include "shaders/translate/translator.h"

bool block_ends_at(const Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    return opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge ||
           (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable);
}

const Instruction *block_first(Translator *translator, uint32_t block)
{
    return module_definition(translator->module, block) + 1;
}

const Instruction *block_last(Translator *translator, uint32_t block)
{
    const Instruction *instruction = block_first(translator, block);
    while (!block_ends_at(instruction) && instruction[1].opcode != SpvOpFunctionEnd)
        instruction++;
    return instruction;
}

/* Adds each block that the instruction names, unless it was seen. */
static void add_targets(Translator *translator, const Instruction *branch, GHashTable *seen,
                        GArray *blocks)
{
    for (unsigned i = 0; i < branch->count; i++) {
        uint32_t id = branch->operands[i];
        if (branch->is_id[i] && module_definition(translator->module, id)->opcode == SpvOpLabel &&
            g_hash_table_add(seen, GUINT_TO_POINTER(id)))
            g_array_append_val(blocks, id);
    }
}

/* The other case that this one leads to, or 0. */
static uint32_t find_fallthrough(Translator *translator, uint32_t start, GHashTable *cases,
                                 const Exit *exits)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) blocks = g_array_new(false, false, sizeof(uint32_t));
    g_hash_table_add(seen, GUINT_TO_POINTER(start));
    g_array_append_val(blocks, start);
    for (unsigned i = 0; i < blocks->len; i++) {
        uint32_t block = g_array_index(blocks, uint32_t, i);
        if (exit_find(exits, block))
            continue;
        if (block != start && g_hash_table_contains(cases, GUINT_TO_POINTER(block)))
            return block;
        const Instruction *last = block_last(translator, block);
        bool is_header = last->opcode == SpvOpLoopMerge || last->opcode == SpvOpSelectionMerge;
        add_targets(translator, last + is_header, seen, blocks);
    }
    return 0;
}

GArray *block_cases(Translator *translator, const Instruction *branch, const Exit *exits)
{
    g_autoptr(GHashTable) cases = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) listed = g_array_new(false, false, sizeof(uint32_t));
    add_targets(translator, branch, cases, listed);
    /* The instruction names the default first, and a reader expects it last. */
    uint32_t fallback = branch->operands[1];
    g_array_append_val(g_array_remove_index(listed, 0), fallback);

    g_autoptr(GHashTable) next = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) fallen_into = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < listed->len; i++) {
        uint32_t block = g_array_index(listed, uint32_t, i);
        void *following = GUINT_TO_POINTER(find_fallthrough(translator, block, cases, exits));
        g_hash_table_insert(next, GUINT_TO_POINTER(block), following);
        g_hash_table_add(fallen_into, following);
    }
    GArray *ordered = g_array_new(true, false, sizeof(uint32_t));
    for (unsigned i = 0; i < listed->len; i++) {
        uint32_t block = g_array_index(listed, uint32_t, i);
        if (g_hash_table_contains(fallen_into, GUINT_TO_POINTER(block)))
            continue;
        while (g_hash_table_remove(cases, GUINT_TO_POINTER(block))) {
            g_array_append_val(ordered, block);
            block = GPOINTER_TO_UINT(g_hash_table_lookup(next, GUINT_TO_POINTER(block)));
        }
    }
    /* Cases that fall into each other in a circle. */
    if (ordered->len < listed->len)
        translator_refuse_instruction(translator, branch);
    return ordered;
}

Exit *exit_find(const Exit *exits, uint32_t block)
{
    while (exits && exits->block != block)
        exits = exits->outer;
    return (Exit *)exits;
}
