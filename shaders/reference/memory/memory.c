#include "shaders/reference/memory/memory.h"

#include "shaders/reference/memory/stray.h"

enum {
    LARGEST_CELL_SHIFT = 3
};

Memory *memory_borrow(const ReferenceBuffer *buffer)
{
    Memory memory = {buffer->bytes, buffer->size, buffer->is_poison,
                     .cell_shift = LARGEST_CELL_SHIFT};
    return g_memdup2(&memory, sizeof memory);
}

Memory *memory_new(size_t size)
{
    Memory *memory = g_malloc0(sizeof *memory + size);
    *memory = (Memory){(uint8_t *)(memory + 1), size, .cell_shift = LARGEST_CELL_SHIFT};
    return memory;
}

void memory_forget_witnesses(Memory *memory)
{
    for (WitnessKind kind = 0; kind < WITNESS_KINDS; kind++)
        g_clear_pointer(&memory->witnesses[kind], g_free);
}

void memory_forget(Memory *memory)
{
    g_clear_pointer(&memory->writes, g_free);
    memory_forget_witnesses(memory);
    g_clear_pointer(&memory->taints, g_free);
    g_clear_pointer(&memory->bounds, g_free);
    g_clear_pointer(&memory->strays, strays_free);
}

void memory_free(Memory *memory)
{
    memory_forget(memory);
    g_free(memory);
}
