/* AmberScript, with the SPIR-V as assembly so that no other compiler comes between. */
#include <inttypes.h>
#include <string.h>

#include "runner/export/view.h"

enum {
    VALUES_PER_LINE = 8
};

typedef struct {
    const char *feature;
    const char *extension; /* or NULL */
} Request;

/* A feature that is left out cannot be asked for; "" needs no asking. */
static const Request requests[FEATURE_COUNT] = {
    [FEATURE_INT8] = {"Float16Int8Features.shaderInt8", "VK_KHR_shader_float16_int8"},
    [FEATURE_INT16] = {"shaderInt16"},
    [FEATURE_INT64] = {"shaderInt64"},
    [FEATURE_FLOAT16] = {"Float16Int8Features.shaderFloat16", "VK_KHR_shader_float16_int8"},
    [FEATURE_FLOAT64] = {"shaderFloat64"},
    [FEATURE_STORAGE8] = {"Storage8BitFeatures.storageBuffer8BitAccess", "VK_KHR_8bit_storage"},
    [FEATURE_STORAGE16] = {"Storage16BitFeatures.storageBuffer16BitAccess", "VK_KHR_16bit_storage"},
    [FEATURE_UNIFORM8] = {"Storage8BitFeatures.uniformAndStorageBuffer8BitAccess",
                          "VK_KHR_8bit_storage"},
    [FEATURE_UNIFORM16] = {"Storage16BitFeatures.uniformAndStorageBuffer16BitAccess",
                           "VK_KHR_16bit_storage"},
    [FEATURE_VALUE8] = {"Storage8BitFeatures.storagePushConstant8", "VK_KHR_8bit_storage"},
    [FEATURE_VALUE16] = {"Storage16BitFeatures.storagePushConstant16", "VK_KHR_16bit_storage"},
    [FEATURE_BUFFER_VARIABLE_POINTERS] = {"VariablePointerFeatures.variablePointersStorageBuffer",
                                          "VK_KHR_variable_pointers"},
    [FEATURE_VARIABLE_POINTERS] = {"VariablePointerFeatures.variablePointers",
                                   "VK_KHR_variable_pointers"},
    [FEATURE_SUBGROUPS] = {""},
    [FEATURE_SUBGROUP_VOTE] = {""},
    [FEATURE_SUBGROUP_BALLOT] = {""},
    [FEATURE_SUBGROUP_ARITHMETIC] = {""},
    [FEATURE_SUBGROUP_SHUFFLE] = {""},
    [FEATURE_SUBGROUP_SHUFFLE_RELATIVE] = {""},
    [FEATURE_SUBGROUP_CLUSTERED] = {""},
    [FEATURE_SUBGROUP_QUAD] = {""},
    [FEATURE_SUBGROUP_EXTENDED_TYPES] =
        {"ShaderSubgroupExtendedTypesFeatures.shaderSubgroupExtendedTypes",
         "VK_KHR_shader_subgroup_extended_types"},
    [FEATURE_FULL_SUBGROUPS] = {"SubgroupSizeControl.computeFullSubgroups",
                                "VK_EXT_subgroup_size_control"},
};

static const char *const type_names[SCALAR_COUNT] = {
    [SCALAR_UINT8] = "uint8",   [SCALAR_UINT16] = "uint16", [SCALAR_UINT32] = "uint32",
    [SCALAR_UINT64] = "uint64", [SCALAR_FLOAT32] = "float", [SCALAR_FLOAT64] = "double",
};

static void ask_for(GString *text, Request request)
{
    if (*request.feature)
        g_string_append_printf(text, "DEVICE_FEATURE %s\n", request.feature);
    if (!request.extension)
        return;
    /* From the start of its line, since the header may name the extension too. */
    g_autofree char *line = g_strdup_printf("\nDEVICE_EXTENSION %s\n", request.extension);
    if (!strstr(text->str, line))
        g_string_append(text, line + 1);
}

static bool add_requirements(const Reproducer *reproducer, GString *text, GError **error)
{
    const Plan *plan = reproducer->setup->plan;
    FeatureSet features = 0;
    bool requires_size = false;
    for (guint n = 0; n < plan->steps->len; n++) {
        const Shader *shader = reproducer->exhibits[n].shader;
        g_autofree char *unknown = requirements_find_unknown(shader->program.module);
        if (unknown)
            return refuse(error, "%s", unknown);
        features |= shader->requirements.features;
        features |= shader->program.full_subgroups ? FEATURE_BIT(FEATURE_FULL_SUBGROUPS) : 0;
        requires_size |= shader->program.subgroup_size != 0;
    }
    g_string_append(text, "\nINSTANCE_EXTENSION VK_KHR_get_physical_device_properties2\n");
    for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
        if (!(features & FEATURE_BIT(feature)))
            continue;
        if (!requests[feature].feature)
            return refuse(error, "the feature %s", feature_name(feature));
        ask_for(text, requests[feature]);
    }
    if (requires_size)
        ask_for(text, (Request){"SubgroupSizeControl.subgroupSizeControl",
                                "VK_EXT_subgroup_size_control"});
    return true;
}

static bool add_shader(const Exhibit *exhibit, size_t step, GString *text, GError **error)
{
    if (strstr(exhibit->text, "END"))
        return refuse(error, "a kernel with END in one of its names");
    if (exhibit->shader->glsl) {
        g_string_append(text, "\n# The SPIR-V below was made from this GLSL:\n");
        append_comment(text, "#  ", exhibit->shader->glsl);
    }
    g_string_append_printf(text, "\nSHADER compute shader%zu SPIRV-ASM TARGET_ENV spv1.%u\n%sEND\n",
                           step, exhibit->shader->requirements.spirv_version >> 8 & 0xff,
                           exhibit->text);
    return true;
}

static void add_buffer(const View *view, GString *text)
{
    g_string_append_printf(text, "\nBUFFER buffer_%s DATA_TYPE %s ", view->name,
                           type_names[view->kind]);
    size_t same = 1;
    while (same < view->count && view_initial(view, same) == view_initial(view, 0))
        same++;
    if (same == view->count) {
        g_string_append_printf(text, "SIZE %zu FILL", view->count);
        view_append(view, text, " ", view_initial(view, 0));
        g_string_append_c(text, '\n');
        return;
    }
    g_string_append(text, "DATA");
    for (size_t n = 0; n < view->count; n++)
        view_append(view, text, "\n", view_initial(view, n));
    g_string_append(text, "\nEND\n");
}

static void add_probe(const View *view, size_t first, size_t end, const char *comparison,
                      const uint64_t *values, GString *text)
{
    g_string_append_printf(text, "EXPECT buffer_%s IDX %zu %s", view->name,
                           first * scalar_info[view->kind].size, comparison);
    for (size_t n = first; n < end; n++)
        view_append(view, text, " ", values[n]);
    g_string_append_c(text, '\n');
}

static void add_expectations(const View *view, GString *text)
{
    bool is_float = scalar_info[view->kind].is_float;
    g_string_append_c(text, '\n');
    for (size_t first = 0, end; first < view->count; first = MAX(end, first + 1)) {
        bool exact = !is_float;
        for (end = first; end < MIN(view->count, first + VALUES_PER_LINE) && view->checked[end];
             end++)
            exact &= view->low[end] == view->high[end];
        if (end == first)
            continue;
        add_probe(view, first, end, exact ? "EQ" : "GE", view->low, text);
        if (!exact)
            add_probe(view, first, end, "LE", view->high, text);
        /* Amber's GE and LE let a NaN through; its EQ does not. */
        if (is_float)
            add_probe(view, first, end, "TOLERANCE 1.0e308 EQ", view->low, text);
    }
}

static bool add_attachment(const Program *program, size_t step, GString *text, GError **error)
{
    const char *entry = module_entry_name(program->module);
    if (entry[strspn(entry, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_")] || !*entry)
        return refuse(error, "an entry point whose name is no identifier");
    g_string_append_printf(text, "  ATTACH shader%zu", step);
    if (!g_str_equal(entry, "main"))
        g_string_append_printf(text, " ENTRY_POINT %s", entry);
    for (size_t n = 0; n < program->specialization_count; n++) {
        const Specialization *constant = &program->specializations[n];
        if (constant->size != sizeof(uint32_t))
            return refuse(error, "a specialisation constant of %u bytes", constant->size);
        g_string_append_printf(text, " SPECIALIZE %u AS uint32 %u", constant->id,
                               (uint32_t)constant->bits);
    }
    g_string_append_c(text, '\n');
    if (!program->subgroup_size && !program->full_subgroups)
        return true;
    g_string_append_printf(text, "  SUBGROUP shader%zu\n", step);
    if (program->subgroup_size)
        g_string_append_printf(text, "    REQUIRED_SIZE %u\n", program->subgroup_size);
    g_string_append(text, program->full_subgroups ? "    FULLY_POPULATED on\n  END\n" : "  END\n");
    return true;
}

static bool add_launch(const Reproducer *reproducer, size_t index, GString *text, GError **error)
{
    const Dispatch *dispatch = &reproducer->job.dispatches[index];
    size_t step = reproducer_step(reproducer, dispatch);
    const Program *program = &reproducer->exhibits[step].shader->program;
    if (program->has_offset)
        return refuse(error, "a launch offset");
    g_autoptr(GByteArray) values = push_constants(program, dispatch);
    if (values->len) {
        g_string_append_printf(text, "\nBUFFER values%zu DATA_TYPE uint32 DATA", index);
        for (guint at = 0; at < values->len; at += sizeof(uint32_t))
            g_string_append_printf(text, " %" PRIu64,
                                   scalar_load(SCALAR_UINT32, values->data + at));
        g_string_append(text, " END");
    }
    g_string_append_printf(text, "\nPIPELINE compute pipeline%zu\n", index);
    if (!add_attachment(program, step, text, error))
        return false;
    for (size_t n = 0; n < program->parameter_count && dispatch->arguments[n].buffer; n++) {
        const JobBuffer *buffer = dispatch->arguments[n].buffer;
        const Parameter *parameter = &program->parameters[n];
        if (parameter->element)
            return refuse(error, "an array of buffers");
        g_string_append_printf(text,
                               "  BIND BUFFER buffer_%s AS %s DESCRIPTOR_SET %u BINDING %u "
                               "DESCRIPTOR_OFFSET %zu DESCRIPTOR_RANGE %zu\n",
                               parameter->name, buffer->uniform ? "uniform" : "storage",
                               parameter->set, parameter->binding, buffer->bound_offset,
                               buffer->bound_size);
    }
    if (values->len)
        g_string_append_printf(text, "  BIND BUFFER values%zu AS push_constant\n", index);
    g_string_append_printf(text, "END\nRUN pipeline%zu %u %u %u\n", index, dispatch->groups[0],
                           dispatch->groups[1], dispatch->groups[2]);
    return true;
}

bool write_amber(const Reproducer *reproducer, GString *text, GError **error)
{
    g_string_append(text, "#!amber\n");
    append_comment(text, "#", reproducer->header->str);
    g_string_append(text, "#\n# Run it with: amber -v 1.2 FILE\n");
    if (!refuse_for_script(reproducer, error) || !add_requirements(reproducer, text, error))
        return false;
    for (guint n = 0; n < reproducer->setup->shaders->len; n++) {
        if (!add_shader(&reproducer->exhibits[n], n, text, error))
            return false;
    }
    /* Amber stops at the first wrong value, so the record of subgroups, the last, goes first. */
    g_autoptr(GString) expectations = g_string_new(NULL);
    for (size_t n = reproducer->job.buffer_count; n-- > 0;) {
        g_auto(View) view = {0};
        if (!view_init(&view, reproducer, n, error))
            return false;
        add_buffer(&view, text);
        add_expectations(&view, expectations);
    }
    for (size_t n = 0; n < reproducer->job.dispatch_count; n++) {
        if (!add_launch(reproducer, n, text, error))
            return false;
    }
    g_string_append(text, expectations->str);
    return true;
}
