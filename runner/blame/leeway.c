#include "runner/blame/leeway.h"

#include "runner/evidence/witness.h"
#include "runner/result/distance.h"
#include "runner/result/match.h"
#include "runner/verify/allowed.h"

typedef struct {
    const StandIn *stand_in;
    GArray *memories;
    bool is_ruled_out;
    char *reason; /* for the first value that differs from the reference's own, but may */
} Search;

static ReferenceView view_of(const Search *search, unsigned buffer)
{
    return (ReferenceView){&search->stand_in->exchange,
                           &g_array_index(search->memories, Memory, buffer), buffer};
}

/* `has_changed` says whether it differs from what the buffer held at first. */
static void consider(Search *search, ReferenceView view, uint32_t element, Slot slot, uint64_t bits,
                     bool has_changed)
{
    uint64_t own;
    ReferenceScalar allowed = allowed_scalar(view, element, slot, &own);
    if (allowed.state == REFERENCE_UNWRITTEN)
        search->is_ruled_out |= has_changed;
    else if (!allowed_has(allowed, slot.kind, own, bits))
        search->is_ruled_out = true;
    else if (allowed.state != REFERENCE_EXACT && bits != own && !search->reason)
        search->reason = allowed_explain(view, element, slot);
}

static void consider_element(Search *search, const WrongElement *wrong)
{
    if (wrong->buffer >= search->stand_in->setup->plan->buffers->len)
        return;
    ReferenceView view = view_of(search, wrong->buffer);
    const Buffer *buffer = view.memory->buffer;
    const uint8_t *initial = g_bytes_get_region(wrong->initial, 1, 0, buffer->stride);
    const uint8_t *final = g_bytes_get_region(wrong->final, 1, 0, buffer->stride);
    if (!initial || !final || wrong->element >= buffer->symbol->count)
        return;
    for (uint32_t n = 0; n < buffer->symbol->type->scalar_count; n++) {
        Slot slot = buffer->slots[n];
        uint64_t bits = scalar_load(slot.kind, final + slot.offset);
        consider(search, view, wrong->element, slot, bits,
                 bits != scalar_load(slot.kind, initial + slot.offset));
    }
}

/* Of a buffer with `compare`. */
static void consider_answer(Search *search, const Check *check, const Result *failure)
{
    ReferenceView view = view_of(search, check->buffer);
    const Buffer *buffer = view.memory->buffer;
    g_autoptr(Values) values = values_read(failure, view.memory->name);
    for (uint32_t element = 0; values && element < buffer->symbol->count; element++) {
        uint64_t bits;
        for (uint32_t n = 0;
             n < buffer->symbol->type->scalar_count && values_get(values, element, n, &bits); n++)
            consider(search, view, element, buffer->slots[n], bits, false);
    }
}

/* Why a scalar of the buffer may differ from the reference's, for the first that may; or NULL. */
static char *find_variation(ReferenceView view)
{
    const Buffer *buffer = view.memory->buffer;
    for (uint32_t element = 0; element < buffer->symbol->count; element++) {
        for (uint32_t n = 0; n < buffer->symbol->type->scalar_count; n++) {
            ReferenceState state =
                allowed_scalar(view, element, buffer->slots[n], &(uint64_t){0}).state;
            if (state > REFERENCE_EXACT && state != REFERENCE_UNDEFINED)
                return allowed_explain(view, element, buffer->slots[n]);
        }
    }
    return NULL;
}

char *leeway_find(const StandIn *stand_in, const Result *failure)
{
    const Plan *plan = stand_in->setup->plan;
    g_autoptr(GArray) memories = memories_plan(stand_in->setup);
    g_autoptr(GArray) elements = witness_elements(failure->witness);
    Search search = {stand_in, memories};
    for (guint n = 0; n < elements->len; n++)
        consider_element(&search, &g_array_index(elements, WrongElement, n));
    for (guint n = 0; n < plan->checks->len; n++) {
        const Check *check = plan->checks->pdata[n];
        if (check->source == EXPECT_DEVICES && !check->any_order)
            consider_answer(&search, check, failure);
    }
    g_autofree char *reason = search.reason;
    if (search.is_ruled_out)
        return NULL;
    if (witness_has_relation(failure->witness)) {
        for (guint n = 0; !reason && n < plan->buffers->len; n++)
            reason = find_variation(view_of(&search, n));
        return reason ? g_strdup_printf("the reference meets the expectation with one of many "
                                        "answers, which differ because of %s",
                                        reason)
                      : NULL;
    }
    if (reason)
        return g_strdup_printf("what came back may be right, because of %s", reason);
    return result_has_answer(failure)
               ? g_strdup("the reference rules out none of this device's values that were kept")
               : NULL;
}

bool leeway_rules_out_invariant(const StandIn *stand_in, const Result *failure)
{
    const Plan *plan = stand_in->setup->plan;
    g_autoptr(GArray) memories = memories_plan(stand_in->setup);
    Search search = {stand_in, memories};
    for (guint n = 0; n < plan->checks->len; n++) {
        const Check *check = plan->checks->pdata[n];
        if (check->is_subgroup_invariant && !check->any_order)
            consider_answer(&search, check, failure);
    }
    g_free(search.reason);
    return search.is_ruled_out;
}
