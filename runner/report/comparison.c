#include "runner/report/comparison.h"

#include "runner/report/agreement.h"
#include "runner/report/distance.h"

typedef enum {
    STANDING_ABSENT,
    STANDING_SKIPS,
    STANDING_PASSES,
    STANDING_FAILS,
    STANDING_ERROR,
    STANDING_COUNT,
} Standing;

/* One case, with a place for each entrant. */
typedef struct {
    const char *name;
    unsigned count;
    const json_t **results;
    Standing *standings;
    const char *const *labels;
} Row;

/* From the standing before to the one after. */
static const Change transitions[STANDING_COUNT][STANDING_COUNT] = {
    [STANDING_ABSENT] = {CHANGE_NONE, CHANGE_NONE, CHANGE_NEW_PASS, CHANGE_NEW_FAILURE,
                         CHANGE_ERROR},
    [STANDING_SKIPS] = {CHANGE_MISSING, CHANGE_NONE, CHANGE_NEW_PASS, CHANGE_NEW_FAILURE,
                        CHANGE_ERROR},
    [STANDING_PASSES] = {CHANGE_MISSING, CHANGE_NEW_SKIP, CHANGE_NONE, CHANGE_REGRESSION,
                         CHANGE_ERROR},
    [STANDING_FAILS] = {CHANGE_MISSING, CHANGE_NEW_SKIP, CHANGE_FIX, CHANGE_NONE, CHANGE_ERROR},
    [STANDING_ERROR] = {CHANGE_MISSING, CHANGE_NEW_SKIP, CHANGE_NEW_PASS, CHANGE_NEW_FAILURE,
                        CHANGE_NONE},
};

static const Standing standings[STATUS_COUNT] = {
    [STATUS_PASS] = STANDING_PASSES,   [STATUS_FAIL] = STANDING_FAILS,
    [STATUS_SKIP] = STANDING_SKIPS,    [STATUS_CRASH] = STANDING_FAILS,
    [STATUS_TIMEOUT] = STANDING_FAILS, [STATUS_FLAKE] = STANDING_FAILS,
    [STATUS_ERROR] = STANDING_ERROR,
};

static void remark_clear(void *remark)
{
    g_free(((Remark *)remark)->text);
}

static GArray *remarks_new(void)
{
    GArray *remarks = g_array_new(false, false, sizeof(Remark));
    g_array_set_clear_func(remarks, remark_clear);
    return remarks;
}

/* Takes the text. */
static void remark_add(GArray *remarks, const Row *row, char *text)
{
    g_array_append_vals(remarks, &(Remark){row->name, text}, 1);
}

/* An answer is judged anew among all the entrants. One that nothing speaks against has run well. */
static Standing find_standing(const Row *row, unsigned place)
{
    const json_t *result = row->results[place];
    if (!result_has_answer(result))
        return result ? standings[result_status(result)] : STANDING_ABSENT;
    g_autoptr(json_t) verdict = agreement_judge(row->results, row->labels, row->count, place);
    return verdict && result_status(verdict) == STATUS_FAIL ? STANDING_FAILS : STANDING_PASSES;
}

static bool is_tested(Standing standing)
{
    return standing == STANDING_PASSES || standing == STANDING_FAILS;
}

static const char *status_word(const json_t *result)
{
    return !result ? "absent" : result_has_answer(result) ? "ran" : record_text(result, "status");
}

static char *describe_change(const json_t *before, const json_t *after, Change change)
{
    const char *message = record_text(change == CHANGE_FIX ? before : after, "message");
    const char *digests[] = {record_text(before, "digest"), record_text(after, "digest")};
    bool edited = *digests[0] && *digests[1] && !g_str_equal(digests[0], digests[1]);
    return g_strdup_printf("%s -> %s%s%s%s", status_word(before), status_word(after),
                           edited ? ", and the spec changed" : "", *message ? ": " : "", message);
}

static bool is_listed_flake(const json_t *result)
{
    return record_status(result, "baseline") == STATUS_FLAKE;
}

/* A case that comes and goes says nothing by passing, nor by failing where it is known to. */
static Change find_change(const Row *row, Pair pair)
{
    const json_t *before = row->results[pair.before];
    const json_t *after = row->results[pair.after];
    Change change = transitions[row->standings[pair.before]][row->standings[pair.after]];
    if (change == CHANGE_FIX && (result_status(before) == STATUS_FLAKE || is_listed_flake(before)))
        return CHANGE_OTHER_FAILURE;
    if (change == CHANGE_REGRESSION && is_listed_flake(after))
        return CHANGE_OTHER_FAILURE;
    if (change == CHANGE_NONE && row->standings[pair.after] == STANDING_FAILS &&
        !g_str_equal(status_word(before), status_word(after)))
        return CHANGE_OTHER_FAILURE;
    return change;
}

/* With no expectation, the earlier answer is the reference unless the majority is with the later.
 */
static void compare_answers(PairChanges *changes, const Row *row, Pair pair)
{
    g_autoptr(GString) reason = g_string_new(NULL);
    Accord accord = answers_accord(row->results[pair.before], row->results[pair.after], reason);
    changes->tested += accord != ACCORD_UNKNOWN;
    if (accord != ACCORD_DIFFER)
        return;
    bool is_fix = row->standings[pair.before] == STANDING_FAILS &&
                  row->standings[pair.after] == STANDING_PASSES;
    remark_add(changes->changes[is_fix ? CHANGE_FIX : CHANGE_REGRESSION], row,
               g_strconcat("another answer: ", reason->str, NULL));
}

static void compare_pair(PairChanges *changes, const Row *row, Pair pair)
{
    const json_t *before = row->results[pair.before];
    const json_t *after = row->results[pair.after];
    if (result_has_answer(before) && result_has_answer(after)) {
        compare_answers(changes, row, pair);
        return;
    }
    changes->tested +=
        is_tested(row->standings[pair.before]) && is_tested(row->standings[pair.after]);
    Change change = find_change(row, pair);
    if (change != CHANGE_NONE)
        remark_add(changes->changes[change], row, describe_change(before, after, change));
}

static bool are_paired(const Lineup *lineup, unsigned one, unsigned other)
{
    for (unsigned n = 0; n < lineup->pairs->len; n++) {
        Pair pair = g_array_index(lineup->pairs, Pair, n);
        if (pair.before == MIN(one, other) && pair.after == MAX(one, other))
            return true;
    }
    return false;
}

static void find_odd_one(Comparison *comparison, const Row *row)
{
    unsigned counts[STANDING_COUNT] = {0};
    unsigned last[STANDING_COUNT] = {0};
    for (unsigned place = 0; place < row->count; place++) {
        counts[row->standings[place]]++;
        last[row->standings[place]] = place;
    }
    unsigned passes = counts[STANDING_PASSES];
    unsigned fails = counts[STANDING_FAILS];
    unsigned failer = last[STANDING_FAILS];
    if (passes == 1 && fails > 1) {
        remark_add(comparison->oddities[last[STANDING_PASSES]].passes, row,
                   g_strdup_printf("%u others fail", fails));
    } else if (fails == 1 && passes &&
               (passes > 1 || !are_paired(comparison->lineup, failer, last[STANDING_PASSES]))) {
        const json_t *result = row->results[failer];
        remark_add(comparison->oddities[failer].fails, row,
                   g_strdup(result_has_answer(result) ? "another answer than the others'"
                                                      : record_text(result, "message")));
    }
}

/* One buffer's values on all the entrants that pass. */
typedef struct {
    Distance worst;
    Pair between;
    size_t pairs;         /* that could be measured */
    size_t apart;         /* and are not the same */
    unsigned *apart_from; /* for each entrant, from how many others */
    const char *excuse;
} Spread;

static void spread_add(Spread *spread, const Distance *distance, Pair pair)
{
    bool is_zero = distance_is_zero(distance);
    if (distance->unlike || (distance->excuse && !is_zero)) {
        spread->excuse = distance->unlike ? distance->unlike : distance->excuse;
        return;
    }
    spread->pairs++;
    if (is_zero)
        return;
    spread->apart_from[pair.before]++;
    spread->apart_from[pair.after]++;
    if (spread->apart++ == 0 || distance->ulp > spread->worst.ulp) {
        spread->worst = *distance;
        spread->between = pair;
    }
}

static char *describe_spread(const Spread *spread, const Row *row, const char *buffer)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s: ", buffer);
    distance_append(text, &spread->worst, buffer);
    if (row->count == 2)
        return g_string_free(text, false);
    g_string_append_printf(text, "\n%s against %s", row->labels[spread->between.before],
                           row->labels[spread->between.after]);
    for (unsigned place = 0; place < row->count; place++) {
        if (spread->apart > 1 && spread->apart_from[place] == spread->apart)
            g_string_append_printf(text, "; all but %s are the same", row->labels[place]);
    }
    return g_string_free(text, false);
}

static void measure_buffer(Comparison *comparison, const Row *row, const char *buffer)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func((GDestroyNotify)values_free);
    g_autofree unsigned *apart_from = g_new0(unsigned, row->count);
    Spread spread = {.apart_from = apart_from};
    for (unsigned after = 0; after < row->count; after++) {
        bool passes = row->standings[after] == STANDING_PASSES;
        g_ptr_array_add(values, passes ? values_read(row->results[after], buffer) : NULL);
        for (unsigned before = 0; values->pdata[after] && before < after; before++) {
            if (!values->pdata[before])
                continue;
            Distance distance = values_distance(values->pdata[before], values->pdata[after]);
            spread_add(&spread, &distance, (Pair){before, after});
        }
    }
    if (spread.apart) {
        remark_add(comparison->distances, row, describe_spread(&spread, row, buffer));
    } else if (spread.excuse) {
        size_t count = GPOINTER_TO_SIZE(g_hash_table_lookup(comparison->excused, spread.excuse));
        g_hash_table_insert(comparison->excused, (char *)spread.excuse,
                            GSIZE_TO_POINTER(count + 1));
    } else {
        comparison->identical += spread.pairs > 0;
    }
}

static void compare_case(Comparison *comparison, const Row *row)
{
    const Lineup *lineup = comparison->lineup;
    g_autoptr(json_t) buffers = json_object();
    for (unsigned place = 0; place < row->count; place++) {
        row->results[place] = lineup_find(lineup, place, row->name);
        json_object_update(buffers, json_object_get(row->results[place], "values"));
    }
    for (unsigned place = 0; place < row->count; place++)
        row->standings[place] = find_standing(row, place);
    for (unsigned n = 0; n < lineup->pairs->len; n++)
        compare_pair(&comparison->pairs[n], row, g_array_index(lineup->pairs, Pair, n));
    find_odd_one(comparison, row);
    const char *buffer;
    json_t *record;
    json_object_foreach (buffers, buffer, record)
        measure_buffer(comparison, row, buffer);
}

Comparison *comparison_new(const NamedRun *runs, size_t count)
{
    Lineup *lineup = lineup_new(runs, count);
    unsigned entrants = lineup->entrants->len;
    Comparison *comparison = g_new(Comparison, 1);
    *comparison =
        (Comparison){lineup, g_new0(PairChanges, lineup->pairs->len), g_new(Oddities, entrants),
                     remarks_new(), .excused = g_hash_table_new(g_str_hash, g_str_equal)};
    for (unsigned n = 0; n < lineup->pairs->len; n++) {
        for (Change change = 0; change < CHANGE_NONE; change++)
            comparison->pairs[n].changes[change] = remarks_new();
    }
    for (unsigned n = 0; n < entrants; n++)
        comparison->oddities[n] = (Oddities){remarks_new(), remarks_new()};
    g_autofree const json_t **results = g_new(const json_t *, entrants);
    g_autofree Standing *row_standings = g_new(Standing, entrants);
    for (unsigned n = 0; entrants > 1 && n < lineup->cases->len; n++) {
        compare_case(comparison, &(Row){lineup->cases->pdata[n], entrants, results, row_standings,
                                        (const char *const *)lineup->labels->pdata});
    }
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    if (!comparison)
        return;
    for (unsigned n = 0; n < comparison->lineup->pairs->len; n++) {
        for (Change change = 0; change < CHANGE_NONE; change++)
            g_array_unref(comparison->pairs[n].changes[change]);
    }
    for (unsigned n = 0; n < comparison->lineup->entrants->len; n++) {
        g_array_unref(comparison->oddities[n].fails);
        g_array_unref(comparison->oddities[n].passes);
    }
    g_free(comparison->pairs);
    g_free(comparison->oddities);
    g_array_unref(comparison->distances);
    g_hash_table_unref(comparison->excused);
    lineup_free(comparison->lineup);
    g_free(comparison);
}

ExitStatus comparison_verdict(const Comparison *comparison)
{
    ExitStatus verdict = EXIT_AS_EXPECTED;
    for (unsigned n = 0; n < comparison->lineup->pairs->len; n++) {
        const PairChanges *pair = &comparison->pairs[n];
        if (pair->changes[CHANGE_ERROR]->len)
            return EXIT_ERROR;
        if (pair->changes[CHANGE_REGRESSION]->len)
            verdict = EXIT_UNEXPECTED;
        if (!pair->tested)
            verdict = exit_status_worse(verdict, EXIT_UNTESTED);
    }
    return verdict;
}
