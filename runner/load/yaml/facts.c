#include "runner/load/yaml/facts.h"

#include "backends/reference.h"

/* The APIs that specs know of, whether or not this build has them. */
static const char *const api_names[] = {"vulkan", "opencl"};

enum {
    API_COUNT = G_N_ELEMENTS(api_names)
};

typedef struct {
    Member members[API_COUNT + FEATURE_COUNT + LIMIT_COUNT];
    uint32_t words[API_COUNT + FEATURE_COUNT + LIMIT_COUNT];
    uint32_t count;
} FactList;

bool build_has_every_api(void)
{
    for (size_t n = 0; n < API_COUNT; n++) {
        if (!backend_find(api_names[n]))
            return false;
    }
    return true;
}

static void add_fact(FactList *list, const char *name, ScalarKind kind, uint64_t value)
{
    list->members[list->count] = (Member){name, type_scalar(kind)};
    list->words[list->count++] = (uint32_t)MIN(value, UINT32_MAX);
}

static const Symbol *declare(Scope *scope, const char *name, const FactList *list)
{
    g_autofree char *type_name = g_strdup_printf("%s facts", name);
    const Type *type = type_table_struct(scope->types, type_name, list->members, list->count);
    Symbol *symbol = scope_declare(scope, (Symbol){name, type});
    memcpy((uint8_t *)symbol->bytes, list->words, list->count * sizeof *list->words);
    return symbol;
}

const Symbol *facts_declare_device(Scope *scope, const Facts *facts, FeatureSet withheld)
{
    FeatureSet features = facts->device->features & ~withheld;
    FactList list = {0};
    /* The reference runs by Vulkan's rules. */
    const char *api = facts->backend == &reference_backend ? "vulkan" : facts->backend->name;
    for (size_t n = 0; n < API_COUNT; n++)
        add_fact(&list, api_names[n], SCALAR_BOOL, g_str_equal(api_names[n], api));
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
        add_fact(&list, feature_name(feature), SCALAR_BOOL, features >> feature & 1);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        add_fact(&list, limit_name(limit), SCALAR_UINT32, facts->device->limits[limit]);
    return declare(scope, "device", &list);
}

const Symbol *facts_declare_kernel(Scope *scope, const KernelInfo *kernel)
{
    FactList list = {0};
    add_fact(&list, "max_group_size", SCALAR_UINT32, kernel->max_group_size);
    add_fact(&list, "subgroup_size", SCALAR_UINT32, kernel->subgroup_size);
    add_fact(&list, "shared_bytes", SCALAR_UINT32, kernel->shared_bytes);
    return declare(scope, "kernel", &list);
}

static bool read_product(const Node *product, MatrixShape *wanted, GError **error)
{
    const Node *types = node_get(product, "types");
    if (node_count(types) != MATRIX_ROLES)
        return node_fail(types, error, SPEC_ERROR_VALUE,
                         "expected four types, those of A, B, C and the result");
    for (unsigned role = 0, choice; role < MATRIX_ROLES; role++) {
        if (!node_choose(node_item(types, role), matrix_component_names, &choice, error))
            return false;
        wanted->types[role] = matrix_component_names[choice];
    }
    return node_flag(node_get(product, "saturate"), &wanted->saturates, error);
}

/* Sets the sizes. A device with no list, such as the reference, has two usual ones of any types. */
static bool find_shape(const GArray *listed, uint32_t nth, MatrixShape *wanted)
{
    wanted->m = wanted->k = 16;
    wanted->n = nth ? 8 : 16;
    for (guint n = 0; listed && n < listed->len; n++) {
        const MatrixShape *shape = &g_array_index(listed, MatrixShape, n);
        if (matrix_shape_has_types(shape, wanted) && nth-- == 0) {
            *wanted = *shape;
            return true;
        }
    }
    return !listed && nth < 2;
}

bool facts_declare_shape(Scope *scope, const DeviceInfo *device, const Node *product,
                         const char **unmet, GError **error)
{
    MatrixShape shape = {0};
    uint32_t nth = 0;
    if (!read_product(product, &shape, error) ||
        !scope_number(scope, node_snippet(node_get(product, "nth")), 0, &nth, error))
        return false;
    if (!find_shape(device->matrix_shapes, nth, &shape))
        *unmet = nth ? "a further shape of cooperative matrices with these types"
                     : "cooperative matrices with these types";
    if (!(device->features & FEATURE_BIT(FEATURE_COOPERATIVE_MATRIX)))
        *unmet = "device.cooperative_matrix";
    FactList list = {0};
    add_fact(&list, "m", SCALAR_UINT32, shape.m);
    add_fact(&list, "n", SCALAR_UINT32, shape.n);
    add_fact(&list, "k", SCALAR_UINT32, shape.k);
    declare(scope, "shape", &list);
    return true;
}
