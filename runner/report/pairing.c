#include "runner/report/pairing.h"

const RunDevice *pairing_device_at(const Pairing *pairing, unsigned place)
{
    return &g_array_index(pairing->devices, RunDevice, place);
}

/* 0 for devices of different drivers. Each trait is worth more than all that follow it. */
static unsigned similarity(const DeviceRecord *one, const DeviceRecord *other)
{
    if (!g_str_equal(one->backend, other->backend) || !g_str_equal(one->driver, other->driver))
        return 0;
    const bool shared[] = {
        g_strv_equal((const char *const *)one->settings, (const char *const *)other->settings),
        g_str_equal(one->id, other->id),
        g_str_equal(one->name, other->name),
        g_str_equal(one->file, other->file),
    };
    unsigned sum = 1;
    for (size_t n = 0; n < G_N_ELEMENTS(shared); n++)
        sum = 2 * sum + shared[n];
    return sum;
}

/* Among the devices before `end`, the first of those most like the device; or -1. */
static int find_counterpart(const Pairing *pairing, unsigned place, unsigned end)
{
    int found = -1;
    unsigned best = 0;
    for (unsigned n = 0; n < end; n++) {
        unsigned likeness = similarity(pairing_device_at(pairing, n)->record,
                                       pairing_device_at(pairing, place)->record);
        if (likeness > best) {
            best = likeness;
            found = (int)n;
        }
    }
    return found;
}

static void pair_within_run(Pairing *pairing)
{
    for (unsigned place = 0; place < pairing->devices->len; place++) {
        int counterpart = find_counterpart(pairing, place, place);
        if (counterpart >= 0)
            g_array_append_vals(pairing->pairs, &(Pair){counterpart, place}, 1);
    }
}

static void note_alone(Pairing *pairing, unsigned place, const NamedRun *other)
{
    g_ptr_array_add(pairing->notes,
                    g_strdup_printf("%s has no counterpart in %s",
                                    (char *)pairing->labels->pdata[place], other->name));
}

/* Holds the run whose devices start at `first` against the reference, which starts at 0. */
static void pair_with_reference(Pairing *pairing, const NamedRun *reference, const NamedRun *run,
                                unsigned first)
{
    unsigned references = reference->results->devices->len;
    g_autofree bool *used = g_new0(bool, references);
    for (unsigned place = first; place < first + run->results->devices->len; place++) {
        int counterpart = references == 1 ? 0 : find_counterpart(pairing, place, references);
        if (counterpart < 0) {
            note_alone(pairing, place, reference);
            continue;
        }
        used[counterpart] = true;
        g_array_append_vals(pairing->pairs, &(Pair){counterpart, place}, 1);
    }
    for (unsigned place = 0; place < references; place++) {
        if (!used[place])
            note_alone(pairing, place, run);
    }
}

static void enter(Pairing *pairing, const NamedRun *run, bool is_only_run, GHashTable *names)
{
    const Results *results = run->results;
    for (unsigned n = 0; n < results->devices->len; n++) {
        const DeviceRecord *device = results->devices->pdata[n];
        const char *id = device->id;
        g_array_append_vals(pairing->devices, &(RunDevice){run, device}, 1);
        g_ptr_array_add(pairing->labels,
                        is_only_run ? g_strdup(id) : g_strdup_printf("%s (%s)", id, run->name));
    }
    for (unsigned n = 0; n < results->results->len; n++) {
        char *name = ((Result *)results->results->pdata[n])->name;
        if (g_hash_table_add(names, name))
            g_ptr_array_add(pairing->cases, name);
    }
}

static int compare_names(const void *one, const void *other)
{
    return strverscmp(*(char *const *)one, *(char *const *)other);
}

Pairing *pairing_new(const NamedRun *runs, size_t count)
{
    Pairing *pairing = g_new(Pairing, 1);
    *pairing = (Pairing){
        .devices = g_array_new(false, false, sizeof(RunDevice)),
        .labels = g_ptr_array_new_with_free_func(g_free),
        .pairs = g_array_new(false, false, sizeof(Pair)),
        .notes = g_ptr_array_new_with_free_func(g_free),
        .cases = g_ptr_array_new(),
    };
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t n = 0; n < count; n++) {
        unsigned first = pairing->devices->len;
        enter(pairing, &runs[n], count == 1, names);
        if (n > 0)
            pair_with_reference(pairing, &runs[0], &runs[n], first);
    }
    if (count == 1)
        pair_within_run(pairing);
    g_ptr_array_sort(pairing->cases, compare_names);
    return pairing;
}

void pairing_free(Pairing *pairing)
{
    if (!pairing)
        return;
    g_array_unref(pairing->devices);
    g_ptr_array_unref(pairing->labels);
    g_array_unref(pairing->pairs);
    g_ptr_array_unref(pairing->notes);
    g_ptr_array_unref(pairing->cases);
    g_free(pairing);
}

const Result *pairing_find(const Pairing *pairing, unsigned place, const char *name)
{
    const RunDevice *device = pairing_device_at(pairing, place);
    return results_find(device->run->results, name, device->record->id);
}
