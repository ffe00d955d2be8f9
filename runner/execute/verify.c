#include "runner/execute/verify.h"

#include <string.h>

#include "runner/execute/criterion.h"
#include "runner/execute/multiset.h"
#include "runner/execute/padding.h"
#include "runner/execute/sieve.h"
#include "runner/execute/values.h"

typedef struct {
    const Memory *memory;
    const Buffer *buffer;
    uint32_t width; /* scalars in an element */
    bool has_run;
    Proof *proof;
    Findings *findings;
    Multiset *multiset; /* for `order: any` */
    Recorder *recorder; /* where the values are kept */
    GArray *kept;       /* see padding_kept_bytes */
    /* For each scalar: */
    Criterion *criteria;
    bool *initialised;
    uint64_t *expected; /* of the element in hand */
    uint64_t *got;

    const Block *block;
    const Column *satisfied;
} Verifier;

static void verifier_clear(Verifier *verifier)
{
    findings_free(verifier->findings);
    multiset_free(verifier->multiset);
    recorder_free(verifier->recorder);
    g_array_unref(verifier->kept);
    g_free(verifier->criteria);
    g_free(verifier->initialised);
    g_free(verifier->expected);
    g_free(verifier->got);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Verifier, verifier_clear)

static Criterion *criteria_new(const Buffer *buffer, FeatureSet features)
{
    Criterion *criteria = g_new0(Criterion, buffer->symbol->type->scalar_count);
    for (uint32_t n = 0; n < buffer->symbol->type->scalar_count; n++)
        criteria[n].may_flush = scalar_may_flush(buffer->slots[n].kind, features);
    return criteria;
}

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
        bool is_free = judged && buffer_is_open(verifier->buffer);
        if (judged && criterion->expected.formula) {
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

/* `changed` is the offset of a byte that should not have, or -1. */
static void add_finding(const Verifier *verifier, uint32_t place, bool judged, int64_t changed)
{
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
    g_autofree char *condition = g_strstrip(g_strdup(verifier->buffer->satisfies->node->text));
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
    Proof *proof = verifier->proof;
    if (!proof->stale)
        proof->stale = g_malloc0_n(verifier->buffer->symbol->count, verifier->width);
    return ++proof->stale[(size_t)index * verifier->width + scalar] > proof->round;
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

static void check_written(const Verifier *verifier, uint32_t place)
{
    uint32_t index = verifier->block->indices[place];
    const uint8_t *initial = memory_initial(verifier->memory, index);
    const uint8_t *final = memory_final(verifier->memory, index);
    int64_t changed = first_changed(verifier->kept, initial, final);
    bool right = changed < 0 && (!verifier->satisfied || verifier->satisfied->bits[place]);
    bool unproven = false;
    for (uint32_t n = 0; n < verifier->width; n++) {
        const Criterion *criterion = &verifier->criteria[n];
        verifier->expected[n] = verifier->got[n] = 0;
        if (!criterion->expected.formula && !buffer_is_open(verifier->buffer))
            continue;
        uint64_t got = load(verifier, final, n);
        if (!verifier->initialised[n] && got == load(verifier, initial, n))
            unproven |= note_stale(verifier, index, n);
        if (!criterion->expected.formula)
            continue;
        verifier->got[n] = got;
        verifier->expected[n] = criterion->expected.column->bits[place];
        right &= verifier->multiset || criterion_accepts(criterion, place, got);
    }
    if (unproven && (verifier->proof->unproven++ == 0 || index < verifier->proof->first_unproven))
        verifier->proof->first_unproven = index;
    if (verifier->recorder)
        recorder_add(verifier->recorder, index, verifier->criteria, place);
    if (!right)
        add_finding(verifier, place, true, changed);
    else if (verifier->multiset)
        multiset_add(verifier->multiset, index, verifier->expected, verifier->got);
}

/* Passes over the elements in which check_written would find nothing to note. */
static void check_all_written(const Verifier *verifier, const bool *selected)
{
    const Memory *memory = verifier->memory;
    const Block *block = verifier->block;
    g_autofree bool *doubted = g_new(bool, block->size);
    memset(doubted, verifier->recorder || verifier->multiset || verifier->satisfied, block->size);
    for (uint32_t n = 0; n < verifier->width; n++) {
        const Column *expected = verifier->criteria[n].expected.column;
        Slot slot = verifier->buffer->slots[n];
        sieve_unexpected(memory, block, slot, expected ? expected->bits : NULL, doubted);
        if (!verifier->initialised[n])
            sieve_unchanged(memory, block, slot, doubted);
    }
    for (guint n = 0; n < verifier->kept->len; n++)
        sieve_changed(memory, block, g_array_index(verifier->kept, uint32_t, n), doubted);
    if (!memchr(doubted, true, block->size))
        return;
    for (uint32_t k = 0; k < block->size; k++) {
        if (selected[k] && doubted[k])
            check_written(verifier, k);
    }
}

static void enter_written(const Verifier *verifier, uint32_t place)
{
    Ledger *ledger = verifier->proof->ledger;
    uint32_t index = verifier->block->indices[place];
    for (guint n = 0; n < verifier->kept->len; n++)
        ledger_expect_unchanged(ledger, index, g_array_index(verifier->kept, uint32_t, n), 1);
    for (uint32_t n = 0; n < verifier->width; n++) {
        if (verifier->criteria[n].expected.formula)
            ledger_expect_scalar(ledger, index, verifier->buffer->slots[n],
                                 !verifier->initialised[n], &verifier->criteria[n], place);
    }
}

/* Points the criteria at the parts' columns. `bound` is a ToleranceKind, or -1 for the values. */
static bool evaluate_parts(const Verifier *verifier, const GArray *parts, int bound,
                           const bool *active, GError **error)
{
    for (guint n = 0; n < parts->len; n++) {
        const Part *part = &g_array_index(parts, Part, n);
        const Column *columns = formula_evaluate(part->formula, verifier->block, active, error);
        if (!columns)
            return false;
        bool is_one_for_all = expression_type(part->formula->expression)->scalar_count == 1;
        for (uint32_t k = 0; k < part->scalar_count; k++) {
            Criterion *criterion = &verifier->criteria[part->first_scalar + k];
            *(bound < 0 ? &criterion->expected : &criterion->bounds[bound]) =
                (Evaluated){part->formula, &columns[is_one_for_all ? 0 : k]};
        }
    }
    return true;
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
        bool is_judged = criterion->expected.formula || verifier->buffer->compare;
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
    const Buffer *buffer = verifier->buffer;
    uint32_t size = verifier->block->size;
    g_autofree bool *selected = g_memdup2(written, size);
    for (uint32_t k = 0; buffer->active && k < size; k++)
        selected[k] &= active[k];
    if (!memchr(selected, true, size))
        return true;
    verifier->proof->any_written = true;

    /* Only subgroup functions look at other elements. */
    const bool *taking_part = buffer->uses & USES_SUBGROUPS ? active : selected;
    if (!memchr(taking_part, false, size))
        taking_part = NULL;
    if (!evaluate_parts(verifier, buffer->expect, -1, taking_part, error))
        return false;
    for (int kind = 0; kind < TOLERANCE_COUNT; kind++) {
        if (!evaluate_parts(verifier, buffer->tolerances[kind], kind, taking_part, error))
            return false;
    }
    if (buffer->satisfies && !(verifier->satisfied = evaluate_condition(
                                   verifier, buffer->satisfies, taking_part, selected, error)))
        return false;
    if (!validate_criteria(verifier, selected, error))
        return false;
    if (verifier->has_run)
        check_all_written(verifier, selected);
    for (uint32_t k = 0; !verifier->has_run && verifier->proof->ledger && k < size; k++) {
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
        verifier->proof->any_unwritten = true;
        if (verifier->has_run)
            check_unchanged(verifier, k);
        else if (verifier->proof->ledger)
            ledger_expect_unchanged(verifier->proof->ledger, verifier->block->indices[k], 0,
                                    verifier->buffer->stride);
    }
}

static bool verify_block(Verifier *verifier, GError **error)
{
    const Buffer *buffer = verifier->buffer;
    uint32_t size = verifier->block->size;
    g_autofree bool *checked = select_elements(verifier, buffer->ignore, false, NULL, error);
    g_autofree bool *written =
        checked ? select_elements(verifier, buffer->written, true, checked, error) : NULL;
    g_autofree bool *active =
        written ? select_elements(verifier, buffer->active, true, NULL, error) : NULL;
    if (!active)
        return false;
    if (!buffer_has_expectation(buffer))
        memset(written, false, size);
    if (memcmp(checked, written, size) != 0)
        verify_unwritten(verifier, checked, written);
    if (!verify_branch(verifier, written, active, error))
        return false;
    if (!buffer->active)
        return true;
    for (uint32_t k = 0; k < size; k++)
        active[k] = !active[k];
    return verify_branch(verifier, written, active, error);
}

bool verify_buffer(const Setup *setup, unsigned index, Site site, Proof *proof, Outcome *outcome,
                   GError **error)
{
    const Buffer *buffer = site.memory->buffer;
    uint32_t width = buffer->symbol->type->scalar_count;
    g_auto(Verifier) verifier = {
        .memory = site.memory,
        .buffer = buffer,
        .width = width,
        .has_run = outcome,
        .proof = proof,
        .findings = findings_new(site),
        .multiset = buffer->any_order && !buffer->compare ? multiset_new(buffer) : NULL,
        .recorder = outcome ? recorder_new(site.memory, setup->facts.device->features) : NULL,
        .kept = padding_kept_bytes(setup, index),
        .criteria = criteria_new(buffer, setup->facts.device->features),
        .initialised = parts_coverage(buffer->init, buffer->symbol->type),
        .expected = g_new(uint64_t, width),
        .got = g_new(uint64_t, width),
    };
    proof->unproven = 0;
    json_decref(g_steal_pointer(&proof->values));
    const Lane *lanes = buffer->uses & USES_SUBGROUPS ? site.lanes : NULL;
    g_autoptr(Walk) walk = walk_new(buffer->symbol->count, site.grid, lanes);
    while ((verifier.block = walk_next(walk))) {
        if (!verify_block(&verifier, error))
            return false;
    }
    if (verifier.multiset)
        multiset_compare(verifier.multiset, verifier.findings);
    if (outcome)
        findings_report(verifier.findings, outcome);
    if (verifier.recorder && outcome->status == STATUS_PASS)
        proof->values = recorder_finish(verifier.recorder);
    return true;
}
