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

void facts_declare_shape(Scope *scope, const MatrixShape *shape)
{
    FactList list = {0};
    add_fact(&list, "m", SCALAR_UINT32, shape->m);
    add_fact(&list, "n", SCALAR_UINT32, shape->n);
    add_fact(&list, "k", SCALAR_UINT32, shape->k);
    static const char *const widths[MATRIX_ROLES] = {"a_bits", "b_bits", "c_bits", "result_bits"};
    for (MatrixRole role = 0; role < MATRIX_ROLES; role++)
        add_fact(&list, widths[role], SCALAR_UINT32,
                 8 * scalar_info[type_builtin(shape->types[role])->scalar].size);
    add_fact(&list, "result_is_c", SCALAR_BOOL,
             g_str_equal(shape->types[MATRIX_RESULT], shape->types[MATRIX_C]));
    declare(scope, "shape", &list);
}
