/* Results in memory, and what they amount to. */
#include "runner/report/results.h"

#include <inttypes.h>

G_DEFINE_QUARK(crosslane_report_error, report_error)

Results *results_new(void)
{
    Results *results = g_new(Results, 1);
    *results = (Results){
        .runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_record_unref),
        .devices = g_ptr_array_new(),
        .results = g_ptr_array_new_with_free_func((GDestroyNotify)result_unref),
        .problems = problems_new(),
        .missing_shards = problems_new(),
        .index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return results;
}

void results_free(Results *results)
{
    if (!results)
        return;
    g_hash_table_unref(results->index);
    g_ptr_array_unref(results->missing_shards);
    g_ptr_array_unref(results->problems);
    g_ptr_array_unref(results->results);
    g_ptr_array_unref(results->devices);
    g_ptr_array_unref(results->runs);
    g_free(results);
}

static char *index_key(const char *name, const char *device_id)
{
    return g_strconcat(name, "\n", device_id, NULL);
}

Result *results_find(const Results *results, const char *name, const char *device_id)
{
    g_autofree char *key = index_key(name, device_id);
    return g_hash_table_lookup(results->index, key);
}

const DeviceRecord *results_device_at(const Results *results, unsigned index)
{
    return results->devices->pdata[index];
}

const DeviceRecord *results_find_device(const Results *results, const char *device_id)
{
    for (unsigned n = 0; n < results->devices->len; n++) {
        if (g_str_equal(results_device_at(results, n)->id, device_id))
            return results->devices->pdata[n];
    }
    return NULL;
}

GPtrArray *results_of_device(const Results *results, const char *device_id)
{
    GPtrArray *own = g_ptr_array_new();
    for (unsigned n = 0; n < results->results->len; n++) {
        if (g_str_equal(((Result *)results->results->pdata[n])->device, device_id))
            g_ptr_array_add(own, results->results->pdata[n]);
    }
    return own;
}

static bool malformed(const char *cause, GError **error)
{
    g_set_error_literal(error, REPORT_ERROR, REPORT_ERROR_SYNTAX, cause);
    return false;
}

void results_add_problem(Results *results, Problem *problem)
{
    for (unsigned n = 0; n < results->problems->len; n++) {
        const Problem *known = results->problems->pdata[n];
        if (known->effect == problem->effect && g_str_equal(known->message, problem->message) &&
            g_str_equal(known->log, problem->log))
            return;
    }
    g_ptr_array_add(results->problems, problem_ref(problem));
}

bool results_add_run(Results *results, RunRecord *run, GError **error)
{
    g_ptr_array_add(results->runs, run_record_ref(run));
    for (unsigned n = 0; n < run->devices->len; n++) {
        DeviceRecord *device = run->devices->pdata[n];
        if (!*device->id)
            return malformed("a device has no \"id\"", error);
        if (!results_find_device(results, device->id))
            g_ptr_array_add(results->devices, device);
    }
    for (unsigned n = 0; n < run->problems->len; n++)
        results_add_problem(results, run->problems->pdata[n]);
    return true;
}

bool results_add_result(Results *results, Result *result, GError **error)
{
    if (!*result->name || result->status == STATUS_NONE)
        return malformed("a result needs a \"case\" and a known \"status\"", error);
    if (!results_find_device(results, result->device))
        return malformed("the result's \"device\" is not one of the run's", error);
    if (results_find(results, result->name, result->device)) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH,
                    "a second result for %s on %s; two runs of one case can be compared, but not "
                    "merged",
                    result->name, result->device);
        return false;
    }
    g_ptr_array_add(results->results, result_ref(result));
    g_hash_table_insert(results->index, index_key(result->name, result->device), result);
    return true;
}

bool results_add_agreement(Results *results, const Result *agreement, GError **error)
{
    Result *result = results_find(results, agreement->name, agreement->device);
    if (!result || agreement->status == STATUS_NONE)
        return malformed("an agreement needs an earlier result, and a known \"status\"", error);
    result->status = agreement->status;
    result->expected = agreement->expected;
    text_set(&result->message, agreement->message);
    text_set(&result->detail, agreement->detail);
    result->blame = agreement->blame;
    text_set(&result->blame_reason, agreement->blame_reason);
    result_take_sources(result, agreement);
    if (agreement->baseline != STATUS_NONE) {
        result->baseline = agreement->baseline;
        text_set(&result->baseline_line, agreement->baseline_line);
    }
    if (*agreement->again) {
        text_set(&result->again, agreement->again);
        text_set(&result->spec_text, agreement->spec_text);
    }
    return true;
}

static bool read_run(Results *results, const json_t *record, GError **error)
{
    g_autoptr(RunRecord) run = run_record_read(record);
    if (run->format > RESULTS_FORMAT) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_NEWER,
                    "format %" PRId64 " is newer than format %d, which crosslane " CROSSLANE_VERSION
                    " reads; use a newer crosslane",
                    run->format, RESULTS_FORMAT);
        return false;
    }
    if (run->format < 1 || !json_is_array(json_object_get(record, "devices")))
        return malformed("a run record needs a \"format\" and \"devices\"", error);
    return results_add_run(results, run, error);
}

bool results_add(Results *results, const json_t *record, GError **error)
{
    const char *type = record_text(record, "type");
    if (g_str_equal(type, "run"))
        return read_run(results, record, error);
    if (!results->runs->len)
        return malformed("not crosslane's results: the first record is not of type \"run\"", error);
    if (g_str_equal(type, "problem")) {
        g_autoptr(Problem) problem = problem_read(record);
        results_add_problem(results, problem);
    }
    bool is_agreement = g_str_equal(type, "agreement");
    if (!is_agreement && !g_str_equal(type, "result"))
        return true;
    g_autoptr(Result) result = result_read(record);
    return is_agreement ? results_add_agreement(results, result, error)
                        : results_add_result(results, result, error);
}

static int compare_results(const void *one, const void *other)
{
    const Result *left = *(Result *const *)one;
    const Result *right = *(Result *const *)other;
    int order = strverscmp(left->name, right->name);
    return order ? order : strcmp(left->device, right->device);
}

void results_sort(Results *results)
{
    g_ptr_array_sort(results->results, compare_results);
}

/* How many results the runs set out to get from a device. */
static size_t results_planned(const Results *results, const char *device_id)
{
    size_t planned = 0;
    for (unsigned n = 0; n < results->runs->len; n++) {
        const RunRecord *run = results->runs->pdata[n];
        if (run_record_find_device(run, device_id))
            planned += run->cases;
    }
    return planned;
}

typedef struct {
    size_t results;
    size_t skips;
} Tally;

/* Adds one device's results, or with NULL those of all. */
static void add_tally(Tally *tally, const Results *results, const char *device_id)
{
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        if (!device_id || g_str_equal(result->device, device_id)) {
            tally->results++;
            tally->skips += result->status == STATUS_SKIP;
        }
    }
}

static void add_missing_results(GPtrArray *shortfalls, const Results *results)
{
    for (unsigned n = 0; n < results->devices->len; n++) {
        const char *id = results_device_at(results, n)->id;
        Tally tally = {0};
        add_tally(&tally, results, id);
        size_t planned = results_planned(results, id);
        if (tally.results < planned) {
            g_ptr_array_add(shortfalls,
                            problem_new(EXIT_UNTESTED, NULL, "%s: %zu of %zu cases have no result",
                                        id, planned - tally.results, planned));
        }
    }
}

/* A run's "requests" map each --driver, --backend and --device to the ids that it stands for. */
static void add_skipped_requests(GPtrArray *shortfalls, const Results *results)
{
    g_autoptr(json_t) requests = json_object();
    for (unsigned n = 0; n < results->runs->len; n++)
        json_object_update(requests, ((RunRecord *)results->runs->pdata[n])->requests);
    const char *option;
    json_t *ids;
    json_object_foreach (requests, option, ids) {
        Tally tally = {0};
        for (size_t n = 0; n < json_array_size(ids); n++)
            add_tally(&tally, results, json_string_value(json_array_get(ids, n)));
        if (tally.results && tally.skips == tally.results) {
            g_ptr_array_add(shortfalls,
                            problem_new(EXIT_UNTESTED, NULL, "%s: every case skipped", option));
        }
    }
}

static bool has_grave_problem(const Results *results)
{
    for (unsigned n = 0; n < results->problems->len; n++) {
        if (((Problem *)results->problems->pdata[n])->effect != EXIT_AS_EXPECTED)
            return true;
    }
    return false;
}

GPtrArray *results_shortfalls(const Results *results)
{
    GPtrArray *shortfalls = problems_new();
    problems_extend(shortfalls, results->missing_shards);
    add_missing_results(shortfalls, results);
    Tally all = {0};
    add_tally(&all, results, NULL);
    if (all.skips < all.results)
        add_skipped_requests(shortfalls, results);
    else if (all.results)
        g_ptr_array_add(shortfalls, problem_new(EXIT_UNTESTED, NULL, "every case skipped"));
    else if (!shortfalls->len && !has_grave_problem(results))
        g_ptr_array_add(shortfalls, problem_new(EXIT_UNTESTED, NULL, "no case was run"));
    return shortfalls;
}

ExitStatus results_verdict(const Results *results)
{
    g_autoptr(GPtrArray) shortfalls = results_shortfalls(results);
    ExitStatus verdict = EXIT_AS_EXPECTED;
    for (unsigned n = 0; n < shortfalls->len; n++)
        verdict = exit_status_worse(verdict, ((Problem *)shortfalls->pdata[n])->effect);
    for (unsigned n = 0; n < results->problems->len; n++)
        verdict = exit_status_worse(verdict, ((Problem *)results->problems->pdata[n])->effect);
    for (unsigned n = 0; n < results->results->len; n++) {
        const Result *result = results->results->pdata[n];
        if (result->status == STATUS_ERROR)
            return EXIT_ERROR;
        if (result_is_unexpected(result))
            verdict = exit_status_worse(verdict, EXIT_UNEXPECTED);
    }
    return verdict;
}
