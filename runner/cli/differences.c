#include "runner/cli/differences.h"

#include "runner/blame/blame.h"
#include "runner/cli/commands.h"
#include "runner/report/agreement.h"
#include "runner/report/conditions.h"

static const Case *find_case(const GPtrArray *cases, const char *name)
{
    for (unsigned n = 0; n < cases->len; n++) {
        if (g_str_equal(((Case *)cases->pdata[n])->name, name))
            return cases->pdata[n];
    }
    return NULL;
}

/* Adds the spec to `specs`. NULL unless its files are here, and as they were. */
static const Case *load_case(const Result *result, GPtrArray *specs)
{
    Spec *spec = *result->spec_name ? spec_load(result->spec, result->spec_name, NULL) : NULL;
    if (!spec)
        return NULL;
    g_ptr_array_add(specs, spec);
    g_autoptr(GHashTable) digests = file_digests_new();
    g_autofree char *changed = conditions_find_changed_include(result, result->spec, digests);
    return !changed && g_str_equal(spec->digest, result->digest)
               ? find_case(spec->cases, result->name)
               : NULL;
}

/* Adds a task without a case for each result of that name that needs blame. */
static void add_failures(GArray *tasks, const Pairing *pairing, const FoundDevice *devices,
                         const char *name)
{
    unsigned count = pairing->devices->len;
    g_autofree const Result **row = g_new(const Result *, count);
    for (unsigned n = 0; n < count; n++)
        row[n] = pairing_find(pairing, n, name);
    for (unsigned n = 0; n < count; n++) {
        g_autoptr(Result) verdict =
            agreement_judge(row, (const char *const *)pairing->labels->pdata, count, n);
        if (verdict && verdict->status == STATUS_FAIL && row[n]->blame == BLAME_NONE)
            g_array_append_vals(tasks, &(Task){&devices[n], .failure = (Result *)row[n]}, 1);
    }
}

static bool keep_going(void *context G_GNUC_UNUSED, const Task *task G_GNUC_UNUSED,
                       Result *result G_GNUC_UNUSED)
{
    return true;
}

void differences_blame(const NamedRun *runs, size_t count, const GPtrArray *cases,
                       const Options *options)
{
    static const PoolHooks hooks = {.case_ends = keep_going, .warn = warning_print};
    g_autoptr(Pairing) pairing = pairing_new(runs, count);
    g_autofree FoundDevice *devices = g_new0(FoundDevice, pairing->devices->len);
    for (unsigned n = 0; n < pairing->devices->len; n++)
        devices[n].record = (DeviceRecord *)pairing_device_at(pairing, n)->record;
    g_autoptr(GArray) tasks = g_array_new(false, false, sizeof(Task));
    for (unsigned n = 0; pairing->devices->len > 1 && n < pairing->cases->len; n++)
        add_failures(tasks, pairing, devices, pairing->cases->pdata[n]);
    g_autoptr(GPtrArray) specs = g_ptr_array_new_with_free_func((GDestroyNotify)spec_free);
    for (unsigned n = tasks->len; n-- > 0;) {
        Task *task = &g_array_index(tasks, Task, n);
        task->test =
            cases ? find_case(cases, task->failure->name) : load_case(task->failure, specs);
        if (task->test)
            continue;
        task->failure->blame = BLAME_UNKNOWN;
        text_set(&task->failure->blame_reason, "the spec is not here as it was run");
        g_array_remove_index_fast(tasks, n);
    }
    pool_run(tasks,
             &(PoolOptions){options_for_workers(options), .jobs = options->jobs, .hooks = &hooks});
    for (unsigned n = 0; n < tasks->len; n++) {
        const Task *task = &g_array_index(tasks, Task, n);
        const RunDevice *device = pairing_device_at(pairing, task->device - devices);
        const Backend *backend = backend_find(device->record->backend);
        if (backend)
            blame_allow_for_build(
                task->failure, backend,
                options_recorded_build(
                    ((RunRecord *)device->run->results->runs->pdata[0])->options));
    }
}
