#include "runner/cli/output.h"

#include "runner/report/reports.h"

/* What a resumed run must share with the earlier one, and what each difference means. */
static const struct {
    const char *key;
    const char *difference;
} same_run[] = {
    {"version", "another version of crosslane"},
    {"selection", "other specs or filters"},
    {"shard", "another --shard"},
    {"repeat", "another --repeat"},
};

void output_free(Output *output)
{
    if (!output)
        return;
    journal_close(output->journal);
    record_writer_free(output->writer);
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

/* All but what changes from one start to the next, such as a driver's chatter. */
static json_t *device_identities(const json_t *run)
{
    json_t *identities = json_object();
    size_t n;
    json_t *device;
    json_array_foreach (json_object_get(run, "devices"), n, device) {
        json_object_set_new(identities, record_text(device, "id"),
                            json_pack("[O? O? O?]", json_object_get(device, "name"),
                                      json_object_get(device, "details"),
                                      json_object_get(device, "settings")));
    }
    return identities;
}

static const char *find_difference(const json_t *earlier, const json_t *run)
{
    for (size_t n = 0; n < G_N_ELEMENTS(same_run); n++) {
        const json_t *one = json_object_get(earlier, same_run[n].key);
        const json_t *other = json_object_get(run, same_run[n].key);
        if (one != other && !json_equal(one, other))
            return same_run[n].difference;
    }
    g_autoptr(json_t) earlier_devices = device_identities(earlier);
    g_autoptr(json_t) devices = device_identities(run);
    return json_equal(earlier_devices, devices) ? NULL : "other devices or drivers";
}

static bool add_earlier(void *results, json_t *record, GError **error)
{
    return results_add(results, record, error);
}

static bool resume(Output *output, const char *path, const json_t *run, GError **error)
{
    if (!records_read(path, add_earlier, output->results, error))
        return false;
    const GPtrArray *runs = output->results->runs;
    const char *difference = runs->len ? find_difference(runs->pdata[0], run) : NULL;
    if (difference) {
        g_set_error(error, REPORT_ERROR, REPORT_ERROR_MISMATCH,
                    "%s: cannot be resumed, since that run had %s", path, difference);
    }
    return !difference;
}

static bool open_folder(Output *output, const json_t *run, GError **error)
{
    const Options *options = output->options;
    if (g_mkdir_with_parents(options->output, 0777) < 0)
        return report_file_error(options->output, error);
    g_autofree char *path = g_build_filename(options->output, RESULTS_FILE, NULL);
    WriteMode mode = options->resume      ? WRITE_APPEND
                     : options->overwrite ? WRITE_REPLACE
                                          : WRITE_NEW;
    output->writer = record_writer_open(path, mode, error);
    if (!output->writer || (options->resume && !resume(output, path, run, error)))
        return false;
    reports_remove(options->output);
    output->journal = journal_open(options->output, output->results->runs->len > 0, error);
    return output->journal != NULL;
}

Output *output_open(const Options *options, json_t *run, GError **error)
{
    g_autoptr(Output) output = g_new(Output, 1);
    *output = (Output){.options = options, .results = results_new()};
    if (options->output && !open_folder(output, run, error))
        return NULL;
    if (!output->results->runs->len)
        return output_add(output, run, error) ? g_steal_pointer(&output) : NULL;
    size_t n;
    json_t *problem;
    json_array_foreach (json_object_get(run, "problems"), n, problem) {
        if (!output_add(output, problem, error))
            return NULL;
    }
    return g_steal_pointer(&output);
}

bool output_add(Output *output, json_t *record, GError **error)
{
    return results_add(output->results, record, error) &&
           (!output->writer || record_writer_add(output->writer, record, error));
}

bool output_finish(Output *output, GError **error)
{
    results_sort(output->results);
    return !output->writer || (record_writer_sync(output->writer, error) &&
                               reports_write(output->results, output->options->output, error));
}
