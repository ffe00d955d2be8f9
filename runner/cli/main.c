/* The commands, their help, and the way into each. */
#include "runner/cli/commands.h"
#include "runner/workers/signals.h"

#include <signal.h>

#define ANY_NUMBER G_MAXUINT

typedef struct {
    const char *name;
    const char *arguments;
    unsigned least_arguments;
    unsigned most_arguments;
    const char *summary;
    OptionSet options;
    CommandFunction *function;
    const char *examples;
} Command;

static const Command commands[] = {
    {"devices", "", 0, 0, "List the devices found, by id", OPTIONS_DEVICES | OPTIONS_JSON,
     command_devices,
     "  crosslane devices\n"
     "  crosslane devices --json --driver /etc/OpenCL/vendors/pocl.icd\n"},
    {"list", "[PATH...]", 0, ANY_NUMBER, "Print the names of cases, one a line", OPTIONS_CASES,
     command_list, "  crosslane list --tag smoke\n"},
    {"new", "FILE", 1, 1, "Print a first spec for a shader of your own",
     OPTIONS_COMPILER | OPTIONS_TIMEOUT, command_new,
     "  crosslane new blur.comp -D RADIUS=2 > blur.yaml\n"
     "  crosslane new kernels.cl --entry scale > scale.yaml\n"},
    {"check", "[PATH...]", 0, ANY_NUMBER, "Find what is wrong with specs, without a device",
     OPTIONS_CASES | OPTIONS_JOBS | OPTIONS_TIMEOUT | OPTIONS_OVERRIDES, command_check,
     "  crosslane check my_test.yaml\n"},
    {"show", "CASE [PATH...]", 1, ANY_NUMBER, "Print a case's kernels and layouts",
     OPTIONS_TIMEOUT | OPTIONS_OVERRIDES, command_show,
     "  crosslane show my_test.yaml\n"
     "  crosslane show 'my_test.*' my_specs\n"},
    {"run", "[PATH...]", 0, ANY_NUMBER, "Run cases on devices",
     OPTIONS_CASES | OPTIONS_DEVICES | OPTIONS_JOBS | OPTIONS_WORKERS | OPTIONS_VALIDATE |
         OPTIONS_RUN | OPTIONS_OUTPUT,
     command_run,
     "  crosslane run --tag smoke\n"
     "  crosslane run my_test.yaml --backend vulkan\n"
     "  crosslane run --cases results/failures.csv\n"
     "  crosslane run --driver old/lvp_icd.json --driver new/lvp_icd.json\n"
     "  crosslane run --baseline baselines --shard 1/4 --output results\n"},
    {"bringup", "", 0, 0, "Climb a ladder of ever harder cases, up to the first broken one",
     OPTIONS_DEVICES | OPTIONS_VALIDATE, command_bringup,
     "  crosslane bringup --driver build/my_icd.json\n"},
    {"compare", "RESULTS...", 1, ANY_NUMBER, "Say what changed from the first run to the others", 0,
     command_compare, "  crosslane compare old new\n"},
    {"report", "RESULTS...", 1, ANY_NUMBER, "Make the reports again, merging shards",
     OPTIONS_OUTPUT | OPTIONS_VERBOSE, command_report,
     "  crosslane report results\n"
     "  crosslane report shards/* --output report\n"},
    {"coverage", "RESULTS...", 1, ANY_NUMBER,
     "Hold what each device offers against what was tested", OPTIONS_JSON, command_coverage,
     "  crosslane coverage results\n"},
    {"export", "CASE [PATH...]", 1, ANY_NUMBER,
     "Print a reproducer that needs nothing of crosslane",
     OPTIONS_DEVICES | OPTIONS_FORMAT | OPTIONS_OVERRIDES, command_export,
     "  crosslane export smoke.ballot.own --device lavapipe > ballot.c\n"
     "  crosslane export my_test.yaml --format piglit --device pocl > my_test.cl\n"},
    {"fuzz", "", 0, 0, "Run random kernels against the reference, and reduce those that fail",
     OPTIONS_DEVICES | OPTIONS_JOBS | OPTIONS_WORKERS | OPTIONS_VALIDATE | OPTIONS_FUZZ |
         OPTIONS_SECONDS,
     command_fuzz,
     "  crosslane fuzz --seconds 600 --output found --device lavapipe\n"
     "  crosslane fuzz --seeds 0..9999 --shard 1/4 --known found/findings --output more\n"},
    {"reduce", "CASE [PATH...]", 1, ANY_NUMBER,
     "Print the smallest spec that fails in the same way",
     OPTIONS_DEVICES | OPTIONS_VALIDATE | OPTIONS_SECONDS, command_reduce,
     "  crosslane reduce my_test.yaml --device lavapipe > small.yaml\n"},
    {"baseline", "PATH RESULTS...", 2, ANY_NUMBER, "Update known failures from a run's results",
     OPTIONS_PRUNE, command_baseline, "  crosslane baseline baselines/ results\n"},
    {"deqp", "[PATH...]", 0, ANY_NUMBER, "Run cases as a dEQP binary; implied by --deqp-*",
     OPTIONS_DEVICES | OPTIONS_WORKERS | OPTIONS_VALIDATE | OPTIONS_DEQP, command_deqp,
     "  deqp-runner run --deqp \"$(which crosslane)\" --caselist names.txt \\\n"
     "      --output results -- --device lavapipe\n"},
    {TESTER_COMMAND, "FILE", 0, ANY_NUMBER,
     "Run one piglit test as piglit's tool of this name does",
     OPTIONS_DEVICES | OPTIONS_WORKERS | OPTIONS_VALIDATE, command_tester,
     "  crosslane cl-program-tester add.cl -platform Portable -device pthread -version 1.2\n"
     "  crosslane cl-program-tester add.cl -config add.program_test\n"},
};

static const char exit_status_help[] =
    "Exit status:\n"
    "  0  all as expected     2  bad usage, a bad spec, or a fault of crosslane's\n"
    "  1  unexpected results  3  something asked for was not tested\n";

static const Command *find_command(const char *name)
{
    for (size_t n = 0; n < G_N_ELEMENTS(commands); n++) {
        if (g_strcmp0(commands[n].name, name) == 0)
            return &commands[n];
    }
    return NULL;
}

static void print_help(FILE *stream)
{
    fputs("Usage: crosslane COMMAND [OPTION...]\n\n"
          "Runs GPU compute tests, each written once, on every Vulkan and OpenCL device.\n\n"
          "Commands:\n",
          stream);
    for (size_t n = 0; n < G_N_ELEMENTS(commands); n++) {
        g_autofree char *form = g_strconcat(commands[n].name, " ", commands[n].arguments, NULL);
        fprintf(stream, "  %-26s%s\n", form, commands[n].summary);
    }
    fprintf(stream,
            "\nA PATH is a spec file or a folder of them; none means the installed suite.\n"
            "'crosslane COMMAND --help' lists a command's options.\n\nExamples:\n%s\n%s",
            find_command("run")->examples, exit_status_help);
}

/* deqp-runner passes options of dEQP's that mean nothing here. Sets `found` if there are any. */
static GStrv drop_idle_deqp_options(char **words, bool *found)
{
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (; *words; words++) {
        bool is_deqp = g_str_has_prefix(*words, "--deqp-");
        *found |= is_deqp;
        if (!is_deqp || g_regex_match_simple("^--deqp-(case|caselist-file|log-filename)(=|$)",
                                             *words, G_REGEX_RAW, 0))
            g_strv_builder_add(kept, *words);
        else if (!strchr(*words, '=') && words[1] && *words[1] != '-')
            words++;
    }
    return g_strv_builder_end(kept);
}

/* The first of `words` is passed over, as a program's name is. */
static ExitStatus run_command(const Command *command, char **command_line, char **words,
                              GError **error)
{
    g_autofree char *program = g_strconcat("crosslane ", command->name, NULL);
    g_autofree char *closing =
        g_strconcat("Examples:\n", command->examples, "\n", exit_status_help, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, g_strchomp(closing));
    g_auto(Options) options = {.command_line = command_line};
    if (!options_parse(&options, context, command->options, words, error))
        return EXIT_ERROR;
    unsigned count = g_strv_length(options.arguments);
    if (count < command->least_arguments || count > command->most_arguments) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED, "usage: %s [OPTION...] %s",
                    program, command->arguments);
        return EXIT_ERROR;
    }
    return command->function(&options, error);
}

static ExitStatus dispatch(char **command_line, GError **error)
{
    g_auto(GStrv) for_tester = tester_words(command_line);
    if (for_tester)
        return run_command(find_command(TESTER_COMMAND), command_line, for_tester, error);
    bool for_deqp = false;
    g_auto(GStrv) words = drop_idle_deqp_options(command_line, &for_deqp);
    const Command *command = find_command(words[1]);
    if (for_deqp)
        return run_command(find_command("deqp"), command_line, words + (command != NULL), error);
    if (command)
        return run_command(command, command_line, words + 1, error);
    if (!words[1]) {
        print_help(stderr);
        return EXIT_ERROR;
    }
    if (g_str_equal(words[1], "--version")) {
        puts("crosslane " CROSSLANE_VERSION);
    } else if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, words[1])) {
        print_help(stdout);
    } else {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    "'%s' is not a command; see 'crosslane --help'", words[1]);
        return EXIT_ERROR;
    }
    return EXIT_AS_EXPECTED;
}

/* In place of GLib's own, which turns all but ASCII into question marks in the C locale. */
static void print_as_given(const char *text)
{
    g_autoptr(GString) ascii = g_string_new(text);
    g_string_replace(ascii, "\u2026", "...", 0);
    fputs(ascii->str, stdout);
}

int main(int count, char **command_line)
{
    if (count > 1 && g_str_equal(command_line[1], WORKER_COMMAND))
        return worker_serve(command_line + 2);
    /* A child's end must be waited for, and a file past its size limit must be an error. */
    signal(SIGCHLD, SIG_DFL);
    signal(SIGXFSZ, SIG_IGN);
    g_set_print_handler(print_as_given);

    g_autoptr(GError) error = NULL;
    ExitStatus status = dispatch(command_line, &error);
    bool printed = fflush(stdout) == 0 && !ferror(stdout);
    signals_obey();
    if (!printed && !error)
        g_set_error_literal(&error, G_FILE_ERROR, G_FILE_ERROR_IO, "cannot write to stdout");
    if (!error)
        return status;
    problem_report(EXIT_ERROR, NULL, "%s", error->message);
    return EXIT_ERROR;
}
