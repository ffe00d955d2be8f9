/* Random expressions of a given type. */
#include <inttypes.h>

#include "runner/fuzz/generator.h"

/* What stays the same throughout one pattern. */
typedef struct {
    const Type *type;
    const Type *vector;
    const Type *number;
    unsigned small;
    unsigned depth;
    int bits;
} Binding;

static void write_expression(Generator *g, const Type *type, unsigned depth, int bits);

static bool is_float(ScalarKind scalar)
{
    return scalar_info[scalar].is_float;
}

static bool is_integer(ScalarKind scalar)
{
    return scalar != SCALAR_BOOL && !is_float(scalar);
}

static bool is_number(ScalarKind scalar)
{
    return scalar != SCALAR_BOOL;
}

/* With room for the sum in fract(), and to fit an int. */
static int exact_bits(ScalarKind scalar)
{
    return MIN(scalar_info[scalar].precision - 2, 30);
}

/* One that this kernel uses, if it has any such. */
static ScalarKind scalar_such_that(Generator *g, bool (*is_wanted)(ScalarKind),
                                   ScalarKind otherwise)
{
    uint8_t weights[SCALAR_COUNT];
    for (ScalarKind scalar = 0; scalar < SCALAR_COUNT; scalar++)
        weights[scalar] = is_wanted(scalar) ? g->scalar_weights[scalar] : 0;
    ScalarKind scalar = random_weighted(g, weights, SCALAR_COUNT);
    return scalar < SCALAR_COUNT ? scalar : otherwise;
}

static uint64_t random_integer(Generator *g, unsigned width)
{
    if (!random_chance(g, g->extreme_percent))
        return random_chance(g, 70) ? random_below(g, 10) : random_bits(g);
    uint64_t power = UINT64_C(1) << (random_chance(g, 50) ? width - 1 : random_below(g, width));
    const uint64_t extremes[] = {0, 1, UINT64_MAX, UINT64_MAX, power, power - 1, -power, power + 1};
    return extremes[random_below(g, G_N_ELEMENTS(extremes))];
}

static void write_literal(Generator *g, ScalarKind scalar)
{
    unsigned width = scalar_info[scalar].size * 8;
    if (scalar == SCALAR_BOOL) {
        g_string_append(g->text, RANDOM_OF(g, "true", "false"));
    } else if (is_float(scalar)) {
        g_string_append_printf(g->text, "%d", (int)random_below(g, 25) - 12);
    } else {
        uint64_t bits = scalar_wrap(scalar, random_integer(g, width));
        if (scalar_info[scalar].is_signed ? bits + 999 < 1999 : bits < 1000)
            g_string_append_printf(g->text, "%" PRId64, (int64_t)bits);
        else
            g_string_append_printf(g->text, "0x%" PRIx64 "%s", bits & (UINT64_MAX >> (64 - width)),
                                   width == 64 ? "ul" : "u");
    }
}

void write_constant(Generator *g, const Type *type)
{
    unsigned count = random_chance(g, 50) ? 1 : type->length;
    g_string_append_printf(g->text, "%s(", type->name);
    for (unsigned n = 0; n < count; n++) {
        g_string_append(g->text, n ? ", " : "");
        write_literal(g, type->scalar);
    }
    g_string_append_c(g->text, ')');
}

static void write_swizzle(Generator *g, unsigned from, unsigned count)
{
    while (count--)
        g_string_append_c(g->text, "xyzw"[random_below(g, from)]);
}

static bool is_open(const Generator *g, const Place *place)
{
    return place->phase == PHASE_ANY || place->phase == g->phase;
}

/* Later places are nearer, and more often chosen. */
static const Place *find_place(Generator *g, const Type *type, bool writes, bool any_scalar)
{
    g_autofree uint8_t *weights = g_new(uint8_t, g->places->len + 1);
    for (unsigned n = 0; n < g->places->len; n++) {
        const Place *place = &g_array_index(g->places, Place, n);
        bool fits = writes ? place->is_writable && (!type || place->type == type)
                           : any_scalar || place->type->scalar == type->scalar;
        bool is_near = n + 6 >= g->places->len || place->phase != PHASE_ANY;
        weights[n] = fits && is_open(g, place) && (place->is_uniform || !g->wants_uniform)
                         ? 1 + 3 * is_near
                         : 0;
    }
    unsigned index = random_weighted(g, weights, g->places->len);
    return index < g->places->len ? &g_array_index(g->places, Place, index) : NULL;
}

const Place *find_writable(Generator *g, const Type *type)
{
    return find_place(g, type, true, true);
}

static void write_leaf(Generator *g, const Type *type, unsigned depth)
{
    const Place *place = find_place(g, type, false, random_chance(g, 25));
    if (!place)
        place = find_place(g, type, false, true);
    if (random_chance(g, 10) || !place) {
        write_constant(g, type);
        return;
    }
    const Type *own = place->type;
    bool is_resized = own->length > 1 && own->length != type->length;
    unsigned length = is_resized ? type->length : own->length;
    const char *before = "";
    const char *after = "";
    /* Conversions that keep a float small, and that a negative one survives. */
    if (is_float(type->scalar) && is_integer(own->scalar)) {
        before = keep_printf(g, "%s(", type_vector(SCALAR_UINT32, length)->name);
        after = ") & 15u";
    } else if (is_integer(type->scalar) && is_float(own->scalar)) {
        before = keep_printf(g, "%s(", type_vector(SCALAR_INT32, length)->name);
        after = ")";
    }
    bool converts = own->scalar != type->scalar || length != type->length;
    g_string_append_printf(g->text, "%s%s%s", converts ? type->name : "", converts ? "(" : "",
                           before);
    write_pattern(g, place->pattern, own, depth, LEAF_BITS);
    if (is_resized) {
        g_string_append_c(g->text, '.');
        write_swizzle(g, own->length, length);
    }
    g_string_append_printf(g->text, "%s%s", after, converts ? ")" : "");
}

static int operand_bits(OperationFlags flags, int bits)
{
    return flags & GROWS_BY_PRODUCT ? (bits - 2) / 2
           : flags & GROWS_BY_LANES ? bits - 7
           : flags & GROWS_BY_SUM   ? bits - 1
                                    : bits;
}

static bool suits(const Generator *g, const Operation *operation, const Type *type, int bits)
{
    const ScalarInfo *info = &scalar_info[type->scalar];
    OperationFlags flags = operation->flags;
    OperationFlags class = type->scalar == SCALAR_BOOL ? ON_BOOL
                           : info->is_float            ? ON_FLOAT
                           : info->is_signed           ? ON_SIGNED
                                                       : ON_UNSIGNED;
    bool is_extended = info->size < 4 || (info->size == 8 && !info->is_float);
    if (operation->feature && (g->wants_uniform || g->context.flow == FLOW_WILD ||
                               (is_extended && !device_has(g, FEATURE_SUBGROUP_EXTENDED_TYPES))))
        return false;
    return flags & class && !(flags & ONLY_32_BITS && info->size != 4) &&
           !(flags & (type->length == 1 ? ONLY_VECTOR : ONLY_SCALAR)) &&
           !(flags & BRANCHES && g->context.flow == FLOW_STRAIGHT) &&
           (!info->is_float || operand_bits(flags, bits) >= LEAF_BITS);
}

static void write_expression(Generator *g, const Type *type, unsigned depth, int bits)
{
    uint8_t weights[MAX_WEIGHTS];
    for (unsigned n = 0; depth && n < operation_count; n++)
        weights[n] = suits(g, &operations[n], type, bits) ? g->operation_weights[n] : 0;
    unsigned index = depth && !random_chance(g, 15) ? random_weighted(g, weights, operation_count)
                                                    : operation_count;
    if (index == operation_count) {
        write_leaf(g, type, depth);
        return;
    }
    const Operation *operation = &operations[index];
    Flow flow = g->context.flow;
    if (operation->flags & BRANCHES)
        g->context.flow = FLOW_WILD;
    write_pattern(g, operation->pattern, type, depth - 1, operand_bits(operation->flags, bits));
    g->context.flow = flow;
}

/* Of any magnitude that is exact. */
static void write_operand(Generator *g, const Binding *binding, ScalarKind scalar, unsigned length)
{
    int bits = exact_bits(scalar);
    if (is_float(scalar) && is_float(binding->type->scalar))
        bits = MIN(bits, binding->bits);
    write_expression(g, type_vector(scalar, length), binding->depth, bits);
}

/* Returns the rest of the pattern. */
static const char *write_index(Generator *g, const Binding *binding, const char *pattern)
{
    char *end = (char *)pattern + (*pattern == '$' ? 2 : 1);
    unsigned bound = *pattern == 'g'   ? 0
                     : *pattern == '$' ? binding->vector->length
                                       : strtoul(pattern, &end, 10);
    if (bound && random_chance(g, 25)) {
        g_string_append_printf(g->text, "%uu", random_below(g, bound));
        return end;
    }
    g_string_append_c(g->text, '(');
    if (binding->depth)
        write_expression(g, type_scalar(SCALAR_UINT32), binding->depth - 1, 0);
    else
        g_string_append(g->text, g->wants_uniform ? "gl_WorkGroupID.x" : "invocation_index()");
    g_string_append(g->text, bound ? keep_printf(g, " %% %uu)", bound) : " % group_size)");
    return end;
}

/* False if the letter stands for no expression. */
static bool write_typed(Generator *g, const Binding *binding, char letter)
{
    const Type *type = binding->type;
    const char *fixed = strchr("ubUIB", letter);
    if (fixed) {
        ScalarKind scalar = g_ascii_tolower(letter) == 'u' ? SCALAR_UINT32
                            : letter == 'I'                ? SCALAR_INT32
                                                           : SCALAR_BOOL;
        write_operand(g, binding, scalar, g_ascii_isupper(letter) ? type->length : 1);
    } else if (strchr("xsv", letter)) {
        const Type *operand = letter == 'x'   ? type
                              : letter == 'v' ? binding->vector
                                              : type_scalar(type->scalar);
        write_expression(g, operand, binding->depth, binding->bits);
    } else if (strchr("ifm", letter)) {
        ScalarKind scalar = letter == 'm'   ? binding->number->scalar
                            : letter == 'i' ? scalar_such_that(g, is_integer, SCALAR_INT32)
                                            : scalar_such_that(g, is_float, SCALAR_FLOAT32);
        write_operand(g, binding, scalar, type->length);
    } else {
        return false;
    }
    return true;
}

static void write_name(Generator *g, const Binding *binding, char letter)
{
    const Type *type = binding->type;
    const char *like = strchr("JFL", letter);
    if (letter == 'c')
        write_constant(g, type);
    else if (letter == 'z' || letter == 'y')
        write_swizzle(g, MIN(binding->vector->length, 3), type->length - (letter == 'y'));
    else if (letter == 'M')
        g_string_append_printf(g->text, "%smat2x%u", scalar_info[type->scalar].vector_prefix,
                               type->length);
    else if (like)
        g_string_append(g->text, type_vector(letter == 'J'   ? SCALAR_INT32
                                             : letter == 'F' ? SCALAR_FLOAT32
                                                             : SCALAR_BOOL,
                                             type->length)
                                     ->name);
    else if (letter == 'T')
        g_string_append(g->text, type->name);
    else
        g_string_append_printf(g->text, "%u",
                               letter == 'w'   ? scalar_info[type->scalar].size * 8 - 1
                               : letter == 'k' ? binding->small
                                               : 1U << binding->small % 3);
}

void write_pattern(Generator *g, const char *pattern, const Type *type, unsigned depth, int bits)
{
    Binding binding = {type, .depth = depth, .bits = bits};
    binding.vector = type_vector(type->scalar, 2 + random_below(g, 3));
    binding.number = type_scalar(scalar_such_that(g, is_number, SCALAR_UINT32));
    binding.small = 1 + random_below(g, 7);
    while (*pattern) {
        if (*pattern++ != '$')
            g_string_append_c(g->text, pattern[-1]);
        else if (*pattern++ == '#')
            pattern = write_index(g, &binding, pattern);
        else if (!write_typed(g, &binding, pattern[-1]))
            write_name(g, &binding, pattern[-1]);
    }
}

void write_value(Generator *g, const Type *type)
{
    unsigned depth = 1 + random_below(g, g->expression_depth);
    if (is_float(type->scalar) && random_chance(g, 70))
        write_pattern(g, "(fract($x * $T(0.03125)) * $T(32) - $T(16))", type, depth,
                      exact_bits(type->scalar));
    else
        write_expression(g, type, depth, LEAF_BITS);
}

void write_condition(Generator *g, bool is_uniform)
{
    g->wants_uniform = is_uniform;
    write_pattern(g, RANDOM_OF(g, "$b", "$b", "$#3 != 0u", "$m < $m"), type_scalar(SCALAR_BOOL), 2,
                  0);
    g->wants_uniform = false;
}
