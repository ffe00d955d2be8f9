/* Results in memory, and what they amount to. */
#include "runner/report/results.h"

G_DEFINE_QUARK(crosslane_report_error, report_error)

static const struct {
    const char *severity;
    int gravity;
} exit_statuses[] = {
    [EXIT_AS_EXPECTED] = {"warning", 0},
    [EXIT_UNTESTED] = {"untested", 1},
    [EXIT_UNEXPECTED] = {"unexpected", 2},
    [EXIT_ERROR] = {"error", 3},
};

ExitStatus exit_status_worse(ExitStatus one, ExitStatus other)
{
    return exit_statuses[one].gravity > exit_statuses[other].gravity ? one : other;
}

json_t *problem_new(ExitStatus effect, const char *log, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_t *problem = json_pack("{ss ss so}", "type", "problem", "severity",
                                exit_statuses[effect].severity, "message", json_text(message));
    record_set_text(problem, "log", log);
    return problem;
}

ExitStatus problem_effect(const json_t *problem)
{
    for (ExitStatus effect = 0; effect < G_N_ELEMENTS(exit_statuses); effect++) {
        if (g_str_equal(exit_statuses[effect].severity, record_text(problem, "severity")))
            return effect;
    }
    return EXIT_ERROR;
}

Status result_status(const json_t *result)
{
    return record_status(result, "status");
}

static bool passed_or_skipped(const json_t *result)
{
    Status status = result_status(result);
    return status == STATUS_PASS || status == STATUS_SKIP;
}

bool result_is_known(const json_t *result)
{
    return json_is_true(json_object_get(result, "expected")) && !passed_or_skipped(result) &&
           result_status(result) != STATUS_ERROR;
}

bool result_is_unexpected(const json_t *result)
{
    if (passed_or_skipped(result))
        return json_is_false(json_object_get(result, "expected"));
    return !result_is_known(result);
}

ResultKind result_kind(const json_t *result)
{
    if (result_is_unexpected(result))
        return RESULT_UNEXPECTED;
    if (result_is_known(result))
        return RESULT_KNOWN;
    return result_status(result) == STATUS_SKIP ? RESULT_SKIPPED : RESULT_PASSED;
}

char *result_area(const json_t *result)
{
    const char *name = record_text(result, "case");
    return g_strndup(name, strcspn(name, "."));
}

static void release_record(void *record)
{
    json_decref(record);
}

Results *results_new(void)
{
    Results *results = g_new(Results, 1);
    *results = (Results){
        .runs = g_ptr_array_new_with_free_func(release_record),
        .devices = g_ptr_array_new(),
        .results = g_ptr_array_new_with_free_func(release_record),
        .problems = g_ptr_array_new_with_free_func(release_record),
        .index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return results;
}

void results_free(Results *results)
{
    if (!results)
        return;
    g_hash_table_unref(results->index);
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

json_t *results_find(const Results *results, const char *name, const char *device_id)
{
    g_autofree char *key = index_key(name, device_id);
    return g_hash_table_lookup(results->index, key);
}

json_t *results_find_device(const Results *results, const char *device_id)
{
    for (unsigned n = 0; n < results->devices->len; n++) {
        if (g_str_equal(record_text(results->devices->pdata[n], "id"), device_id))
            return results->devices->pdata[n];
    }
    return NULL;
}

static bool malformed(const char *cause, GError **error)
{
    g_set_error_literal(error, REPORT_ERROR, REPORT_ERROR_SYNTAX, cause);
    return false;
}

static void add_problem(Results *results, json_t *problem)
{
    for (unsigned n = 0; n < results->problems->len; n++) {
        if (json_equal(results->problems->pdata[n], problem))
            return;
    }
    g_ptr_array_add(results->problems, json_incref(problem));
}

static bool add_run(Results *results, json_t *run, GError **error)
{
    json_int_t format = json_integer_value(json_object_get(run, "format"));
    if (format > RESULTS_FORMAT) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_NEWER,
                    "format %lld is newer than format %d, which crosslane " CROSSLANE_VERSION
                    " reads; use a newer crosslane",
                    format, RESULTS_FORMAT);
        return false;
    }
    if (format < 1 || !json_is_array(json_object_get(run, "devices")))
        return malformed("a run record needs a \"format\" and \"devices\"", error);
    g_ptr_array_add(results->runs, json_incref(run));
    size_t n;
    json_t *item;
    json_array_foreach (json_object_get(run, "devices"), n, item) {
        if (!*record_text(item, "id"))
            return malformed("a device has no \"id\"", error);
        if (!results_find_device(results, record_text(item, "id")))
            g_ptr_array_add(results->devices, item);
    }
    json_array_foreach (json_object_get(run, "problems"), n, item)
        add_problem(results, item);
    return true;
}

static bool add_result(Results *results, json_t *result, GError **error)
{
    const char *name = record_text(result, "case");
    const char *device_id = record_text(result, "device");
    if (!*name || result_status(result) == STATUS_COUNT)
        return malformed("a result needs a \"case\" and a known \"status\"", error);
    if (!results_find_device(results, device_id))
        return malformed("the result's \"device\" is not one of the run's", error);
    if (results_find(results, name, device_id)) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH,
                    "a second result for %s on %s; two runs of one case can be compared, but not "
                    "merged",
                    name, device_id);
        return false;
    }
    g_ptr_array_add(results->results, json_incref(result));
    g_hash_table_insert(results->index, index_key(name, device_id), result);
    return true;
}

/* A later verdict on a result whose values had to wait for those of other devices. */
static bool add_agreement(Results *results, json_t *agreement, GError **error)
{
    json_t *result =
        results_find(results, record_text(agreement, "case"), record_text(agreement, "device"));
    if (!result || result_status(agreement) == STATUS_COUNT)
        return malformed("an agreement needs an earlier result, and a known \"status\"", error);
    json_object_del(result, "detail");
    json_object_del(result, "expected");
    json_object_update(result, agreement);
    record_set_text(result, "type", "result");
    return true;
}

bool results_add(Results *results, json_t *record, GError **error)
{
    const char *type = record_text(record, "type");
    if (g_str_equal(type, "run"))
        return add_run(results, record, error);
    if (!results->runs->len)
        return malformed("not crosslane's results: the first record is not of type \"run\"", error);
    if (g_str_equal(type, "result"))
        return add_result(results, record, error);
    if (g_str_equal(type, "agreement"))
        return add_agreement(results, record, error);
    if (g_str_equal(type, "problem"))
        add_problem(results, record);
    return true;
}

static int compare_results(const void *one, const void *other)
{
    const json_t *left = *(json_t *const *)one;
    const json_t *right = *(json_t *const *)other;
    int order = strverscmp(record_text(left, "case"), record_text(right, "case"));
    return order ? order : strcmp(record_text(left, "device"), record_text(right, "device"));
}

void results_sort(Results *results)
{
    g_ptr_array_sort(results->results, compare_results);
}

size_t results_planned(const Results *results, const char *device_id)
{
    size_t planned = 0;
    for (unsigned run = 0; run < results->runs->len; run++) {
        const json_t *record = results->runs->pdata[run];
        size_t n;
        json_t *device;
        json_array_foreach (json_object_get(record, "devices"), n, device) {
            if (g_str_equal(record_text(device, "id"), device_id))
                planned += MAX(json_integer_value(json_object_get(record, "cases")), 0);
        }
    }
    return planned;
}

typedef struct {
    size_t results;
    size_t skips;
} Coverage;

/* Adds one device's results, or with NULL those of all. */
static void add_coverage(Coverage *coverage, const Results *results, const char *device_id)
{
    for (unsigned n = 0; n < results->results->len; n++) {
        const json_t *result = results->results->pdata[n];
        if (!device_id || g_str_equal(record_text(result, "device"), device_id)) {
            coverage->results++;
            coverage->skips += result_status(result) == STATUS_SKIP;
        }
    }
}

static void add_missing_results(json_t *shortfalls, const Results *results)
{
    for (unsigned n = 0; n < results->devices->len; n++) {
        const char *id = record_text(results->devices->pdata[n], "id");
        Coverage coverage = {0};
        add_coverage(&coverage, results, id);
        size_t planned = results_planned(results, id);
        if (coverage.results < planned) {
            json_array_append_new(shortfalls, problem_new(EXIT_UNTESTED, NULL,
                                                          "%s: %zu of %zu cases have no result", id,
                                                          planned - coverage.results, planned));
        }
    }
}

/* A run's "requests" map each --driver, --backend and --device to the ids that it stands for. */
static void add_skipped_requests(json_t *shortfalls, const Results *results)
{
    g_autoptr(json_t) requests = json_object();
    for (unsigned n = 0; n < results->runs->len; n++)
        json_object_update(requests, json_object_get(results->runs->pdata[n], "requests"));
    const char *option;
    json_t *ids;
    json_object_foreach (requests, option, ids) {
        Coverage coverage = {0};
        for (size_t n = 0; n < json_array_size(ids); n++)
            add_coverage(&coverage, results, json_string_value(json_array_get(ids, n)));
        if (coverage.results && coverage.skips == coverage.results) {
            json_array_append_new(
                shortfalls, problem_new(EXIT_UNTESTED, NULL, "%s: every case skipped", option));
        }
    }
}

static bool has_grave_problem(const Results *results)
{
    for (unsigned n = 0; n < results->problems->len; n++) {
        if (problem_effect(results->problems->pdata[n]) != EXIT_AS_EXPECTED)
            return true;
    }
    return false;
}

json_t *results_shortfalls(const Results *results)
{
    json_t *shortfalls = json_array();
    add_missing_results(shortfalls, results);
    Coverage all = {0};
    add_coverage(&all, results, NULL);
    if (all.skips < all.results)
        add_skipped_requests(shortfalls, results);
    else if (all.results)
        json_array_append_new(shortfalls, problem_new(EXIT_UNTESTED, NULL, "every case skipped"));
    else if (!json_array_size(shortfalls) && !has_grave_problem(results))
        json_array_append_new(shortfalls, problem_new(EXIT_UNTESTED, NULL, "no case was run"));
    return shortfalls;
}

ExitStatus results_verdict(const Results *results)
{
    g_autoptr(json_t) shortfalls = results_shortfalls(results);
    ExitStatus verdict = json_array_size(shortfalls) ? EXIT_UNTESTED : EXIT_AS_EXPECTED;
    for (unsigned n = 0; n < results->problems->len; n++)
        verdict = exit_status_worse(verdict, problem_effect(results->problems->pdata[n]));
    for (unsigned n = 0; n < results->results->len; n++) {
        const json_t *result = results->results->pdata[n];
        if (result_status(result) == STATUS_ERROR)
            return EXIT_ERROR;
        if (result_is_unexpected(result))
            verdict = exit_status_worse(verdict, EXIT_UNEXPECTED);
    }
    return verdict;
}
