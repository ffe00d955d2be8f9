/* A list, read as known failures and as patterns, and then brought up to date. */
#include "tests/fuzz/fuzz.h"

#include "runner/report/baseline.h"

static const char *const records[] = {
    "{\"type\": \"run\", \"format\": 1, \"devices\": [{\"id\": \"d\"}]}",
    "{\"type\": \"result\", \"device\": \"d\", \"case\": \"a.pass\", \"status\": \"pass\"}",
    "{\"type\": \"result\", \"device\": \"d\", \"case\": \"a.fail\", \"status\": \"fail\"}",
    "{\"type\": \"result\", \"device\": \"d\", \"case\": \"a.crash\", \"status\": \"crash\"}",
};

static Results *results_make_up(void)
{
    Results *results = results_new();
    for (size_t n = 0; n < G_N_ELEMENTS(records); n++) {
        g_autoptr(json_t) record = json_loads(records[n], 0, NULL);
        g_assert_true(results_add(results, record, NULL));
    }
    return results;
}

/* Returns whether the lists could be read. */
static bool apply(const BaselinePaths *paths)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Baseline) baseline = baseline_load(paths, NULL, &error);
    if (!baseline) {
        fuzz_check_refusal(error);
        return false;
    }
    g_autoptr(Results) results = results_make_up();
    for (guint n = 0; n < results->results->len; n++) {
        baseline_mark(baseline, results->results->pdata[n]);
        result_unref(baseline_skip(baseline, ((Result *)results->results->pdata[n])->name, "d"));
    }
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    g_autoptr(GPtrArray) problems = problems_new();
    Case test = {.name = "a.fail"};
    g_ptr_array_add(cases, &test);
    baseline_find_stale(baseline, cases, problems);
    return true;
}

/* Whatever a baseline held, it must agree with the results after an update. */
static void update(const char *path, bool prune)
{
    g_autoptr(Results) results = results_make_up();
    g_autoptr(GString) changes = g_string_new(NULL);
    g_assert_true(baseline_update(path, results, prune, changes, NULL));
    g_autoptr(Baseline) updated = baseline_load(&(BaselinePaths){path}, NULL, NULL);
    g_assert_nonnull(updated);
    g_assert_true(baseline_lists(updated, "a.fail", STATUS_FAIL));
    g_assert_true(baseline_lists(updated, "a.crash", STATUS_CRASH));
    g_assert_false(baseline_lists(updated, "a.pass", STATUS_FAIL));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *paths[] = {fuzz_save("input.txt", data, size), NULL};
    apply(size % 2 ? &(BaselinePaths){.skips = paths} : &(BaselinePaths){.flakes = paths});
    if (apply(&(BaselinePaths){paths[0]}))
        update(paths[0], size % 2);
    return 0;
}
