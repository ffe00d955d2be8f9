#include "runner/workers/driver.h"

static const Backend *find_owner(const char *file)
{
    for (const Backend *const *backend = backends; *backend; backend++) {
        if ((*backend)->owns_driver(file))
            return *backend;
    }
    return NULL;
}

Driver *driver_parse(const char *argument, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple(",(?=[A-Za-z_]\\w*=)", argument, G_REGEX_RAW, 0);
    if (!parts[0] || !g_file_test(parts[0], G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--driver %s: no such file; the form is FILE[,VAR=VALUE...]", argument);
        return NULL;
    }
    g_autoptr(Driver) driver = g_new0(Driver, 1);
    driver->argument = g_strdup(argument);
    driver->file = g_canonicalize_filename(parts[0], NULL);
    driver->settings = g_strdupv(parts + 1);
    driver->backend = find_owner(driver->file);
    if (!driver->backend) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--driver %s: no backend of this build takes this file; give a Vulkan "
                    "manifest (.json), or an OpenCL .icd file or library",
                    argument);
        return NULL;
    }
    return g_steal_pointer(&driver);
}

void drivers_add_system(GPtrArray *drivers, const Backend *backend)
{
    g_auto(GStrv) files = backend->system_drivers();
    for (char **file = files; file && *file; file++) {
        Driver *driver = g_new0(Driver, 1);
        driver->backend = backend;
        driver->file = g_strdup(*file);
        driver->settings = g_new0(char *, 1);
        g_ptr_array_add(drivers, driver);
    }
}

void driver_free(Driver *driver)
{
    if (!driver)
        return;
    g_free(driver->argument);
    g_free(driver->file);
    g_strfreev(driver->settings);
    g_free(driver);
}

const char *driver_label(const Driver *driver)
{
    return driver->argument ? driver->argument : driver->file;
}
