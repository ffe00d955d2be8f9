#include "runner/load/own/view.h"

#include <string.h>

enum {
    MOST_COMPARED_BYTES = 1 << 20
};

const Type *view_open_element(const View *view)
{
    return view->type->members[view->type->length - 1].type->element;
}

static uint32_t header_bytes(const View *view)
{
    return view->has_header ? layout_part_offset(view->type, view->rule, view->type->length - 1)
                            : 0;
}

bool view_has_pointers(const View *view)
{
    return view->type && view->is_pointer &&
           memchr(view->is_pointer, true, view->type->scalar_count);
}

uint64_t view_least_bytes(const View *view)
{
    if (!view->type || !view->count)
        return header_bytes(view);
    g_autofree Slot *slots = layout_slots(view->type, view->rule);
    Slot last = slots[view->type->scalar_count - 1];
    return (uint64_t)(view->count - 1) * layout_extent(view->type, view->rule).stride +
           last.offset + scalar_info[last.kind].size;
}

const Type *view_with_length(const View *view, TypeTable *types, uint32_t length)
{
    const Type *type = view->type;
    const Type *array = type_table_array(types, view_open_element(view), length);
    g_autofree Member *members = g_memdup2(type->members, type->length * sizeof(Member));
    g_autofree char *name = g_strdup_printf("%s_of_%u", type->name, length);
    members[type->length - 1].type = array;
    return array ? type_table_struct(types, name, members, type->length) : NULL;
}

/* From `start` on, marks each byte where a scalar of such elements starts with its kind. */
static void mark_scalars(uint8_t *marks, size_t size, size_t start, const Type *type,
                         LayoutRule rule, size_t stride)
{
    g_autofree Slot *slots = layout_slots(type, rule);
    for (; start < size; start += stride) {
        for (uint32_t n = 0; n < type->scalar_count && start + slots[n].offset < size; n++)
            marks[start + slots[n].offset] =
                slots[n].kind == SCALAR_BOOL ? SCALAR_UINT32 : slots[n].kind;
    }
}

static bool is_raw_words(const Type *type, uint32_t stride)
{
    const ScalarInfo *info = &scalar_info[type->scalar];
    return type->kind == TYPE_SCALAR && type->scalar != SCALAR_BOOL && !info->is_float &&
           !info->is_signed && stride == info->size;
}

bool view_accepts(const View *view, const Type *type, LayoutRule rule, uint32_t count)
{
    uint64_t stride = layout_extent(type, rule).stride;
    if (!view->type || view->is_raw ||
        (view->type->kind == TYPE_STRUCT && is_raw_words(type, stride)))
        return true;
    const Type *element = view->has_header ? view_open_element(view) : view->type;
    uint64_t own_stride = layout_extent(element, view->rule).stride;
    if (view->has_header && type == element && rule == view->rule &&
        header_bytes(view) % stride == 0)
        return true;
    uint64_t wanted =
        view->count ? view_least_bytes(view) : header_bytes(view) + own_stride * stride;
    size_t size = MIN(MIN(wanted, stride * count), MOST_COMPARED_BYTES);
    g_autofree uint8_t *own = g_malloc0(size);
    g_autofree uint8_t *given = g_malloc0(size);
    if (view->has_header)
        mark_scalars(own, size, 0, view->type, view->rule, size);
    mark_scalars(own, size, header_bytes(view), element, view->rule, own_stride);
    mark_scalars(given, size, 0, type, rule, stride);
    /* The padding at the end of one struct may be where the open array would go on. */
    while (count == 1 && view->has_header && size > header_bytes(view) && !given[size - 1])
        size--;
    return memcmp(own, given, size) == 0;
}

char *view_describe(const View *view)
{
    if (!view->type)
        return g_strdup("a type of its own");
    bool is_one = view->has_header || view->count == 1;
    g_autofree char *length = view->count ? g_strdup_printf("[%u]", view->count) : g_strdup("[]");
    return g_strdup_printf("%s%s in %s", view->type->name, is_one ? "" : length,
                           layout_names[view->rule]);
}
