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

static GString *start_command(const Options *options, const Case *const *tests, size_t count)
{
    GString *command = g_string_new(NULL);
    append_option(command, options->command_line[0], "run");
    g_autoptr(GHashTable) roots = g_hash_table_new(g_str_hash, g_str_equal);
    bool any_unclear = false;
    for (size_t n = 0; n < count; n++) {
        char *root = tests[n]->spec->root;
        g_autofree char *path = g_strconcat(*root == '-' ? "./" : "", root, NULL);
        if (g_hash_table_add(roots, root))
            command_append(command, path);
        any_unclear |= case_has_tag(tests[n], UNCLEAR_TAG);
    }
    for (size_t n = 0; n < count; n++)
        append_option(command, "--filter", tests[n]->name);
    if (any_unclear && count == 1)
        append_option(command, "--tag", UNCLEAR_TAG);
    else if (any_unclear)
        append_options(command, "--tag", options->tags);
    /* With one job, they make one batch again. */
    if (count > 1)
        append_option(command, "--jobs", "1");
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
    if (options->optimize)
        command_append(command, "--optimize");
    if (options->subgroup_size)
        g_string_append_printf(command, " --subgroup-size %d", options->subgroup_size);
    if (options->opencl_compiler)
        append_option(command, "--opencl-compiler", options->opencl_compiler);
    if (options->opencl_options)
        append_option(command, "--opencl-options", options->opencl_options);
    if (options->trace)
        command_append(command, "--trace");
    if (options->no_shortcuts)
        command_append(command, "--no-shortcuts");
    if (options->in_process)
        command_append(command, "--in-process");
    return g_string_free(command, false);
}

static char *finish_on_device(GString *command, const Options *options, const Task *task)
{
    const char *driver = task->device->listing->driver->argument;
    if (driver)
        append_option(command, "--driver", driver);
    append_option(command, "--device", driver ? task->device->own_id : task->device->record->id);
    return finish_command(command, options);
}

char *again_command(const Options *options, const Task *task)
{
    return finish_on_device(start_command(options, &task->test, 1), options, task);
}

char *again_with_neighbours(const Options *options, const Task *task, const GPtrArray *tests)
{
    GString *command = start_command(options, (const Case *const *)tests->pdata, tests->len);
    return finish_on_device(command, options, task);
}

static char *finish_on_all_devices(GString *command, const Options *options)
{
    append_options(command, "--driver", options->drivers);
    append_options(command, "--backend", options->backends);
    append_options(command, "--device", options->devices);
    return finish_command(command, options);
}

char *again_on_all_devices(const Options *options, const Case *test)
{
    return finish_on_all_devices(start_command(options, &test, 1), options);
}

char *again_for_suite(const Options *options)
{
    return finish_on_all_devices(start_command(options, NULL, 0), options);
}
