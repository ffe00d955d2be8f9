#include "runner/load/piglit/conditions.h"

#include <string.h>

unsigned piglit_read_version(const char *text)
{
    bool valid = text && g_regex_match_simple("^[1-9]\\.[0-9]$", text, G_REGEX_RAW, 0);
    return valid ? 100 * g_ascii_digit_value(text[0]) + g_ascii_digit_value(text[2]) : 0;
}

/* The newest version of OpenCL C that the device, the test and the user all allow. */
static unsigned choose_version(const PiglitTest *test, const DeviceInfo *device)
{
    const unsigned ceilings[] = {device->opencl ? device->opencl->c_version : 0,
                                 test->clc_version_max,
                                 piglit_read_version(g_getenv(PIGLIT_VERSION_VARIABLE))};
    unsigned version = (unsigned)device->limits[LIMIT_API_VERSION];
    for (size_t n = 0; n < G_N_ELEMENTS(ceilings); n++)
        version = ceilings[n] ? MIN(version, ceilings[n]) : version;
    return version;
}

char *conditions_build_options(const PiglitTest *test, const DeviceInfo *device)
{
    const char *options = test->build_options ? test->build_options->text : "";
    unsigned version = choose_version(test, device);
    /* OpenCL 1.0 has no such option. */
    if (version <= 100 || strstr(options, "-cl-std"))
        return g_strdup(options);
    return g_strdup_printf("%s -cl-std=CL%u.%u", options, version / 100, version % 100);
}

static char *find_missing(const Snippet *wanted, const char *prefix, char *const *offered)
{
    g_auto(GStrv) words = split_words(wanted ? wanted->text : "");
    for (char **word = words; *word; word++) {
        g_autofree char *name = g_strconcat(prefix, *word, NULL);
        if (!g_strv_contains((const char *const *)offered, name))
            return g_steal_pointer(&name);
    }
    return NULL;
}

static char *find_mismatch(const Snippet *pattern, const char *what, const char *name)
{
    if (!pattern || settings_regex_matches(pattern, name))
        return NULL;
    return g_strdup_printf("a %s whose name matches %s", what, pattern->text);
}

char *conditions_find_unmet(const PiglitTest *test, const DeviceInfo *device)
{
    /* A made-up device has it all. */
    if (!device->opencl)
        return NULL;
    char *unmet = find_mismatch(test->platform_regex, "platform", device->platform);
    if (!unmet)
        unmet = find_mismatch(test->device_regex, "device", device->name);
    if (!unmet)
        unmet = find_missing(test->require_platform_extensions, "",
                             device->opencl->platform_extensions);
    if (!unmet)
        unmet = find_missing(test->require_device_extensions, "", device->extensions);
    if (!unmet)
        unmet = find_missing(test->require_device_features, "__opencl_c_", device->extensions);
    unsigned version = choose_version(test, device);
    if (!unmet && version < test->clc_version_min)
        unmet = g_strdup_printf("OpenCL C %u.%u, and the version here is %u.%u",
                                test->clc_version_min / 100, test->clc_version_min % 100,
                                version / 100, version % 100);
    return unmet;
}
