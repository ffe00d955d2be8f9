#include "runner/fuzz/faults.h"

#include "runner/reduce/reduce.h"

enum {
    LEAST_HITS = 4, /* before a rate means anything */
    MOST_PROOFS = 6,
    /* One kernel in so many is let through. */
    LIKELY_PERIOD = 8,
    HANG_PERIOD = 256,
};

static void fault_free(void *data)
{
    Fault *fault = data;
    g_free(fault->symptom);
    g_free(fault->origin);
    g_free(fault);
}

static void trigger_free(void *trigger)
{
    g_hash_table_unref(((Trigger *)trigger)->constructs);
    g_free(trigger);
}

FaultSet fault_set_new(void)
{
    return (FaultSet){g_ptr_array_new_with_free_func(fault_free),
                      g_ptr_array_new_with_free_func(trigger_free)};
}

void fault_set_clear(FaultSet *set)
{
    g_ptr_array_unref(set->faults);
    g_ptr_array_unref(set->triggers);
}

static void add_trigger(FaultSet *set, Fault *fault, GHashTable *constructs)
{
    g_ptr_array_add(set->triggers,
                    g_memdup2(&(Trigger){fault, g_hash_table_ref(constructs)}, sizeof(Trigger)));
}

Fault *faults_add(FaultSet *set, Status status, const char *symptom, const json_t *draft,
                  const char *origin)
{
    Fault *fault = g_new(Fault, 1);
    *fault = (Fault){g_strdup(origin), g_strdup(symptom), status,
                     .statements = draft_count_statements(draft)};
    g_ptr_array_add(set->faults, fault);
    g_autoptr(GHashTable) constructs = constructs_of(draft);
    add_trigger(set, fault, constructs);
    return fault;
}

static unsigned weight(GHashTable *constructs)
{
    return constructs_weigh_shared(constructs, constructs);
}

static bool is_within(GHashTable *part, GHashTable *whole)
{
    return constructs_weigh_shared(part, whole) == weight(part);
}

/* The one that asks for most, as it is the least likely to fit by chance. */
Trigger *faults_explain(const FaultSet *set, const char *symptom, GHashTable *constructs)
{
    Trigger *best = NULL;
    for (unsigned n = 0; n < set->triggers->len; n++) {
        Trigger *trigger = set->triggers->pdata[n];
        if (g_strcmp0(trigger->fault->symptom, symptom) == 0 &&
            is_within(trigger->constructs, constructs) &&
            (!best || weight(trigger->constructs) > weight(best->constructs)))
            best = trigger;
    }
    return best;
}

bool trigger_presume(Trigger *trigger)
{
    if (++trigger->presumed < 1U << MIN(trigger->proofs, MOST_PROOFS))
        return true;
    trigger->presumed = 0;
    return false;
}

static bool is_alike(const Trigger *trigger, Status status, const char *symptom,
                     GHashTable *constructs)
{
    unsigned own = weight(trigger->constructs);
    unsigned other = weight(constructs);
    unsigned shared = constructs_weigh_shared(trigger->constructs, constructs);
    bool is_telling = shared >= WEIGHT_OF_FUNCTION;
    /* A baseline's kernel is not reduced, so it has more than it needs. */
    if (!trigger->fault->symptom)
        return trigger->fault->status == status && is_telling && shared == other &&
               2 * shared >= own;
    return g_str_equal(trigger->fault->symptom, symptom) &&
           (2 * shared >= own + other - shared || (is_telling && shared == MIN(own, other)));
}

static gboolean is_absent(void *word, G_GNUC_UNUSED void *value, void *other)
{
    return !g_hash_table_contains(other, word);
}

Fault *faults_merge(FaultSet *set, Status status, const char *symptom, GHashTable *constructs)
{
    Fault *same_cause = NULL;
    for (unsigned n = 0; n < set->faults->len && symptom_names_cause(symptom); n++) {
        if (g_strcmp0(((Fault *)set->faults->pdata[n])->symptom, symptom) == 0)
            same_cause = set->faults->pdata[n];
    }
    for (unsigned n = 0; n < set->triggers->len; n++) {
        Trigger *trigger = set->triggers->pdata[n];
        if ((same_cause && trigger->fault != same_cause) ||
            !is_alike(trigger, status, symptom, constructs))
            continue;
        g_hash_table_foreach_remove(trigger->constructs, is_absent, constructs);
        text_set(&trigger->fault->symptom, symptom);
        return trigger->fault;
    }
    if (same_cause)
        add_trigger(set, same_cause, constructs);
    return same_cause;
}

const Fault *faults_avoid(const FaultSet *set, GHashTable *constructs)
{
    for (unsigned n = 0; n < set->triggers->len; n++) {
        Trigger *trigger = set->triggers->pdata[n];
        if (!trigger->fault->symptom || !is_within(trigger->constructs, constructs))
            continue;
        bool hangs = trigger->fault->status == STATUS_TIMEOUT;
        bool is_likely = trigger->hits >= LEAST_HITS && 3 * trigger->hits >= trigger->exposed;
        if ((hangs || is_likely) && ++trigger->avoided % (hangs ? HANG_PERIOD : LIKELY_PERIOD))
            return trigger->fault;
        trigger->exposed++;
    }
    return NULL;
}
