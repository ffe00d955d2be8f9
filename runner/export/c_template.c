#include "runner/export/c_template.h"

static const char *const markers[PART_COUNT] = {
    [PART_VULKAN] = "#if VULKAN",
    [PART_INTERVALS] = "#if INTERVALS",
    [PART_LANES] = "#if LANES",
    [PART_STAGED] = "#if STAGED",
    [PART_QUEUED] = "#if QUEUED",
    [PART_OFFSET] = "#if OFFSET",
    [PART_VALUES] = "#if VALUES",
    [PART_CONSTANTS] = "#if CONSTANTS",
    [PART_SUBGROUP_CONTROL] = "#if SUBGROUP_CONTROL",
    [PART_EXTENSIONS] = "#if EXTENSIONS",
    [PART_ROBUST] = "#if ROBUST",
};

static void choose_for_launch(const Dispatch *dispatch, const Program *program, bool *parts)
{
    parts[PART_OFFSET] |= dispatch->offset[0] || dispatch->offset[1] || dispatch->offset[2];
    for (size_t n = 0; n < program->parameter_count; n++)
        parts[PART_VALUES] |= !dispatch->arguments[n].buffer;
}

void template_choose_parts(const Reproducer *reproducer, bool parts[PART_COUNT])
{
    parts[PART_QUEUED] = reproducer->job.queued;
    for (guint n = 0; n < reproducer->memories->len; n++) {
        const Memory *memory = &g_array_index(reproducer->memories, Memory, n);
        const Golden *golden = reproducer->goldens->pdata[n];
        parts[PART_INTERVALS] |= golden->intervals->len > 0;
        parts[PART_LANES] |= !memory->buffer;
        parts[PART_STAGED] |= memory->shape.staged;
    }
    for (guint n = 0; parts[PART_VULKAN] && n < reproducer->setup->shaders->len; n++) {
        const Program *program = &reproducer->exhibits[n].shader->program;
        parts[PART_CONSTANTS] |= program->specialization_count > 0;
        parts[PART_SUBGROUP_CONTROL] |= program->subgroup_size || program->full_subgroups;
        parts[PART_EXTENSIONS] |= reproducer->exhibits[n].linkage.extensions != NULL;
        parts[PART_ROBUST] |= program->robust;
    }
    for (size_t n = 0; n < reproducer->job.dispatch_count; n++) {
        const Dispatch *dispatch = &reproducer->job.dispatches[n];
        const Exhibit *exhibit = &reproducer->exhibits[reproducer_step(reproducer, dispatch)];
        choose_for_launch(dispatch, &exhibit->shader->program, parts);
    }
}

static bool is_chosen(const char *marker, const bool *parts)
{
    for (TemplatePart part = 0; part < PART_COUNT; part++) {
        if (g_str_equal(marker, markers[part]))
            return parts[part];
    }
    g_assert_not_reached();
}

void template_append(GString *text, const char *template, const bool parts[PART_COUNT])
{
    g_auto(GStrv) lines = g_strsplit(template, "\n", -1);
    unsigned left_out = 0; /* a bit for each open `#if`, the innermost lowest */
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, "#if "))
            left_out = left_out << 1 | !is_chosen(*line, parts);
        else if (g_str_equal(*line, "#else"))
            left_out ^= 1;
        else if (g_str_equal(*line, "#endif"))
            left_out >>= 1;
        else if (!left_out)
            g_string_append_printf(text, "%s\n", *line);
    }
}
