#include "runner/fuzz/faults.h"

#include "runner/reduce/reduce.h"

enum {
    LEAST_HITS = 4 /* before a rate means anything */
};

static void fault_free(void *data)
{
    Fault *fault = data;
    g_free(fault->symptom);
    g_hash_table_unref(fault->constructs);
    g_free(fault->origin);
    g_free(fault);
}

GPtrArray *faults_new(void)
{
    return g_ptr_array_new_with_free_func(fault_free);
}

Fault *faults_add(GPtrArray *faults, const char *symptom, const json_t *draft, const char *origin)
{
    Fault *fault = g_new(Fault, 1);
    *fault = (Fault){g_strdup(symptom), constructs_of(draft), g_strdup(origin),
                     .statements = draft_count_statements(draft)};
    g_ptr_array_add(faults, fault);
    return fault;
}

static bool is_within(GHashTable *part, GHashTable *whole)
{
    return constructs_shared(part, whole) == g_hash_table_size(part);
}

/* The one that asks for most, as it is the least likely to fit by chance. */
Fault *faults_explain(const GPtrArray *faults, const char *symptom, GHashTable *constructs)
{
    Fault *best = NULL;
    for (unsigned n = 0; n < faults->len; n++) {
        Fault *fault = faults->pdata[n];
        if (!fault->is_listed && g_str_equal(fault->symptom, symptom) &&
            is_within(fault->constructs, constructs) &&
            (!best || g_hash_table_size(fault->constructs) > g_hash_table_size(best->constructs)))
            best = fault;
    }
    return best;
}

static gboolean is_absent(void *word, G_GNUC_UNUSED void *value, void *other)
{
    return !g_hash_table_contains(other, word);
}

static bool is_alike(const Fault *fault, GHashTable *constructs)
{
    unsigned own = g_hash_table_size(fault->constructs);
    unsigned other = g_hash_table_size(constructs);
    unsigned shared = constructs_shared(fault->constructs, constructs);
    if (fault->is_listed)
        return shared == other && 2 * shared >= own;
    return 2 * shared >= own + other - shared || (shared && shared == MIN(own, other));
}

Fault *faults_merge(const GPtrArray *faults, const char *symptom, GHashTable *constructs)
{
    for (unsigned n = 0; n < faults->len; n++) {
        Fault *fault = faults->pdata[n];
        if (!g_str_equal(fault->symptom, symptom) || !is_alike(fault, constructs))
            continue;
        g_hash_table_foreach_remove(fault->constructs, is_absent, constructs);
        fault->is_listed = false;
        return fault;
    }
    return NULL;
}

const Fault *faults_avoid(const GPtrArray *faults, GHashTable *constructs)
{
    for (unsigned n = 0; n < faults->len; n++) {
        Fault *fault = faults->pdata[n];
        if (fault->is_listed || !g_hash_table_size(fault->constructs) ||
            !is_within(fault->constructs, constructs))
            continue;
        bool is_likely = fault->hits >= LEAST_HITS && 3 * fault->hits >= fault->exposed;
        if (is_likely || g_str_equal(fault->symptom, SYMPTOM_HANG))
            return fault;
        fault->exposed++;
    }
    return NULL;
}
