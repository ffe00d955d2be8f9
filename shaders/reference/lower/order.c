/* The order of blocks, and what follows from it. */
#include "shaders/reference/lower/lowering.h"

const Instruction *block_terminator(const Instruction *label)
{
    const Instruction *at = label;
    while (at[1].opcode != SpvOpLabel && at[1].opcode != SpvOpFunctionEnd)
        at++;
    while (at->opcode == SpvOpLine || at->opcode == SpvOpNoLine)
        at--;
    return at;
}

/* In the order in which they must be put last. */
static void push_labels(const Module *module, const Instruction *at, GArray *stack)
{
    for (unsigned n = at->count; n--;) {
        if (at->is_id[n] && module_definition(module, at->operands[n])->opcode == SpvOpLabel)
            g_array_append_val(stack, at->operands[n]);
    }
}

/* Depth first. A label with this bit set stands for leaving its block. */
#define LEAVING (UINT32_C(1) << 31)

static GArray *post_order(const Module *module, uint32_t entry, bool follows_merges)
{
    GArray *order = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) stack = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_array_append_val(stack, entry);
    while (stack->len) {
        uint32_t *top = &g_array_index(stack, uint32_t, stack->len - 1);
        uint32_t label = *top & ~LEAVING;
        if (*top & LEAVING)
            g_array_append_val(order, label);
        if (!g_hash_table_add(seen, GUINT_TO_POINTER(label))) {
            g_array_set_size(stack, stack->len - 1);
            continue;
        }
        *top |= LEAVING;
        const Instruction *terminator = block_terminator(module_definition(module, label));
        push_labels(module, terminator, stack);
        if (follows_merges && (terminator[-1].opcode == SpvOpLoopMerge ||
                               terminator[-1].opcode == SpvOpSelectionMerge))
            push_labels(module, terminator - 1, stack);
    }
    return order;
}

GArray *order_blocks(const Module *module, const Instruction *function)
{
    GArray *order = g_array_new(false, false, sizeof(uint32_t));
    const Instruction *entry = function;
    while (entry->opcode != SpvOpLabel && entry->opcode != SpvOpFunctionEnd)
        entry++;
    if (entry->opcode != SpvOpLabel)
        return order;
    g_autoptr(GArray) reached = post_order(module, entry->result, false);
    g_autoptr(GArray) structured = post_order(module, entry->result, true);
    g_autoptr(GHashTable) is_reached = g_hash_table_new(NULL, NULL);
    for (unsigned n = 0; n < reached->len; n++)
        g_hash_table_add(is_reached, GUINT_TO_POINTER(g_array_index(reached, uint32_t, n)));
    for (unsigned n = structured->len; n--;) {
        uint32_t label = g_array_index(structured, uint32_t, n);
        if (g_hash_table_contains(is_reached, GUINT_TO_POINTER(label)))
            g_array_append_val(order, label);
    }
    return order;
}

/* A block may repeat if its paths come to a branch back to it, or to one before it. */
void mark_loop_exits(Code *code)
{
    uint32_t count = code->blocks->len;
    g_autofree uint32_t *earliest = g_new(uint32_t, count);
    uint32_t loop_start = NO_BLOCK; /* the earliest of the loops that this block is in */
    for (uint32_t index = count; index--;) {
        Block *block = &g_array_index(code->blocks, Block, index);
        earliest[index] = NO_BLOCK;
        for (uint32_t n = 0; n <= block->case_count; n++) {
            uint32_t target = code_target(code, block, n);
            if (target < count)
                earliest[index] = MIN(earliest[index], target <= index ? target : earliest[target]);
            if (target <= index)
                loop_start = MIN(loop_start, target);
        }
        block->leaves_loop = loop_start <= index && earliest[index] > index;
    }
}
