#include "runner/types/layout.h"

const char *const layout_names[] = {"std430", "std140", "scalar", "opencl", NULL};

static const struct {
    bool vectors_align_whole;     /* to their size, counting three components as four */
    bool three_take_four;         /* a 3-vector's size includes a fourth component */
    bool pads_tail;               /* a struct or array ends on its alignment */
    uint32_t aggregate_alignment; /* the least, for a struct or an array's elements */
} rules[] = {
    [LAYOUT_STD430] = {true, false, true, 1},
    [LAYOUT_STD140] = {true, false, true, 16},
    [LAYOUT_SCALAR] = {false, false, false, 1},
    [LAYOUT_OPENCL] = {true, true, true, 1},
};

static uint32_t round_up(uint32_t bytes, uint32_t alignment)
{
    return (bytes + alignment - 1) / alignment * alignment;
}

static Extent vector_extent(const Type *type, LayoutRule rule)
{
    uint32_t component = scalar_info[type->scalar].size;
    uint32_t whole = component * (type->length == 3 ? 4 : type->length);
    return (Extent){
        .size = rules[rule].three_take_four ? whole : component * type->length,
        .alignment = rules[rule].vectors_align_whole ? whole : component,
    };
}

static Extent array_extent(const Type *type, LayoutRule rule)
{
    Extent element = layout_extent(type->element, rule);
    return (Extent){element.stride * (type->length - 1) + element.size, element.alignment};
}

/* The extent of the first `count` members, and where the last of them starts. */
static Extent members_extent(const Type *type, LayoutRule rule, uint32_t count, uint32_t *last)
{
    Extent extent = {.alignment = 1};
    for (uint32_t n = 0; n < count; n++) {
        Extent member = layout_extent(type->members[n].type, rule);
        *last = round_up(extent.size, member.alignment);
        extent.size = *last + member.size;
        extent.alignment = MAX(extent.alignment, member.alignment);
    }
    return extent;
}

Extent layout_extent(const Type *type, LayoutRule rule)
{
    Extent extent;
    uint32_t last;
    if (type->kind <= TYPE_VECTOR) {
        extent = vector_extent(type, rule);
    } else {
        extent = type->kind == TYPE_STRUCT ? members_extent(type, rule, type->length, &last)
                                           : array_extent(type, rule);
        extent.alignment = MAX(extent.alignment, rules[rule].aggregate_alignment);
        if (rules[rule].pads_tail)
            extent.size = round_up(extent.size, extent.alignment);
    }
    extent.stride = round_up(extent.size, MAX(extent.alignment, rules[rule].aggregate_alignment));
    return extent;
}

uint32_t layout_part_offset(const Type *type, LayoutRule rule, uint32_t index)
{
    if (type->kind == TYPE_VECTOR)
        return index * scalar_info[type->scalar].size;
    if (type->kind != TYPE_STRUCT)
        return index * layout_extent(type->element, rule).stride;
    uint32_t offset = 0;
    members_extent(type, rule, index + 1, &offset);
    return offset;
}

/* Takes the field's path. */
static void add_fields(GArray *fields, Field field, LayoutRule rule)
{
    const Type *type = field.type;
    if (type->kind <= TYPE_VECTOR) {
        g_array_append_val(fields, field);
        return;
    }
    Field part = field;
    for (uint32_t n = 0, end = 0; n < type->length; n++) {
        part.type = type_part(type, n);
        Extent extent = layout_extent(part.type, rule);
        bool is_member = type->kind == TYPE_STRUCT;
        uint32_t offset = is_member ? round_up(end, extent.alignment) : n * extent.stride;
        part.offset = field.offset + offset;
        part.path = is_member ? g_strdup_printf("%s.%s", field.path, type->members[n].name)
                              : g_strdup_printf("%s[%u]", field.path, n);
        add_fields(fields, part, rule);
        part.first_scalar += part.type->scalar_count;
        end = offset + extent.size;
    }
    g_free(field.path);
}

static void field_clear(gpointer field)
{
    g_free(((Field *)field)->path);
}

GArray *layout_fields(const Type *type, LayoutRule rule)
{
    GArray *fields = g_array_new(false, false, sizeof(Field));
    g_array_set_clear_func(fields, field_clear);
    add_fields(fields, (Field){g_strdup(""), type}, rule);
    return fields;
}

Slot *layout_slots(const Type *type, LayoutRule rule)
{
    g_autoptr(GArray) fields = layout_fields(type, rule);
    Slot *slots = g_new(Slot, type->scalar_count);
    for (guint n = 0; n < fields->len; n++) {
        const Field *field = &g_array_index(fields, Field, n);
        ScalarKind kind = field->type->scalar;
        for (uint32_t component = 0; component < field->type->length; component++) {
            uint32_t offset = field->offset + component * scalar_info[kind].size;
            slots[field->first_scalar + component] = (Slot){kind, offset};
        }
    }
    return slots;
}
