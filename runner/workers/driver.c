#include "runner/workers/driver.h"

#define MAX_REFERENCE_SUBGROUP 128

/* By the prefixes that drivers use. Left out are secrets, and what differs from job to job. */
#define DRIVER_VARIABLES                                                                           \
    "^(ACO|AMD|ANV|CL_CONFIG|CUDA|GALLIUM|GALLIVM|IGC|INTEL|IR3|LP|LVP|MESA|NAK|NIR|NVK|OCLGRIND|" \
    "PAN|PANVK|PIGLIT_CL|POCL|RADV|RUSTICL|TU|V3D|VK|__GL|__NV)_"
#define OTHER_VARIABLES                                                                            \
    "CACHE|DIR|FILE|HOME|PATH|ROOT|VISIBLE_DEVICES|AUTH|CREDENTIAL|JWT|KEY|PASSW|SECRET|TOKEN"

static const Backend *find_owner(const char *file)
{
    for (const Backend *const *backend = backends; *backend; backend++) {
        if ((*backend)->owns_driver && (*backend)->owns_driver(file))
            return *backend;
    }
    return NULL;
}

/* A misspelt setting would test the default size in silence. */
static bool check_reference_settings(const Driver *driver, GError **error)
{
    for (char **setting = driver->settings; *setting; setting++) {
        if (g_str_has_prefix(*setting, "SUBGROUP_SIZE=") &&
            g_ascii_string_to_unsigned(strchr(*setting, '=') + 1, 10, 1, MAX_REFERENCE_SUBGROUP,
                                       NULL, NULL))
            continue;
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--driver %s: the form is %s[,SUBGROUP_SIZE=N], with N from 1 to %d",
                    driver->argument, driver->file, MAX_REFERENCE_SUBGROUP);
        return false;
    }
    return true;
}

Driver *driver_parse(const char *argument, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple(",(?=[A-Za-z_]\\w*=)", argument, G_REGEX_RAW, 0);
    g_autoptr(Driver) driver = g_new0(Driver, 1);
    driver->argument = g_strdup(argument);
    driver->settings = g_strdupv(parts + (parts[0] != NULL));
    driver->backend = parts[0] ? backend_find(parts[0]) : NULL;
    if (driver->backend && !driver->backend->owns_driver) {
        driver->file = g_strdup(parts[0]);
        return check_reference_settings(driver, error) ? g_steal_pointer(&driver) : NULL;
    }
    if (!parts[0] || !g_file_test(parts[0], G_FILE_TEST_IS_REGULAR)) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "--driver %s: no such file; the form is FILE[,VAR=VALUE...]", argument);
        return NULL;
    }
    driver->file = g_canonicalize_filename(parts[0], NULL);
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
    g_auto(GStrv) files = backend->system_drivers ? backend->system_drivers() : NULL;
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

GStrv driver_environment(const Driver *driver)
{
    GStrv environment = g_get_environ();
    for (char **setting = driver ? driver->settings : NULL; setting && *setting; setting++) {
        g_auto(GStrv) parts = g_strsplit(*setting, "=", 2);
        environment = g_environ_setenv(environment, parts[0], parts[1], true);
    }
    return environment;
}

json_t *driver_inherited_variables(void)
{
    json_t *variables = json_object();
    g_autoptr(GRegex) wanted = g_regex_new(DRIVER_VARIABLES, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) unwanted = g_regex_new(OTHER_VARIABLES, G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++) {
        if (g_regex_match(wanted, *name, 0, NULL) && !g_regex_match(unwanted, *name, 0, NULL))
            json_object_set_new(variables, *name, json_text(g_getenv(*name)));
    }
    return variables;
}

const char *driver_label(const Driver *driver)
{
    return driver->argument ? driver->argument : driver->file;
}
