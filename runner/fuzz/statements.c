/* Random statements that declare, store and synchronise. Those that nest are in control.c. */
#include "runner/fuzz/generator.h"

const char *const atomic_functions[ATOMIC_FUNCTION_COUNT] = {"atomicAdd", "atomicMin", "atomicMax",
                                                             "atomicAnd", "atomicOr",  "atomicXor"};

void start_line(Generator *g)
{
    g_string_append_printf(g->text, "%*s", 4 * (int)g->context.depth, "");
}

void write_line(Generator *g, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    start_line(g);
    g_string_append_vprintf(g->text, format, arguments);
    g_string_append_c(g->text, '\n');
    va_end(arguments);
}

static void write_pattern_line(Generator *g, const char *pattern, const Type *type)
{
    start_line(g);
    write_pattern(g, pattern, type, g->expression_depth - 1, LEAF_BITS);
    g_string_append_c(g->text, '\n');
}

void add_place(Generator *g, Place place)
{
    g_array_append_val(g->places, place);
}

/* No step loses a bit, and the shift keeps a wrong high bit from cancelling when it comes twice. */
void write_fold(Generator *g, const char *name, const Type *type)
{
    const ScalarInfo *info = &scalar_info[type->scalar];
    start_line(g);
    g_string_append(g->text, "sum = (sum ^ sum >> 15) * 31u");
    for (unsigned n = 0; n < type->length; n++) {
        const char *part = type->length > 1 ? keep_printf(g, "%s.%c", name, "xyzw"[n]) : name;
        g_string_append(g->text, n ? keep_printf(g, " + %uu * ", 2 * n + 1) : " + ");
        if (info->is_float)
            g_string_append_printf(g->text, "uint(int(float(%s) * 4096.0))", part);
        else if (info->size == 8)
            g_string_append_printf(g->text, "(uint(%s) + 9u * uint(%s >> 32))", part, part);
        else
            g_string_append_printf(g->text, "uint(%s)", part);
    }
    g_string_append(g->text, ";\n");
}

/* Writes "TYPE NAME = ". */
static char *start_declaration(Generator *g, const Type *type)
{
    char *name = keep_printf(g, "v%u", g->names++);
    start_line(g);
    g_string_append_printf(g->text, "%s %s = ", type->name, name);
    return name;
}

static void end_declaration(Generator *g, char *name, const Type *type, bool is_uniform)
{
    g_string_append(g->text, ";\n");
    write_fold(g, name, type);
    add_place(g, (Place){name, type, !is_uniform, is_uniform});
}

static char *declare(Generator *g, const Type *type, bool is_uniform)
{
    char *name = start_declaration(g, type);
    g->wants_uniform = is_uniform;
    write_value(g, type);
    g->wants_uniform = false;
    end_declaration(g, name, type, is_uniform);
    return name;
}

static bool declaration(Generator *g)
{
    const Type *type = random_type(g);
    declare(g, type, g->context.flow == FLOW_UNIFORM && random_chance(g, 20));
    return true;
}

/* The value has a name first, so that it counts even if it is overwritten unread. */
static bool assignment(Generator *g)
{
    const Place *found = find_writable(g, NULL);
    if (!found)
        return false;
    Place place = *found;
    const ScalarInfo *info = &scalar_info[place.type->scalar];
    bool is_integer = !info->is_float && place.type->scalar != SCALAR_BOOL;
    const char *sign = is_integer ? RANDOM_OF(g, "=", "+=", "^=", "-=") : "=";
    const char *value = *sign == '=' ? declare(g, place.type, false) : "$x";
    const char *part = place.type->length > 1 && random_chance(g, 25)
                           ? keep_printf(g, "[$#%u]", place.type->length)
                           : "";
    if (*sign != '=')
        part = "";
    write_pattern_line(
        g, keep_printf(g, "%s%s %s %s%s;", place.pattern, part, sign, value, *part ? ".y" : ""),
        place.type);
    if (!strchr(place.pattern, '$'))
        write_fold(g, place.pattern, place.type);
    return true;
}

static bool local_array(Generator *g)
{
    const Type *type = random_type(g);
    unsigned count = 2 + random_below(g, 4);
    char *name = keep_printf(g, "a%u", g->names++);
    bool is_constant = random_chance(g, 25);
    start_line(g);
    g_string_append_printf(g->text, "%s%s %s[%u] = %s[](", is_constant ? "const " : "", type->name,
                           name, count, type->name);
    for (unsigned n = 0; n < count; n++)
        write_pattern(g, keep_printf(g, "%s$%c", n ? ", " : "", is_constant ? 'c' : 'x'), type, 0,
                      LEAF_BITS);
    g_string_append(g->text, ");\n");
    Place place = {keep_printf(g, "%s[$#%u]", name, count), type, !is_constant};
    char *element = start_declaration(g, type);
    write_pattern(g, place.pattern, type, 1, LEAF_BITS);
    end_declaration(g, element, type, false);
    add_place(g, place);
    return true;
}

static bool aggregate_copy(Generator *g)
{
    if (!g->aggregates->len)
        return false;
    const Aggregate *target =
        &g_array_index(g->aggregates, Aggregate, random_below(g, g->aggregates->len));
    const Aggregate *source =
        &g_array_index(g->aggregates, Aggregate, random_below(g, g->aggregates->len));
    if (!target->is_writable || target == source || !g_str_equal(target->type, source->type))
        return false;
    write_pattern_line(g, keep_printf(g, "%s = %s;", target->pattern, source->pattern),
                       type_scalar(SCALAR_UINT32));
    return true;
}

static bool two_results(Generator *g)
{
    const char *function = RANDOM_OF(g, "uaddCarry", "usubBorrow", "umulExtended", "imulExtended");
    const Type *type = type_vector(*function == 'i' ? SCALAR_INT32 : SCALAR_UINT32,
                                   1 + random_weighted(g, g->length_weights, 4));
    char *first = keep_printf(g, "v%u", g->names++);
    char *second = keep_printf(g, "v%u", g->names++);
    write_line(g, "%s %s, %s;", type->name, first, second);
    write_pattern_line(g,
                       strstr(function, "mul")
                           ? keep_printf(g, "%s($x, $x, %s, %s);", function, first, second)
                           : keep_printf(g, "%s = %s($x, $x, %s);", first, function, second),
                       type);
    write_fold(g, first, type);
    write_fold(g, second, type);
    add_place(g, (Place){first, type, true});
    add_place(g, (Place){second, type, true});
    return true;
}

static bool rounded_store(Generator *g)
{
    if (!g->has_reals)
        return false;
    const char *formula =
        RANDOM_OF(g, "$x / (abs($x) + 1.0)", "$x * 0.1 + $x * 0.7", "sqrt(abs($x))",
                  "inversesqrt(abs($x) + 0.5)", "exp($x * 0.25)", "exp2($x)", "log(abs($x) + 1.5)",
                  "log2(abs($x) + 3.0)", "pow(abs($x) + 0.5, $x * 0.125)", "sin($x * 0.125)",
                  "cos($x * 0.125)", "atan($x)", "tanh($x * 0.25)", "length($v)",
                  "normalize(abs($v) + 1.0).y", "mix($x, $x, 0.3)", "smoothstep(-20.0, 20.0, $x)");
    write_pattern_line(g,
                       keep_printf(g, "reals[invocation_index()][$#%u] = %s;", REAL_SLOTS, formula),
                       type_scalar(SCALAR_FLOAT32));
    return true;
}

static bool call(Generator *g)
{
    if (!g->helpers->len || g->context.flow == FLOW_STRAIGHT || g->context.loop_depth > 1)
        return false;
    unsigned index = random_below(g, g->helpers->len);
    Helper helper = g_array_index(g->helpers, Helper, index);
    if (helper.flow < g->context.flow)
        return false;
    const char *changed = declare(g, helper.parameters[1], false);
    char *name = start_declaration(g, helper.result);
    g_string_append_printf(g->text, "helper%u(", index);
    write_value(g, helper.parameters[0]);
    g_string_append_printf(g->text, ", %s)", changed);
    end_declaration(g, name, helper.result, false);
    write_fold(g, changed, helper.parameters[1]);
    return true;
}

void write_barrier(Generator *g, Phase next)
{
    if (g->has_exchange)
        write_line(g, "%s();",
                   RANDOM_OF(g, "groupMemoryBarrier", "memoryBarrier", "memoryBarrierBuffer"));
    else if (random_chance(g, 30))
        write_line(g, "memoryBarrierShared();");
    write_line(g, "barrier();");
    g->phase = next;
}

static bool is_atomic_type(const Type *type)
{
    return type && type->length == 1 &&
           (type->scalar == SCALAR_UINT32 || type->scalar == SCALAR_INT32);
}

static bool barrier(Generator *g)
{
    if (g->context.flow != FLOW_UNIFORM)
        return false;
    Phase next = g->phase == PHASE_OWN ? PHASE_READ : PHASE_OWN;
    if (is_atomic_type(g->tile) && random_chance(g, 30))
        next = PHASE_ATOMIC + random_below(g, ATOMIC_FUNCTION_COUNT);
    write_barrier(g, g->phase == PHASE_ANY ? PHASE_ANY : next);
    return true;
}

static bool tile_access(Generator *g)
{
    if (!g->tile || g->phase == PHASE_ANY)
        return false;
    if (g->phase >= PHASE_ATOMIC) {
        write_pattern_line(
            g, keep_printf(g, "%s(tile[$#g], $x);", atomic_functions[g->phase - PHASE_ATOMIC]),
            g->tile);
    } else if (g->phase == PHASE_OWN) {
        write_line(g, "tile[gl_LocalInvocationIndex] = %s;", declare(g, g->tile, false));
    } else {
        char *name = start_declaration(g, g->tile);
        write_pattern(g, "tile[$#g]", g->tile, 2, LEAF_BITS);
        end_declaration(g, name, g->tile, false);
    }
    return true;
}

static bool subgroup_exchange(Generator *g)
{
    if (!g->tile || g->phase != PHASE_OWN || g->context.flow != FLOW_UNIFORM ||
        !device_has(g, FEATURE_SUBGROUP_BALLOT))
        return false;
    write_line(g, "subgroupBarrier();");
    char *name = start_declaration(g, g->tile);
    g_string_append(g->text, "tile[subgroupBroadcastFirst(gl_LocalInvocationIndex)]");
    end_declaration(g, name, g->tile, false);
    write_line(g, "subgroupBarrier();");
    return true;
}

/* Many invocations do one kind of atomic on each counter, so its end does not depend on order. */
static bool contended_atomic(Generator *g)
{
    if (!g->counter)
        return false;
    unsigned slot = random_below(g, COUNTER_SLOTS);
    write_pattern_line(g,
                       keep_printf(g, "%s(counters[%uu * $#2 + %uu], $x);",
                                   g->counter_functions[slot], COUNTER_SLOTS, slot),
                       g->counter);
    return true;
}

static bool own_atomic(Generator *g)
{
    if (!g->counter)
        return false;
    const char *function = random_chance(g, 60)
                               ? atomic_functions[random_below(g, ATOMIC_FUNCTION_COUNT)]
                               : RANDOM_OF(g, "atomicExchange", NULL);
    char *name = start_declaration(g, g->counter);
    write_pattern(g,
                  function ? keep_printf(g, "%s(cells[invocation_index()], $x)", function)
                           : "atomicCompSwap(cells[invocation_index()], $T($#4), $x)",
                  g->counter, 2, LEAF_BITS);
    end_declaration(g, name, g->counter, false);
    return true;
}

static bool fence(Generator *g)
{
    write_line(g, "%s();",
               RANDOM_OF(g, "memoryBarrier", "memoryBarrierBuffer", "memoryBarrierShared",
                         "groupMemoryBarrier"));
    return true;
}

/* Each returns false, having written nothing, if it cannot stand here. */
static const struct {
    bool (*write)(Generator *g);
    uint8_t weight;
} kinds[] = {
    {declaration, 6},
    {assignment, 4},
    {local_array, 1},
    {aggregate_copy, 2},
    {two_results, 1},
    {rounded_store, 1},
    {call, 3},
    {barrier, 2},
    {tile_access, 3},
    {subgroup_exchange, 1},
    {contended_atomic, 2},
    {own_atomic, 1},
    {fence, 1},
    {write_branch, 4},
    {write_loop, 3},
    {write_switch, 1},
    {write_jump, 4},
};

const unsigned statement_kind_count = G_N_ELEMENTS(kinds);

void write_statements(Generator *g, unsigned count)
{
    uint8_t weights[G_N_ELEMENTS(kinds)];
    for (unsigned n = 0; n < G_N_ELEMENTS(kinds); n++)
        weights[n] = MAX(g->statement_weights[n], n == 0) * kinds[n].weight;
    for (unsigned n = 0; n < count && (n == 0 || g->statements_left > 0); n++) {
        g->statements_left--;
        while (!kinds[random_weighted(g, weights, G_N_ELEMENTS(kinds))].write(g))
            continue;
    }
}
