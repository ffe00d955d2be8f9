#include "runner/report/comparison.h"

#include "runner/report/agreement.h"
#include "runner/report/conditions.h"
#include "runner/result/distance.h"
#include "runner/result/includes.h"

#define BY_THE_KERNEL ", by the kernel's fault"

typedef enum {
    STANDING_ABSENT,
    STANDING_SKIPS,
    STANDING_PASSES,
    STANDING_FAILS,
    STANDING_ERROR,
    STANDING_COUNT,
} Standing;

/* One case, with a place for each device. */
typedef struct {
    const char *name;
    unsigned count;
    const Result **results;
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

/* An answer is judged anew among all the devices. One that nothing speaks against has run well. */
static Standing find_standing(const Row *row, unsigned place)
{
    const Result *result = row->results[place];
    if (!result_has_answer(result))
        return result ? standings[result->status] : STANDING_ABSENT;
    g_autoptr(Result) verdict = agreement_judge(row->results, row->labels, row->count, place);
    return verdict && verdict->status == STATUS_FAIL ? STANDING_FAILS : STANDING_PASSES;
}

static bool is_tested(Standing standing)
{
    return standing == STANDING_PASSES || standing == STANDING_FAILS;
}

static const char *status_word(const Result *result)
{
    return !result ? "absent" : result_has_answer(result) ? "ran" : status_names[result->status];
}

static bool spec_changed(const Result *before, const Result *after)
{
    return *before->digest && *after->digest && !g_str_equal(before->digest, after->digest);
}

static char *describe_change(const Result *before, const Result *after, Change change)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s -> %s", status_word(before), status_word(after));
    if (before && after) {
        const char *file = spec_changed(before, after)
                               ? "the spec"
                               : includes_find_change(before->includes, after->includes);
        if (file)
            g_string_append_printf(text, ", and %s changed", file);
    }
    const Result *telling = change == CHANGE_FIX ? before : after;
    if (telling && telling->blame == BLAME_KERNEL)
        g_string_append(text, BY_THE_KERNEL);
    if (telling && *telling->message)
        g_string_append_printf(text, ": %s", telling->message);
    return g_string_free(text, false);
}

static bool is_listed_flake(const Result *result)
{
    return result->baseline == STATUS_FLAKE;
}

/* A case that comes and goes says nothing by passing, nor by failing where it is known to. */
static Change find_change(const Row *row, Pair pair)
{
    const Result *before = row->results[pair.before];
    const Result *after = row->results[pair.after];
    Change change = transitions[row->standings[pair.before]][row->standings[pair.after]];
    if (change == CHANGE_FIX && (before->status == STATUS_FLAKE || is_listed_flake(before)))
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
    Match match = answers_match(row->results[pair.before], row->results[pair.after], reason);
    changes->tested += match != MATCH_UNKNOWN;
    if (match != MATCH_DIFFER)
        return;
    bool is_fix = row->standings[pair.before] == STANDING_FAILS &&
                  row->standings[pair.after] == STANDING_PASSES;
    remark_add(changes->changes[is_fix ? CHANGE_FIX : CHANGE_REGRESSION], row,
               g_strconcat("another answer",
                           row->results[pair.after]->blame == BLAME_KERNEL ? BY_THE_KERNEL : "",
                           ": ", reason->str, NULL));
}

static void add_once(GPtrArray *texts, const char *text)
{
    if (!g_ptr_array_find_with_equal_func(texts, text, g_str_equal, NULL))
        g_ptr_array_add(texts, g_strdup(text));
}

static void note_changed_files(PairChanges *changes, const Result *before, const Result *after)
{
    if (spec_changed(before, after))
        add_once(changes->files, after->spec);
    const char *name = includes_find_change(before->includes, after->includes);
    g_autofree char *path = name ? include_path(after->spec, name) : NULL;
    if (path)
        add_once(changes->files, path);
}

static void compare_pair(PairChanges *changes, const Row *row, Pair pair)
{
    const Result *before = row->results[pair.before];
    const Result *after = row->results[pair.after];
    if (before && after)
        note_changed_files(changes, before, after);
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

static bool are_paired(const Pairing *pairing, unsigned one, unsigned other)
{
    for (unsigned n = 0; n < pairing->pairs->len; n++) {
        Pair pair = g_array_index(pairing->pairs, Pair, n);
        if (pair.before == MIN(one, other) && pair.after == MAX(one, other))
            return true;
    }
    return false;
}

static bool kernel_is_blamed(const Row *row)
{
    for (unsigned place = 0; place < row->count; place++) {
        if (row->results[place] && row->results[place]->blame == BLAME_KERNEL)
            return true;
    }
    return false;
}

/* An undefined kernel may give anything anywhere, so no device stands out by it. */
static bool find_odd_one(Comparison *comparison, const Row *row)
{
    if (kernel_is_blamed(row))
        return false;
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
        remark_add(comparison->outliers[last[STANDING_PASSES]].passes, row,
                   g_strdup_printf("%u others fail", fails));
        return true;
    }
    if (fails == 1 && passes &&
        (passes > 1 || !are_paired(comparison->pairing, failer, last[STANDING_PASSES]))) {
        const Result *result = row->results[failer];
        /* A case that only tests the API's calls has no kernel, and so no traits. */
        bool doubts_kernel = result->blame == BLAME_UNKNOWN && *result->traits;
        remark_add(comparison->outliers[failer].fails, row,
                   g_strconcat(result_has_answer(result) ? "another answer than the others'"
                                                         : result->message,
                               doubts_kernel ? " (the kernel may be at fault)" : "", NULL));
        return true;
    }
    return false;
}

/* Whether one passes and the other fails, or their answers differ; if so, it appends how. */
static bool pair_disagrees(const Row *row, Pair pair, GString *text)
{
    const Result *before = row->results[pair.before];
    const Result *after = row->results[pair.after];
    if (result_has_answer(before) && result_has_answer(after)) {
        g_autoptr(GString) reason = g_string_new(NULL);
        if (answers_match(before, after, reason) != MATCH_DIFFER)
            return false;
        g_string_append_printf(text, "%s\n%s against %s", reason->str, row->labels[pair.before],
                               row->labels[pair.after]);
        return true;
    }
    Standing one = row->standings[pair.before];
    Standing other = row->standings[pair.after];
    if (!is_tested(one) || !is_tested(other) || one == other)
        return false;
    const char *separator = "fails on ";
    for (unsigned place = 0; place < row->count; place++) {
        if (row->standings[place] == STANDING_FAILS) {
            g_string_append_printf(text, "%s%s", separator, row->labels[place]);
            separator = ", ";
        }
    }
    return true;
}

/* Devices that are paired have their own lists. */
static void find_split(Comparison *comparison, const Row *row)
{
    g_autoptr(GString) text = g_string_new(kernel_is_blamed(row) ? "by the kernel's fault: " : "");
    for (unsigned after = 1; after < row->count; after++) {
        for (unsigned before = 0; before < after; before++) {
            if (!are_paired(comparison->pairing, before, after) &&
                pair_disagrees(row, (Pair){before, after}, text)) {
                remark_add(comparison->splits, row, g_strdup(text->str));
                return;
            }
        }
    }
}

static bool is_one_run(const Pairing *pairing)
{
    return pairing_device_at(pairing, 0)->run ==
           pairing_device_at(pairing, pairing->devices->len - 1)->run;
}

/* One buffer's values on all the devices that pass. */
typedef struct {
    Distance worst;
    Pair between;
    size_t pairs;         /* that could be measured */
    size_t apart;         /* and are not the same */
    unsigned *apart_from; /* for each device, from how many others */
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
    const Pairing *pairing = comparison->pairing;
    g_autoptr(json_t) buffers = json_object();
    for (unsigned place = 0; place < row->count; place++) {
        row->results[place] = pairing_find(pairing, place, row->name);
        if (row->results[place])
            json_object_update(buffers, row->results[place]->values);
    }
    for (unsigned place = 0; place < row->count; place++)
        row->standings[place] = find_standing(row, place);
    for (unsigned n = 0; n < pairing->pairs->len; n++)
        compare_pair(&comparison->pairs[n], row, g_array_index(pairing->pairs, Pair, n));
    if (!find_odd_one(comparison, row) && is_one_run(pairing))
        find_split(comparison, row);
    const char *buffer;
    json_t *record;
    json_object_foreach (buffers, buffer, record)
        measure_buffer(comparison, row, buffer);
}

static const RunRecord *run_of(const RunDevice *device)
{
    const GPtrArray *runs = device->run->results->runs;
    unsigned n = 0;
    while (!run_record_find_device(runs->pdata[n], device->record->id))
        n++;
    return runs->pdata[n];
}

/* The devices of one run differ on purpose, as do two drivers. */
static GPtrArray *compare_conditions(const Pairing *pairing, Pair pair)
{
    const RunDevice *before = pairing_device_at(pairing, pair.before);
    const RunDevice *after = pairing_device_at(pairing, pair.after);
    GPtrArray *conditions = g_ptr_array_new_with_free_func(g_free);
    if (before->run == after->run)
        return conditions;
    conditions_compare_runs(run_of(before), run_of(after), conditions);
    if (g_str_equal(before->record->backend, after->record->backend) &&
        g_str_equal(before->record->driver, after->record->driver))
        conditions_compare_devices(before->record, after->record, true, conditions);
    return conditions;
}

Comparison *comparison_new(const NamedRun *runs, size_t count)
{
    Pairing *pairing = pairing_new(runs, count);
    unsigned devices = pairing->devices->len;
    Comparison *comparison = g_new(Comparison, 1);
    *comparison = (Comparison){pairing,
                               g_new0(PairChanges, pairing->pairs->len),
                               g_new(Outliers, devices),
                               .splits = remarks_new(),
                               .distances = remarks_new(),
                               .excused = g_hash_table_new(g_str_hash, g_str_equal)};
    for (unsigned n = 0; n < pairing->pairs->len; n++) {
        for (Change change = 0; change < CHANGE_NONE; change++)
            comparison->pairs[n].changes[change] = remarks_new();
        comparison->pairs[n].conditions =
            compare_conditions(pairing, g_array_index(pairing->pairs, Pair, n));
        comparison->pairs[n].files = g_ptr_array_new_with_free_func(g_free);
    }
    for (unsigned n = 0; n < devices; n++)
        comparison->outliers[n] = (Outliers){remarks_new(), remarks_new()};
    g_autofree const Result **results = g_new(const Result *, devices);
    g_autofree Standing *row_standings = g_new(Standing, devices);
    for (unsigned n = 0; devices > 1 && n < pairing->cases->len; n++) {
        compare_case(comparison, &(Row){pairing->cases->pdata[n], devices, results, row_standings,
                                        (const char *const *)pairing->labels->pdata});
    }
    return comparison;
}

void comparison_free(Comparison *comparison)
{
    if (!comparison)
        return;
    for (unsigned n = 0; n < comparison->pairing->pairs->len; n++) {
        for (Change change = 0; change < CHANGE_NONE; change++)
            g_array_unref(comparison->pairs[n].changes[change]);
        g_ptr_array_unref(comparison->pairs[n].conditions);
        g_ptr_array_unref(comparison->pairs[n].files);
    }
    for (unsigned n = 0; n < comparison->pairing->devices->len; n++) {
        g_array_unref(comparison->outliers[n].fails);
        g_array_unref(comparison->outliers[n].passes);
    }
    g_free(comparison->pairs);
    g_free(comparison->outliers);
    g_array_unref(comparison->splits);
    g_array_unref(comparison->distances);
    g_hash_table_unref(comparison->excused);
    pairing_free(comparison->pairing);
    g_free(comparison);
}

ExitStatus comparison_verdict(const Comparison *comparison)
{
    ExitStatus verdict = EXIT_AS_EXPECTED;
    for (unsigned n = 0; n < comparison->pairing->pairs->len; n++) {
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
