#include "runner/cli/again.h"

#include "runner/cli/select.h"
#include "runner/report/text.h"

static void append_option(GString *command, const char *option, const char *value)
{
    command_append(command, option);
    command_append(command, value);
}

static void append_options(GString *command, const char *option, char *const *values)
{
    for (; *values; values++)
        append_option(command, option, *values);
}

static GString *start_command(const Options *options, const Case *test)
{
    const char *root = test->spec->root;
    g_autofree char *path = g_strconcat(*root == '-' ? "./" : "", root, NULL);
    GString *command = g_string_new(NULL);
    command_append(command, options->command_line[0]);
    append_option(command, "run", path);
    append_option(command, "--filter", test->name);
    if (case_has_tag(test, UNCLEAR_TAG))
        append_option(command, "--tag", UNCLEAR_TAG);
    return command;
}

static char *finish_command(GString *command, const Options *options)
{
    if (options->timeout_seconds != DEFAULT_TIMEOUT_SECONDS)
        g_string_append_printf(command, " --timeout %g", options->timeout_seconds);
    if (options->repeat > 1)
        g_string_append_printf(command, " --repeat %d", options->repeat);
    if (options->validate)
        command_append(command, "--validate");
    if (options->trace)
        command_append(command, "--trace");
    if (options->no_shortcuts)
        command_append(command, "--no-shortcuts");
    if (options->in_process)
        command_append(command, "--in-process");
    return g_string_free(command, false);
}

char *again_command(const Options *options, const Task *task)
{
    const char *driver = task->device->listing->driver->argument;
    GString *command = start_command(options, task->test);
    if (driver)
        append_option(command, "--driver", driver);
    append_option(command, "--device", driver ? task->device->own_id : task->device->id);
    return finish_command(command, options);
}

char *again_on_all_devices(const Options *options, const Case *test)
{
    GString *command = start_command(options, test);
    append_options(command, "--driver", options->drivers);
    append_options(command, "--backend", options->backends);
    append_options(command, "--device", options->devices);
    return finish_command(command, options);
}
