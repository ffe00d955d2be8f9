#include "runner/cli/select.h"
#include "runner/workers/signals.h"

void device_selection_free(DeviceSelection *selection)
{
    if (!selection)
        return;
    g_ptr_array_unref(selection->devices);
    inventory_free(selection->inventory);
    g_ptr_array_unref(selection->drivers);
    json_decref(selection->requests);
    g_ptr_array_unref(selection->problems);
    g_free(selection);
}

GPtrArray *device_selection_records(const DeviceSelection *selection)
{
    GPtrArray *records = g_ptr_array_new();
    for (unsigned n = 0; n < selection->devices->len; n++)
        g_ptr_array_add(records, ((FoundDevice *)selection->devices->pdata[n])->record);
    return records;
}

bool device_selection_is_single(const DeviceSelection *selection, const char *what, GError **error)
{
    if (selection->devices->len > 1)
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "%s is for one device, and there are %u; choose one with --device", what,
                    selection->devices->len);
    return selection->devices->len <= 1;
}

static bool wants_backend(const Options *options, const Backend *backend)
{
    return !*options->backends ||
           g_strv_contains((const char *const *)options->backends, backend->name);
}

static bool find_drivers(GPtrArray *drivers, const Options *options, GError **error)
{
    for (char **argument = options->drivers; *argument; argument++) {
        g_autoptr(Driver) driver = driver_parse(*argument, error);
        if (!driver)
            return false;
        if (wants_backend(options, driver->backend))
            g_ptr_array_add(drivers, g_steal_pointer(&driver));
    }
    for (const Backend *const *backend = backends; *backend && !*options->drivers; backend++) {
        if (wants_backend(options, *backend))
            drivers_add_system(drivers, *backend);
    }
    return true;
}

static bool contains_in_any_case(const char *text, const char *part)
{
    return strcasestr(text, part) != NULL;
}

/* A whole id means that device alone, though it is also a part of ids with a suffix. */
static bool fits_text(const Inventory *inventory, const FoundDevice *device, const char *text)
{
    for (unsigned n = 0; n < inventory->devices->len; n++) {
        const FoundDevice *other = inventory->devices->pdata[n];
        if (g_str_equal(other->record->id, text))
            return other == device;
    }
    return contains_in_any_case(device->record->id, text) ||
           g_str_equal(device->record->aliases[0], text) ||
           contains_in_any_case(device->record->name, text);
}

static char *request_name(const char *option, const char *value)
{
    g_autofree char *name = g_strconcat(option, " ", value, NULL);
    return g_utf8_make_valid(name, -1);
}

static void add_request(DeviceSelection *selection, const char *option, const char *value,
                        const FoundDevice *device)
{
    g_autofree char *name = request_name(option, value);
    if (!json_object_get(selection->requests, name))
        json_object_set_new(selection->requests, name, json_array());
    json_array_append_new(json_object_get(selection->requests, name),
                          json_string(device->record->id));
}

static void consider_device(DeviceSelection *selection, const Options *options, FoundDevice *device)
{
    bool chosen = !*options->devices;
    for (char **text = options->devices; *text; text++) {
        if (fits_text(selection->inventory, device, *text)) {
            add_request(selection, "--device", *text, device);
            chosen = true;
        }
    }
    if (!chosen)
        return;
    g_ptr_array_add(selection->devices, device);
    const Driver *driver = device->listing->driver;
    if (driver->argument)
        add_request(selection, "--driver", driver->argument, device);
    if (*options->backends)
        add_request(selection, "--backend", driver->backend->name, device);
}

static bool backend_has_device(const Inventory *inventory, const Backend *backend)
{
    for (unsigned n = 0; n < inventory->devices->len; n++) {
        if (((FoundDevice *)inventory->devices->pdata[n])->listing->driver->backend == backend)
            return true;
    }
    return false;
}

/* Systems have drivers for hardware that they lack, so one of theirs may decline in silence. */
static void explain_listing(DeviceSelection *selection, const Listing *listing)
{
    const Driver *driver = listing->driver;
    ExitStatus effect = listing->unstarted                  ? EXIT_ERROR
                        : listing->died || driver->argument ? EXIT_UNTESTED
                                                            : EXIT_AS_EXPECTED;
    if (listing->device_count || (effect == EXIT_AS_EXPECTED && !listing->erred &&
                                  backend_has_device(selection->inventory, driver->backend)))
        return;
    g_ptr_array_add(selection->problems,
                    problem_new(effect, listing->log, "%s: %s%s", driver_label(driver),
                                listing->died ? "while listing devices: " : "",
                                listing->trouble ? listing->trouble : "it has no device"));
}

static void explain_backend(DeviceSelection *selection, const Options *options,
                            const Backend *backend)
{
    bool asked_for = *options->backends;
    if (!wants_backend(options, backend) ||
        ((*options->drivers || !backend->system_drivers) && !asked_for) ||
        backend_has_device(selection->inventory, backend))
        return;
    g_ptr_array_add(selection->problems, problem_new(asked_for ? EXIT_UNTESTED : EXIT_AS_EXPECTED,
                                                     NULL, "no %s device: %s", backend->name,
                                                     *options->drivers ? "no --driver gave one"
                                                                       : backend->install_hint));
}

static void explain_request(DeviceSelection *selection, const char *option, const char *value)
{
    g_autofree char *name = request_name(option, value);
    if (json_object_get(selection->requests, name))
        return;
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned n = 0; n < selection->inventory->devices->len; n++) {
        const FoundDevice *device = selection->inventory->devices->pdata[n];
        g_string_append_printf(found, "%s%s", n ? ", " : "; found ", device->record->id);
    }
    g_ptr_array_add(selection->problems,
                    problem_new(EXIT_UNTESTED, NULL, "%s: no device%s", name, found->str));
}

static void explain_absences(DeviceSelection *selection, const Options *options)
{
    const Inventory *inventory = selection->inventory;
    for (unsigned n = 0; n < inventory->listings->len; n++)
        explain_listing(selection, inventory->listings->pdata[n]);
    for (const Backend *const *backend = backends; *backend; backend++) {
        explain_backend(selection, options, *backend);
        if (*options->backends && backend_has_device(inventory, *backend))
            explain_request(selection, "--backend", (*backend)->name);
    }
    for (char **text = options->devices; *text; text++)
        explain_request(selection, "--device", *text);
    if (!inventory->devices->len)
        g_ptr_array_add(selection->problems, problem_new(EXIT_UNTESTED, NULL, "no device"));
}

/* Among several drivers the device was found by workers, which must not go on to run its cases. */
static bool fit_one_process(const DeviceSelection *selection, GError **error)
{
    const GPtrArray *listings = selection->inventory->listings;
    for (unsigned n = 0; listings->len > 1 && n < listings->len; n++)
        g_clear_pointer(&((Listing *)listings->pdata[n])->worker, worker_free);
    return device_selection_is_single(selection, "--in-process", error);
}

DeviceSelection *devices_select(const Options *options, GError **error)
{
    g_autoptr(DeviceSelection) selection = g_new(DeviceSelection, 1);
    *selection = (DeviceSelection){
        .drivers = g_ptr_array_new_with_free_func((GDestroyNotify)driver_free),
        .devices = g_ptr_array_new(),
        .requests = json_object(),
        .problems = problems_new(),
    };
    if (!find_drivers(selection->drivers, options, error))
        return NULL;
    WorkerOptions worker_options = options_for_workers(options);
    worker_options.identify = options->output || options->json;
    worker_options.in_process &= selection->drivers->len == 1;
    selection->inventory = inventory_take(selection->drivers, &worker_options);
    if (signals_stop_request()) {
        g_set_error_literal(error, G_FILE_ERROR, G_FILE_ERROR_INTR, "interrupted");
        return NULL;
    }
    for (unsigned n = 0; n < selection->inventory->devices->len; n++)
        consider_device(selection, options, selection->inventory->devices->pdata[n]);
    explain_absences(selection, options);
    if (options->in_process && !fit_one_process(selection, error))
        return NULL;
    return g_steal_pointer(&selection);
}
