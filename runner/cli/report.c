/* crosslane report */
#include "runner/cli/commands.h"
#include "runner/cli/differences.h"
#include "runner/report/agreement.h"
#include "runner/report/groups.h"
#include "runner/report/reports.h"
#include "runner/result/value_files.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

static char *results_file(const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_DIR) ? g_build_filename(path, RESULTS_FILE, NULL)
                                                 : g_strdup(path);
}

static bool is_an_input(const Options *options, const char *path)
{
    struct stat target, input;
    for (char **argument = options->arguments; *argument && stat(path, &target) == 0; argument++) {
        g_autofree char *file = results_file(*argument);
        if (stat(file, &input) == 0 && input.st_dev == target.st_dev &&
            input.st_ino == target.st_ino)
            return true;
    }
    return false;
}

/* Takes the reference to `record`. */
static void append_record(GString *text, json_t *record)
{
    g_autofree char *line = record_line(record);
    g_string_append(text, line);
    json_decref(record);
}

static char *merged_text(const Results *results, const GPtrArray *groups)
{
    GString *text = g_string_new(NULL);
    for (unsigned n = 0; n < results->runs->len; n++)
        append_record(text, run_record_write(results->runs->pdata[n]));
    for (unsigned n = 0; n < results->problems->len; n++)
        append_record(text, problem_write(results->problems->pdata[n]));
    for (unsigned n = 0; n < results->results->len; n++)
        append_record(text, result_write(results->results->pdata[n]));
    for (unsigned n = 0; n < groups->len; n++)
        append_record(text, group_write(groups->pdata[n]));
    return g_string_free(text, false);
}

static bool copy_values(const Results *results, const char *output, GError **error)
{
    g_autofree char *folder = g_build_filename(output, VALUES_FOLDER, NULL);
    for (unsigned n = 0; n < results->results->len; n++) {
        if (!value_files_copy(results->results->pdata[n], folder, error))
            return false;
    }
    return true;
}

/* An incomplete set gets none, which would stand in the way when its other shards have come. */
static bool store_merged(const Results *results, const char *text, const char *folder,
                         const char *path, GError **error)
{
    if (results->missing_shards->len)
        return unlink(path) == 0 || errno == ENOENT || report_file_error(path, error);
    return copy_values(results, folder, error) && g_file_set_contents(path, text, -1, error);
}

/* The reports' folder gets the record that they were made from, so `compare` can take it too. */
static bool write_merged(const Options *options, const Results *results, const GPtrArray *groups,
                         GError **error)
{
    if (g_mkdir_with_parents(options->output, 0777) < 0)
        return report_file_error(options->output, error);
    g_autofree char *path = g_build_filename(options->output, RESULTS_FILE, NULL);
    bool is_input = is_an_input(options, path);
    if (is_input && !options->arguments[1])
        return true;
    g_autofree char *text = merged_text(results, groups);
    g_autofree char *earlier = NULL;
    if (!is_input && (options->overwrite || !g_file_get_contents(path, &earlier, NULL, NULL) ||
                      g_str_equal(earlier, text)))
        return store_merged(results, text, options->output, path, error);
    g_set_error(error, REPORT_ERROR, REPORT_ERROR_FILE, "%s holds %s; give %sanother folder",
                options->output, is_input ? "one of the runs to merge" : "an earlier run",
                is_input ? "" : "--overwrite or ");
    return false;
}

/* Runs on different machines may between them hold the devices that a `compare` buffer needs. */
static bool settle_agreements(Results *results, const Options *options, GError **error)
{
    differences_blame(&(NamedRun){results}, 1, NULL, options);
    g_autoptr(GPtrArray) agreements = agreements_find(results);
    for (unsigned n = 0; n < agreements->len; n++) {
        if (!results_add_agreement(results, agreements->pdata[n], error))
            return false;
    }
    return true;
}

static void print_results(const Results *results, const GPtrArray *groups, bool verbose)
{
    for (unsigned n = 0; n < results->problems->len; n++)
        problem_print(results->problems->pdata[n]);
    bool in_full = verbose || results->results->len <= results->devices->len;
    for (unsigned n = 0; n < results->results->len; n++) {
        if (verbose || result_is_unexpected(results->results->pdata[n]))
            result_announce(results->results->pdata[n], in_full);
    }
    groups_print(results, groups, !in_full);
    summary_print(results);
}

ExitStatus command_report(const Options *options, GError **error)
{
    if (!options->output && options->arguments[1]) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                    "several runs need --output, for the folder of their reports");
        return EXIT_ERROR;
    }
    g_autoptr(Results) results =
        results_merge_available((const char *const *)options->arguments, error);
    if (!results || !settle_agreements(results, options, error))
        return EXIT_ERROR;
    g_autofree char *file = results_file(options->arguments[0]);
    g_autofree char *folder =
        options->output ? g_strdup(options->output) : g_path_get_dirname(file);
    g_autoptr(GPtrArray) groups = groups_find(results);
    if ((options->output && !write_merged(options, results, groups, error)) ||
        !reports_write(results, groups, folder, error))
        return EXIT_ERROR;
    print_results(results, groups, options->verbose);
    return results_verdict(results);
}
