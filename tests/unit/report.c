/* Results, baselines, device ids and terminal text: all that needs no driver. */
#include "runner/report/baseline.h"
#include "runner/report/text.h"
#include "runner/workers/devices.h"

static char *folder;

#define RUN "{'type': 'run', 'format': 1, 'devices': [{'id': 'd'}]"
#define RESULT(name, status)                                                                       \
    "{'type': 'result', 'device': 'd', 'case': '" name "', 'status': '" status "'"
#define SHARD(index, selection)                                                                    \
    RUN ", 'cases': 1, 'selection': '" selection "', 'shard': {'count': 2, 'index': " index "}}\n"

/* In the test's own folder. Single quotes become double ones. */
static char *write_file(const char *name, const char *text)
{
    char *path = g_build_filename(folder, name, NULL);
    g_autofree char *quoted = g_strdelimit(g_strdup(text), "'", '"');
    g_assert_true(g_file_set_contents(path, quoted, -1, NULL));
    return path;
}

static void assert_file_holds(const char *path, const char *expected)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_assert_cmpstr(text, ==, expected);
}

static Results *read_text(const char *text, GError **error)
{
    g_autofree char *path = write_file(RESULTS_FILE, text);
    return results_read(path, error);
}

static void test_verdicts(void)
{
    static const struct {
        const char *text;
        ExitStatus verdict;
    } runs[] = {
        {RUN "}\n" RESULT("a", "pass") "}\n" RESULT("b", "skip") "}\n", EXIT_AS_EXPECTED},
        {RUN "}\n" RESULT("a", "fail") ", 'expected': true}\n", EXIT_AS_EXPECTED},
        {RUN "}\n" RESULT("a", "pass") ", 'expected': false}\n", EXIT_UNEXPECTED},
        {RUN "}\n" RESULT("a", "flake") "}\n", EXIT_UNEXPECTED},
        {RUN ", 'cases': 2}\n" RESULT("a", "crash") "}\n", EXIT_UNEXPECTED},
        {RUN "}\n" RESULT("a", "fail") "}\n" RESULT("b", "error") ", 'expected': true}\n",
         EXIT_ERROR},
        {RUN ", 'problems': [{'severity': 'error'}]}\n" RESULT("a", "pass") "}\n", EXIT_ERROR},
        {RUN "}\n", EXIT_UNTESTED},
        {RUN "}\n" RESULT("a", "skip") "}\n", EXIT_UNTESTED},
        {RUN ", 'cases': 2}\n" RESULT("a", "pass") "}\n" RESULT("b", "pass"), EXIT_UNTESTED},
        {"\xef\xbb\xbf" RUN "}\r\n\r\n{'type': 'new'}\n" RESULT("a", "pass") "}", EXIT_AS_EXPECTED},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(runs); n++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Results) results = read_text(runs[n].text, &error);
        g_assert_no_error(error);
        g_assert_cmpint(results_verdict(results), ==, runs[n].verdict);
    }
}

static void test_bad_results(void)
{
    static const struct {
        const char *text;
        ReportError code;
        const char *part;
    } files[] = {
        {"", REPORT_ERROR_SYNTAX, "no run record"},
        {"{'type': 'run', 'format': 2}\n", REPORT_ERROR_NEWER, ":1: format 2"},
        {"{'type': 'run', 'format': 1}\n", REPORT_ERROR_SYNTAX, ":1: "},
        {RESULT("a", "pass") "}\n", REPORT_ERROR_SYNTAX, ":1: not crosslane's"},
        {RUN "}\n{'type\n" RESULT("a", "pass") "}\n", REPORT_ERROR_SYNTAX, ":2: not a JSON"},
        {RUN "}\n" RESULT("a", "fine") "}\n", REPORT_ERROR_SYNTAX, ":2: "},
        {RUN "}\n" RESULT("a", "pass") ", 'device': 'e'}\n", REPORT_ERROR_SYNTAX, ":2: "},
        {RUN "}\n" RESULT("a", "fail") "}\n" RESULT("a", "pass") "}\n", REPORT_ERROR_MISMATCH,
         ":3: "},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(files); n++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_text(files[n].text, &error));
        g_assert_error(error, REPORT_ERROR, (int)files[n].code);
        g_assert_nonnull(strstr(error->message, files[n].part));
    }
}

static void assert_merge_fails(const char *const *paths, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(results_merge(paths, &error));
    g_assert_error(error, REPORT_ERROR, REPORT_ERROR_SHARD);
    g_assert_cmpstr(error->message, ==, message);
}

static void test_merging(void)
{
    g_autofree char *first = write_file("1", SHARD("1", "s") RESULT("a10", "skip") "}\n");
    g_autofree char *second = write_file("2", SHARD("2", "s") RESULT("a9", "pass") "}\n");
    g_autofree char *unfinished = write_file("3", SHARD("2", "s"));
    g_autofree char *foreign = write_file("4", SHARD("2", "t") RESULT("b", "pass") "}\n");

    g_autoptr(Results) whole = results_merge((const char *[]){first, second, NULL}, NULL);
    g_assert_cmpint(results_verdict(whole), ==, EXIT_AS_EXPECTED);
    g_assert_cmpuint(whole->devices->len, ==, 1);
    g_assert_cmpstr(((Result *)whole->results->pdata[0])->name, ==, "a9");
    g_autoptr(Results) partial = results_merge((const char *[]){first, unfinished, NULL}, NULL);
    g_assert_cmpint(results_verdict(partial), ==, EXIT_UNTESTED);

    assert_merge_fails((const char *[]){second, NULL}, "shard 1/2 for d is missing");
    assert_merge_fails((const char *[]){first, second, unfinished, NULL},
                       "shard 2/2 for d is given twice");
    assert_merge_fails((const char *[]){first, foreign, NULL},
                       "shard 2/2 for d ran other specs or filters than the rest");
}

static void test_appending(void)
{
    static const char *const files[][2] = {
        {"{}\n{'cut", "{}\n[]\n"}, {"{}\n{}", "{}\n{}\n[]\n"}, {"{", "[]\n"}, {"", "[]\n"}};
    g_autoptr(json_t) record = json_array();
    for (size_t n = 0; n < G_N_ELEMENTS(files); n++) {
        g_autofree char *path = write_file("records", files[n][0]);
        g_assert_null(record_writer_open(path, WRITE_NEW, NULL));
        g_autoptr(RecordWriter) writer = record_writer_open(path, WRITE_APPEND, NULL);
        g_assert_null(record_writer_open(path, WRITE_REPLACE, NULL));
        g_assert_true(record_writer_add(writer, record, NULL));
        assert_file_holds(path, files[n][1]);
    }
}

static void test_marking(void)
{
    static const struct {
        const char *name;
        Status status;
        bool unexpected;
    } results[] = {
        {"fails", STATUS_FAIL, false},       {"fails", STATUS_CRASH, true},
        {"fails", STATUS_PASS, true},        {"fails", STATUS_SKIP, true},
        {"fails", STATUS_ERROR, true},       {"fails.more", STATUS_FAIL, true},
        {"hangs", STATUS_TIMEOUT, false},    {"a.racy.b", STATUS_FLAKE, false},
        {"a.racy.b", STATUS_CRASH, false},   {"a.racy.b", STATUS_ERROR, true},
        {"racy.listed", STATUS_PASS, false}, {"steady", STATUS_FLAKE, true},
    };
    g_autofree char *failures = write_file(
        "fails",
        "\xef\xbb\xbf# why\r\nfails,Fail\r\n\r\n hangs , Timeout # slow\nracy.listed,Fail");
    g_autofree char *flakes = write_file("flakes", "# steady\n\nrac[xy]\\.\r\n");
    BaselinePaths paths = {.baseline = failures, .flakes = (const char *[]){flakes, NULL}};
    g_autoptr(Baseline) baseline = baseline_load(&paths, NULL, NULL);
    for (size_t n = 0; n < G_N_ELEMENTS(results); n++) {
        g_autoptr(Result) result = result_new(results[n].name, "d", results[n].status, NULL);
        baseline_mark(baseline, result);
        g_assert_cmpint(result_is_unexpected(result), ==, results[n].unexpected);
        g_assert_cmpint(result->status, ==, results[n].status);
    }
}

static void test_bad_baselines(void)
{
    static const char *const second_lines[] = {"b", "b,", ",Fail", "b,fail", "b,Broken", "a,Crash"};
    for (size_t n = 0; n < G_N_ELEMENTS(second_lines); n++) {
        g_autofree char *text = g_strconcat("a,Fail\n", second_lines[n], NULL);
        g_autofree char *path = write_file("fails", text);
        g_autoptr(GError) error = NULL;
        g_assert_null(baseline_load(&(BaselinePaths){.baseline = path}, NULL, &error));
        g_assert_error(error, REPORT_ERROR, REPORT_ERROR_SYNTAX);
        g_assert_nonnull(strstr(error->message, "fails:2: "));
    }
}

static void test_updating(void)
{
    g_autoptr(Results) results =
        read_text(RUN "}\n" RESULT("fixed", "pass") "}\n" RESULT("worse", "crash") "}\n" //
                  RESULT("new", "timeout") "}\n" RESULT("skipped", "skip") "}\n"         //
                  RESULT("racy", "fail") ", 'baseline': 'flake'}\n" RESULT("broken", "error") "}\n",
                  NULL);
    g_autofree char *path = write_file(
        "fails", "# top\nfixed,Fail # one\n\n# two\nworse,Fail # three\nskipped,Fail\ngone,Fail\n");
    g_autoptr(GString) changes = g_string_new(NULL);
    g_assert_true(baseline_update(path, results, false, changes, NULL));
    assert_file_holds(path, "# top\n# one\n\n# two\nworse,Crash # three\ngone,Fail\n"
                            "\n# no answer in time in new\nnew,Timeout\n");
    g_string_truncate(changes, 0);
    g_assert_true(baseline_update(path, results, true, changes, NULL));
    g_assert_cmpstr(strchr(changes->str, '\n'), ==, "\n  - gone,Fail\n");
}

/* Devices with the same `driver` number are listed by one driver. */
typedef struct {
    unsigned driver;
    const char *file;
    const char *setting;
    const char *name;
    const char *id;
} Naming;

static void assert_ids(const Naming *namings, size_t count)
{
    char *settings[4][2] = {0};
    Driver drivers[4];
    Listing listings[4];
    FoundDevice found[4];
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    for (size_t n = 0; n < count; n++) {
        settings[n][0] = (char *)namings[n].setting;
        drivers[n] = (Driver){.file = (char *)namings[n].file, .settings = settings[n]};
        listings[n] = (Listing){.driver = &drivers[n]};
        g_autoptr(json_t) record = json_pack("{ss ss ss ss}", "backend", "vk", "driver", "X/y",
                                             "version", "1.2", "name", namings[n].name);
        found[n] = (FoundDevice){.listing = &listings[namings[n].driver],
                                 .record = device_record_read(record)};
        g_ptr_array_add(devices, &found[n]);
    }
    devices_name(devices);
    for (size_t n = 0; n < count; n++) {
        g_assert_cmpstr(found[n].record->id, ==, namings[n].id);

        g_free(found[n].own_id);
        device_record_unref(found[n].record);
    }
}

static void test_ids(void)
{
    assert_ids((Naming[]){{0, "/a", "LP_WIDTH=128", "cpu", "vk-x-y-1.2"}}, 1);
    assert_ids((Naming[]){{0, "/a", NULL, "GPU 7 (LLVM 15)", "vk-x-y-1.2-gpu-7"},
                          {0, "/a", NULL, "GPU 8", "vk-x-y-1.2-gpu-8"},
                          {0, "/a", NULL, "GPU 8", "vk-x-y-1.2-gpu-8-2"}},
               3);
    assert_ids((Naming[]){{0, "/a", "LP_WIDTH=128", "128 bits", "vk-x-y-1.2-width-128"},
                          {1, "/a", NULL, "256 bits", "vk-x-y-1.2"},
                          {2, "/a", NULL, "256 bits", "vk-x-y-1.2-2"}},
               3);
    assert_ids((Naming[]){{0, "/opt/mesa-good/icd.json", NULL, "cpu", "vk-x-y-1.2-mesa-good"},
                          {1, "/opt/mesa bad/icd.json", NULL, "cpu", "vk-x-y-1.2-mesa-bad"}},
               2);
}

static void test_text(void)
{
    g_autofree char *safe = text_neutralise("a\033[2J\r\n\tb\rc\xc2\x9b\xff\xc3\xa9");
    g_assert_cmpstr(safe, ==, "a\\x1b[2J\n\tb\\x0dc\\x9b\xef\xbf\xbd\xc3\xa9");
    g_autoptr(GString) command = g_string_new(NULL);
    for (const char **word = (const char *[]){"a/b,C=1", "", "$x *", "it's", NULL}; *word; word++)
        command_append(command, *word);
    g_assert_cmpstr(command->str, ==, "a/b,C=1 '' '$x *' 'it'\\''s'");
}

int main(int count, char **arguments)
{
    g_test_init(&count, &arguments, NULL);
    folder = g_dir_make_tmp(NULL, NULL);
    g_assert_nonnull(folder);
    g_test_add_func("/results/verdicts", test_verdicts);
    g_test_add_func("/results/bad", test_bad_results);
    g_test_add_func("/results/merging", test_merging);
    g_test_add_func("/results/appending", test_appending);
    g_test_add_func("/baseline/marking", test_marking);
    g_test_add_func("/baseline/bad", test_bad_baselines);
    g_test_add_func("/baseline/updating", test_updating);
    g_test_add_func("/devices/ids", test_ids);
    g_test_add_func("/text/safety", test_text);
    int status = g_test_run();
    scratch_remove(folder);
    return status;
}
