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

/* The header that the block branches back to, or NO_BLOCK. */
static uint32_t back_target(const Code *code, uint32_t index)
{
    const Block *block = code_block(code, index);
    for (uint32_t n = 0; n <= block->case_count; n++) {
        if (code_target(code, block, n) <= index)
            return code_target(code, block, n);
    }
    return NO_BLOCK;
}

typedef struct {
    uint32_t header;  /* of the innermost loop that the block is in, or NO_BLOCK */
    uint32_t outer;   /* for a header: that of the loop around its own */
    uint64_t repeats; /* a bit, by depth, for each loop whose next round it may lead to */
} Nesting;

/* Backwards, so that a loop is entered at its branch back and left at its header. */
static void find_nestings(Code *code, Nesting *nestings)
{
    uint32_t header = NO_BLOCK;
    unsigned depth = 0;
    for (uint32_t index = code->blocks->len; index--;) {
        Block *block = &g_array_index(code->blocks, Block, index);
        Nesting *own = &nestings[index];
        uint32_t back = back_target(code, index);
        bool ends_loop = back != NO_BLOCK && back != header;
        if (ends_loop) {
            nestings[back].outer = header;
            header = back;
            depth++;
        }
        uint64_t bit = depth < 64 ? UINT64_C(1) << depth : 0;
        own->header = header;
        own->repeats = back != NO_BLOCK ? bit : 0;
        for (uint32_t n = 0; n <= block->case_count; n++) {
            uint32_t target = code_target(code, block, n);
            if (target > index && target < code->blocks->len)
                own->repeats |= nestings[target].repeats;
        }
        block->leaves_loop = depth && !(own->repeats & bit);
        if (index != header)
            continue;
        own->repeats &= ~bit;
        header = own->outer;
        depth--;
        block->leaves_loop = depth && (depth >= 64 || !(own->repeats >> depth & 1));
    }
}

void mark_loop_exits(Code *code)
{
    g_autofree Nesting *nestings = g_new0(Nesting, code->blocks->len);
    find_nestings(code, nestings);
    /* A whole loop may lie on the way out of another. */
    for (uint32_t index = 0; index < code->blocks->len; index++) {
        Block *block = &g_array_index(code->blocks, Block, index);
        uint32_t header = nestings[index].header;
        uint32_t around = header == index ? nestings[index].outer : header;
        block->is_in_loop = header != NO_BLOCK;
        block->leaves_loop |= around != NO_BLOCK && code_block(code, around)->leaves_loop;
    }
}
