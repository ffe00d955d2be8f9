/* Speaking as piglit's cl-program-tester does, so that piglit's runner can drive crosslane. */
#include "runner/cli/commands.h"
#include "runner/cli/select.h"
#include "runner/load/piglit/piglit.h"
#include "runner/workers/pool.h"
#include "runner/workers/signals.h"

/* piglit's results. Of several, the last in this order stands for them all. */
typedef enum {
    VERDICT_SKIP,
    VERDICT_PASS,
    VERDICT_WARN,
    VERDICT_FAIL,
} Verdict;

static const char *const verdict_names[] = {"skip", "pass", "warn", "fail"};

typedef enum {
    CHOICE_CONFIG,
    CHOICE_PLATFORM,
    CHOICE_DEVICE,
    CHOICE_VERSION,
    CHOICE_COUNT,
} Choice;

static const struct {
    const char *option;
    const char *variable;
} choices[CHOICE_COUNT] = {
    [CHOICE_CONFIG] = {"-config"},
    [CHOICE_PLATFORM] = {"-platform", "PIGLIT_CL_PLATFORM"},
    [CHOICE_DEVICE] = {"-device", "PIGLIT_CL_DEVICE"},
    [CHOICE_VERSION] = {"-version", PIGLIT_VERSION_VARIABLE},
};

typedef struct {
    const char *file;
    const char *chosen[CHOICE_COUNT];
    Verdict verdict;
    size_t unanswered; /* on the device in hand */
} Tester;

static Choice find_choice(const char *word)
{
    Choice choice = 0;
    while (choice < CHOICE_COUNT && !g_str_equal(choices[choice].option, word))
        choice++;
    return choice;
}

/* The tool's options have one dash, so they go behind "--", where GLib leaves them alone. */
GStrv tester_words(char **command_line)
{
    g_autofree char *program = g_path_get_basename(command_line[0]);
    bool is_named = g_str_equal(program, TESTER_COMMAND);
    if (!is_named && g_strcmp0(command_line[1], TESTER_COMMAND) != 0)
        return NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_autoptr(GStrvBuilder) moved = g_strv_builder_new();
    g_strv_builder_add(moved, "--");
    for (char **word = command_line + !is_named; *word; word++) {
        bool is_choice = find_choice(*word) < CHOICE_COUNT;
        g_strv_builder_add(is_choice ? moved : words, *word);
        if (is_choice && word[1])
            g_strv_builder_add(moved, *++word);
    }
    g_auto(GStrv) rest = g_strv_builder_end(moved);
    g_strv_builder_addv(words, (const char **)rest);
    return g_strv_builder_end(words);
}

/* The tool answers a mistake in its arguments with "warn". */
G_GNUC_PRINTF(2, 3)
static bool refuse(Tester *tester, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    problem_report(EXIT_ERROR, NULL, "%s", cause);
    tester->verdict = MAX(tester->verdict, VERDICT_WARN);
    return false;
}

static bool read_arguments(Tester *tester, char **words)
{
    for (; *words; words++) {
        Choice choice = find_choice(*words);
        if (choice < CHOICE_COUNT && !words[1])
            return refuse(tester, "%s needs a value", *words);
        if (choice < CHOICE_COUNT)
            tester->chosen[choice] = *++words;
        else if (g_str_equal(*words, "--"))
            continue;
        else if (tester->file)
            return refuse(tester, "one file is run at a time, and %s is a second", *words);
        else
            tester->file = *words;
    }
    for (Choice choice = 0; choice < CHOICE_COUNT; choice++) {
        const char *value = choices[choice].variable ? g_getenv(choices[choice].variable) : NULL;
        if (!tester->chosen[choice] && value && *value)
            tester->chosen[choice] = value;
    }
    return true;
}

static bool check_arguments(Tester *tester)
{
    const char *file = tester->file ? tester->file : "";
    const char *config = tester->chosen[CHOICE_CONFIG];
    const char *version = tester->chosen[CHOICE_VERSION];
    bool is_program = g_str_has_suffix(file, ".cl") || g_str_has_suffix(file, ".bin");
    if (config && !(is_program && g_str_has_suffix(config, ".program_test")))
        return refuse(tester, "-config takes a .program_test file, and goes with a .cl file");
    if (!config && !piglit_has_suffix(file))
        return refuse(tester, "give a .cl or .program_test file");
    if (version && !piglit_read_version(version))
        return refuse(tester, "a version is such as 1.2, not %s", version);
    for (const char **path = (const char *[]){file, config, NULL}; *path; path++) {
        if (!g_file_test(*path, G_FILE_TEST_IS_REGULAR))
            return refuse(tester, "%s: no such file", *path);
    }
    return true;
}

/* Through the environment, which the workers inherit. */
static Suite *load_file(const Tester *tester)
{
    const char *config = tester->chosen[CHOICE_CONFIG];
    g_autofree char *version = g_strdup(tester->chosen[CHOICE_VERSION]);
    if (version)
        g_setenv(PIGLIT_VERSION_VARIABLE, version, true);
    if (config)
        g_setenv(PIGLIT_SOURCE_VARIABLE, tester->file, true);
    return suite_load((const char *[]){config ? config : tester->file, NULL});
}

/* Keeps the devices that share a field with the first in which it has the prefix, if one is given.
 */
static bool narrow(Tester *tester, GPtrArray *devices, Choice choice)
{
    const char *prefix = tester->chosen[choice];
    const FoundDevice *first = NULL;
    for (guint n = 0; prefix && n < devices->len;) {
        const FoundDevice *device = devices->pdata[n];
        const char *name =
            choice == CHOICE_PLATFORM ? device->record->platform : device->record->name;
        if (!first && g_str_has_prefix(name, prefix))
            first = device;
        if (first == device ||
            (first && choice == CHOICE_PLATFORM && first->listing == device->listing &&
             g_str_equal(name, first->record->platform)))
            n++;
        else
            g_ptr_array_remove_index(devices, n);
    }
    return !prefix || first ||
           refuse(tester, "no %s's name starts with \"%s\"", choices[choice].option + 1, prefix);
}

/* Each line is indented, so that no driver's text can pass for one of piglit's lines. */
static void print_result(const Result *result)
{
    g_autofree char *text =
        g_strdup_printf("%s %s on %s: %s\n%s%s", status_names[result->status], result->name,
                        result->device, result->message, result->detail, result->log);
    text_print_lines(stdout, "  ", text);
}

static bool case_ends(void *context, const Task *task, Result *result)
{
    Tester *tester = context;
    Status status = result->status;
    Verdict verdict = status == STATUS_PASS   ? VERDICT_PASS
                      : status == STATUS_SKIP ? VERDICT_SKIP
                                              : VERDICT_FAIL;
    tester->verdict = MAX(tester->verdict, verdict);
    if (status != STATUS_PASS)
        print_result(result);
    /* The tool names no subtest unless it has a program to run. */
    if (result->whole_file || case_has_tag(task->test, PIGLIT_BUILD_TAG)) {
        tester->unanswered = 0;
        return false;
    }
    g_autoptr(json_t) name = json_text(task->test->about ? task->test->about : "(null)");
    g_autofree char *quoted = json_dumps(name, JSON_ENCODE_ANY);
    printf("PIGLIT: {\"subtest\": {%s : \"%s\"}}\n", quoted, verdict_names[verdict]);
    fflush(stdout);
    tester->unanswered--;
    return true;
}

static void run_on(Tester *tester, const Options *options, const Suite *suite,
                   const FoundDevice *device)
{
    static const PoolHooks hooks = {.case_ends = case_ends, .warn = warning_print};
    WorkerOptions workers = options_for_workers(options);
    workers.no_batch = true;
    g_autoptr(GArray) tasks = tasks_new(device, suite->cases);
    text_print(stdout, COLOUR_NONE, "# Running on %s\n", device->record->id);
    tester->unanswered = tasks->len;
    pool_run(tasks,
             &(PoolOptions){workers, .jobs = 1, .repeat = 1, .hooks = &hooks, .context = tester});
    if (tester->unanswered)
        tester->verdict = VERDICT_FAIL;
}

static bool run_file(Tester *tester, const Options *options, GError **error)
{
    g_autoptr(Suite) suite = load_file(tester);
    if (suite->problems->len) {
        g_propagate_error(error, g_error_copy(suite->problems->pdata[0]));
        return false;
    }
    Options only_opencl = *options;
    only_opencl.backends = (char *[]){"opencl", NULL};
    g_autoptr(DeviceSelection) selection = devices_select(&only_opencl, error);
    if (!selection)
        return false;
    /* Having no device is a skip, but a driver that dies as it is loaded is not. */
    problems_print(selection->problems);
    for (guint n = 0; n < selection->inventory->listings->len; n++) {
        const Listing *listing = selection->inventory->listings->pdata[n];
        if (listing->died || listing->unstarted)
            tester->verdict = VERDICT_FAIL;
    }
    if (narrow(tester, selection->devices, CHOICE_PLATFORM) &&
        narrow(tester, selection->devices, CHOICE_DEVICE)) {
        for (guint n = 0; n < selection->devices->len && !signals_stop_request(); n++)
            run_on(tester, options, suite, selection->devices->pdata[n]);
    }
    return true;
}

ExitStatus command_tester(const Options *options, GError **error G_GNUC_UNUSED)
{
    Tester tester = {0};
    g_autoptr(GError) cause = NULL;
    if (read_arguments(&tester, options->arguments) && check_arguments(&tester) &&
        !run_file(&tester, options, &cause)) {
        refuse(&tester, "%s", cause->message);
        tester.verdict = VERDICT_FAIL;
    }
    printf("PIGLIT: {\"result\": \"%s\" }\n", verdict_names[tester.verdict]);
    return tester.verdict == VERDICT_FAIL ? EXIT_UNEXPECTED : EXIT_AS_EXPECTED;
}
