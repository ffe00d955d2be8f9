#include "runner/kernel/glsl.h"

#include <inttypes.h>
#include <math.h>

#include "prologue.glsl.h"

SourceLine source_line_of(const Snippet *snippet)
{
    return (SourceLine){g_intern_string(snippet->file), snippet->line};
}

/* For lines that are written on behalf of a place in the spec. */
static Origin behalf_of(const Snippet *place)
{
    return (Origin){source_line_of(place)};
}

static Origin declaring(const Snippet *name)
{
    return (Origin){source_line_of(name), name->text};
}

static void add_structs(Source *source, const Plan *plan)
{
    for (guint n = 0; n < plan->structs->len; n++) {
        const Declaration *declared = &g_array_index(plan->structs, Declaration, n);

        source_add(source, declaring(declared->name), "struct %s {\n", declared->type->name);
        for (unsigned k = 0; k < declared->type->length; k++)
            source_add(source, declaring(declared->members[k]), "    %s %s;\n",
                       declared->type->members[k].type->name, declared->members[k]->text);
        source_add(source, behalf_of(declared->name), "};\n");
    }
}

static char *scalar_literal(ScalarKind kind, uint64_t bits)
{
    static const char *const suffixes[SCALAR_COUNT] = {
        [SCALAR_UINT32] = "u", [SCALAR_INT64] = "l", [SCALAR_UINT64] = "ul"};
    GString *text = g_string_new(NULL);
    if (!scalar_info[kind].is_float) {
        /* The least of a signed type has no decimal literal. */
        scalar_append(text, kind, bits, scalar_info[kind].is_signed && (int64_t)bits < -INT32_MAX);
        return g_string_free(g_string_append(text, suffixes[kind] ? suffixes[kind] : ""), false);
    }
    double value = (double)float_from_bits(kind, bits);
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (isfinite(value))
        g_string_printf(text, "%slf", g_ascii_formatd(digits, sizeof digits, "%.17e", value));
    else
        g_string_printf(text, "%d.0lf / 0.0lf", (value > 0) - (value < 0));
    return g_string_free(text, false);
}

bool glsl_declares_true_default(const Declaration *constant)
{
    ScalarKind kind = constant->type->scalar;
    return constant->specialize && kind != SCALAR_BOOL && !scalar_info[kind].is_float;
}

static void add_constant(Source *source, const Declaration *constant, unsigned index)
{
    ScalarKind kind = constant->type->scalar;
    uint64_t bits = scalar_load(kind, constant->symbol->bytes);
    const char *type = constant->type->name;
    g_autofree char *literal = scalar_literal(kind, bits);
    g_autofree char *layout =
        constant->specialize
            ? g_strdup_printf("layout(constant_id = %u) ", FIRST_SPECIALIZATION_ID + index)
            : g_strdup("");
    /* The default differs from the value, so a driver that ignores the specialisation is seen. */
    bool is_one = scalar_info[kind].is_float ? float_from_bits(kind, bits) == 1 : bits == 1;
    const char *other = !is_one ? "1" : kind == SCALAR_BOOL ? "0" : "2";
    source_add(source, declaring(constant->name), "%sconst %s %s = %s(%s);\n", layout, type,
               constant->symbol->name, type,
               constant->specialize && !glsl_declares_true_default(constant) ? other : literal);
}

static void add_buffer(Source *source, const Buffer *buffer, unsigned binding)
{
    const Symbol *symbol = buffer->symbol;
    g_autoptr(GString) words = g_string_new(NULL);
    for (const char *const *word = buffer->qualifiers; word && *word; word++)
        g_string_append_printf(words, "%s ", *word);
    g_string_append(words, buffer->uniform ? "uniform" : "buffer");
    g_autofree char *length =
        buffer->uniform ? g_strdup_printf("%u", buffer->range_count) : g_strdup("");
    /* row_major makes glslang give the block types of its own, which relayout can then rewrite. */
    bool is_native = symbol->rule == LAYOUT_OPENCL;
    source_add(source, declaring(buffer->name),
               "layout(binding = %u, %s) %s " BLOCK_NAME " { %s %s[%s]; };%s\n", binding,
               is_native ? "std430, row_major" : layout_names[symbol->rule], words->str, binding,
               symbol->type->name, symbol->name, length,
               is_native ? " // becomes opencl layout, column-major, in the SPIR-V" : "");
}

static void add_values(Source *source, const Plan *plan, const Step *step)
{
    if (!plan->values->len)
        return;
    source_add(source, behalf_of(step->glsl),
               "layout(push_constant, std430) uniform crosslane_values {\n");
    for (guint n = 0; n < plan->values->len; n++) {
        const Declaration *value = &g_array_index(plan->values, Declaration, n);
        source_add(source, declaring(value->name), "    %s %s;\n", value->type->name,
                   value->symbol->name);
    }
    source_add(source, behalf_of(step->glsl), "};\n");
}

/* Sizes are written out, and axes of one left out, so that the index rests on few built-ins. */
static void add_invocation_index(Source *source, const Step *step)
{
    const Grid *grid = &step->grid;
    g_autoptr(GString) sum = g_string_new(NULL);
    uint32_t factor = 1;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t extent = grid->local[axis] * grid->groups[axis];
        if (axis > 0 && extent <= 1)
            continue;
        g_autofree char *id = g_strdup_printf("gl_GlobalInvocationID.%c", "xyz"[axis]);
        if (axis > 0)
            g_string_append_printf(sum, " + %uu * ", factor);
        if (grid->offset[axis])
            g_string_append_printf(sum, "(%s - %uu)", id, grid->offset[axis] * grid->local[axis]);
        else
            g_string_append(sum, id);
        factor *= extent;
    }
    source_add(source, behalf_of(step->glsl), "uint invocation_index() { return %s; }\n", sum->str);
}

static void add_declarations(Source *source, const Plan *plan, const Step *step)
{
    const uint32_t *local = step->grid.local;
    source_add(source, behalf_of(step->glsl), "%s\n", prologue_glsl);
    source_add(source, behalf_of(step->glsl),
               "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;\n", local[0],
               local[1], local[2]);
    for (MatrixRole role = 0; role < MATRIX_ROLES && plan->product.types[role]; role++)
        source_add(source, behalf_of(step->glsl), "#define %s %s\n", shape_type_aliases[role],
                   plan->product.types[role]);
    for (guint n = 0; n < plan->constants->len; n++)
        add_constant(source, &g_array_index(plan->constants, Declaration, n), n);
    add_structs(source, plan);
    for (guint n = 0; n < plan->buffers->len; n++)
        add_buffer(source, plan->buffers->pdata[n], n);
    add_values(source, plan, step);
}

static void add_kernel(Source *source, const Snippet *kernel)
{
    g_autofree char *text = glsl_embeddable(kernel->text);
    Origin origin = behalf_of(kernel);
    unsigned number = 0;
    for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        origin.place.line = snippet_line(kernel, number++);
        source_add(source, origin, "%.*s\n", (int)(end - line), line);
    }
}

Source *glsl_write(const Plan *plan, const Step *step, GError **error)
{
    const uint32_t *local = step->grid.local;
    if (MAX(local[0], MAX(local[1], local[2])) > INT32_MAX) {
        snippet_fail(step->glsl, error, SPEC_ERROR_LIMIT, "a local size in GLSL is at most %d",
                     INT32_MAX);
        return NULL;
    }
    g_autoptr(Source) source = source_new();
    add_declarations(source, plan, step);
    add_invocation_index(source, step);
    source_add(source, behalf_of(step->glsl), "\n");
    add_kernel(source, step->glsl);
    return g_steal_pointer(&source);
}
