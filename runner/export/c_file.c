/* One C file: the case as tables, between the parts of templates/ that it needs. */
#include <inttypes.h>
#include <string.h>

#include "common.inc.h"
#include "opencl.inc.h"
#include "runner/export/c_template.h"
#include "runner/export/writer.h"
#include "types.inc.h"
#include "vulkan.inc.h"

enum {
    /* Shorter progressions read better as plain lists. */
    LEAST_PROGRESSION = 8
};

#define LINE_BREAK "\n        "

static void append_string(GString *text, const char *value)
{
    if (!value) {
        g_string_append(text, "NULL");
        return;
    }
    g_autofree char *escaped = g_strescape(value, NULL);
    g_autoptr(GString) literal = g_string_new(escaped);
    g_string_replace(literal, "?", "\\?", 0);
    g_string_append_printf(text, "\"%s\"", literal->str);
}

static void append_list(GString *text, ScalarKind kind, const void *bytes, size_t size)
{
    g_string_append_printf(text, "(const uint%u_t[]){", 8 * scalar_info[kind].size);
    for (size_t at = 0; at < size; at += scalar_info[kind].size) {
        char number[24];
        g_snprintf(number, sizeof number, "0x%" PRIx64 ",",
                   scalar_load(kind, (const uint8_t *)bytes + at));
        append_wrapped(text, LINE_BREAK, number);
    }
    g_string_append(text, size ? " }" : "0}");
}

typedef struct {
    const uint8_t *bytes;
    const bool *checked; /* NULL for all */
    size_t count;
} Words;

static uint32_t mask_at(const Words *words, size_t index)
{
    uint32_t mask = 0;
    for (size_t n = 0; n < sizeof mask; n++)
        mask |= !words->checked || words->checked[index * sizeof mask + n] ? 0xffu << 8 * n : 0;
    return mask;
}

static uint32_t word_at(const Words *words, size_t index)
{
    return (uint32_t)scalar_load(SCALAR_UINT32, words->bytes + index * sizeof(uint32_t));
}

/* How many words from `first` on have one mask, and grow by one step. */
static size_t progression(const Words *words, size_t first)
{
    size_t end = first + 1;
    while (end < words->count && mask_at(words, end) == mask_at(words, first) &&
           word_at(words, end) - word_at(words, end - 1) ==
               word_at(words, first + 1) - word_at(words, first))
        end++;
    return end - first;
}

static void add_runs(const Words *words, const char *name, size_t memory, GString *text)
{
    g_string_append_printf(text, "static const struct run %s%zu[] = {\n", name, memory);
    for (size_t first = 0, count; first < words->count; first += count) {
        uint32_t mask = mask_at(words, first);
        count = progression(words, first);
        bool is_list = count < LEAST_PROGRESSION;
        while (is_list && first + count < words->count && mask_at(words, first + count) == mask &&
               progression(words, first + count) < LEAST_PROGRESSION)
            count++;
        if (!mask)
            continue;
        g_string_append_printf(text, "    {%zu, %zu, 0x%x, ", first, count, mask);
        if (is_list) {
            g_string_append(text, "0, 0, ");
            append_list(text, SCALAR_UINT32, words->bytes + first * 4, count * 4);
        } else {
            g_string_append_printf(text, "0x%x, 0x%x, NULL", word_at(words, first),
                                   word_at(words, first + 1) - word_at(words, first));
        }
        g_string_append(text, "},\n");
    }
    g_string_append(text, "    {0},\n};\n");
}

static void add_contents(const Golden *golden, size_t memory, GString *text)
{
    size_t count = golden->size / sizeof(uint32_t);
    add_runs(&(Words){golden->initial, NULL, count}, "initial", memory, text);
    add_runs(&(Words){golden->expected, golden->checked, count}, "expected", memory, text);
}

static void add_intervals(const Golden *golden, size_t memory, GString *text)
{
    g_string_append_printf(text, "static const struct interval intervals%zu[] = {\n", memory);
    for (guint n = 0; n < golden->intervals->len; n++) {
        const Interval *interval = &g_array_index(golden->intervals, Interval, n);
        const ScalarInfo *info = &scalar_info[interval->kind];
        uint64_t mask = UINT64_MAX >> (64 - 8 * info->size);
        g_string_append_printf(text, "    {%zu, %u, %s, 0x%" PRIx64 ", 0x%" PRIx64 "},\n",
                               interval->offset, info->size,
                               interval->is_nan  ? "NOT_A_NUMBER"
                               : info->is_float  ? "FLOATING"
                               : info->is_signed ? "SIGNED"
                                                 : "UNSIGNED",
                               interval->low & mask, interval->high & mask);
    }
    g_string_append(text, "    {0},\n};\n");
}

static void add_buffers(const Reproducer *reproducer, const bool *parts, GString *text)
{
    for (guint n = 0; n < reproducer->goldens->len; n++) {
        add_contents(reproducer->goldens->pdata[n], n, text);
        if (parts[PART_INTERVALS])
            add_intervals(reproducer->goldens->pdata[n], n, text);
        g_string_append_c(text, '\n');
    }
    g_string_append(text, "static const struct buffer buffers[] = {\n");
    for (guint n = 0; n < reproducer->memories->len; n++) {
        const Memory *memory = &g_array_index(reproducer->memories, Memory, n);
        const JobBuffer *shape = &memory->shape;
        g_string_append_printf(
            text,
            "    {.name = \"%s\", .size = %zu, .start = %zu, .stride = %zu,\n"
            "     .bound_offset = %zu, .bound_size = %zu, .initial = initial%u, "
            ".expected = expected%u%s%s%s",
            memory->name, shape->size, memory->start, memory->stride, shape->bound_offset,
            shape->bound_size, n, n, parts[PART_VULKAN] && shape->uniform ? ", .uniform = 1" : "",
            shape->staged ? ", .staged = 1" : "", memory->buffer ? "" : ", .holds_lanes = 1");
        if (parts[PART_INTERVALS])
            g_string_append_printf(text, ",\n     .intervals = intervals%u", n);
        g_string_append(text, "},\n");
    }
    g_string_append(text, "};\n\n");
}

static void add_spirv(const Exhibit *exhibit, const bool *parts, GString *text)
{
    const Program *program = &exhibit->shader->program;
    size_t size;
    const void *words = g_bytes_get_data(program->code, &size);
    append_comment(text, "    //", exhibit->shader->glsl ? exhibit->shader->glsl : exhibit->text);
    g_string_append(text, "    .entry = ");
    append_string(text, module_entry_name(program->module));
    if (parts[PART_SUBGROUP_CONTROL])
        g_string_append_printf(text, ", .subgroup_size = %u, .full_subgroups = %d",
                               program->subgroup_size, program->full_subgroups);
    g_string_append_printf(text, ", .code_size = %zu,\n    .code = ", size);
    append_list(text, SCALAR_UINT32, words, size);
    g_string_append(text, ",\n");
    if (!parts[PART_CONSTANTS])
        return;
    g_string_append(text, "    .constants = (const struct constant[]){");
    for (size_t n = 0; n < program->specialization_count; n++) {
        const Specialization *constant = &program->specializations[n];
        g_string_append_printf(text, "{%u, %u, 0x%" PRIx64 "}, ", constant->id, constant->size,
                               constant->bits);
    }
    g_string_append(text, "{0}},\n");
}

static void add_opencl_c(const Exhibit *exhibit, GString *text)
{
    g_string_append(text, "    .entry = ");
    append_string(text, exhibit->linkage.entry);
    g_string_append(text, ", .options = ");
    append_string(text, exhibit->linkage.options);
    g_string_append(text, ",\n    .source =");
    g_auto(GStrv) lines = g_strsplit(exhibit->text, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *whole = g_strconcat(*line, "\n", NULL);
        g_string_append(text, LINE_BREAK);
        append_string(text, whole);
    }
    g_string_append(text, ",\n");
}

static void add_bytes_argument(const void *bytes, size_t size, GString *text)
{
    g_string_append_printf(text, "        {-1, %zu, ", size);
    append_list(text, SCALAR_UINT8, bytes, size);
    g_string_append(text, "},\n");
}

/* On Vulkan all values are one argument, the push constants. */
static void add_arguments(const Reproducer *reproducer, const Dispatch *dispatch, bool is_vulkan,
                          GString *text)
{
    const Exhibit *exhibit = &reproducer->exhibits[reproducer_step(reproducer, dispatch)];
    const Program *program = &exhibit->shader->program;
    for (size_t n = 0; n < program->parameter_count; n++) {
        const Argument *argument = &dispatch->arguments[n];
        const Parameter *parameter = &program->parameters[n];
        if (argument->buffer && !is_vulkan)
            g_string_append_printf(text, "        {%zu, 1},\n",
                                   reproducer_memory(reproducer, argument));
        else if (argument->buffer)
            g_string_append_printf(text, "        {%zu, 1, NULL, %u, %u, %u},\n",
                                   reproducer_memory(reproducer, argument), parameter->set,
                                   parameter->binding, parameter->element);
        else if (parameter->is_local)
            g_string_append_printf(text, "        {-1, %zu, NULL},\n", argument->value_size);
        else if (!is_vulkan)
            add_bytes_argument(argument->value, argument->value_size, text);
    }
    g_autoptr(GByteArray) values = is_vulkan ? push_constants(program, dispatch) : NULL;
    if (values && values->len)
        add_bytes_argument(values->data, values->len, text);
    const GArray *measured = exhibit->linkage.measured;
    for (guint n = 0; measured && n < measured->len; n++) {
        uint32_t size =
            dispatch->arguments[g_array_index(measured, unsigned, n)].buffer->bound_size;
        add_bytes_argument(&size, sizeof size, text);
    }
}

static void add_launches(const Reproducer *reproducer, const bool *parts, GString *text)
{
    for (guint n = 0; n < reproducer->setup->shaders->len; n++) {
        const uint32_t *local = reproducer->exhibits[n].shader->program.local;
        g_string_append_printf(
            text, "static const struct kernel kernel%u = {\n    .local = {%u, %u, %u},\n", n,
            local[0], local[1], local[2]);
        if (parts[PART_VULKAN])
            add_spirv(&reproducer->exhibits[n], parts, text);
        else
            add_opencl_c(&reproducer->exhibits[n], text);
        g_string_append(text, "};\n\n");
    }
    g_string_append(text, "static const struct launch launches[] = {\n");
    for (size_t n = 0; n < reproducer->job.dispatch_count; n++) {
        const Dispatch *at = &reproducer->job.dispatches[n];
        g_string_append_printf(text,
                               "    {&kernel%zu, {%u, %u, %u}, {%u, %u, %u}, "
                               "(const struct argument[]){\n",
                               reproducer_step(reproducer, at), at->groups[0], at->groups[1],
                               at->groups[2], at->offset[0], at->offset[1], at->offset[2]);
        add_arguments(reproducer, at, parts[PART_VULKAN], text);
        g_string_append(text, "        {0}}},\n");
    }
    g_string_append(text, "};\n\n");
}

/* The steps that have a list all have the same. */
static void add_extensions(const Reproducer *reproducer, GString *text)
{
    const Exhibit *exhibit = reproducer->exhibits;
    while (!exhibit->linkage.extensions)
        exhibit++;
    g_string_append(text, "static const struct extension extensions[] = {\n");
    for (guint n = 0; n < exhibit->linkage.extensions->len; n++) {
        const LinkedExtension *extension =
            &g_array_index(exhibit->linkage.extensions, LinkedExtension, n);
        g_string_append_printf(text, "    {\"%s\", %u},\n", extension->name,
                               extension->structure_type);
    }
    g_string_append(text, "    {0},\n};\n\n");
}

bool write_c_file(const Reproducer *reproducer, GString *text, GError **error)
{
    const Facts *facts = &reproducer->setup->facts;
    const Grid *grid = &plan_last_step(reproducer->setup->plan)->grid;
    bool is_vulkan = g_str_equal(facts->backend->name, "vulkan");
    if (!is_vulkan && !g_str_equal(facts->backend->name, "opencl"))
        return refuse(error, "a case on %s", facts->backend->name);
    bool parts[PART_COUNT] = {[PART_VULKAN] = is_vulkan};
    template_choose_parts(reproducer, parts);
    append_comment(text, "//", reproducer->header->str);
    g_string_append_printf(
        text,
        "//\n// Build and run it with: cc FILE -l%s && ./a.out [PART OF A DEVICE'S NAME]\n"
        "// It exits 0 if all is right, 1 if not, and 2 if it could not tell.\n\n",
        is_vulkan ? "vulkan" : "OpenCL");
    template_append(text, types_inc, parts);
    g_string_append(text, "static const char *device_name = ");
    append_string(text, facts->device->name);
    g_string_append(text, ";\n");
    if (parts[PART_LANES])
        g_string_append_printf(text, "static const size_t last_groups[3] = {%u, %u, %u};\n",
                               grid->groups[0], grid->groups[1], grid->groups[2]);
    g_string_append_c(text, '\n');
    if (parts[PART_EXTENSIONS])
        add_extensions(reproducer, text);
    add_buffers(reproducer, parts, text);
    add_launches(reproducer, parts, text);
    template_append(text, common_inc, parts);
    template_append(text, is_vulkan ? vulkan_inc : opencl_inc, parts);
    g_string_truncate(text, text->len - 1);
    return true;
}
