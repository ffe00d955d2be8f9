#include "runner/cli/output.h"

#include "runner/report/agreement.h"
#include "runner/report/conditions.h"
#include "runner/report/groups.h"
#include "runner/report/reports.h"
#include "runner/report/text.h"
#include "runner/result/value_files.h"

void output_free(Output *output)
{
    if (!output)
        return;
    if (!output->options->output)
        value_files_remove(output->values_folder);
    g_free(output->values_folder);
    journal_close(output->journal);
    record_writer_free(output->writer);
    g_clear_pointer(&output->groups, g_ptr_array_unref);
    results_free(output->results);
    g_free(output);
}

bool output_check(const Options *options, GError **error)
{
    if (!options->output || options->resume || options->overwrite)
        return true;
    g_autofree char *path = g_build_filename(options->output, RESULTS_FILE, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return true;
    g_set_error(error, REPORT_ERROR, REPORT_ERROR_FILE,
                "%s holds an earlier run; give --overwrite, --resume or another folder",
                options->output);
    return false;
}

RunRecord *output_describe_run(const Options *options, const GPtrArray *problems,
                               const DeviceSelection *devices)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *started = g_date_time_format(now, "%FT%TZ");
    g_autoptr(GString) command = g_string_new(NULL);
    for (char **word = options->command_line; *word; word++)
        command_append(command, *word);
    RunRecord *record = run_record_read(NULL);
    record->format = RESULTS_FORMAT;
    text_set(&record->version, CROSSLANE_VERSION);
    text_set(&record->started, started);
    text_set(&record->command, command->str);
    record->repeat = options->repeat;
    record->options = options_bearing_on_verdicts(options);
    record->requests = json_incref(devices->requests);
    record->shard_index = options->shard_index;
    record->shard_count = options->shard_count;
    if (problems)
        problems_extend(record->problems, problems);
    problems_extend(record->problems, devices->problems);
    for (unsigned n = 0; n < devices->devices->len; n++) {
        const FoundDevice *device = devices->devices->pdata[n];
        g_ptr_array_add(record->devices, device_record_ref(device->record));
    }
    return record;
}

static void compare_runs(const RunRecord *earlier, const RunRecord *run, GPtrArray *changes)
{
    conditions_compare_runs(earlier, run, changes);
    if (!g_str_equal(earlier->selection, run->selection))
        g_ptr_array_add(changes, g_strdup("other specs or filters"));
    if (earlier->shard_index != run->shard_index || earlier->shard_count != run->shard_count)
        g_ptr_array_add(changes, g_strdup("another --shard"));
    bool same_devices = earlier->devices->len == run->devices->len;
    for (unsigned n = 0; same_devices && n < run->devices->len; n++) {
        const DeviceRecord *device = run->devices->pdata[n];
        const DeviceRecord *before = run_record_find_device(earlier, device->id);
        same_devices = before != NULL;
        if (before)
            conditions_compare_devices(before, device, true, changes);
    }
    if (!same_devices)
        g_ptr_array_add(changes, g_strdup("other devices or drivers"));
}

static char *find_changed_include(const Results *earlier, const GPtrArray *cases)
{
    g_autoptr(GHashTable) digests = file_digests_new();
    char *path = NULL;
    for (unsigned device = 0; device < earlier->devices->len; device++) {
        const char *id = results_device_at(earlier, device)->id;
        for (unsigned n = 0; !path && n < cases->len; n++) {
            const Case *test = cases->pdata[n];
            const Result *result = results_find(earlier, test->name, id);
            path =
                result ? conditions_find_changed_include(result, test->spec->path, digests) : NULL;
        }
    }
    return path;
}

/* Phrases for what the earlier run had, and this one has not. */
static GPtrArray *find_changes(const Results *earlier, const RunRecord *run, const GPtrArray *cases)
{
    GPtrArray *changes = g_ptr_array_new_with_free_func(g_free);
    if (earlier->runs->len)
        compare_runs(earlier->runs->pdata[0], run, changes);
    g_autofree char *path = find_changed_include(earlier, cases);
    if (path)
        g_ptr_array_add(changes, g_strconcat("another ", path, NULL));
    return changes;
}

static bool add_earlier(void *results, json_t *record, GError **error)
{
    return results_add(results, record, error);
}

static bool resume(Output *output, const char *path, const RunRecord *run, const GPtrArray *cases,
                   GError **error)
{
    if (!records_read(path, add_earlier, output->results, error))
        return false;
    results_set_values_folder(output->results, output->values_folder);
    g_autoptr(GPtrArray) changes = find_changes(output->results, run, cases);
    /* The groups are made anew when it ends again. */
    if (!changes->len)
        return record_writer_drop_last(output->writer, "group", error);
    g_ptr_array_add(changes, NULL);
    g_autofree char *all = g_strjoinv("; ", (GStrv)changes->pdata);
    g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH,
                "%s: cannot be resumed, since that run had %s", path, all);
    return false;
}

static bool open_folder(Output *output, const RunRecord *run, const GPtrArray *cases,
                        GError **error)
{
    const Options *options = output->options;
    if (g_mkdir_with_parents(options->output, 0777) < 0)
        return report_file_error(options->output, error);
    g_autofree char *path = g_build_filename(options->output, RESULTS_FILE, NULL);
    WriteMode mode = options->resume      ? WRITE_APPEND
                     : options->overwrite ? WRITE_REPLACE
                                          : WRITE_NEW;
    output->writer = record_writer_open(path, mode, error);
    if (!output->writer || (options->resume && !resume(output, path, run, cases, error)))
        return false;
    reports_remove(options->output);
    if (options->overwrite)
        value_files_remove(output->values_folder);
    output->journal = journal_open(options->output, output->results->runs->len > 0, error);
    return output->journal != NULL;
}

/* Takes the reference to `record`. */
static bool write_record(Output *output, json_t *record, GError **error)
{
    bool written = record_writer_add(output->writer, record, error);
    json_decref(record);
    return written;
}

static char *choose_values_folder(const Options *options)
{
    if (options->output)
        return g_build_filename(options->output, VALUES_FOLDER, NULL);
    g_autofree char *unique = g_uuid_string_random();
    return g_strdup_printf("%s/crosslane-values-%s", g_get_tmp_dir(), unique);
}

Output *output_open(const Options *options, RunRecord *run, const CaseSelection *cases,
                    GError **error)
{
    g_autoptr(Output) output = g_new(Output, 1);
    *output = (Output){.options = options,
                       .results = results_new(),
                       .values_folder = choose_values_folder(options)};
    if (options->output && !open_folder(output, run, cases->cases, error))
        return NULL;
    if (!output->results->runs->len) {
        bool added = results_add_run(output->results, run, error) &&
                     (!output->writer || write_record(output, run_record_write(run), error));
        return added ? g_steal_pointer(&output) : NULL;
    }
    for (unsigned n = 0; n < run->problems->len; n++) {
        if (!output_add_problem(output, run->problems->pdata[n], error))
            return NULL;
    }
    return g_steal_pointer(&output);
}

bool output_add_result(Output *output, Result *result, GError **error)
{
    return results_add_result(output->results, result, error) &&
           (!output->writer || write_record(output, result_write(result), error));
}

bool output_add_agreement(Output *output, const Result *agreement, GError **error)
{
    return results_add_agreement(output->results, agreement, error) &&
           (!output->writer || write_record(output, agreement_write(agreement), error));
}

bool output_add_problem(Output *output, Problem *problem, GError **error)
{
    results_add_problem(output->results, problem);
    return !output->writer || write_record(output, problem_write(problem), error);
}

static bool write_groups(Output *output, GError **error)
{
    for (unsigned n = 0; n < output->groups->len; n++) {
        if (!write_record(output, group_write(output->groups->pdata[n]), error))
            return false;
    }
    return true;
}

bool output_finish(Output *output, GError **error)
{
    results_sort(output->results);
    output->groups = groups_find(output->results);
    return !output->writer ||
           (write_groups(output, error) && record_writer_sync(output->writer, error) &&
            reports_write(output->results, output->groups, output->options->output, error));
}
