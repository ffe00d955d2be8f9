#include "backends/opencl/offline.h"

#include <glib/gstdio.h>

#include "backends/opencl/build_log.h"
#include "backends/opencl/platform.h"
#include "shaders/spirv/assembly.h"

/* The versions of SPIR-V that the device takes, as words like "SPIR-V_1.2". */
static char *read_versions(const OpenclDevice *device, GError **error)
{
    if (device->base.info->limits[LIMIT_API_VERSION] < 201 ||
        !opencl_loader.clCreateProgramWithIL) {
        backend_skip(error, "clCreateProgramWithIL needs a device and a loader of OpenCL 2.1");
        return NULL;
    }
    g_autofree char *versions = OPENCL_QUERY_TEXT(device->adapter, CL_DEVICE_IL_VERSION, error);
    if (versions && !strstr(versions, "SPIR-V")) {
        backend_skip(error, "the device takes no SPIR-V");
        return NULL;
    }
    return g_steal_pointer(&versions);
}

static GStrv describe_target(const OpenclDevice *device, const char *versions)
{
    g_autofree char *extensions = g_strjoinv(" ", device->base.info->extensions);
    g_autofree char *bits = g_strdup_printf("%u", device->adapter->address_bits);
    GStrv variables = g_environ_setenv(g_get_environ(), "CROSSLANE_EXTENSIONS", extensions, true);
    variables = g_environ_setenv(variables, "CROSSLANE_ADDRESS_BITS", bits, true);
    return g_environ_setenv(variables, "CROSSLANE_IL_VERSIONS", versions, true);
}

static GBytes *compile(const char *source, const char *options, GStrv variables, GError **error)
{
    IN_STAGE(STAGE_OFFLINE_COMPILER);
    const DriverOptions *settings = opencl_driver_options();
    g_autofree char *input = g_build_filename(settings->scratch, "program.cl", NULL);
    g_autofree char *output = g_build_filename(settings->scratch, "program.spv", NULL);
    g_autofree char *quoted_input = g_shell_quote(input);
    g_autofree char *quoted_output = g_shell_quote(output);
    g_autofree char *line =
        g_strjoin(" ", settings->opencl.compiler, quoted_input, quoted_output, options, NULL);
    g_auto(GStrv) words = NULL;
    g_autofree char *printed = NULL;
    g_autoptr(GError) cause = NULL;
    int status;
    char *code;
    size_t size;
    g_remove(input);
    g_remove(output);
    if (g_shell_parse_argv(line, NULL, &words, &cause) &&
        g_file_set_contents(input, source, -1, &cause) &&
        g_spawn_sync(NULL, words, variables, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &printed,
                     &status, &cause) &&
        g_spawn_check_wait_status(status, &cause) &&
        g_file_get_contents(output, &code, &size, &cause))
        return g_bytes_new_take(code, size);
    g_autofree char *log = printed ? g_utf8_make_valid(printed, -1) : g_strdup("");
    g_autofree char *told = *log ? build_log_explain(log) : g_strdup(cause->message);
    backend_fail(error, BACKEND_ERROR_INTERNAL, "%s failed: %s", stage_name(STAGE_OFFLINE_COMPILER),
                 told);
    return NULL;
}

/* A driver may do anything with a module that is invalid, or newer than it takes. */
static bool check_module(GBytes *code, const char *versions, GError **error)
{
    g_autoptr(GError) cause = NULL;
    uint32_t version = kernel_module_validate(code, &cause);
    if (!version)
        return backend_fail(error, BACKEND_ERROR_INTERNAL, "%s made no valid SPIR-V: %s",
                            stage_name(STAGE_OFFLINE_COMPILER), cause->message);
    /* Some devices list only the newest that they take. */
    g_auto(GStrv) taken = g_strsplit(versions, "SPIR-V_1.", -1);
    for (char **minor = taken + 1; *minor; minor++) {
        if (version <= SPIRV_VERSION(g_ascii_strtoull(*minor, NULL, 10)))
            return true;
    }
    return backend_skip(error, "%s made SPIR-V 1.%u; CL_DEVICE_IL_VERSION is %s",
                        stage_name(STAGE_OFFLINE_COMPILER), version >> 8 & 0xff, versions);
}

cl_program opencl_offline_program(const OpenclDevice *device, const char *source,
                                  const char *options, GError **error)
{
    g_autofree char *versions = read_versions(device, error);
    if (!versions)
        return NULL;
    g_auto(GStrv) variables = describe_target(device, versions);
    g_autoptr(GBytes) code = compile(source, options, variables, error);
    if (!code || !check_module(code, versions, error))
        return NULL;
    return OPENCL_CREATE(error, clCreateProgramWithIL, device->context,
                         g_bytes_get_data(code, NULL), g_bytes_get_size(code));
}
