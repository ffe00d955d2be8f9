#include "shaders/reference/memory/placement.h"

#include <inttypes.h>

static uint32_t decoration_or_zero(const Module *module, uint32_t id, uint32_t member,
                                   SpvDecoration decoration)
{
    const uint32_t *words = module_decoration(module, id, member, decoration);
    return words ? *words : 0;
}

static uint64_t packed_size(const SpirvType *type, unsigned unit)
{
    return (uint64_t)MIN(type->scalars, 0x1p40) * unit;
}

uint64_t placement_stride(const Module *module, const Placement *whole)
{
    const SpirvType *type = whole->type;
    if (whole->unit)
        return packed_size(type->element, whole->unit);
    if (type->kind == SPIRV_ARRAY)
        return decoration_or_zero(module, type->id, NO_MEMBER, SpvDecorationArrayStride);
    bool crosses_lines = (type->kind == SPIRV_MATRIX) != whole->is_row_major;
    return crosses_lines ? whole->matrix_stride : type->width / 8;
}

Placement placement_part(const Module *module, const Placement *whole, uint32_t index,
                         uint64_t *offset)
{
    const SpirvType *type = whole->type;
    Placement part = *whole;
    part.type = spirv_part(type, index);
    if (type->kind != SPIRV_STRUCT) {
        *offset += index * placement_stride(module, whole);
        return part;
    }
    if (whole->unit) {
        for (uint32_t n = 0; n < index; n++)
            *offset += packed_size(type->members[n], whole->unit);
        return part;
    }
    *offset += decoration_or_zero(module, type->id, index, SpvDecorationOffset);
    part.matrix_stride = decoration_or_zero(module, type->id, index, SpvDecorationMatrixStride);
    part.is_row_major =
        part.matrix_stride && module_decoration(module, type->id, index, SpvDecorationRowMajor);
    part.is_coherent |= module_decoration(module, type->id, index, SpvDecorationCoherent) ||
                        module_decoration(module, type->id, index, SpvDecorationVolatile);
    return part;
}

/* The last part that starts at or before the offset. */
static uint32_t part_at(const Module *module, const Placement *whole, uint64_t offset)
{
    const SpirvType *type = whole->type;
    if (type->kind == SPIRV_MATRIX && whole->is_row_major)
        offset %= whole->matrix_stride;
    if (type->kind != SPIRV_STRUCT)
        return offset / MAX(placement_stride(module, whole), 1);
    uint32_t found = 0;
    uint64_t latest = 0;
    for (uint32_t n = 0; n < type->count; n++) {
        uint64_t start = 0;
        placement_part(module, whole, n, &start);
        if (start <= offset && start >= latest) {
            found = n;
            latest = start;
        }
    }
    return found;
}

const char *placement_member_name(const Module *module, const SpirvType *type, uint32_t index)
{
    const char *name = type->kind == SPIRV_STRUCT ? module_name(module, type->id, index) : NULL;
    /* glslang calls the contents of an HLSL buffer "@data". */
    return name && *name != '@' ? name : NULL;
}

void placement_describe(const Module *module, const Placement *whole, uint64_t offset,
                        GString *text)
{
    for (Placement at = *whole;
         at.type->kind >= SPIRV_VECTOR && at.type->scalars > 0 && at.type->kind <= SPIRV_STRUCT;) {
        uint32_t index = part_at(module, &at, offset);
        const char *name = placement_member_name(module, at.type, index);
        if (name)
            g_string_append_printf(text, "%s%s", text->len ? "." : "", name);
        else if (at.type->kind == SPIRV_VECTOR && index < 4)
            g_string_append_printf(text, ".%c", "xyzw"[index]);
        else if (at.type->kind != SPIRV_STRUCT || at.type->count > 1)
            g_string_append_printf(text, "[%" PRIu32 "]", index);
        uint64_t start = 0;
        at = placement_part(module, &at, index, &start);
        offset -= MIN(start, offset);
    }
}
