#include "runner/cli/again.h"

#include "runner/cli/select.h"
#include "runner/report/text.h"

static void append_option(GString *command, const char *option, const char *value)
{
    command_append(command, option);
    command_append(command, value);
}

char *again_command(const Options *options, const Task *task)
{
    const char *root = task->test->spec->root;
    const char *driver = task->device->listing->driver->argument;
    g_autofree char *path = g_strconcat(*root == '-' ? "./" : "", root, NULL);
    GString *command = g_string_new(NULL);
    command_append(command, options->command_line[0]);
    append_option(command, "run", path);
    append_option(command, "--filter", task->test->name);
    if (case_has_tag(task->test, UNCLEAR_TAG))
        append_option(command, "--tag", UNCLEAR_TAG);
    if (driver)
        append_option(command, "--driver", driver);
    append_option(command, "--device", driver ? task->device->own_id : task->device->id);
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
