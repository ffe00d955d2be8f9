#include "runner/cli/options.h"

#include <sched.h>

#define MOST_JOBS 256
#define LARGEST_SUBGROUP 128
#define MOST_SHARDS 10000
#define LONGEST_TIMEOUT_SECONDS 1000000

/* File names and lists of them are taken as bytes, so that nothing depends on the locale. */
#define TEXT G_OPTION_ARG_FILENAME
#define LIST G_OPTION_ARG_FILENAME_ARRAY
#define FLAG G_OPTION_ARG_NONE
#define FIELD(name) offsetof(Options, name)

static const struct {
    OptionSet set;
    GOptionArg kind;
    const char *name;
    size_t offset;
    const char *value;
    const char *help;
    char letter;
} option_table[] = {
    {OPTIONS_CASES, LIST, "filter", FIELD(filters), "GLOB", "Only cases so named; repeatable"},
    {OPTIONS_CASES, LIST, "tag", FIELD(tags), "TAG", "Only cases with this tag; repeatable"},
    {OPTIONS_CASES, LIST, "cases", FIELD(case_lists), "FILE",
     "Only cases in a failures.csv or a list; repeatable"},
    {OPTIONS_CASES | OPTIONS_FUZZ, TEXT, "shard", FIELD(shard), "K/N",
     "Only the Kth of N parts, from 1"},
    {OPTIONS_DEVICES, LIST, "driver", FIELD(drivers), "FILE[,VAR=VALUE...]",
     "A driver, or 'reference', in place of the system's; repeatable"},
    {OPTIONS_DEVICES, LIST, "backend", FIELD(backends), "API", "Only vulkan, or only opencl"},
    {OPTIONS_DEVICES, LIST, "device", FIELD(devices), "TEXT",
     "Only devices with this in their id or name"},
    {OPTIONS_DEVICES | OPTIONS_TIMEOUT, G_OPTION_ARG_DOUBLE, "timeout", FIELD(timeout_seconds),
     "SECONDS", "The limit for one case (default " G_STRINGIFY(DEFAULT_TIMEOUT_SECONDS) ")"},
    {OPTIONS_JOBS, G_OPTION_ARG_INT, "jobs", FIELD(jobs), "N",
     "Cases at a time (default: one for each core)", 'j'},
    {OPTIONS_WORKERS, FLAG, "trace", FIELD(trace), NULL, "Log each API call before it is made"},
    {OPTIONS_VALIDATE, FLAG, "validate", FIELD(validate), NULL, "Turn on the API's validation"},
    {OPTIONS_RUN | OPTIONS_OVERRIDES, FLAG, "optimize", FIELD(optimize), NULL,
     "Put GLSL kernels through spirv-opt -O"},
    {OPTIONS_RUN | OPTIONS_OVERRIDES, G_OPTION_ARG_INT, "subgroup-size", FIELD(subgroup_size), "N",
     "Require this size where a spec requires none"},
    {OPTIONS_RUN | OPTIONS_DEQP, TEXT, "opencl-compiler", FIELD(opencl_compiler), "COMMAND",
     "Give OpenCL the SPIR-V that this makes of each program"},
    {OPTIONS_RUN | OPTIONS_DEQP, TEXT, "opencl-options", FIELD(opencl_options), "TEXT",
     "Add these build options to each OpenCL program"},
    {OPTIONS_WORKERS, FLAG, "no-batch", FIELD(no_batch), NULL, "Build every kernel on its own"},
    {OPTIONS_WORKERS, FLAG, "no-shortcuts", FIELD(no_shortcuts), NULL,
     "Cache and share nothing among cases"},
    {OPTIONS_RUN, FLAG, "in-process", FIELD(in_process), NULL,
     "Load the driver here, for a debugger"},
    {OPTIONS_RUN, G_OPTION_ARG_INT, "repeat", FIELD(repeat), "N",
     "Run each case N times, or until it fails"},
    {OPTIONS_RUN, FLAG, "fail-fast", FIELD(fail_fast), NULL, "Stop at the first unexpected result"},
    {OPTIONS_RUN, FLAG, "no-retry", FIELD(no_retry), NULL, "Do not retry unexpected failures"},
    {OPTIONS_RUN | OPTIONS_VERBOSE, FLAG, "verbose", FIELD(verbose), NULL,
     "Print every result, with its log", 'v'},
    {OPTIONS_RUN, TEXT, "dump", FIELD(dump), "DIR", "Write what came back there, as .npy files"},
    {OPTIONS_RUN | OPTIONS_FUZZ, TEXT, "baseline", FIELD(baseline), "PATH",
     "Known failures: a file, or a folder by device"},
    {OPTIONS_RUN, LIST, "skips", FIELD(skips), "FILE", "Patterns of cases not to run"},
    {OPTIONS_RUN, LIST, "flakes", FIELD(flakes), "FILE", "Patterns of cases that may fail"},
    {OPTIONS_OUTPUT | OPTIONS_FUZZ, TEXT, "output", FIELD(output), "DIR",
     "Write results and reports there", 'o'},
    {OPTIONS_OUTPUT, FLAG, "overwrite", FIELD(overwrite), NULL, "Replace an earlier run there"},
    {OPTIONS_RUN, FLAG, "resume", FIELD(resume), NULL, "Continue an unfinished run there"},
    {OPTIONS_JSON, FLAG, "json", FIELD(json), NULL, "Print JSON, with every detail"},
    {OPTIONS_FORMAT, TEXT, "format", FIELD(format), "NAME", "c (default), amber, piglit or spec"},
    {OPTIONS_PRUNE, FLAG, "prune", FIELD(prune), NULL, "Drop entries for cases not in the results"},
    {OPTIONS_COMPILER, LIST, "define", FIELD(defines), "NAME[=VALUE]", "A macro; repeatable", 'D'},
    {OPTIONS_COMPILER, LIST, "include-dir", FIELD(include_folders), "DIR",
     "Look for includes there too; repeatable", 'I'},
    {OPTIONS_COMPILER, TEXT, "entry", FIELD(entry), "NAME", "The entry point or kernel"},
    {OPTIONS_SECONDS, G_OPTION_ARG_DOUBLE, "seconds", FIELD(seconds), "N", "Stop after this long"},
    {OPTIONS_FUZZ, TEXT, "seeds", FIELD(seeds), "FROM..TO",
     "The kernels to try (default: from 0 on)"},
    {OPTIONS_FUZZ, LIST, "known", FIELD(known), "PATH",
     "Earlier findings, which are not news; repeatable"},
    {OPTIONS_DEQP, TEXT, "deqp-case", FIELD(deqp_cases), "GLOB,...", "The cases to run"},
    {OPTIONS_DEQP, TEXT, "deqp-caselist-file", FIELD(deqp_case_list), "FILE",
     "The cases to run, one a line"},
    {OPTIONS_DEQP, TEXT, "deqp-log-filename", FIELD(deqp_log), "FILE", "Write a QPA log there"},
};

static bool refuse(const char *message, GError **error)
{
    g_set_error_literal(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
    return false;
}

static bool parse_shard(Options *options)
{
    g_auto(GStrv) parts = g_strsplit(options->shard, "/", 2);
    guint64 index;
    guint64 count;
    if (g_strv_length(parts) != 2 ||
        !g_ascii_string_to_unsigned(parts[1], 10, 1, MOST_SHARDS, &count, NULL) ||
        !g_ascii_string_to_unsigned(parts[0], 10, 1, count, &index, NULL))
        return false;
    options->shard_index = index;
    options->shard_count = count;
    return true;
}

static bool check_backends(const Options *options, GError **error)
{
    for (char **name = options->backends; *name; name++) {
        if (backend_find(*name))
            continue;
        g_autoptr(GString) message = g_string_new(NULL);
        g_string_printf(message, "--backend %s: this build has only", *name);
        for (const Backend *const *backend = backends; *backend; backend++)
            g_string_append_printf(message, " %s", (*backend)->name);
        return refuse(message->str, error);
    }
    return true;
}

static bool check_compiler(const Options *options, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(options->opencl_compiler, NULL, &words, error)) {
        g_prefix_error(error, "--opencl-compiler: ");
        return false;
    }
    if (options->opencl_options && *options->opencl_options &&
        !g_shell_parse_argv(options->opencl_options, NULL, NULL, error)) {
        g_prefix_error(error, "--opencl-options: ");
        return false;
    }
    g_autofree char *program = g_find_program_in_path(words[0]);
    if (!program)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--opencl-compiler: there is no program \"%s\"", words[0]);
    return program;
}

static bool check_values(Options *options, GError **error)
{
    if (options->jobs < 1 || options->jobs > MOST_JOBS)
        return refuse("--jobs takes 1 to " G_STRINGIFY(MOST_JOBS), error);
    int size = options->subgroup_size;
    if (size < 0 || size > LARGEST_SUBGROUP || size & (size - 1))
        return refuse("--subgroup-size takes a power of two up to " G_STRINGIFY(LARGEST_SUBGROUP),
                      error);
    if (options->repeat < 1)
        return refuse("--repeat takes 1 or more", error);
    if (!(options->timeout_seconds > 0 && options->timeout_seconds <= LONGEST_TIMEOUT_SECONDS)) {
        return refuse(
            "--timeout takes seconds above 0, up to " G_STRINGIFY(LONGEST_TIMEOUT_SECONDS), error);
    }
    if (!(options->seconds >= 0 && options->seconds <= LONGEST_TIMEOUT_SECONDS))
        return refuse("--seconds takes 0 to " G_STRINGIFY(LONGEST_TIMEOUT_SECONDS), error);
    if (options->shard && !parse_shard(options))
        return refuse("--shard takes K/N, where 1 <= K <= N <= " G_STRINGIFY(MOST_SHARDS), error);
    if ((options->resume || options->overwrite) && !options->output)
        return refuse("--resume and --overwrite need --output", error);
    if (options->resume && options->overwrite)
        return refuse("--resume and --overwrite exclude each other", error);
    return (!options->opencl_compiler || check_compiler(options, error)) &&
           check_backends(options, error);
}

/* Those that this process may use, which in a container or under taskset are not all. */
static int count_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/* People write -j4 and -DN=4, which GLib would take for several options. */
static GStrv split_short_options(char **words)
{
    g_autoptr(GStrvBuilder) split = g_strv_builder_new();
    for (; *words; words++) {
        if (g_str_equal(*words, "--opencl-options") && words[1]) {
            g_strv_builder_add_many(split, words[0], words[1], NULL);
            words++;
        } else if (g_str_has_prefix(*words, "-j") && g_ascii_isdigit((*words)[2]))
            g_strv_builder_add_many(split, "-j", *words + 2, NULL);
        else if ((g_str_has_prefix(*words, "-D") || g_str_has_prefix(*words, "-I")) && (*words)[2])
            g_strv_builder_add_many(split, (*words)[1] == 'D' ? "-D" : "-I", *words + 2, NULL);
        else
            g_strv_builder_add(split, *words);
    }
    return g_strv_builder_end(split);
}

bool options_parse(Options *options, GOptionContext *context, OptionSet sets, char **words,
                   GError **error)
{
    options->timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
    options->jobs = MIN(count_cores(), MOST_JOBS);
    options->repeat = 1;
    GOptionEntry entries[G_N_ELEMENTS(option_table) + 2] = {
        {G_OPTION_REMAINING, .arg = LIST, .arg_data = &options->arguments},
    };
    for (size_t n = 0, count = 1; n < G_N_ELEMENTS(option_table); n++) {
        if (!(option_table[n].set & sets))
            continue;
        entries[count++] = (GOptionEntry){
            .long_name = option_table[n].name,
            .short_name = option_table[n].letter,
            .arg = option_table[n].kind,
            .arg_data = G_STRUCT_MEMBER_P(options, option_table[n].offset),
            .description = option_table[n].help,
            .arg_description = option_table[n].value,
        };
    }
    g_option_context_add_main_entries(context, entries, NULL);
    g_auto(GStrv) unread = split_short_options(words);
    if (!g_option_context_parse_strv(context, &unread, error))
        return false;
    for (size_t n = 0; n < G_N_ELEMENTS(option_table); n++) {
        GStrv *list = G_STRUCT_MEMBER_P(options, option_table[n].offset);
        if (option_table[n].kind == LIST && !*list)
            *list = g_new0(char *, 1);
    }
    if (!options->arguments)
        options->arguments = g_new0(char *, 1);
    return check_values(options, error);
}

void options_clear(Options *options)
{
    for (size_t n = 0; n < G_N_ELEMENTS(option_table); n++) {
        if (option_table[n].kind == LIST)
            g_strfreev(G_STRUCT_MEMBER(GStrv, options, option_table[n].offset));
        else if (option_table[n].kind == TEXT)
            g_free(G_STRUCT_MEMBER(char *, options, option_table[n].offset));
    }
    g_strfreev(options->arguments);
}

WorkerOptions options_for_workers(const Options *options)
{
    return (WorkerOptions){
        .timeout_seconds = options->timeout_seconds,
        .trace = options->trace,
        .validate = options->validate,
        .no_shortcuts = options->no_shortcuts,
        .no_batch = options->no_batch,
        .overrides = {options->optimize, options->subgroup_size},
        .opencl = {options->opencl_compiler, options->opencl_options},
        .in_process = options->in_process,
    };
}

json_t *options_bearing_on_verdicts(const Options *options)
{
    /* Earlier results lack these keys, which must then mean the same. */
    json_t *optimize = options->optimize ? json_true() : NULL;
    json_t *size = options->subgroup_size ? json_integer(options->subgroup_size) : NULL;
    json_t *compiler = options->opencl_compiler ? json_text(options->opencl_compiler) : NULL;
    json_t *added = options->opencl_options ? json_text(options->opencl_options) : NULL;
    return json_pack("{sf sb sb sb sb sb so* so* so* so*}", "timeout", options->timeout_seconds,
                     "validate", options->validate, "no-batch", options->no_batch, "no-shortcuts",
                     options->no_shortcuts, "no-retry", options->no_retry, "in-process",
                     options->in_process, "optimize", optimize, "subgroup-size", size,
                     "opencl-compiler", compiler, "opencl-options", added);
}

OpenclBuild options_recorded_build(const json_t *recorded)
{
    return (OpenclBuild){json_string_value(json_object_get(recorded, "opencl-compiler")),
                         json_string_value(json_object_get(recorded, "opencl-options"))};
}
