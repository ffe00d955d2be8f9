/* Draws a kernel's own weights, and writes its functions. */
#include "runner/fuzz/generator.h"
#include "runner/plan/pool.h"

#include <inttypes.h>

/* glslang gives the built-ins medium precision, and so all that is computed from them alone. */
static const char lane_variables[] = "uint lane_id = gl_SubgroupInvocationID;\n"
                                     "uint lane_count = gl_SubgroupSize;\n";

static const char has_lane[] =
    "bool has_lane(uint id) {\n"
    "    bool is_active = subgroupBallotBitExtract(subgroupBallot(true), id % lane_count);\n"
    "    return all(bvec2(is_active, id < lane_count));\n"
    "}\n";

static bool offers_scalar(const Generator *g, ScalarKind scalar)
{
    const ScalarInfo *info = &scalar_info[scalar];
    if (info->size == 4)
        return true;
    if (info->is_float)
        return device_has(g, info->size == 2 ? FEATURE_FLOAT16 : FEATURE_FLOAT64);
    return device_has(g, info->size == 1   ? FEATURE_INT8
                         : info->size == 2 ? FEATURE_INT16
                                           : FEATURE_INT64);
}

static bool offers_operation(const Generator *g, const Operation *operation)
{
    bool needs_ballot =
        strstr(operation->pattern, "has_lane") || strstr(operation->pattern, "Ballot");
    return (!operation->feature || device_has(g, operation->feature)) &&
           (!needs_ballot || device_has(g, FEATURE_SUBGROUP_BALLOT));
}

/* A kernel that leaves most things out has much more of the rest. */
static void draw_weights(Generator *g)
{
    for (ScalarKind scalar = 0; scalar < SCALAR_COUNT; scalar++)
        g->scalar_weights[scalar] = random_weight(g, 65) * offers_scalar(g, scalar);
    g->scalar_weights[SCALAR_UINT32] += 1;
    for (unsigned n = 0; n < G_N_ELEMENTS(g->length_weights); n++)
        g->length_weights[n] = random_weight(g, 45) + 2 * (n == 0);
    unsigned percent_off = 20 + random_below(g, 60);
    unsigned subgroups_off = random_chance(g, 35) ? 100 : 60 + random_below(g, 35);
    for (unsigned n = 0; n < operation_count; n++)
        g->operation_weights[n] =
            random_weight(g, operations[n].feature ? subgroups_off : percent_off) *
            offers_operation(g, &operations[n]);
    for (unsigned n = 0; n < statement_kind_count; n++)
        g->statement_weights[n] = random_weight(g, 25);
    g->extreme_percent = random_below(g, 80);
    g->expression_depth = 2 + random_below(g, 2);
}

static void write_helper(Generator *g)
{
    Helper helper = {random_type(g)};
    unsigned places = g->places->len;
    helper.parameters[0] = random_type(g);
    helper.parameters[1] = random_type(g);
    helper.flow = random_chance(g, 40) ? FLOW_UNIFORM : FLOW_WILD;
    write_line(g, "%s helper%u(%s given, inout %s changed) {", helper.result->name, g->helpers->len,
               helper.parameters[0]->name, helper.parameters[1]->name);
    add_place(g, (Place){keep_printf(g, "given"), helper.parameters[0], true});
    add_place(g, (Place){keep_printf(g, "changed"), helper.parameters[1], true});
    g->context = (Context){helper.flow, 1, 1, .returns = {true, helper.flow, PHASE_ANY}};
    g->result = helper.result;
    g->statements_left = 2 + (int)random_below(g, 5);
    write_statements(g, g->statements_left);
    start_line(g);
    g_string_append(g->text, "return ");
    write_value(g, helper.result);
    g_string_append(g->text, ";\n}\n");
    g->context = (Context){0};
    g_array_set_size(g->places, places);
    g_array_append_val(g->helpers, helper);
}

static void write_main(Generator *g)
{
    unsigned first_local = g->places->len;
    write_line(g, "void main() {");
    g->context = (Context){FLOW_UNIFORM, 1};
    g->result = NULL;
    initialise_resources(g);
    g->statements_left = 6 + (int)random_below(g, 24);
    write_statements(g, g->statements_left);
    /* These have then been alive across all that came after them. */
    for (unsigned n = first_local; n < g->places->len; n++) {
        const Place *place = &g_array_index(g->places, Place, n);
        if (!strchr(place->pattern, '$'))
            write_fold(g, place->pattern, place->type);
    }
    if (random_chance(g, 40)) {
        g->context = (Context){FLOW_WILD, 1, .returns = {true, FLOW_WILD, g->phase}};
        g->statements_left = 2 + (int)random_below(g, 6);
        write_statements(g, g->statements_left);
    }
    write_line(g, "results[invocation_index()] = sum;");
    g_string_append(g->text, "}\n");
}

json_t *generate_spec(uint64_t seed, const DeviceInfo *device)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) pool = pool_new();
    g_autoptr(GArray) places = g_array_new(false, false, sizeof(Place));
    g_autoptr(GArray) aggregates = g_array_new(false, false, sizeof(Aggregate));
    g_autoptr(GArray) helpers = g_array_new(false, false, sizeof(Helper));
    Generator g = {.state = seed,
                   .device = device,
                   .spec = json_object(),
                   .text = text,
                   .pool = pool,
                   .places = places,
                   .aggregates = aggregates,
                   .helpers = helpers};
    /* Or else seeds that are close would give the same numbers, shifted. */
    g.state = random_bits(&g);
    draw_weights(&g);
    choose_launch(&g);
    if (random_chance(&g, 25))
        json_object_set_new(g.spec, "optimize", json_string("true"));
    declare_resources(&g);
    size_t functions = text->len;
    for (unsigned count = random_below(&g, 3); count--;)
        write_helper(&g);
    write_main(&g);
    if (strstr(text->str, "has_lane"))
        g_string_insert(text, (gssize)functions, has_lane);
    if (strstr(text->str, "lane_"))
        g_string_insert(text, (gssize)functions, lane_variables);
    json_object_set_new(g.spec, "kernel", json_string(text->str));
    return g.spec;
}
