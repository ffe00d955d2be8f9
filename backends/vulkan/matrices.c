#include "backends/vulkan/matrices.h"

#include "shaders/spirv/newer.h"

#ifdef VK_KHR_cooperative_matrix

enum {
    MOST_SHAPES = 1024
};

/* NULL for one that is not of GLSL's usual types, such as bfloat16. */
static const char *component_name(VkComponentTypeKHR type)
{
    return matrix_component_names[MIN((unsigned)type, MATRIX_COMPONENT_TYPES)];
}

GArray *vulkan_list_matrices(VkInstance instance, VkPhysicalDevice physical, GError **error)
{
    /* volk may be older than the headers. */
    static const char call[] = "vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR";
    PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR list =
        (PFN_vkGetPhysicalDeviceCooperativeMatrixPropertiesKHR)vkGetInstanceProcAddr(instance,
                                                                                     call);
    uint32_t count = MOST_SHAPES;
    g_autofree VkCooperativeMatrixPropertiesKHR *all =
        g_new0(VkCooperativeMatrixPropertiesKHR, count);
    for (uint32_t n = 0; n < count; n++)
        all[n].sType = VK_STRUCTURE_TYPE_COOPERATIVE_MATRIX_PROPERTIES_KHR;
    backend_trace(call);
    if (!vulkan_succeeded(call, list ? list(physical, &count, all) : VK_ERROR_EXTENSION_NOT_PRESENT,
                          error))
        return NULL;
    GArray *shapes = g_array_new(false, false, sizeof(MatrixShape));
    for (const VkCooperativeMatrixPropertiesKHR *at = all; at < all + MIN(count, MOST_SHAPES);
         at++) {
        MatrixShape shape = {at->MSize,
                             at->NSize,
                             at->KSize,
                             {component_name(at->AType), component_name(at->BType),
                              component_name(at->CType), component_name(at->ResultType)},
                             at->saturatingAccumulation};
        if (at->scope == VK_SCOPE_SUBGROUP_KHR && shape.types[0] && shape.types[1] &&
            shape.types[2] && shape.types[3])
            g_array_append_val(shapes, shape);
    }
    return shapes;
}

#else

GArray *vulkan_list_matrices(G_GNUC_UNUSED VkInstance instance,
                             G_GNUC_UNUSED VkPhysicalDevice physical, G_GNUC_UNUSED GError **error)
{
    g_assert_not_reached();
}

#endif

static const char *type_name(const SpirvType *matrix, bool is_signed)
{
    /* Where the type of one byte is, or would be. */
    int first = matrix->element->kind == SPIRV_FLOAT ? -1 : is_signed ? 3 : 7;
    return matrix_component_names[MAX(first + (int)g_bit_storage(matrix->width / 8) - 1, 0)];
}

/* An integer's sign is given where it is multiplied, so either will do here. */
static bool has_matrix(const MatrixShape *shape, MatrixRole role, const SpirvType *matrix)
{
    return matrix->use == MIN(role, MATRIX_C) &&
           matrix->rows == (role == MATRIX_B ? shape->k : shape->m) &&
           matrix->columns == (role == MATRIX_A ? shape->k : shape->n) &&
           (g_str_equal(shape->types[role], type_name(matrix, true)) ||
            g_str_equal(shape->types[role], type_name(matrix, false)));
}

static bool check_type(const GArray *shapes, const SpirvType *matrix, GError **error)
{
    for (guint n = 0; n < shapes->len; n++) {
        for (MatrixRole role = 0; role < MATRIX_ROLES; role++) {
            if (has_matrix(&g_array_index(shapes, MatrixShape, n), role, matrix))
                return true;
        }
    }
    return backend_skip(error, "the device lists no cooperative matrix of %u x %u %s as %c",
                        matrix->rows, matrix->columns, type_name(matrix, matrix->is_signed),
                        "ABC"[matrix->use]);
}

static bool check_product(const GArray *shapes, const Declarations *declarations,
                          const Instruction *at, GError **error)
{
    uint32_t flags = at->count > MATRIX_RESULT ? at->operands[MATRIX_RESULT] : 0;
    const SpirvType *matrices[MATRIX_ROLES];
    MatrixShape wanted = {.saturates = flags & MATRIX_SATURATES};
    for (MatrixRole role = 0; role < MATRIX_ROLES; role++) {
        matrices[role] = declarations_type_of(
            declarations, role == MATRIX_RESULT ? at->result : at->operands[role]);
        if (!matrices[role])
            return true;
        wanted.types[role] = type_name(matrices[role], flags >> role & 1);
    }
    wanted.m = matrices[MATRIX_A]->rows;
    wanted.n = matrices[MATRIX_B]->columns;
    wanted.k = matrices[MATRIX_A]->columns;
    for (guint n = 0; n < shapes->len; n++) {
        const MatrixShape *shape = &g_array_index(shapes, MatrixShape, n);
        if (matrix_shape_has_types(shape, &wanted) && shape->m == wanted.m &&
            shape->n == wanted.n && shape->k == wanted.k)
            return true;
    }
    g_autofree char *text = matrix_shape_describe(&wanted);
    return backend_skip(error, "the device lists no product of cooperative matrices as %s", text);
}

/* A matrix of another scope or encoding has no known form, and is left to the driver. */
bool vulkan_check_matrices(const DeviceInfo *device, const Declarations *declarations,
                           GError **error)
{
    const Module *module = declarations->module;
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        const SpirvType *type = declarations->types[at->result];
        if (type && type->rows && !check_type(device->matrix_shapes, type, error))
            return false;
        if (at->opcode == OP_COOPERATIVE_MATRIX_MUL_ADD &&
            !check_product(device->matrix_shapes, declarations, at, error))
            return false;
    }
    return true;
}
