#include "runner/launch/addresses.h"

#include "shaders/common/address.h"

/* One addressed buffer on the device. */
typedef struct {
    uint64_t allocation;
    const JobBuffer *shape;
} Placement;

struct Relocation {
    GArray *placements; /* in the order of the made-up addresses */
};

Relocation *relocation_new(const GArray *memories, const uint64_t *addresses)
{
    Relocation relocation = {g_array_new(false, false, sizeof(Placement))};
    for (guint n = 0; n < memories->len; n++) {
        Placement placement = {addresses[n], &g_array_index(memories, Memory, n).shape};
        if (placement.shape->addressed)
            g_array_append_val(relocation.placements, placement);
    }
    return g_memdup2(&relocation, sizeof relocation);
}

void relocation_free(Relocation *relocation)
{
    if (relocation)
        g_array_unref(relocation->placements);
    g_free(relocation);
}

/* Each of these two gives back any other number as it is. */

static uint64_t to_device(const Relocation *relocation, uint64_t address)
{
    uint64_t owner = address_owner(address);
    if (owner >= relocation->placements->len)
        return address;
    const Placement *placement = &g_array_index(relocation->placements, Placement, owner);
    return address - address_made_up(owner) + placement->allocation +
           placement->shape->bound_offset;
}

static uint64_t to_made_up(const Relocation *relocation, uint64_t address)
{
    for (guint n = 0; n < relocation->placements->len; n++) {
        const Placement *placement = &g_array_index(relocation->placements, Placement, n);
        uint64_t offset = address - placement->allocation;
        if (offset < placement->shape->size)
            return address_made_up(n) + offset - placement->shape->bound_offset;
    }
    return address;
}

void relocation_apply(const Relocation *relocation, uint8_t *bytes, size_t size)
{
    for (uint8_t *word = bytes; word + sizeof(uint64_t) <= bytes + size; word += sizeof(uint64_t))
        scalar_store(SCALAR_UINT64, word, to_device(relocation, scalar_load(SCALAR_UINT64, word)));
}

static void undo_stored(const Relocation *relocation, const Memory *memory, uint8_t *elements)
{
    const Buffer *buffer = memory->buffer;
    for (uint32_t n = 0; n < buffer->symbol->type->scalar_count; n++) {
        Slot slot = buffer->slots[n];
        for (size_t at = slot.offset; slot.kind == SCALAR_UINT64 && at < memory->bytes;
             at += memory->stride)
            scalar_store(slot.kind, elements + at,
                         to_made_up(relocation, scalar_load(slot.kind, elements + at)));
    }
}

/* An address that was given may lie anywhere, and be of any type. One that was stored may not. */
uint8_t *relocation_undo(const Relocation *relocation, const Memory *memory, const uint8_t *bytes)
{
    uint8_t *copy = g_memdup2(bytes, memory->shape.size);
    if (memory->buffer && memory->buffer->gets_addresses)
        undo_stored(relocation, memory, copy + memory->start);
    for (size_t at = memory->start; at + sizeof(uint64_t) <= memory->start + memory->bytes;
         at += sizeof(uint64_t)) {
        uint64_t initial = scalar_load(SCALAR_UINT64, memory_initial_at(memory, at));
        if (scalar_load(SCALAR_UINT64, bytes + at) == to_device(relocation, initial))
            scalar_store(SCALAR_UINT64, copy + at, initial);
    }
    return copy;
}
