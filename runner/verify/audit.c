#include "runner/verify/audit.h"

#include <math.h>

bool audit_leaves(ReferenceScalar allowed, ScalarKind kind, uint64_t own, bool has_tolerance)
{
    if (allowed.state == REFERENCE_UNBOUNDED)
        return !has_tolerance || !isfinite(scalar_value(kind, own));
    return allowed.state == REFERENCE_VARIES;
}

void audit_clear(Audit *audit)
{
    g_free(audit->reason);
    g_free(audit->unpromised_reason);
    *audit = (Audit){0};
}

/* For each scalar of an element, whether a tolerance is given. */
static bool *tolerance_coverage(const Check *check, uint32_t width)
{
    bool *covered = g_new0(bool, width);
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++) {
        for (guint n = 0; n < check->tolerances[kind]->len; n++) {
            const Part *part = &g_array_index(check->tolerances[kind], Part, n);
            memset(covered + part->first_scalar, true, part->scalar_count);
        }
    }
    return covered;
}

static bool audit_element(Audit *audit, ReferenceView view, uint32_t element,
                          const bool *has_tolerance, GError **error)
{
    const Buffer *buffer = view.memory->buffer;
    bool is_left = false;
    for (uint32_t n = 0; n < buffer->symbol->type->scalar_count; n++) {
        Slot slot = buffer->slots[n];
        uint64_t own;
        ReferenceScalar allowed = allowed_scalar(view, element, slot, &own);
        if (allowed.state == REFERENCE_UNDEFINED) {
            g_autofree char *origin = allowed_explain(view, element, slot);
            g_set_error(error, REFERENCE_ERROR, REFERENCE_ERROR_UNDEFINED,
                        "%s[%u] gets an undefined value, from %s", view.memory->name, element,
                        origin);
            return false;
        }
        if (!audit_leaves(allowed, slot.kind, own, has_tolerance[n])) {
            audit->any_checked |= allowed.state != REFERENCE_UNWRITTEN;
            continue;
        }
        is_left = true;
        if (!audit->reason)
            audit->reason = allowed_explain(view, element, slot);
    }
    audit->unchecked += is_left;
    return true;
}

static bool has_one_answer(const Check *check)
{
    return (check->source == EXPECT_EXPRESSIONS || check->source == EXPECT_BYTES) &&
           !check->any_order && !(check->uses & USES_FINAL);
}

static void note_unpromised(Audit *audit, ReferenceView view, uint32_t element,
                            const bool *has_tolerance)
{
    const Buffer *buffer = view.memory->buffer;
    for (uint32_t n = 0; n < buffer->symbol->type->scalar_count; n++) {
        Slot slot = buffer->slots[n];
        if (has_tolerance[n] ||
            allowed_scalar(view, element, slot, &(uint64_t){0}).state != REFERENCE_VARIES)
            continue;
        if (!audit->unpromised++)
            audit->unpromised_reason = allowed_explain(view, element, slot);
        return;
    }
}

bool audit_block(Audit *audit, ReferenceView view, const Check *check, const Block *block,
                 const bool *checked, GError **error)
{
    if (check->source != EXPECT_REFERENCE &&
        !reference_may_be_undefined(view.exchange->result, view.index))
        return true;
    g_autofree bool *has_tolerance =
        tolerance_coverage(check, view.memory->buffer->symbol->type->scalar_count);
    for (uint32_t k = 0; k < block->size; k++) {
        if (checked[k] && !audit_element(audit, view, block->indices[k], has_tolerance, error))
            return false;
        if (checked[k] && has_one_answer(check))
            note_unpromised(audit, view, block->indices[k], has_tolerance);
    }
    return true;
}
