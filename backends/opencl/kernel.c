#include "backends/opencl/kernel.h"

#include <inttypes.h>

#include "backends/opencl/batch.h"
#include "backends/opencl/platform.h"
#include "backends/opencl/program.h"
#include "backends/opencl/signature.h"
#include "shaders/spirv/module.h"

static char *native_source(const Program *program)
{
    size_t size;
    const char *text = g_bytes_get_data(program->code, &size);
    return g_strndup(size ? text : "", size);
}

static Translation *translate_or_skip(const Program *program, const Dialect *dialect,
                                      GError **error)
{
    g_autoptr(GError) refusal = NULL;
    Translation *translation = translate(program, dialect, "", &refusal);
    if (!translation)
        backend_skip(error, "%s", refusal->message);
    return translation;
}

char *opencl_prepare(const Program *program, const DeviceInfo *device, Linkage *linkage,
                     GError **error)
{
    if (program->language == LANGUAGE_OPENCL_C) {
        if (linkage)
            *linkage = (Linkage){g_strdup(program->entry), g_strdup(program->options)};
        return native_source(program);
    }
    Dialect dialect = device ? opencl_dialect(device) : dialect_complete;
    g_autoptr(Translation) translation = translate_or_skip(program, &dialect, error);
    if (translation && linkage)
        *linkage = (Linkage){g_strdup(translation->entry), g_strdup(translation->options),
                             g_array_ref(translation->measured)};
    return translation ? g_strdup(translation->source) : NULL;
}

cl_uint opencl_dimensions(const size_t size[3])
{
    return size[2] != 1 ? 3 : size[1] != 1 ? 2 : 1;
}

/* Buffers and their measured sizes count towards the limit on values, as the runner cannot know. */
static bool check_argument_bytes(const OpenclDevice *device, const Program *program,
                                 size_t measured, GError **error)
{
    uint64_t bytes = measured * sizeof(cl_uint);
    for (size_t index = 0; index < program->parameter_count; index++) {
        const Parameter *parameter = &program->parameters[index];
        /* A 3-vector takes the room of four, and every other size is a power of two already. */
        uint32_t size = parameter->size % 3 == 0 ? parameter->size / 3 * 4 : parameter->size;
        bytes += parameter->kind == PARAMETER_VALUE ? size : device->adapter->address_bits / 8;
    }
    uint64_t limit = device->base.info->limits[LIMIT_MAX_VALUE_BYTES];
    return bytes <= limit || backend_fail(error, BACKEND_ERROR_UNSUPPORTED,
                                          "the arguments take %" PRIu64
                                          " bytes; CL_DEVICE_MAX_PARAMETER_SIZE is %" PRIu64,
                                          bytes, limit);
}

static cl_kernel build_alone(const OpenclDevice *device, const char *source, const char *options,
                             const char *entry, GError **error)
{
    g_auto(cl_program) program = opencl_program_build(device, source, options, error);
    return program ? opencl_program_kernel(program, entry, error) : NULL;
}

/* Cases that differ only in their kernel or arguments come in a row, and builds are slow. */
static cl_program build_native(OpenclDevice *device, const Program *program, KernelInfo *info,
                               GError **error)
{
    g_autofree char *source = native_source(program);
    g_autofree char *options = signature_options(device, program);
    info->is_shared = device->native.program && !program->alone &&
                      g_str_equal(device->native.source, source) &&
                      g_strcmp0(device->native.options, options) == 0;
    if (info->is_shared)
        return device->native.program;
    cl_program_release(device->native.program);
    g_free(device->native.source);
    g_free(device->native.options);
    device->native.program = opencl_program_build(device, source, options, error);
    device->native.source = g_steal_pointer(&source);
    device->native.options = g_steal_pointer(&options);
    return device->native.program;
}

static bool create_native(OpenclDevice *device, const Program *program, OpenclKernel *kernel,
                          GError **error)
{
    /* Before OpenCL 1.2, a program cannot be asked for the name of its only kernel. */
    if ((!program->entry && !opencl_check_version(device->base.info, 102, error)) ||
        !check_argument_bytes(device, program, 0, error))
        return false;
    cl_program built = build_native(device, program, &kernel->base.info, error);
    kernel->handle = built ? opencl_program_kernel(built, program->entry, error) : NULL;
    return kernel->handle && signature_check(device, program, kernel->handle, error);
}

static bool create_translated(OpenclDevice *device, const Program *program, OpenclKernel *kernel,
                              GError **error)
{
    Dialect dialect = opencl_dialect(device->base.info);
    g_autoptr(Translation) translation = translate_or_skip(program, &dialect, error);
    if (!translation || !check_argument_bytes(device, program, translation->measured->len, error))
        return false;
    kernel->base.info.note = translation->note;
    kernel->measured = g_array_ref(translation->measured);
    kernel->handle = program->alone ? NULL : opencl_batch_kernel(device, translation);
    kernel->base.info.is_shared = kernel->handle;
    if (!kernel->handle)
        kernel->handle = build_alone(device, translation->source, translation->options,
                                     translation->entry, error);
    return kernel->handle;
}

static bool uses_subgroups(const Program *program)
{
    if (program->language == LANGUAGE_OPENCL_C)
        return g_strstr_len(g_bytes_get_data(program->code, NULL),
                            (gssize)g_bytes_get_size(program->code), "sub_group");
    for (SpvCapability capability = SpvCapabilityGroupNonUniform;
         capability <= SpvCapabilityGroupNonUniformQuad; capability++) {
        if (module_has_capability(program->module, capability))
            return true;
    }
    return module_has_capability(program->module, SpvCapabilityGroupNonUniformRotateKHR);
}

static bool read_subgroup_size(const OpenclDevice *device, const Program *program,
                               OpenclKernel *kernel, GError **error)
{
    const DeviceInfo *info = device->base.info;
    if (!uses_subgroups(program))
        return true;
    size_t size = info->limits[LIMIT_SUBGROUP_SIZE];
    if (opencl_has_subgroup_queries(info)) {
        cl_int status =
            opencl_subgroup_info(device, kernel->handle, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                                 opencl_dimensions(kernel->local) * sizeof(size_t), kernel->local,
                                 sizeof size, &size, NULL);
        if (!opencl_succeeded("clGetKernelSubGroupInfo", status, error))
            return false;
    }
    kernel->base.info.subgroup_size = MIN(size, UINT32_MAX);
    return check_full_subgroups(program, kernel->base.info.subgroup_size, error);
}

static bool read_limits(const OpenclDevice *device, OpenclKernel *kernel, GError **error)
{
    cl_device_id handle = device->adapter->handle;
    size_t group_size = 0;
    cl_ulong shared_bytes = 0;
    if (!OPENCL_CHECK(error, clGetKernelWorkGroupInfo, kernel->handle, handle,
                      CL_KERNEL_WORK_GROUP_SIZE, sizeof group_size, &group_size, NULL) ||
        !OPENCL_CHECK(error, clGetKernelWorkGroupInfo, kernel->handle, handle,
                      CL_KERNEL_LOCAL_MEM_SIZE, sizeof shared_bytes, &shared_bytes, NULL))
        return false;
    kernel->base.info.max_group_size = group_size;
    kernel->base.info.tries_larger = true;
    kernel->base.info.shared_bytes = shared_bytes;
    /* A limit of 0 would turn every case into a skip. */
    return expect_between("CL_KERNEL_WORK_GROUP_SIZE", group_size, 1, UINT64_MAX, error);
}

static bool make_kernel(OpenclDevice *device, const Program *program, OpenclKernel *kernel,
                        GError **error)
{
    bool is_native = program->language == LANGUAGE_OPENCL_C;
    return (is_native ? create_native : create_translated)(device, program, kernel, error) &&
           read_limits(device, kernel, error) && read_subgroup_size(device, program, kernel, error);
}

Kernel *opencl_build(Device *base, const Program *program, GError **error)
{
    if (program->must_not_build && opencl_driver_options()->opencl.compiler) {
        backend_skip(error, "the offline compiler would refuse the program in the driver's place");
        return NULL;
    }
    OpenclDevice *device = (OpenclDevice *)base;
    OpenclKernel *kernel = g_new0(OpenclKernel, 1);
    for (int axis = 0; axis < 3; axis++)
        kernel->local[axis] = program->local[axis];
    kernel->parameter_count = program->parameter_count;
    kernel->kinds = g_new(ParameterKind, program->parameter_count);
    for (size_t index = 0; index < program->parameter_count; index++)
        kernel->kinds[index] = program->parameters[index].kind;
    bool needs_kernel = !program->build_only || program->entry;
    if (needs_kernel ? make_kernel(device, program, kernel, error)
                     : build_native(device, program, &kernel->base.info, error) != NULL)
        return &kernel->base;
    opencl_release(&kernel->base);
    return NULL;
}

void opencl_release(Kernel *base)
{
    OpenclKernel *kernel = (OpenclKernel *)base;
    if (!kernel)
        return;
    cl_kernel_release(kernel->handle);
    g_clear_pointer(&kernel->measured, g_array_unref);
    g_free(kernel->kinds);
    g_free(kernel);
}
