#include "backends/opencl/drivers.h"

#include <dlfcn.h>
#include <string.h>

#include "backends/support.h"

bool opencl_owns_driver(const char *file)
{
    return g_regex_match_simple("\\.(icd|so(\\.[0-9]+)*)$", file, 0, 0);
}

/* A library's bare name is left for the dynamic linker to find, as the loaders leave it. */
static void add_library(GPtrArray *files, const char *library)
{
    if (strchr(library, '/'))
        driver_files_add(files, library);
    else if (*library)
        g_ptr_array_add(files, g_strdup(library));
}

/* OCL_ICD_VENDORS names a folder for every loader; for ocl-icd also one .icd file or library. */
static void add_vendors(GPtrArray *files)
{
    const char *folder = variable_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const char *vendors = variable_or("OCL_ICD_VENDORS", folder);
    g_autofree char *in_folder = g_build_filename(folder, vendors, NULL);
    if (g_file_test(vendors, G_FILE_TEST_IS_DIR) || !opencl_owns_driver(vendors))
        driver_files_add_folder(files, vendors, ".icd");
    else if (!g_str_has_suffix(vendors, ".icd"))
        add_library(files, vendors);
    else if (!strchr(vendors, '/') && g_file_test(in_folder, G_FILE_TEST_EXISTS))
        driver_files_add(files, in_folder);
    else
        driver_files_add(files, vendors);
}

GStrv opencl_system_drivers(void)
{
    GPtrArray *files = g_ptr_array_new();
    g_auto(GStrv) libraries = g_strsplit(variable_or("OCL_ICD_FILENAMES", ""), ":", -1);
    for (char **library = libraries; *library; library++)
        add_library(files, *library);
    add_vendors(files);
    return strings_finish(files);
}

static char *library_of(const char *file, GError **error)
{
    if (!g_str_has_suffix(file, ".icd"))
        return g_strdup(file);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(file, &text, NULL, error))
        return NULL;
    char *line = g_strstrip(text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0));
    if (*line)
        return g_strndup(line, strcspn(line, "\r\n"));
    backend_fail(error, BACKEND_ERROR_MISSING, "%s names no library", file);
    return NULL;
}

char *opencl_select_driver(const DriverOptions *options, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *library = library_of(options->file, &failure);
    g_autofree char *only = g_build_filename(options->scratch, "driver.icd", NULL);
    if (!library || !g_file_set_contents(only, library, -1, &failure)) {
        backend_fail(error, BACKEND_ERROR_MISSING, "%s", failure->message);
        return NULL;
    }
    /* Without the slash, the CUDA toolkit's loader finds nothing. */
    g_autofree char *folder = g_strconcat(options->scratch, "/", NULL);
    g_setenv("OCL_ICD_VENDORS", folder, true);
    g_unsetenv("OCL_ICD_FILENAMES");
    return g_steal_pointer(&library);
}

bool opencl_check_library(const char *library, GError **error)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        return backend_fail(error, BACKEND_ERROR_MISSING, "the OpenCL driver does not load: %s",
                            dlerror());
    return dlsym(handle, "clGetExtensionFunctionAddress") ||
           backend_fail(error, BACKEND_ERROR_MISSING,
                        "%s is not an OpenCL driver: it lacks clGetExtensionFunctionAddress",
                        library);
}
