#include "runner/plan/buffer.h"

#include <string.h>

bool contents_are_given(const Contents *contents)
{
    return contents->elements.size || contents->parts->len;
}

bool *contents_coverage(const Contents *contents, const Type *type)
{
    bool *covered = g_new(bool, type->scalar_count);
    memset(covered, contents->elements.size != 0, type->scalar_count);
    for (guint n = 0; n < contents->parts->len; n++) {
        const Part *part = &g_array_index(contents->parts, Part, n);
        memset(covered + part->first_scalar, true, part->scalar_count);
    }
    return covered;
}

size_t buffer_bytes(const Buffer *buffer)
{
    return (size_t)buffer->symbol->count * buffer->stride;
}

static bool is_word(Slot slot)
{
    return slot.kind == SCALAR_UINT32 || slot.kind == SCALAR_INT32;
}

bool slots_fit_address(const Slot *slots, uint32_t count)
{
    return slots->kind == SCALAR_UINT64 || slots->kind == SCALAR_INT64 ||
           (count > 1 && is_word(slots[0]) && is_word(slots[1]) &&
            slots[1].offset == slots[0].offset + sizeof(uint32_t));
}
