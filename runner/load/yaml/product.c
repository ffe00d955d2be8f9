#include "runner/load/yaml/product.h"

#include "runner/load/yaml/facts.h"

/* What a device with no list has, such as the reference, unless a spec names the types. */
static const MatrixShape usual_types[] = {
    {.types = {"float16_t", "float16_t", "float16_t", "float16_t"}},
    {.types = {"float16_t", "float16_t", "float", "float"}},
    {.types = {"float", "float", "float", "float"}},
    {.types = {"int8_t", "int8_t", "int", "int"}},
    {.types = {"uint8_t", "uint8_t", "uint", "uint"}},
    {.types = {"uint8_t", "uint8_t", "int", "int"}},
    {.types = {"int8_t", "uint8_t", "int", "int"}},
    {.types = {"uint8_t", "int8_t", "int", "int"}},
    {.types = {"int8_t", "int8_t", "int16_t", "int16_t"}},
    {.types = {"uint16_t", "uint16_t", "uint", "uint"}},
    {.types = {"int", "int", "int", "int"}},
    {.types = {"int8_t", "int8_t", "int", "int"}, .saturates = true},
    {.types = {"uint8_t", "uint8_t", "uint", "uint"}, .saturates = true},
    {.types = {"int8_t", "uint8_t", "int", "int"}, .saturates = true},
    {.types = {"uint8_t", "int8_t", "int", "int"}, .saturates = true},
};

static bool read_sizes(Scope *scope, const Node *sizes, MatrixShape *wanted, GError **error)
{
    uint32_t *const axes[] = {&wanted->m, &wanted->n, &wanted->k};
    if (node_count(sizes) != G_N_ELEMENTS(axes))
        return node_fail(sizes, error, SPEC_ERROR_VALUE, "expected three sizes: M, N and K");
    for (unsigned n = 0; n < G_N_ELEMENTS(axes); n++) {
        if (!scope_number(scope, node_snippet(node_item(sizes, n)), 1, axes[n], error))
            return false;
    }
    return true;
}

/* Leaves the types NULL, or the sizes 0, if any will do. */
static bool read_wanted(Scope *scope, const Node *product, MatrixShape *wanted, GError **error)
{
    const Node *sizes = node_get(product, "sizes");
    if (sizes && !read_sizes(scope, sizes, wanted, error))
        return false;
    const Node *types = node_get(product, "types");
    if (types && node_count(types) != MATRIX_ROLES)
        return node_fail(types, error, SPEC_ERROR_VALUE,
                         "expected four types, those of A, B, C and the result");
    for (unsigned role = 0, choice; types && role < MATRIX_ROLES; role++) {
        if (!node_choose(node_item(types, role), matrix_component_names, &choice, error))
            return false;
        wanted->types[role] = matrix_component_names[choice];
    }
    return node_flag(node_get(product, "saturate"), &wanted->saturates, error);
}

static void add_sizes(GArray *list, MatrixShape shape, const MatrixShape *wanted)
{
    static const MatrixShape usual_sizes[] = {{16, 16, 16}, {16, 8, 16}};
    const MatrixShape *sizes = wanted->m ? wanted : usual_sizes;
    for (size_t n = 0; n < (wanted->m ? 1 : G_N_ELEMENTS(usual_sizes)); n++) {
        shape.m = sizes[n].m;
        shape.n = sizes[n].n;
        shape.k = sizes[n].k;
        g_array_append_val(list, shape);
    }
}

static GArray *usual_list(const MatrixShape *wanted)
{
    GArray *list = g_array_new(false, false, sizeof(MatrixShape));
    const MatrixShape *types = wanted->types[0] ? wanted : usual_types;
    for (size_t n = 0; n < (wanted->types[0] ? 1 : G_N_ELEMENTS(usual_types)); n++)
        add_sizes(list, types[n], wanted);
    return list;
}

static bool serves(const MatrixShape *shape, const MatrixShape *wanted)
{
    if (wanted->m && (shape->m != wanted->m || shape->n != wanted->n || shape->k != wanted->k))
        return false;
    return wanted->types[0] ? matrix_shape_has_types(shape, wanted)
                            : shape->saturates == wanted->saturates;
}

static const MatrixShape *find_shape(const GArray *list, const MatrixShape *wanted, uint32_t nth)
{
    for (guint n = 0; n < list->len; n++) {
        const MatrixShape *shape = &g_array_index(list, MatrixShape, n);
        if (serves(shape, wanted) && nth-- == 0)
            return shape;
    }
    return NULL;
}

static const char *describe_lack(const MatrixShape *wanted, uint32_t nth)
{
    if (nth)
        return "a further product of cooperative matrices";
    if (wanted->m || wanted->types[0])
        return "such a product of cooperative matrices";
    return wanted->saturates ? "a saturating product of cooperative matrices"
                             : "a product of cooperative matrices";
}

bool product_declare(Plan *plan, const DeviceInfo *device, const Node *product, GError **error)
{
    MatrixShape wanted = {0};
    uint32_t nth = 0;
    if (!read_wanted(plan->scope, product, &wanted, error) ||
        !scope_number(plan->scope, node_snippet(node_get(product, "nth")), 0, &nth, error))
        return false;
    g_autoptr(GArray) usual = usual_list(&wanted);
    const MatrixShape *shape =
        find_shape(device->matrix_shapes ? device->matrix_shapes : usual, &wanted, nth);
    if (!shape) {
        plan->unmet = describe_lack(&wanted, nth);
        shape = find_shape(usual, &wanted, 0);
    }
    if (!(device->features & FEATURE_BIT(FEATURE_COOPERATIVE_MATRIX)))
        plan->unmet = "device.cooperative_matrix";
    facts_declare_shape(plan->scope, shape);
    plan->product = *shape;
    for (MatrixRole role = 0; role < MATRIX_ROLES; role++) {
        type_table_alias(plan->scope->types, shape_type_aliases[role],
                         type_builtin(shape->types[role]));
    }
    return true;
}

json_t *product_write(const MatrixShape *shape)
{
    const char *const *types = shape->types;
    return json_pack("{s[ooo]s[ssss]ss}", "sizes", json_sprintf("%u", shape->m),
                     json_sprintf("%u", shape->n), json_sprintf("%u", shape->k), "types",
                     types[MATRIX_A], types[MATRIX_B], types[MATRIX_C], types[MATRIX_RESULT],
                     "saturate", shape->saturates ? "true" : "false");
}
