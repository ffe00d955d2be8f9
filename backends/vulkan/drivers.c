#include "backends/vulkan/drivers.h"

#include "backends/support.h"

bool vulkan_owns_driver(const char *file)
{
    return g_str_has_suffix(file, ".json");
}

/* `list` holds manifests and folders of them, between colons. */
static void add_listed(GPtrArray *files, const char *list)
{
    g_auto(GStrv) paths = g_strsplit(list, ":", -1);
    for (char **path = paths; *path; path++) {
        if (vulkan_owns_driver(*path))
            driver_files_add(files, *path);
        else if (**path)
            driver_files_add_folder(files, *path, ".json");
    }
}

static void add_installed(GPtrArray *files)
{
    g_autofree char *list = g_strjoin(
        ":", g_get_user_config_dir(), variable_or("XDG_CONFIG_DIRS", "/etc/xdg"), "/etc",
        g_get_user_data_dir(), variable_or("XDG_DATA_DIRS", "/usr/local/share:/usr/share"), NULL);
    g_auto(GStrv) roots = g_strsplit(list, ":", -1);
    for (char **root = roots; *root; root++) {
        g_autofree char *folder = g_build_filename(*root, "vulkan", "icd.d", NULL);
        if (**root)
            driver_files_add_folder(files, folder, ".json");
    }
}

/* `globs` stand between commas, and match a manifest's name in either case. */
static bool matches_any(const char *globs, const char *file)
{
    g_autofree char *base = g_path_get_basename(file);
    g_autofree char *name = g_ascii_strdown(base, -1);
    g_autofree char *lower = g_ascii_strdown(globs, -1);
    g_auto(GStrv) patterns = g_strsplit(lower, ",", -1);
    for (char **pattern = patterns; *pattern; pattern++) {
        if (g_pattern_match_simple(*pattern, name))
            return true;
    }
    return false;
}

static bool passes_filters(const char *file)
{
    const char *selected = variable_or("VK_LOADER_DRIVERS_SELECT", NULL);
    if (selected)
        return matches_any(selected, file);
    return !matches_any(variable_or("VK_LOADER_DRIVERS_DISABLE", ""), file);
}

GStrv vulkan_system_drivers(void)
{
    GPtrArray *files = g_ptr_array_new_with_free_func(g_free);
    const char *only = variable_or("VK_DRIVER_FILES", variable_or("VK_ICD_FILENAMES", NULL));
    add_listed(files, only ? only : variable_or("VK_ADD_DRIVER_FILES", ""));
    if (!only)
        add_installed(files);
    for (unsigned index = files->len; index-- > 0;) {
        if (!passes_filters(files->pdata[index]))
            g_ptr_array_remove_index(files, index);
    }
    return strings_finish(files);
}

void vulkan_select_driver(const char *file)
{
    g_setenv("VK_DRIVER_FILES", file, true);
    g_setenv("VK_ICD_FILENAMES", file, true);
    g_unsetenv("VK_ADD_DRIVER_FILES");
    g_unsetenv("VK_LOADER_DRIVERS_SELECT");
    g_unsetenv("VK_LOADER_DRIVERS_DISABLE");
    /* Mesa's implicit layer reorders and hides devices, and talks to the display server. */
    g_setenv("NODEVICE_SELECT", "1", true);
}
