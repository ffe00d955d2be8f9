#include "runner/cli/agreements.h"

#include "runner/report/agreement.h"
#include "runner/report/baseline.h"
#include "runner/report/terminal.h"

static void append_options(GString *command, const char *option, char *const *values)
{
    for (; *values; values++) {
        command_append(command, option);
        command_append(command, *values);
    }
}

/* It takes all of the run's devices to see the difference again. */
static void add_evidence(json_t *record, const Options *options, const Case *test)
{
    const char *root = test->spec->root;
    g_autofree char *path = g_strconcat(*root == '-' ? "./" : "", root, NULL);
    g_autoptr(GString) command = g_string_new(NULL);
    command_append(command, options->command_line[0]);
    append_options(command, "run", (char *[]){path, NULL});
    append_options(command, "--filter", (char *[]){test->name, NULL});
    append_options(command, "--tag", options->tags);
    append_options(command, "--driver", options->drivers);
    append_options(command, "--backend", options->backends);
    append_options(command, "--device", options->devices);
    record_set_text(record, "again", command->str);
    record_set_text(record, "spec_text", test->spec->text);
}

static void complete(json_t *record, const Options *options, const CaseSelection *cases,
                     const DeviceSelection *devices, GHashTable *baselines)
{
    for (unsigned n = 0; n < devices->devices->len; n++) {
        const FoundDevice *device = devices->devices->pdata[n];
        if (g_str_equal(device->id, record_text(record, "device")))
            baseline_mark(g_hash_table_lookup(baselines, device), record);
    }
    if (!result_is_unexpected(record) && !result_is_known(record))
        return;
    for (unsigned n = 0; n < cases->cases->len; n++) {
        const Case *test = cases->cases->pdata[n];
        if (g_str_equal(test->name, record_text(record, "case")))
            add_evidence(record, options, test);
    }
}

bool agreements_settle(Output *output, const CaseSelection *cases, const DeviceSelection *devices,
                       GHashTable *baselines, GError **error)
{
    g_autoptr(json_t) records = agreements_find(output->results);
    size_t n;
    json_t *record;
    json_array_foreach (records, n, record) {
        complete(record, output->options, cases, devices, baselines);
        if (!output_add(output, record, error))
            return false;
        if (result_is_unexpected(record) || output->options->verbose) {
            result_print(results_find(output->results, record_text(record, "case"),
                                      record_text(record, "device")));
        }
    }
    return true;
}
