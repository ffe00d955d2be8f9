#include "runner/verify/padding.h"

#include <string.h>

#include "runner/verify/oracle.h"

static void free_fourth_components(const Symbol *symbol, bool *may_change)
{
    g_autoptr(GArray) fields = layout_fields(symbol->type, symbol->rule);
    for (guint n = 0; n < fields->len; n++) {
        const Field *field = &g_array_index(fields, Field, n);
        memset(may_change + field->offset, true, layout_extent(field->type, symbol->rule).size);
    }
}

GArray *padding_kept_bytes(const Setup *setup, const Check *check)
{
    const Buffer *buffer = setup->plan->buffers->pdata[check->buffer];
    const Symbol *symbol = buffer->symbol;
    g_autofree bool *may_change = g_new0(bool, buffer->stride);
    if (symbol->type->kind > TYPE_VECTOR &&
        setup_access(setup, check->buffer) & ACCESS_STORES_WHOLE)
        memset(may_change, true, buffer->stride);
    if (symbol->rule == LAYOUT_OPENCL && setup->facts.backend->opencl_types)
        free_fourth_components(symbol, may_change);

    g_autofree bool *expected = oracle_coverage(check, symbol->type);
    for (uint32_t n = 0; n < symbol->type->scalar_count; n++) {
        const Slot *slot = &buffer->slots[n];
        memset(may_change + slot->offset, expected[n] || check_is_open(check),
               scalar_info[slot->kind].size);
    }
    GArray *kept = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t offset = 0; offset < buffer->stride; offset++) {
        if (!may_change[offset])
            g_array_append_val(kept, offset);
    }
    return kept;
}
