/* crosslane devices */
#include "runner/cli/commands.h"
#include "runner/cli/select.h"

static void print_device(const FoundDevice *device)
{
    text_print(stdout, COLOUR_GREEN, "%s", device->record->id);
    text_print(stdout, COLOUR_NONE, "\n  %s\n  %s\n  %s\n", device->record->name,
               device->record->details, driver_label(device->listing->driver));
}

ExitStatus command_devices(const Options *options, GError **error)
{
    g_autoptr(DeviceSelection) selection = devices_select(options, error);
    if (!selection)
        return EXIT_ERROR;
    if (options->json) {
        g_autoptr(GPtrArray) devices = device_selection_records(selection);
        g_autoptr(json_t) records = device_records_write(devices);
        json_dumpf(records, stdout, JSON_INDENT(2) | JSON_ENSURE_ASCII);
        putchar('\n');
    }
    for (unsigned n = 0; n < selection->devices->len && !options->json; n++)
        print_device(selection->devices->pdata[n]);
    return problems_print(selection->problems);
}
