/* Pointers that are buffer addresses. As a value, one is the made-up address itself. */
#include "shaders/common/address.h"
#include "shaders/reference/lower/lowering.h"

static const Variable *new_range(Lowering *lowering, size_t index)
{
    static const SpirvType byte = {SPIRV_INTEGER, .width = 8, .count = 1, .scalars = 1};
    static const SpirvType bytes = {SPIRV_ARRAY, .scalars = 1, .element = &byte};
    const ReferenceRange *range = &lowering->code->launch.addressed[index];
    /* It has no type of its own, so a finding counts bytes. */
    g_autofree char *name = g_strconcat("the bytes of ", range->name, NULL);
    Variable variable = {g_intern_string(name), SpvStorageClassPhysicalStorageBuffer,
                         {&bytes, .unit = 1},   lowering->buffers->pdata[range->buffer],
                         range->offset,         range->size,
                         address_made_up(index)};
    Variable *kept = g_memdup2(&variable, sizeof variable);
    g_ptr_array_add(lowering->code->variables, kept);
    return kept;
}

static void find_ranges(Lowering *lowering)
{
    size_t count = lowering->code->launch.addressed_count;
    if (lowering->addressed)
        return;
    lowering->addressed = g_new(const Variable *, count + 1);
    g_ptr_array_add(lowering->allocations, lowering->addressed);
    for (size_t n = 0; n < count; n++)
        lowering->addressed[n] = new_range(lowering, n);
    lowering->addressed[count] =
        lower_null_pointer(lowering, "the memory at an address that no buffer has").variable;
}

Pointer pointer_from_address(Lowering *lowering, Reg address, const SpirvType *pointee)
{
    uint32_t count = lowering->code->launch.addressed_count;
    find_ranges(lowering);
    Reg centred = lower_with_constant(lowering, SpvOpIAdd, address, ADDRESS_REACH);
    Reg tag = lower_with_constant(lowering, SpvOpShiftRightLogical, centred, ADDRESS_OFFSET_BITS);
    Reg owner = lower_with_constant(lowering, SpvOpISub, tag, ADDRESS_FIRST_TAG);
    Reg is_known = lower_with_constant(lowering, SpvOpULessThan, owner, count);
    Pointer pointer =
        pointer_among(lowering, count + 1,
                      lower_select(lowering, is_known, owner, lower_constant(lowering, count)));
    for (uint32_t n = 0; n < pointer.choice_count; n++) {
        const Variable *variable = lowering->addressed[n];
        pointer.choices[n] =
            (Pointer){variable,
                      {pointee},
                      variable->name,
                      lower_with_constant(lowering, SpvOpISub, address, variable->address)};
    }
    return pointer;
}

Reg pointer_to_address(Lowering *lowering, Pointer pointer)
{
    if (pointer.variable)
        return lower_with_constant(lowering, SpvOpIAdd, pointer.address,
                                   pointer.variable->address + pointer.offset);
    Reg address = 0;
    for (uint32_t n = 0; n < pointer.choice_count && !lowering->error; n++)
        address =
            lower_select(lowering, lower_with_constant(lowering, SpvOpIEqual, pointer.choice, n),
                         pointer_to_address(lowering, pointer.choices[n]), address);
    return address;
}
