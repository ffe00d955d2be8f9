#include "runner/verify/prober.h"

#include "runner/evidence/witness.h"

bool prober_audit(const Prober *prober, ReferenceView view, size_t offset, ScalarKind kind,
                  bool is_exact, GError **error)
{
    if (!view.exchange || !reference_may_be_undefined(view.exchange->result, view.index))
        return true;
    uint32_t element = offset / view.memory->stride;
    Slot slot = {kind, offset % view.memory->stride};
    ReferenceState state = allowed_scalar(view, element, slot, &(uint64_t){0}).state;
    Audit *audit = &prober->state->audit;
    if (state == REFERENCE_VARIES && is_exact && !audit->unpromised++)
        audit->unpromised_reason = allowed_explain(view, element, slot);
    if (state != REFERENCE_UNDEFINED)
        return true;
    g_autofree char *origin = allowed_explain(view, element, slot);
    g_set_error(error, REFERENCE_ERROR, REFERENCE_ERROR_UNDEFINED,
                "%s[%u] gets an undefined value, from %s", view.memory->name, element, origin);
    return false;
}

ReferenceView prober_view(const Prober *prober)
{
    return (ReferenceView){prober->site.reference, prober->site.memory, prober->check->buffer};
}

bool prober_add_wrong(Prober *prober, size_t offset)
{
    const Check *check = prober->check;
    uint32_t element = offset / prober->site.memory->stride;
    if (element == prober->last_wrong)
        return prober->is_shown;
    prober->last_wrong = element;
    witness_add_element(prober->outcome, prober->site.memory, check->buffer, element);
    if (check->source == EXPECT_BUFFER)
        witness_add_element(prober->outcome, prober->other, check->likeness.other,
                            offset / prober->other->stride);
    return prober->is_shown = findings_add(prober->findings, element);
}
