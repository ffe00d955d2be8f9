#include "runner/cli/agreements.h"

#include "runner/cli/again.h"
#include "runner/report/agreement.h"
#include "runner/report/baseline.h"
#include "runner/report/terminal.h"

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
        if (!g_str_equal(test->name, record_text(record, "case")))
            continue;
        g_autofree char *again = again_on_all_devices(options, test);
        record_set_text(record, "again", again);
        record_set_text(record, "spec_text", test->spec->text);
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
