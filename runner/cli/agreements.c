#include "runner/cli/agreements.h"

#include "runner/cli/again.h"
#include "runner/cli/differences.h"
#include "runner/report/agreement.h"
#include "runner/report/baseline.h"
#include "runner/report/terminal.h"

/* The case and the device of a result. */
static Task find_task(const Result *result, const CaseSelection *cases,
                      const DeviceSelection *devices)
{
    Task task = {0};
    for (unsigned n = 0; n < devices->devices->len; n++) {
        const FoundDevice *device = devices->devices->pdata[n];
        if (g_str_equal(device->record->id, result->device))
            task.device = device;
    }
    for (unsigned n = 0; !task.test && n < cases->cases->len; n++) {
        const Case *test = cases->cases->pdata[n];
        if (g_str_equal(test->name, result->name))
            task.test = test;
    }
    return task;
}

static void complete(Result *agreement, const Task *task, const Options *options,
                     GHashTable *baselines)
{
    baseline_mark(g_hash_table_lookup(baselines, task->device), agreement);
    if (task->test && (result_is_unexpected(agreement) || result_is_known(agreement))) {
        g_autofree char *again = again_on_all_devices(options, task->test);
        text_set(&agreement->again, again);
        text_set(&agreement->spec_text, task->test->spec->text);
    }
}

bool agreements_settle(Output *output, const CaseSelection *cases, const DeviceSelection *devices,
                       GHashTable *baselines, bool in_full, GError **error)
{
    differences_blame(&(NamedRun){output->results}, 1, cases->cases, output->options);
    g_autoptr(GPtrArray) agreements = agreements_find(output->results);
    for (unsigned n = 0; n < agreements->len; n++) {
        Result *agreement = agreements->pdata[n];
        Task task = find_task(agreement, cases, devices);
        complete(agreement, &task, output->options, baselines);
        if (!output_add_agreement(output, agreement, error))
            return false;
        if (result_is_unexpected(agreement) || output->options->verbose)
            result_announce(results_find(output->results, agreement->name, agreement->device),
                            in_full);
    }
    return true;
}
