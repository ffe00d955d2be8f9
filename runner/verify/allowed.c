#include "runner/verify/allowed.h"

#include <math.h>

static size_t offset_of(ReferenceView view, uint32_t element, Slot slot)
{
    return view.memory->start + element * view.memory->stride + slot.offset;
}

ReferenceScalar allowed_scalar(ReferenceView view, uint32_t element, Slot slot, uint64_t *bits)
{
    const ScalarInfo *info = &scalar_info[slot.kind];
    size_t offset = offset_of(view, element, slot);
    const uint8_t *bytes = view.exchange->bytes->pdata[view.index];
    const uint8_t *is_poison = view.exchange->poison->pdata[view.index];
    ReferenceScalar scalar =
        reference_scalar(view.exchange->result, view.index, offset, info->size, info->is_float);
    *bits = scalar_load(slot.kind, bytes + offset);
    if (scalar.state == REFERENCE_UNDEFINED && is_poison && is_poison[offset] &&
        view.memory->initial &&
        *bits == scalar_load(slot.kind, memory_initial(view.memory, element) + slot.offset))
        scalar.state = REFERENCE_UNWRITTEN;
    return scalar;
}

bool allowed_has(ReferenceScalar allowed, ScalarKind kind, uint64_t own, uint64_t bits)
{
    if (allowed.state == REFERENCE_EXACT)
        return scalar_canonical(kind, bits) == scalar_canonical(kind, own) ||
               (scalar_is_denormal(kind, own) && scalar_value(kind, bits) == 0);
    if (allowed.state != REFERENCE_BOUNDED)
        return true;
    Real value = scalar_value(kind, bits);
    return isnan(allowed.low) ? isnan(value) : value >= allowed.low && value <= allowed.high;
}

char *allowed_explain(ReferenceView view, uint32_t element, Slot slot)
{
    return reference_explain(view.exchange->result, view.index, offset_of(view, element, slot),
                             scalar_info[slot.kind].size);
}
