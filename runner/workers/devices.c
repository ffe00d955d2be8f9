#include "runner/workers/devices.h"

static void listing_free(void *pointer)
{
    Listing *listing = pointer;
    worker_free(listing->worker);
    g_free(listing->trouble);
    g_free(listing->log);
    g_free(listing);
}

static void found_device_free(void *pointer)
{
    FoundDevice *device = pointer;
    g_free(device->own_id);
    device_record_unref(device->record);
    g_free(device);
}

void inventory_free(Inventory *inventory)
{
    if (!inventory)
        return;
    g_ptr_array_unref(inventory->devices);
    g_ptr_array_unref(inventory->listings);
    g_free(inventory);
}

static FoundDevice *found_device_new(Listing *listing, unsigned index, json_t *description)
{
    const Driver *driver = listing->driver;
    DeviceRecord *record = device_record_read(description);
    text_set(&record->backend, driver->backend->name);
    text_set(&record->file, driver->file);
    for (char **setting = driver->settings; *setting; setting++)
        texts_append(&record->settings, *setting);
    record->environment = driver_inherited_variables();
    text_set(&record->log, listing->log);

    FoundDevice *device = g_new(FoundDevice, 1);
    *device = (FoundDevice){.listing = listing, .index = index, .record = record};
    return device;
}

/* Takes the worker. `answer` is NULL if the wait for it was interrupted. */
static void add_listing(Inventory *inventory, const Driver *driver, Worker *worker,
                        const Answer *answer)
{
    Listing *listing = g_new0(Listing, 1);
    listing->driver = driver;
    g_ptr_array_add(inventory->listings, listing);
    if (answer) {
        listing->trouble = g_strdup(answer_trouble(answer));
        listing->unstarted = answer->unstarted;
        listing->died = !answer->reply && !listing->unstarted;
        listing->erred = json_is_false(json_object_get(answer->reply, "missing"));
        listing->log = g_strdup(answer->log);
        json_t *description;
        json_array_foreach (json_object_get(answer->reply, "devices"), listing->device_count,
                            description) {
            g_ptr_array_add(inventory->devices,
                            found_device_new(listing, listing->device_count, description));
        }
    }
    if (listing->device_count)
        listing->worker = worker;
    else
        worker_free(worker);
}

Inventory *inventory_take(const GPtrArray *drivers, const WorkerOptions *options)
{
    g_autofree Worker **workers = g_new(Worker *, drivers->len);
    g_autofree Answer **answers = g_new0(Answer *, drivers->len);
    for (unsigned n = 0; n < drivers->len; n++) {
        workers[n] = worker_start(drivers->pdata[n], options);
        if (options->no_shortcuts)
            answers[n] = workers_wait(&workers[n], 1);
    }
    for (Answer *answer; (answer = workers_wait(workers, drivers->len));)
        answers[answer->index] = answer;

    Inventory *inventory = g_new(Inventory, 1);
    inventory->listings = g_ptr_array_new_with_free_func(listing_free);
    inventory->devices = g_ptr_array_new_with_free_func(found_device_free);
    for (unsigned n = 0; n < drivers->len; n++) {
        add_listing(inventory, drivers->pdata[n], workers[n], answers[n]);
        answer_free(answers[n]);
    }
    devices_name(inventory->devices);
    return inventory;
}

json_t *device_open_request(const FoundDevice *device)
{
    return json_pack("{ss si ss}", "do", "open", "index", device->index, "name",
                     device->record->name);
}
