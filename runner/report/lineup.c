#include "runner/report/lineup.h"

enum {
    KINSHIP_SAME_DRIVER = 1 << 4,
};

/* What two devices may share, each worth more than all below it. */
static const struct {
    const char *key;
    unsigned worth;
} traits[] = {
    {"driver", KINSHIP_SAME_DRIVER},
    {"settings", 1 << 3},
    {"id", 1 << 2},
    {"name", 1 << 1},
    {"file", 1 << 0},
};

static const Entrant *entrant_at(const Lineup *lineup, unsigned place)
{
    return &g_array_index(lineup->entrants, Entrant, place);
}

static unsigned kinship(const json_t *one, const json_t *other)
{
    if (!g_str_equal(record_text(one, "backend"), record_text(other, "backend")))
        return 0;
    unsigned sum = 0;
    for (size_t n = 0; n < G_N_ELEMENTS(traits); n++) {
        const json_t *left = json_object_get(one, traits[n].key);
        const json_t *right = json_object_get(other, traits[n].key);
        if (left == right || json_equal(left, right))
            sum += traits[n].worth;
    }
    return sum >= KINSHIP_SAME_DRIVER ? sum : 0;
}

/* Among the entrants before `end`, the first of those most like the device; or -1. */
static int find_kin(const Lineup *lineup, unsigned place, unsigned end)
{
    int found = -1;
    unsigned best = 0;
    for (unsigned n = 0; n < end; n++) {
        unsigned likeness =
            kinship(entrant_at(lineup, n)->device, entrant_at(lineup, place)->device);
        if (likeness > best) {
            best = likeness;
            found = (int)n;
        }
    }
    return found;
}

static void pair_within_run(Lineup *lineup)
{
    for (unsigned place = 0; place < lineup->entrants->len; place++) {
        int kin = find_kin(lineup, place, place);
        if (kin >= 0)
            g_array_append_vals(lineup->pairs, &(Pair){kin, place}, 1);
    }
}

static void note_alone(Lineup *lineup, unsigned place, const NamedRun *other)
{
    g_ptr_array_add(lineup->notes,
                    g_strdup_printf("%s has no counterpart in %s",
                                    (char *)lineup->labels->pdata[place], other->name));
}

/* Holds the run whose entrants start at `first` against the reference, which starts at 0. */
static void pair_with_reference(Lineup *lineup, const NamedRun *reference, const NamedRun *run,
                                unsigned first)
{
    unsigned references = reference->results->devices->len;
    g_autofree bool *used = g_new0(bool, references);
    for (unsigned place = first; place < first + run->results->devices->len; place++) {
        int kin = references == 1 ? 0 : find_kin(lineup, place, references);
        if (kin < 0) {
            note_alone(lineup, place, reference);
            continue;
        }
        used[kin] = true;
        g_array_append_vals(lineup->pairs, &(Pair){kin, place}, 1);
    }
    for (unsigned place = 0; place < references; place++) {
        if (!used[place])
            note_alone(lineup, place, run);
    }
}

static void enter(Lineup *lineup, const NamedRun *run, bool is_only_run, GHashTable *names)
{
    const Results *results = run->results;
    for (unsigned n = 0; n < results->devices->len; n++) {
        const json_t *device = results->devices->pdata[n];
        const char *id = record_text(device, "id");
        g_array_append_vals(lineup->entrants, &(Entrant){run, device}, 1);
        g_ptr_array_add(lineup->labels,
                        is_only_run ? g_strdup(id) : g_strdup_printf("%s (%s)", id, run->name));
    }
    for (unsigned n = 0; n < results->results->len; n++) {
        char *name = (char *)record_text(results->results->pdata[n], "case");
        if (g_hash_table_add(names, name))
            g_ptr_array_add(lineup->cases, name);
    }
}

static int compare_names(const void *one, const void *other)
{
    return strverscmp(*(char *const *)one, *(char *const *)other);
}

Lineup *lineup_new(const NamedRun *runs, size_t count)
{
    Lineup *lineup = g_new(Lineup, 1);
    *lineup = (Lineup){
        .entrants = g_array_new(false, false, sizeof(Entrant)),
        .labels = g_ptr_array_new_with_free_func(g_free),
        .pairs = g_array_new(false, false, sizeof(Pair)),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .cases = g_ptr_array_new(),
    };
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t n = 0; n < count; n++) {
        unsigned first = lineup->entrants->len;
        enter(lineup, &runs[n], count == 1, names);
        if (n > 0)
            pair_with_reference(lineup, &runs[0], &runs[n], first);
    }
    if (count == 1)
        pair_within_run(lineup);
    g_ptr_array_sort(lineup->cases, compare_names);
    return lineup;
}

void lineup_free(Lineup *lineup)
{
    if (!lineup)
        return;
    g_array_unref(lineup->entrants);
    g_ptr_array_unref(lineup->labels);
    g_array_unref(lineup->pairs);
    g_ptr_array_unref(lineup->notes);
    g_ptr_array_unref(lineup->cases);
    g_free(lineup);
}

const json_t *lineup_find(const Lineup *lineup, unsigned entrant, const char *name)
{
    const Entrant *found = entrant_at(lineup, entrant);
    return results_find(found->run->results, name, record_text(found->device, "id"));
}
