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

static void relocate(const Relocation *relocation, uint8_t *word)
{
    scalar_store(SCALAR_UINT64, word, to_device(relocation, scalar_load(SCALAR_UINT64, word)));
}

void relocation_apply_to_value(const Relocation *relocation, uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at + sizeof(uint64_t) <= size; at += sizeof(uint32_t))
        relocate(relocation, bytes + at);
}

static void add_offsets(GArray *offsets, const Slot *slots, uint32_t count)
{
    for (uint32_t n = 0; n < count; n++) {
        if (slots_fit_address(slots + n, count - n))
            g_array_append_val(offsets, (size_t){slots[n].offset});
    }
}

/* Where in an element `init` may have put an address. Elsewhere, data may look like one. */
static GArray *find_given(const Buffer *buffer)
{
    GArray *offsets = g_array_new(false, false, sizeof(size_t));
    for (guint n = 0; buffer && n < buffer->init.parts->len; n++) {
        const Part *part = &g_array_index(buffer->init.parts, Part, n);
        if (part->holds_address)
            add_offsets(offsets, buffer->slots + part->first_scalar, part->scalar_count);
    }
    return offsets;
}

/* Of the nth of these offsets, counted on through the elements; SIZE_MAX after the last. */
static size_t nth_place(const Memory *memory, const GArray *offsets, size_t nth)
{
    if (!offsets->len || nth / offsets->len >= memory->buffer->symbol->count)
        return SIZE_MAX;
    return memory->start + nth / offsets->len * memory->stride +
           g_array_index(offsets, size_t, nth % offsets->len);
}

void relocation_apply(const Relocation *relocation, const Memory *memory, uint8_t *bytes)
{
    g_autoptr(GArray) given = find_given(memory->buffer);
    for (size_t n = 0, at; (at = nth_place(memory, given, n)) != SIZE_MAX; n++)
        relocate(relocation, bytes + at);
}

uint8_t *relocation_undo(const Relocation *relocation, Memory *memory, const uint8_t *bytes)
{
    uint8_t *copy = g_memdup2(bytes, memory->shape.size);
    const Buffer *buffer = memory->buffer;
    g_autoptr(GArray) given = find_given(buffer);
    for (size_t n = 0, at; (at = nth_place(memory, given, n)) != SIZE_MAX; n++) {
        uint64_t initial = scalar_load(SCALAR_UINT64, memory_initial_at(memory, at));
        if (scalar_load(SCALAR_UINT64, bytes + at) == to_device(relocation, initial))
            scalar_store(SCALAR_UINT64, copy + at, initial);
    }
    g_autoptr(GArray) any = g_array_new(false, false, sizeof(size_t));
    if (buffer)
        add_offsets(any, buffer->slots, buffer->symbol->type->scalar_count);
    for (size_t n = 0, at; (at = nth_place(memory, any, n)) != SIZE_MAX; n++) {
        uint64_t stored = scalar_load(SCALAR_UINT64, copy + at);
        if (stored == scalar_load(SCALAR_UINT64, memory_initial_at(memory, at)))
            continue;
        if (buffer->gets_addresses)
            scalar_store(SCALAR_UINT64, copy + at, to_made_up(relocation, stored));
        else
            memory->has_stray_address |= to_made_up(relocation, stored) != stored;
    }
    return copy;
}
