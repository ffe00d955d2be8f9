#include "backends/opencl/signature.h"

#include <string.h>

enum {
    LONGEST_NAME_BYTES = 4096
};

static bool can_describe_arguments(const OpenclDevice *device)
{
    return device->base.info->limits[LIMIT_API_VERSION] >= 102;
}

char *signature_options(const OpenclDevice *device, const Program *program)
{
    if (!program->place.file || !can_describe_arguments(device))
        return g_strdup(program->options);
    return g_strjoin(" ", "-cl-kernel-arg-info", program->options, NULL);
}

/* Of a built-in scalar or vector type; 0 for any other name. */
static size_t type_size(const char *name)
{
    static const struct {
        const char *name;
        size_t size;
    } scalars[] = {{"char", 1}, {"short", 2}, {"int", 4},   {"long", 8},
                   {"half", 2}, {"float", 4}, {"double", 8}};
    static const struct {
        const char *suffix;
        size_t room;
    } widths[] = {{"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}};
    name += *name == 'u';
    for (size_t n = 0; n < G_N_ELEMENTS(scalars); n++) {
        for (size_t k = 0; g_str_has_prefix(name, scalars[n].name) && k < G_N_ELEMENTS(widths);
             k++) {
            if (g_str_equal(name + strlen(scalars[n].name), widths[k].suffix))
                return scalars[n].size * widths[k].room;
        }
    }
    return 0;
}

static char *read_name(cl_kernel kernel, cl_uint index, cl_kernel_arg_info what, GError **error)
{
    char text[LONGEST_NAME_BYTES] = "";
    if (!OPENCL_CHECK(error, clGetKernelArgInfo, kernel, index, what, sizeof text, text, NULL))
        return NULL;
    return driver_text(text, sizeof text);
}

static bool check_argument(const Program *program, cl_kernel kernel, cl_uint index, GError **error)
{
    cl_kernel_arg_address_qualifier space = 0;
    cl_int status = OPENCL_CALL(clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER,
                                sizeof space, &space, NULL);
    if (status == CL_KERNEL_ARG_INFO_NOT_AVAILABLE)
        return true;
    if (!opencl_succeeded("clGetKernelArgInfo", status, error))
        return false;
    g_autofree char *type = read_name(kernel, index, CL_KERNEL_ARG_TYPE_NAME, error);
    if (!type)
        return false;
    const Parameter *given = &program->parameters[index];
    bool is_value = given->kind == PARAMETER_VALUE;
    bool takes_buffer =
        space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    bool takes_value = space == CL_KERNEL_ARG_ADDRESS_PRIVATE &&
                       (type_size(type) == 0 || type_size(type) == given->native_size);
    if (given->is_local)
        takes_buffer = space == CL_KERNEL_ARG_ADDRESS_LOCAL;
    bool fits = is_value ? takes_value : takes_buffer;
    if (fits && !program->has_own_names)
        return true;
    g_autofree char *name = read_name(kernel, index, CL_KERNEL_ARG_NAME, error);
    if (name && fits && g_str_equal(name, given->name))
        return true;
    g_autofree char *what =
        is_value ? g_strdup_printf("value \"%s\" of %u bytes", given->name, given->native_size)
                 : g_strdup_printf("buffer \"%s\"", given->name);
    return name && shader_fail(error, SHADER_ERROR_INVALID, program->place,
                               "the kernel's argument %u is \"%s%s %s\", and it would be given the "
                               "%s; %s",
                               index, space == CL_KERNEL_ARG_ADDRESS_LOCAL ? "local " : "", type,
                               name, what,
                               program->has_own_names
                                   ? "crosslane read the file otherwise than the driver; give the "
                                     "macros that it tests under \"defines\""
                                   : "the buffers come first, and then the values");
}

static bool fail_count(const Program *program, cl_uint count, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t n = 0; n < program->parameter_count; n++)
        g_string_append_printf(names, "%s%s", n ? ", " : "", program->parameters[n].name);
    return shader_fail(
        error, SHADER_ERROR_INVALID, program->place,
        "the kernel takes %u argument%s, and \"buffers\" and \"values\" give %zu: %s", count,
        count == 1 ? "" : "s", program->parameter_count, names->str);
}

bool signature_check(const OpenclDevice *device, const Program *program, cl_kernel kernel,
                     GError **error)
{
    if (!program->place.file)
        return true;
    cl_uint count = 0;
    if (!OPENCL_CHECK(error, clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count,
                      NULL))
        return false;
    if (count != program->parameter_count)
        return fail_count(program, count, error);
    for (cl_uint index = 0; can_describe_arguments(device) && index < count; index++) {
        if (!check_argument(program, kernel, index, error))
            return false;
    }
    return true;
}
