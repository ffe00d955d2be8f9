#include "runner/reduce/reduce.h"

#include "runner/reduce/edits.h"

/* From coarse to fine. */
typedef enum {
    TACTIC_STATEMENTS,
    TACTIC_SPEC,
    TACTIC_EXPRESSIONS,
    TACTIC_TYPES,
    TACTIC_COUNT,
} Tactic;

typedef struct {
    Reduction *reduction;
    Predicate *predicate;
    gint64 deadline_us;
    ReduceProgress *progress;
    void *context;
    GHashTable *seen;     /* a digest of every draft that was judged */
    GHashTable *rejected; /* the names of edits that failed in this sweep */
    GPtrArray *history;   /* the drafts that were accepted */
    bool is_stopped;
} Reducer;

static int by_gain(const void *first, const void *second)
{
    return ((const Edit *)second)->gain - ((const Edit *)first)->gain;
}

static GArray *find_edits(const json_t *draft, Tactic tactic)
{
    GArray *edits = edits_new();
    g_autoptr(GPtrArray) sources = draft_sources(draft);
    if (tactic == TACTIC_SPEC || tactic == TACTIC_TYPES) {
        (tactic == TACTIC_SPEC ? edits_of_spec : edits_of_types)(edits, draft);
        g_ptr_array_set_size(sources, 0);
    }
    for (unsigned n = 0; n < sources->len; n++) {
        g_autoptr(Syntax) syntax = syntax_read(json_string_value(sources->pdata[n]));
        (tactic == TACTIC_STATEMENTS ? edits_of_statements
                                     : edits_of_expressions)(edits, sources->pdata[n], syntax);
    }
    g_array_sort(edits, by_gain);
    return edits;
}

static bool is_new(Reducer *reducer, const json_t *draft)
{
    g_autofree char *text = draft_write(draft);
    return g_hash_table_add(reducer->seen, g_compute_checksum_for_string(G_CHECKSUM_MD5, text, -1));
}

static bool try_edit(Reducer *reducer, const Edit *edit)
{
    Reduction *reduction = reducer->reduction;
    if (g_hash_table_contains(reducer->rejected, edit->name))
        return false;
    g_autoptr(json_t) draft = edit_apply(edit, reduction->draft);
    if (!is_new(reducer, draft))
        return false;
    Ruling ruling = predicate_try(reducer->predicate, draft);
    reducer->is_stopped = ruling == RULING_STOPPED || g_get_monotonic_time() > reducer->deadline_us;
    reduction->tried++;
    if (ruling == RULING_SAME) {
        g_ptr_array_add(reducer->history, reduction->draft);
        reduction->draft = g_steal_pointer(&draft);
        reduction->accepted++;
    } else {
        g_hash_table_add(reducer->rejected, g_strdup(edit->name));
    }
    if (reducer->progress)
        reducer->progress(reducer->context, reduction);
    return ruling == RULING_SAME;
}

/* Starts again from the largest edit after each success. */
static void sweep(Reducer *reducer)
{
    g_hash_table_remove_all(reducer->rejected);
    for (Tactic tactic = 0; tactic < TACTIC_COUNT && !reducer->is_stopped;) {
        g_autoptr(GArray) edits = find_edits(reducer->reduction->draft, tactic);
        bool succeeded = false;
        for (unsigned n = 0; n < edits->len && !succeeded && !reducer->is_stopped; n++)
            succeeded = try_edit(reducer, &g_array_index(edits, Edit, n));
        tactic = succeeded ? 0 : tactic + 1;
    }
}

/* A worker that has run many drafts may fail where a fresh one does not. */
static void confirm(Reducer *reducer)
{
    Reduction *reduction = reducer->reduction;
    GPtrArray *history = reducer->history;
    for (unsigned back = 1; history->len; back *= 2) {
        Ruling ruling = predicate_confirm(reducer->predicate, reduction->draft);
        if (ruling == RULING_SAME || ruling == RULING_STOPPED)
            return;
        g_ptr_array_set_size(history, (int)(history->len - MIN(back, history->len) + 1));
        json_decref(reduction->draft);
        reduction->draft = g_ptr_array_steal_index(history, history->len - 1);
        reduction->is_complete = false;
    }
}

void reduce(Reduction *reduction, Predicate *predicate, double seconds, ReduceProgress *progress,
            void *context)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) rejected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) history = g_ptr_array_new_with_free_func((GDestroyNotify)json_decref);
    gint64 deadline_us =
        seconds > 0 ? g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC) : G_MAXINT64;
    Reducer reducer = {reduction, predicate, deadline_us, progress,
                       context,   seen,      rejected,    history};
    is_new(&reducer, reduction->draft);
    for (unsigned before = UINT_MAX; before != reduction->accepted && !reducer.is_stopped;) {
        before = reduction->accepted;
        sweep(&reducer);
    }
    reduction->is_complete = !reducer.is_stopped;
    confirm(&reducer);
}

json_t *draft_expecting(const json_t *draft, const char *source)
{
    static const char *const checks[] = {"expect", "expect_file", "satisfies", "compare",
                                         "reference"};
    json_t *changed = json_deep_copy(draft);
    const char *name;
    json_t *buffer;
    json_object_foreach (json_object_get(changed, "buffers"), name, buffer) {
        bool is_checked = false;
        for (size_t n = 0; n < G_N_ELEMENTS(checks); n++)
            is_checked |= json_object_del(buffer, checks[n]) == 0;
        json_object_del(buffer, "active");
        if (g_str_equal(source, "reference")) {
            json_object_del(buffer, "written");
            json_object_del(buffer, "order");
            json_object_del(buffer, "tolerance");
        }
        if (is_checked)
            json_object_set_new(buffer, source, json_string("true"));
    }
    return changed;
}

unsigned draft_count_statements(const json_t *draft)
{
    g_autoptr(GPtrArray) sources = draft_sources(draft);
    unsigned count = 0;
    for (unsigned n = 0; n < sources->len; n++)
        count += syntax_count_statements(json_string_value(sources->pdata[n]));
    return count;
}
