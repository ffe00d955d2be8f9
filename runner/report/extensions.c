#include "runner/report/extensions.h"

#include <glib.h>

static const struct {
    const char *name;
    const char *uses[4];
} extensions[] = {
    {"VK_KHR_8bit_storage", {"storage8", "uniform8", "value8"}},
    {"VK_KHR_16bit_storage", {"storage16", "uniform16", "value16"}},
    {"VK_KHR_shader_float16_int8", {"float16", "int8"}},
    {"VK_KHR_shader_atomic_int64", {"buffer_atomic64", "shared_atomic64"}},
    {"VK_KHR_shader_float_controls", {"inf_nan_mode", "float_modes"}},
    {"VK_KHR_buffer_device_address", {"buffer_address"}},
    {"VK_KHR_cooperative_matrix", {"cooperative_matrix"}},
    {"VK_KHR_shader_maximal_reconvergence", {"maximal_reconvergence"}},
    {"VK_KHR_shader_subgroup_rotate", {"subgroup_rotate"}},
    {"VK_KHR_shader_subgroup_uniform_control_flow", {"subgroup_uniform_control_flow"}},
    {"VK_KHR_workgroup_memory_explicit_layout", {"explicit_shared_layout"}},
    {"VK_EXT_robustness2", {"robust_buffers"}},
    {"VK_KHR_robustness2", {"robust_buffers"}},
    {"VK_EXT_shader_atomic_float", {"float_atomics"}},
    {"VK_KHR_shader_integer_dot_product", {"integer_dot_product"}},
    {"VK_KHR_shader_subgroup_extended_types", {"subgroup_extended_types"}},
    {"VK_KHR_uniform_buffer_standard_layout", {"uniform_std430"}},
    {"VK_KHR_variable_pointers", {"buffer_variable_pointers", "variable_pointers"}},
    {"VK_KHR_vulkan_memory_model", {"memory_model"}},
    {"VK_KHR_zero_initialize_workgroup_memory", {"zero_initialized_shared"}},
    {"VK_EXT_descriptor_indexing", {"runtime_buffer_arrays"}},
    {"VK_EXT_scalar_block_layout", {"scalar_layout"}},
    {"VK_EXT_subgroup_size_control", {"full_subgroups", "required_subgroup_sizes"}},
    {"cl_khr_byte_addressable_store", {"storage8", "storage16"}},
    {"cl_khr_fp16", {"float16"}},
    {"cl_khr_fp64", {"float64"}},
    {"cl_khr_subgroup_extended_types", {"subgroup_extended_types"}},
    {"cles_khr_int64", {"int64"}},
    {"__opencl_c_fp64", {"float64"}},
    {"__opencl_c_int64", {"int64"}},
    {"__opencl_c_subgroups", {"subgroups"}},
};

/* Most of Vulkan's extensions are for graphics or the host, so these words let one in. */
static const char *const vulkan_words[] = {
    "_shader_", "subgroup", "workgroup", "cooperative", "compute", "buffer_device_address", NULL,
};

/* These keep one of either API out. */
static const char *const other_words[] = {
    /* Graphics and images */
    "image",
    "fragment",
    "mesh_",
    "draw_",
    "stencil",
    "viewport",
    "demote",
    "terminate",
    "quad_control",
    "tile_",
    "derivatives",
    "sharing",
    "_gl_",
    "_egl_",
    "d3d",
    "dx9",
    /* The host's side */
    "shader_object",
    "shader_module",
    "shader_info",
    "_properties",
    "non_semantic",
    "_icd",
    "uuid",
    "bus_info",
    "_query",
    "_queries",
    "partition",
    "fission",
    "command_buffer",
    "command_queue",
    "external_",
    "semaphore",
    "_hints",
    "versioning",
    "content_size",
    NULL,
};

static bool has_any(const char *name, const char *const *words)
{
    while (*words && !strstr(name, *words))
        words++;
    return *words != NULL;
}

const char *const *extension_uses(const char *name)
{
    for (size_t row = 0; row < G_N_ELEMENTS(extensions); row++) {
        if (g_str_equal(extensions[row].name, name))
            return extensions[row].uses;
    }
    return NULL;
}

bool extension_is_for_compute(const char *name)
{
    return extension_uses(name) ||
           (!has_any(name, other_words) &&
            (!g_str_has_prefix(name, "VK_") || has_any(name, vulkan_words)));
}

bool extension_is_foreign(const char *name, const char *backend)
{
    if (g_str_has_prefix(name, "VK_"))
        return !g_str_equal(backend, "vulkan");
    return (g_str_has_prefix(name, "cl_") || g_str_has_prefix(name, "__opencl_c_")) &&
           !g_str_equal(backend, "opencl");
}
