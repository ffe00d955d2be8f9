#include "runner/cli/agreements.h"

#include "runner/cli/again.h"
#include "runner/cli/commands.h"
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

static bool keep_going(void *context G_GNUC_UNUSED, const Task *task G_GNUC_UNUSED,
                       Result *result G_GNUC_UNUSED)
{
    return true;
}

/* Each is given the values that were found to differ. */
static void blame_failures(const GPtrArray *agreements, const GArray *subjects,
                           const Output *output)
{
    static const PoolHooks hooks = {.case_ends = keep_going, .warn = warning_print};
    g_autoptr(GArray) tasks = g_array_new(false, false, sizeof(Task));
    for (unsigned n = 0; n < agreements->len; n++) {
        Result *agreement = agreements->pdata[n];
        Task task = g_array_index(subjects, Task, n);
        if (agreement->status != STATUS_FAIL || !task.test)
            continue;
        const Result *result = results_find(output->results, agreement->name, agreement->device);
        agreement->subgroup_size = result->subgroup_size;
        agreement->values = json_incref(result->values);
        task.failure = agreement;
        g_array_append_val(tasks, task);
    }
    pool_run(tasks, &(PoolOptions){options_for_workers(output->options),
                                   .jobs = output->options->jobs, .hooks = &hooks});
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
                       GHashTable *baselines, GError **error)
{
    g_autoptr(GPtrArray) agreements = agreements_find(output->results);
    g_autoptr(GArray) subjects = g_array_sized_new(false, false, sizeof(Task), agreements->len);
    for (unsigned n = 0; n < agreements->len; n++) {
        Task task = find_task(agreements->pdata[n], cases, devices);
        g_array_append_val(subjects, task);
    }
    blame_failures(agreements, subjects, output);
    for (unsigned n = 0; n < agreements->len; n++) {
        Result *agreement = agreements->pdata[n];
        complete(agreement, &g_array_index(subjects, Task, n), output->options, baselines);
        if (!output_add_agreement(output, agreement, error))
            return false;
        if (result_is_unexpected(agreement) || output->options->verbose)
            result_print(results_find(output->results, agreement->name, agreement->device));
    }
    return true;
}
