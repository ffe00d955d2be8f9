#include "runner/load/yaml/product.h"

#include "runner/load/yaml/facts.h"

/* What a device with no list has, such as the reference, unless a spec names other types. */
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

/* Leaves the types NULL if any will do. */
static bool read_wanted(const Node *product, MatrixShape *wanted, GError **error)
{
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

static void add_usual_sizes(GArray *list, MatrixShape shape)
{
    shape.m = shape.k = 16;
    for (shape.n = 16; shape.n >= 8; shape.n /= 2)
        g_array_append_val(list, shape);
}

static GArray *usual_list(const MatrixShape *wanted)
{
    GArray *list = g_array_new(false, false, sizeof(MatrixShape));
    if (wanted->types[0]) {
        add_usual_sizes(list, *wanted);
        return list;
    }
    for (size_t n = 0; n < G_N_ELEMENTS(usual_types); n++)
        add_usual_sizes(list, usual_types[n]);
    return list;
}

static const MatrixShape *find_shape(const GArray *list, const MatrixShape *wanted, uint32_t nth)
{
    for (guint n = 0; n < list->len; n++) {
        const MatrixShape *shape = &g_array_index(list, MatrixShape, n);
        bool serves = wanted->types[0] ? matrix_shape_has_types(shape, wanted)
                                       : shape->saturates == wanted->saturates;
        if (serves && nth-- == 0)
            return shape;
    }
    return NULL;
}

static const char *describe_lack(const MatrixShape *wanted, uint32_t nth)
{
    if (wanted->types[0])
        return nth ? "a further shape of cooperative matrices with these types"
                   : "cooperative matrices with these types";
    return wanted->saturates && !nth ? "a saturating product of cooperative matrices"
                                     : "a further product of cooperative matrices";
}

bool product_declare(Plan *plan, const DeviceInfo *device, const Node *product, GError **error)
{
    MatrixShape wanted = {0};
    uint32_t nth = 0;
    if (!read_wanted(product, &wanted, error) ||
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
    for (MatrixRole role = 0; role < MATRIX_ROLES; role++) {
        plan->shape_types[role] = shape->types[role];
        type_table_alias(plan->scope->types, shape_type_aliases[role],
                         type_builtin(shape->types[role]));
    }
    return true;
}
