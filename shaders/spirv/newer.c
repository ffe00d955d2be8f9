#include "shaders/spirv/newer.h"

#include <glib.h>

static const NewerExtension extensions[] = {
    {"GL_KHR_cooperative_matrix", "SPV_KHR_cooperative_matrix", "13.0", "1.3.255"},
    {"GL_KHR_shader_subgroup_rotate", "SPV_KHR_subgroup_rotate", "14.1", "1.3.276"},
    {"GL_EXT_maximal_reconvergence", "SPV_KHR_maximal_reconvergence", "14.1", "1.3.276"},
    {"GL_EXT_shader_quad_control", "SPV_KHR_quad_control", "14.1", "1.3.276"},
    {"GL_EXT_expect_assume", "SPV_KHR_expect_assume", "14.1", "1.3.276"},
};

const NewerExtension *newer_extension_find(const void *bytes, size_t size)
{
    for (size_t n = 0; n < G_N_ELEMENTS(extensions); n++) {
        if (memmem(bytes, size, extensions[n].glsl, strlen(extensions[n].glsl)) ||
            memmem(bytes, size, extensions[n].spirv, strlen(extensions[n].spirv)))
            return &extensions[n];
    }
    return NULL;
}
