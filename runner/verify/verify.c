#include "runner/verify/verify.h"

#include <string.h>

#include "runner/evidence/witness.h"
#include "runner/verify/multiset.h"
#include "runner/verify/oracle.h"
#include "runner/verify/padding.h"
#include "runner/verify/prefilter.h"
#include "runner/verify/values.h"

typedef struct {
    const Check *check;
    const Memory *memory;
    const Buffer *buffer;
    uint32_t width;   /* scalars in an element */
    bool is_open;     /* see check_is_open */
    Outcome *outcome; /* NULL if nothing has run */
    const ReferenceExchange *reference;
    CheckState *state;
    Findings *findings;
    Multiset *multiset; /* for `order: any` */
    Recorder *recorder; /* where the values are kept */
    GArray *kept;       /* see padding_kept_bytes */
    Oracle *oracle;
    /* For each scalar: */
    const Criterion *criteria;
    bool *initialised;
    uint64_t *expected; /* of the element in hand */
    uint64_t *got;

    const Block *block;
    const Column *satisfied;
    const Column *forbidden;
    const Column *twin;
} Verifier;

void check_state_clear(CheckState *state)
{
    g_free(state->stale);
    json_decref(state->values);
    tally_free(state->tally);
    audit_clear(&state->audit);
}

static void verifier_clear(Verifier *verifier)
{
    findings_free(verifier->findings);
    multiset_free(verifier->multiset);
    recorder_free(verifier->recorder);
    g_array_unref(verifier->kept);
    oracle_free(verifier->oracle);
    g_free(verifier->initialised);
    g_free(verifier->expected);
    g_free(verifier->got);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verifier, verifier_clear)

static uint64_t load(const Verifier *verifier, const uint8_t *element, uint32_t scalar)
{
    const Slot *slot = &verifier->buffer->slots[scalar];
    return scalar_load(slot->kind, element + slot->offset);
}

/* Describes the field if it is wrong. `judged` is false where the element must be unchanged. */
static bool describe_field(const Verifier *verifier, const Field *field, uint32_t place,
                           bool judged)
{
    uint32_t index = verifier->block->indices[place];
    g_autoptr(GString) remark = g_string_new(NULL);
    bool wrong = false;
    for (uint32_t n = field->first_scalar; n < field->first_scalar + field->type->length; n++) {
        const Criterion *criterion = &verifier->criteria[n];
        uint64_t got = load(verifier, memory_final(verifier->memory, index), n);
        bool is_free = judged && verifier->is_open;
        if (judged && criterion->expected.column) {
            verifier->expected[n] = criterion->expected.column->bits[place];
            if (wrong || verifier->multiset || criterion_accepts(criterion, place, got))
                continue;
            criterion_append_distance(criterion, place, got, remark);
        } else {
            verifier->expected[n] =
                is_free ? got : load(verifier, memory_initial(verifier->memory, index), n);
            if (wrong || got == verifier->expected[n])
                continue;
            g_string_assign(remark, "  (must come back unchanged)");
        }
        wrong = true;
    }
    if (wrong)
        findings_describe_field(verifier->findings, field, verifier->expected, remark->str);
    return wrong;
}

static bool is_unsatisfied(const Verifier *verifier, uint32_t place)
{
    return verifier->satisfied && !verifier->satisfied->bits[place];
}

/* `changed` is the offset of a byte that should not have, or -1. */
static void add_finding(const Verifier *verifier, uint32_t place, bool judged, int64_t changed)
{
    witness_add_element(verifier->outcome, verifier->memory, verifier->check->buffer,
                        verifier->block->indices[place]);
    if (!findings_add(verifier->findings, verifier->block->indices[place]))
        return;
    const GArray *fields = findings_fields(verifier->findings);
    bool described = false;
    for (guint n = 0; n < fields->len; n++)
        described |= describe_field(verifier, &g_array_index(fields, Field, n), place, judged);
    if (described)
        return;
    if (changed >= 0) {
        findings_describe_padding(verifier->findings, (uint32_t)changed);
        return;
    }
    const Check *check = verifier->check;
    g_autofree char *condition =
        g_strstrip(is_unsatisfied(verifier, place)
                       ? g_strdup(check->satisfies->source->text)
                       : g_strconcat("any outcome but ", check->forbidden->source->text, NULL));
    findings_describe_element(verifier->findings, g_strdelimit(condition, "\n", ' '));
}

static void check_unchanged(const Verifier *verifier, uint32_t place)
{
    const uint8_t *initial = memory_initial(verifier->memory, verifier->block->indices[place]);
    const uint8_t *final = memory_final(verifier->memory, verifier->block->indices[place]);
    for (uint32_t offset = 0; offset < verifier->buffer->stride; offset++) {
        if (initial[offset] != final[offset]) {
            add_finding(verifier, place, false, offset);
            return;
        }
    }
}

/* Returns whether the scalar has now held its poison in every round. */
static bool note_stale(const Verifier *verifier, uint32_t index, uint32_t scalar)
{
    CheckState *state = verifier->state;
    if (!state->stale)
        state->stale = g_malloc0_n(verifier->buffer->symbol->count, verifier->width);
    return ++state->stale[(size_t)index * verifier->width + scalar] > state->round;
}

static int64_t first_changed(const GArray *offsets, const uint8_t *initial, const uint8_t *final)
{
    for (guint n = 0; n < offsets->len; n++) {
        uint32_t offset = g_array_index(offsets, uint32_t, n);
        if (initial[offset] != final[offset])
            return offset;
    }
    return -1;
}

/* Returns whether the outcome is allowed. */
static bool count_outcome(const Verifier *verifier, uint32_t place, const uint8_t *final)
{
    bool is_forbidden = verifier->forbidden->bits[place];
    bool is_twin = verifier->twin && verifier->twin->bits[place];
    tally_add(verifier->state->tally, final, is_forbidden, is_twin);
    return !is_forbidden || is_twin;
}

static void check_written(const Verifier *verifier, uint32_t place)
{
    uint32_t index = verifier->block->indices[place];
    const uint8_t *initial = memory_initial(verifier->memory, index);
    const uint8_t *final = memory_final(verifier->memory, index);
    int64_t changed = first_changed(verifier->kept, initial, final);
    bool right = changed < 0 && !is_unsatisfied(verifier, place);
    if (verifier->forbidden)
        right &= count_outcome(verifier, place, final);
    bool is_stale = false;
    for (uint32_t n = 0; n < verifier->width; n++) {
        const Criterion *criterion = &verifier->criteria[n];
        verifier->expected[n] = verifier->got[n] = 0;
        if (!criterion->expected.column && !verifier->is_open)
            continue;
        uint64_t got = load(verifier, final, n);
        if (!verifier->initialised[n] && got == load(verifier, initial, n) &&
            criterion_needs_store(criterion, place))
            is_stale |= note_stale(verifier, index, n);
        if (!criterion->expected.column)
            continue;
        verifier->got[n] = got;
        verifier->expected[n] = criterion->expected.column->bits[place];
        right &= verifier->multiset || criterion_accepts(criterion, place, got);
    }
    if (is_stale && (verifier->state->stale_count++ == 0 || index < verifier->state->first_stale))
        verifier->state->first_stale = index;
    if (verifier->recorder)
        recorder_add(verifier->recorder, index, verifier->criteria, place);
    if (!right)
        add_finding(verifier, place, true, changed);
    else if (verifier->multiset)
        multiset_add(verifier->multiset, index, verifier->expected, verifier->got);
}

/* Marks the elements in which check_written could find something to note. */
static void find_suspects(const Verifier *verifier, bool *suspect)
{
    const Memory *memory = verifier->memory;
    const Block *block = verifier->block;
    for (uint32_t n = 0; n < verifier->width; n++) {
        const Column *expected = verifier->criteria[n].expected.column;
        Slot slot = verifier->buffer->slots[n];
        prefilter_unexpected(memory, block, slot, expected ? expected->bits : NULL, suspect);
        if (!verifier->initialised[n])
            prefilter_unchanged(memory, block, slot, suspect);
    }
    for (guint n = 0; n < verifier->kept->len; n++)
        prefilter_changed(memory, block, g_array_index(verifier->kept, uint32_t, n), suspect);
}

static void check_all_written(const Verifier *verifier, const bool *selected)
{
    uint32_t size = verifier->block->size;
    bool needs_all =
        verifier->recorder || verifier->multiset || verifier->satisfied || verifier->forbidden;
    g_autofree bool *suspect = memset(g_new(bool, size), needs_all, size);
    if (!needs_all)
        find_suspects(verifier, suspect);
    if (!memchr(suspect, true, size))
        return;
    for (uint32_t k = 0; k < size; k++) {
        if (selected[k] && suspect[k])
            check_written(verifier, k);
    }
}

static void enter_written(const Verifier *verifier, uint32_t place)
{
    Golden *golden = verifier->state->golden;
    uint32_t index = verifier->block->indices[place];
    for (guint n = 0; n < verifier->kept->len; n++)
        golden_expect_unchanged(golden, index, g_array_index(verifier->kept, uint32_t, n), 1);
    for (uint32_t n = 0; n < verifier->width; n++) {
        Slot slot = verifier->buffer->slots[n];
        if (!verifier->criteria[n].expected.column ||
            criterion_is_left(&verifier->criteria[n], place))
            continue;
        if (!criterion_needs_store(&verifier->criteria[n], place))
            golden_expect_unchanged(golden, index, slot.offset, scalar_info[slot.kind].size);
        else
            golden_expect_scalar(golden, index, slot,
                                 !verifier->initialised[n] && !verifier->check->reads_self,
                                 &verifier->criteria[n], place);
    }
}

/* Evaluates a condition, which must be defined wherever it is `needed`; NULL means everywhere. */
static const Column *evaluate_condition(const Verifier *verifier, const Formula *formula,
                                        const bool *active, const bool *needed, GError **error)
{
    const Column *column = formula_evaluate(formula, verifier->block, active, error);
    for (uint32_t k = 0; column && column->undefined && k < verifier->block->size; k++) {
        if ((!needed || needed[k]) && !formula_defined(formula, column, verifier->block, k, error))
            return NULL;
    }
    return column;
}

static bool validate_criteria(const Verifier *verifier, const bool *selected, GError **error)
{
    for (uint32_t n = 0; n < verifier->width; n++) {
        const Criterion *criterion = &verifier->criteria[n];
        bool is_judged = criterion->expected.column || verifier->check->source == EXPECT_DEVICES;
        if (!is_judged || !criterion_is_doubtful(criterion))
            continue;
        for (uint32_t k = 0; k < verifier->block->size; k++) {
            if (selected[k] && !criterion_validate(criterion, verifier->block, k, error))
                return false;
        }
    }
    return true;
}

/* Judges the written elements among those that run a branch together. */
static bool verify_branch(Verifier *verifier, const bool *written, const bool *active,
                          GError **error)
{
    const Check *check = verifier->check;
    uint32_t size = verifier->block->size;
    g_autofree bool *selected = g_memdup2(written, size);
    for (uint32_t k = 0; check->active && k < size; k++)
        selected[k] &= active[k];
    if (!memchr(selected, true, size))
        return true;
    verifier->state->any_written |= check->source != EXPECT_REFERENCE || check->satisfies;

    /* Only subgroup functions look at other elements. */
    const bool *taking_part = check->uses & USES_SUBGROUPS ? active : selected;
    if (!memchr(taking_part, false, size))
        taking_part = NULL;
    if (!oracle_evaluate(verifier->oracle, verifier->block, taking_part, error))
        return false;
    const struct {
        const Formula *formula;
        const Column **column;
    } conditions[] = {{check->satisfies, &verifier->satisfied},
                      {check->forbidden, &verifier->forbidden},
                      {check->twin, &verifier->twin}};
    for (size_t n = 0; n < G_N_ELEMENTS(conditions); n++) {
        if (conditions[n].formula &&
            !(*conditions[n].column = evaluate_condition(verifier, conditions[n].formula,
                                                         taking_part, selected, error)))
            return false;
    }
    if (!validate_criteria(verifier, selected, error))
        return false;
    if (verifier->outcome)
        check_all_written(verifier, selected);
    for (uint32_t k = 0; !verifier->outcome && verifier->state->golden && k < size; k++) {
        if (selected[k])
            enter_written(verifier, k);
    }
    return true;
}

/* Where a condition has the `wanted` value, among the elements `within`. Absent, it is `wanted`. */
static bool *select_elements(const Verifier *verifier, const Formula *formula, bool wanted,
                             const bool *within, GError **error)
{
    const Column *column = NULL;
    if (formula && !(column = evaluate_condition(verifier, formula, NULL, within, error)))
        return NULL;
    uint32_t size = verifier->block->size;
    bool *selected = within ? g_memdup2(within, size) : memset(g_new(bool, size), true, size);
    for (uint32_t k = 0; column && k < size; k++)
        selected[k] &= (column->bits[k] != 0) == wanted;
    return selected;
}

static void verify_unwritten(const Verifier *verifier, const bool *checked, const bool *written)
{
    for (uint32_t k = 0; k < verifier->block->size; k++) {
        if (!checked[k] || written[k])
            continue;
        verifier->state->any_unwritten = true;
        if (verifier->outcome)
            check_unchanged(verifier, k);
        else if (verifier->state->golden)
            golden_expect_unchanged(verifier->state->golden, verifier->block->indices[k], 0,
                                    verifier->buffer->stride);
    }
}

static bool verify_block(Verifier *verifier, GError **error)
{
    const Check *check = verifier->check;
    uint32_t size = verifier->block->size;
    g_autofree bool *checked = select_elements(verifier, check->ignore, false, NULL, error);
    g_autofree bool *written =
        checked ? select_elements(verifier, check->written, true, checked, error) : NULL;
    g_autofree bool *active =
        written ? select_elements(verifier, check->active, true, NULL, error) : NULL;
    if (!active)
        return false;
    ReferenceView view = {verifier->reference, verifier->memory, check->buffer};
    if (view.exchange &&
        !audit_block(&verifier->state->audit, view, check, verifier->block, checked, error))
        return false;
    if (check->source == EXPECT_UNCHANGED)
        memset(written, false, size);
    if (memcmp(checked, written, size) != 0)
        verify_unwritten(verifier, checked, written);
    if (!verify_branch(verifier, written, active, error))
        return false;
    if (!check->active)
        return true;
    for (uint32_t k = 0; k < size; k++)
        active[k] = !active[k];
    return verify_branch(verifier, written, active, error);
}

bool verify_check(const Setup *setup, const Check *check, Site site, CheckState *state,
                  Outcome *outcome, GError **error)
{
    const Buffer *buffer = site.memory->buffer;
    uint32_t width = buffer->symbol->type->scalar_count;
    FeatureSet features = setup_promises(setup);
    g_auto(Verifier) verifier = {
        .check = check,
        .memory = site.memory,
        .buffer = buffer,
        .width = width,
        .is_open = check_is_open(check),
        .outcome = outcome,
        .reference = site.reference,
        .state = state,
        .findings = findings_new(site),
        .multiset =
            check->any_order && check->source != EXPECT_DEVICES ? multiset_new(buffer) : NULL,
        .recorder = outcome ? recorder_new(check, site.memory, features) : NULL,
        .kept = padding_kept_bytes(setup, check),
        .oracle = oracle_new(check, site, features),
        .initialised = contents_coverage(&buffer->init, buffer->symbol->type),
        .expected = g_new(uint64_t, width),
        .got = g_new(uint64_t, width),
    };
    verifier.criteria = oracle_criteria(verifier.oracle);
    state->stale_count = 0;
    audit_clear(&state->audit);
    json_decref(g_steal_pointer(&state->values));
    tally_free(state->tally);
    state->tally = check->forbidden ? tally_new(site.memory, check->twin) : NULL;
    const Lane *lanes = check->uses & USES_SUBGROUPS ? site.lanes : NULL;
    g_autoptr(Walk) walk = walk_new(buffer->symbol->count, site.grid, lanes);
    while ((verifier.block = walk_next(walk))) {
        if (!verify_block(&verifier, error))
            return false;
    }
    const char *gap = state->tally ? tally_find_gap(state->tally) : NULL;
    if (gap)
        return snippet_fail(check->twin->source, error, SPEC_ERROR_VALUE, "%s", gap);
    if (check->source == EXPECT_REFERENCE)
        state->any_written |= state->audit.any_checked;
    if (verifier.multiset)
        multiset_compare(verifier.multiset, verifier.findings);
    bool had_passed = outcome && outcome->status == STATUS_PASS;
    if (outcome)
        findings_report(verifier.findings, outcome);
    if (state->tally && outcome && outcome->status == STATUS_FAIL)
        tally_report(state->tally, outcome);
    if (had_passed && outcome->status == STATUS_FAIL &&
        (check->any_order || check->uses & USES_FINAL))
        witness_add_relation(outcome);
    if (verifier.recorder && outcome->status == STATUS_PASS)
        state->values = recorder_finish(verifier.recorder, outcome->values_folder);
    return true;
}
