/* A piglit program test. Its buffers are the bound ranges, without the guard band before each. */
#include <inttypes.h>
#include <string.h>

#include "runner/export/view.h"

#define LINE_BREAK " \\\n    "
/* What would end or continue a line of the configuration, or end the comment that holds it. */
#define CONFIG_SYNTAX "#\\\n*"

static const char *const type_names[SCALAR_COUNT] = {
    [SCALAR_UINT8] = "uchar",  [SCALAR_UINT16] = "ushort", [SCALAR_UINT32] = "uint",
    [SCALAR_UINT64] = "ulong", [SCALAR_FLOAT32] = "float", [SCALAR_FLOAT64] = "double",
};

/* The scalars of a view that make up one argument. */
typedef struct {
    const View *view;
    size_t first;
    size_t end;
    bool in_threes; /* as 3-vectors, whose fourth component piglit neither sets nor checks */
} Span;

static bool is_listed(const Span *span, size_t index)
{
    return !span->in_threes || (index - span->first) % 4 != 3;
}

static bool is_all_checked(const Span *span)
{
    for (size_t n = span->first; n < span->end; n++) {
        if (is_listed(span, n) && !span->view->checked[n])
            return false;
    }
    return true;
}

/* A NULL `values` stands for the initial ones. */
static void add_list(const Span *span, const char *key, size_t index, const uint64_t *values,
                     GString *text)
{
    g_string_append_printf(text, "%s: %zu buffer %s%s[%zu]", key, index,
                           type_names[span->view->kind], span->in_threes ? "3" : "",
                           (span->end - span->first) / (span->in_threes ? 4 : 1));
    for (size_t n = span->first; n < span->end; n++) {
        if (is_listed(span, n))
            view_append(span->view, text, LINE_BREAK,
                        values ? values[n] : view_initial(span->view, n));
    }
}

/*
 * piglit has one tolerance for a buffer. On bits it is one in ULP, but for values near a power of
 * two, below which floats lie twice as close.
 */
static bool find_tolerance(const Span *span, uint64_t *middles, uint64_t *tolerance, GError **error)
{
    const View *view = span->view;
    uint64_t narrowest = UINT64_MAX;
    uint64_t widest = 0;
    for (size_t n = span->first; n < span->end; n++) {
        uint64_t width = view->high[n] - view->low[n];
        if (scalar_info[view->kind].is_float)
            width = float_from_bits(view->kind, view->high[n]) !=
                    float_from_bits(view->kind, view->low[n]);
        middles[n] = view->low[n] + width / 2;
        narrowest = width ? MIN(narrowest, width) : narrowest;
        widest = MAX(widest, width);
    }
    *tolerance = (widest + 1) / 2;
    if (widest && (scalar_info[view->kind].is_float || widest - narrowest > narrowest / 2 + 2))
        return refuse(error, "a tolerance that is not one number of ULP throughout, as in %s",
                      view->name);
    return true;
}

static bool add_buffer(const Reproducer *reproducer, const Argument *argument, size_t index,
                       GString *text, GError **error)
{
    size_t number = reproducer_memory(reproducer, argument);
    const Memory *memory = &g_array_index(reproducer->memories, Memory, number);
    g_auto(View) view = {0};
    if (!view_init(&view, reproducer, number, error))
        return false;
    if (memory->buffer && memory->buffer->has_range)
        return refuse(error, "\"range\", as in %s", view.name);
    size_t size = scalar_info[view.kind].size;
    Span span = {&view, memory->start / size, (memory->start + memory->shape.bound_size) / size};
    bool any_checked = memchr(view.checked + span.first, true, memory->bytes / size);
    span.in_threes = any_checked && !is_all_checked(&span) && (span.end - span.first) % 4 == 0;
    if (any_checked && !is_all_checked(&span))
        return refuse(error, "a buffer that is checked only in part, as %s is", view.name);
    g_string_append_printf(text, "# %s\n", view.name);
    add_list(&span, "arg_in", index, NULL, text);
    g_string_append_c(text, '\n');
    if (!any_checked)
        return true;
    g_autofree uint64_t *middles = g_new(uint64_t, view.count);
    uint64_t tolerance;
    if (!find_tolerance(&span, middles, &tolerance, error))
        return false;
    add_list(&span, "arg_out", index, middles, text);
    if (tolerance)
        g_string_append_printf(text, " tolerance %" PRIu64, tolerance);
    g_string_append_c(text, '\n');
    return true;
}

/* Only an argument's size matters, so any value is given as bytes or words of that size. */
static bool add_value(const Argument *argument, const char *name, size_t index, GString *text,
                      GError **error)
{
    size_t size = argument->value_size;
    ScalarKind kind = size < 4 ? SCALAR_UINT8 : size <= 64 ? SCALAR_UINT32 : SCALAR_UINT64;
    size_t count = size / scalar_info[kind].size;
    if (size & (size - 1) || count > 16)
        return refuse(error, "a value of %zu bytes, as %s is", size, name);
    g_string_append_printf(text, "# %s\narg_in: %zu %s", name, index, type_names[kind]);
    if (count > 1)
        g_string_append_printf(text, "%zu", count);
    for (size_t at = 0; at < size; at += scalar_info[kind].size)
        g_string_append_printf(text, " %" PRIu64,
                               scalar_load(kind, (const uint8_t *)argument->value + at));
    g_string_append_c(text, '\n');
    return true;
}

static bool add_arguments(const Reproducer *reproducer, GString *text, GError **error)
{
    const Exhibit *exhibit = reproducer->exhibits;
    const Program *program = &exhibit->shader->program;
    const Argument *arguments = reproducer->job.dispatches->arguments;
    for (size_t n = 0; n < program->parameter_count; n++) {
        for (size_t k = 0; arguments[n].buffer && k < n; k++) {
            if (arguments[k].buffer == arguments[n].buffer)
                return refuse(error, "a buffer that is bound twice");
        }
        if (program->parameters[n].is_local)
            g_string_append_printf(text, "arg_in: %zu buffer uchar[%zu] NULL\n", n,
                                   arguments[n].value_size);
        else if (arguments[n].buffer
                     ? !add_buffer(reproducer, &arguments[n], n, text, error)
                     : !add_value(&arguments[n], program->parameters[n].name, n, text, error))
            return false;
    }
    const GArray *measured = exhibit->linkage.measured;
    for (guint n = 0; measured && n < measured->len; n++)
        g_string_append_printf(text, "arg_in: %zu uint %zu\n", program->parameter_count + n,
                               arguments[g_array_index(measured, unsigned, n)].buffer->bound_size);
    return true;
}

static void add_sizes(const char *key, const uint32_t factors[3], const uint32_t local[3],
                      GString *text)
{
    g_string_append_printf(text, "%s:", key);
    for (int axis = 0; axis < 3; axis++)
        g_string_append_printf(text, " %" PRIu64, (uint64_t)factors[axis] * local[axis]);
    g_string_append_c(text, '\n');
}

static char *find_kernel_name(const Exhibit *exhibit)
{
    if (exhibit->linkage.entry)
        return g_strdup(exhibit->linkage.entry);
    g_autoptr(GRegex) regex = g_regex_new("kernel\\b[^;{]*?\\bvoid\\s+\\K\\w+", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, exhibit->text, 0, &match) ? g_match_info_fetch(match, 0) : NULL;
}

static bool check_launch(const Reproducer *reproducer, const char *name, GError **error)
{
    const uint32_t *groups = reproducer->job.dispatches->groups;
    const char *options = reproducer->exhibits->linkage.options;
    if (reproducer->job.dispatch_count != 1)
        return refuse(error, "several launches");
    if (!groups[0] || !groups[1] || !groups[2])
        return refuse(error, "a launch of zero groups");
    if (!name)
        return refuse(error, "a kernel without a name; give \"entry\"");
    if (strpbrk(name, CONFIG_SYNTAX) || (options && strpbrk(options, CONFIG_SYNTAX)))
        return refuse(error, "an entry or build options with #, *, \\ or a new line");
    return true;
}

bool write_piglit(const Reproducer *reproducer, GString *text, GError **error)
{
    const Exhibit *exhibit = reproducer->exhibits;
    const Dispatch *dispatch = reproducer->job.dispatches;
    const char *options = exhibit->linkage.options;
    g_autofree char *name = find_kernel_name(exhibit);
    if (!refuse_for_script(reproducer, error) || !check_launch(reproducer, name, error))
        return false;
    append_comment(text, "//", reproducer->header->str);
    g_string_append_printf(text,
                           "//\n// Run it with: cl-program-tester FILE\n\n/*!\n[config]\n"
                           "name: reproducer\nkernel_name: %s\n",
                           name);
    if (options && *options)
        g_string_append_printf(text, "build_options: %s\n", options);
    const uint32_t *local = exhibit->shader->program.local;
    g_string_append(text, "\n[test]\nname: reproducer\ndimensions: 3\n");
    add_sizes("global_size", dispatch->groups, local, text);
    add_sizes("local_size", (uint32_t[]){1, 1, 1}, local, text);
    if (exhibit->shader->program.has_offset)
        add_sizes("global_offset", dispatch->offset, local, text);
    if (!add_arguments(reproducer, text, error))
        return false;
    g_string_append_printf(text, "!*/\n\n%s", exhibit->text);
    return true;
}
