#include "runner/kernel/shader.h"

#include <string.h>

#include "runner/kernel/glsl.h"
#include "runner/kernel/spirv.h"
#include "runner/load/own/headers.h"
#include "shaders/spirv/module.h"

static void shader_clear(void *pointer)
{
    Shader *shader = pointer;
    g_bytes_unref(shader->program.code);
    g_ptr_array_unref(shader->pool);
    module_unref((Module *)shader->program.module);
    g_free(shader->glsl);

    g_free(shader->requirements.unsupported);
}

Shader *shader_ref(Shader *shader)
{
    return g_rc_box_acquire(shader);
}

void shader_unref(Shader *shader)
{
    g_rc_box_release_full(shader, shader_clear);
}

static const char *copy_text(Shader *shader, const Snippet *snippet)
{
    return snippet ? pool_own(shader->pool, g_strdup(snippet->text)) : NULL;
}

static Parameter value_parameter(const char *name, const Type *type, uint32_t *end)
{
    Extent extent = layout_extent(type, LAYOUT_STD430);
    uint32_t offset = (*end + extent.alignment - 1) / extent.alignment * extent.alignment;
    *end = offset + extent.size;
    return (Parameter){PARAMETER_VALUE, name, .offset = offset, .size = extent.size,
                       .native_size = layout_extent(type, LAYOUT_OPENCL).size};
}

/* With room for those of a variant. */
static Parameter *new_parameters(Shader *shader, size_t count)
{
    Parameter *parameters = pool_own(shader->pool, g_new(Parameter, count + 2));
    shader->program.parameters = parameters;
    shader->program.parameter_count = count;
    return parameters;
}

static void set_parameters(Shader *shader, const Plan *plan)
{
    Parameter *next = new_parameters(shader, plan->buffers->len + plan->values->len);
    for (guint n = 0; n < plan->buffers->len; n++) {
        const Buffer *buffer = plan->buffers->pdata[n];
        *next++ = (Parameter){buffer->uniform ? PARAMETER_UNIFORM : PARAMETER_STORAGE,
                              copy_text(shader, buffer->name), .binding = n,
                              .native_layout = buffer->symbol->rule == LAYOUT_OPENCL};
    }
    uint32_t end = 0;
    for (guint n = 0; n < plan->values->len; n++) {
        const Declaration *value = &g_array_index(plan->values, Declaration, n);
        *next++ = value_parameter(copy_text(shader, value->name), value->type, &end);
    }
}

/* The record of lanes follows the buffers, at the first binding of set 0 that is free. */
static void add_variant_parameters(Shader *shader)
{
    Program *program = &shader->program;
    Parameter *parameters = (Parameter *)program->parameters;
    Parameter lanes = {PARAMETER_STORAGE, "crosslane_lanes"};
    size_t buffers = 0;
    uint32_t end = 0;
    for (size_t n = 0; n < program->parameter_count; n++) {
        buffers += parameters[n].kind != PARAMETER_VALUE;
        end = MAX(end, parameters[n].offset + parameters[n].size);
        if (parameters[n].kind != PARAMETER_VALUE && parameters[n].set == 0)
            lanes.binding = MAX(lanes.binding, parameters[n].binding + 1);
    }
    if (shader->variant.records_lanes) {
        memmove(parameters + buffers + 1, parameters + buffers,
                (program->parameter_count++ - buffers) * sizeof(Parameter));
        parameters[buffers] = lanes;
        shader->lanes_parameter = buffers;
    }
    if (shader->variant.split)
        parameters[program->parameter_count++] =
            value_parameter("crosslane_first_group", type_vector(SCALAR_UINT32, 3), &end);
}

static void copy_own_kernel(Shader *shader, const OwnKernel *own)
{
    Program *program = &shader->program;
    const Program *from = &own->program;
    program->language = from->language;
    program->module = from->module ? module_ref(from->module) : NULL;
    program->code = g_bytes_ref(from->code);
    program->entry = pool_own(shader->pool, g_strdup(from->entry));
    if (from->subgroup_size)
        program->subgroup_size = from->subgroup_size;
    program->full_subgroups |= from->full_subgroups;
    program->varying_subgroups = from->varying_subgroups && !program->subgroup_size;
    program->specialization_count = from->specialization_count;
    program->specializations =
        pool_own(shader->pool, g_memdup2(from->specializations,
                                         from->specialization_count * sizeof(Specialization)));
    Parameter *parameters = new_parameters(shader, from->parameter_count);
    for (size_t n = 0; n < from->parameter_count; n++) {
        parameters[n] = from->parameters[n];
        parameters[n].name = pool_own(shader->pool, g_strdup(parameters[n].name));
    }
    shader->glsl = g_strdup(own->glsl);
}

/* From the step's GLSL, or its own module. */
static bool build_spirv(Shader *shader, const Plan *plan, const Step *step,
                        const DeviceInfo *device, bool may_record, GHashTable *includes,
                        GError **error)
{
    for (int axis = 0; axis < 3; axis++) {
        uint64_t end = (uint64_t)step->grid.offset[axis] + step->grid.groups[axis];
        shader->variant.split |= !step->indirect && end > device->limits[LIMIT_MAX_GROUPS_X + axis];
    }
    shader->program.has_offset &= !shader->variant.split;
    may_record &= step == plan_last_step(plan) && grid_invocations(&step->grid) > 0;
    shader->variant.records_lanes = may_record && plan_uses(plan) & USES_SUBGROUPS;
    if (step->own)
        spirv_from_own(shader, step->own);
    else if (!spirv_from_glsl(shader, plan, step, includes, error))
        return false;
    shader->variant.records_lanes |=
        may_record && shader->requirements.features & FEATURE_BIT(FEATURE_SUBGROUPS);
    add_variant_parameters(shader);
    return spirv_apply_variant(shader, step, error);
}

/* OpenCL C says nothing of what it needs, but the types of its arguments do. */
static FeatureSet type_features(const Type *type)
{
    static const FeatureSet features[SCALAR_COUNT] = {
        [SCALAR_INT64] = FEATURE_BIT(FEATURE_INT64),
        [SCALAR_UINT64] = FEATURE_BIT(FEATURE_INT64),
        [SCALAR_FLOAT64] = FEATURE_BIT(FEATURE_FLOAT64),
    };
    if (type->kind == TYPE_ARRAY)
        return type_features(type->element);
    FeatureSet all = features[type->scalar];
    for (uint32_t n = 0; type->kind == TYPE_STRUCT && n < type->length; n++)
        all |= type_features(type->members[n].type);
    return all;
}

static void order_parameters(Shader *shader, const Plan *plan, const Call *call)
{
    const Parameter *buffers = shader->program.parameters;
    const Parameter *values = buffers + plan->buffers->len;
    Parameter *ordered = pool_own(shader->pool, g_new(Parameter, call->operand_count));
    for (unsigned n = 0; n < call->operand_count; n++) {
        const Operand *operand = &call->operands[n];
        ordered[n] = operand->kind == OPERAND_NULL
                         ? (Parameter){PARAMETER_STORAGE, "null"}
                         : (operand->kind == OPERAND_VALUE ? values : buffers)[operand->index];
    }
    shader->program.parameters = ordered;
    shader->program.parameter_count = call->operand_count;
}

static void assume_any_use(Shader *shader, const Plan *plan)
{
    for (guint n = 0; n < plan->buffers->len; n++) {
        shader->access[n] = ACCESS_STORES_WHOLE;
        shader->requirements.features |=
            type_features(((Buffer *)plan->buffers->pdata[n])->symbol->type);
    }
}

static bool build_opencl_c(Shader *shader, const Plan *plan, const Step *step, GHashTable *includes,
                           GError **error)
{
    const Snippet *kernel = step->native[LANGUAGE_OPENCL_C];
    char *text = headers_embed(kernel, step->build_options, NULL, includes, error);
    if (!text)
        return false;
    shader->program.code = g_bytes_new_take(text, strlen(text));
    shader->program.entry = copy_text(shader, step->entry);
    shader->program.build_only = plan->commands->len == 0;
    shader->program.must_not_build = plan->must_not_build;
    if (step->call)
        order_parameters(shader, plan, step->call);
    else if (!shader->program.build_only)
        shader->program.place = source_line_of(kernel);
    return true;
}

static bool build_native(Shader *shader, const Plan *plan, const Step *step, Language language,
                         GHashTable *includes, GError **error)
{
    const Snippet *text = step->own ? &step->own->place : step->native[language];
    if (step == plan_last_step(plan) && plan_uses(plan) & USES_SUBGROUPS)
        return snippet_fail(
            text, error, SPEC_ERROR_VALUE,
            "a native kernel records no subgroups, so expectations cannot use them");
    shader->program.language = language;
    if (language == LANGUAGE_SPIRV)
        return spirv_from_assembly(shader, plan, text, error);
    shader->program.options = pool_own(shader->pool, g_strdup(step->build_options));
    assume_any_use(shader, plan);
    if (!step->own)
        return build_opencl_c(shader, plan, step, includes, error);
    shader->program.place = source_line_of(text);
    shader->program.has_own_names = true;
    for (size_t n = 0; n < shader->program.parameter_count; n++)
        shader->requirements.shared_bytes += step->own->operands[n].local_bytes;
    return true;
}

static void add_launch_features(Shader *shader, const Step *step)
{
    Program *program = &shader->program;
    FeatureSet *features = &shader->requirements.features;
    *features |= (program->robust ? FEATURE_BIT(FEATURE_ROBUST_BUFFERS) : 0) |
                 (program->has_addresses ? FEATURE_BIT(FEATURE_BUFFER_ADDRESS) : 0) |
                 (step->indirect ? FEATURE_BIT(FEATURE_INDIRECT_LAUNCH) : 0);
    /* Vulkan allows cooperative matrices in no others. */
    program->full_subgroups |= (*features & FEATURE_BIT(FEATURE_COOPERATIVE_MATRIX)) != 0;
}

typedef struct {
    bool may_record;
    bool prefers_glsl; /* to a native kernel */
    GHashTable *includes;
} Choices;

static Shader *make_shader(const Plan *plan, const Step *step, const Facts *facts, Choices choices,
                           GError **error)
{
    const Grid *grid = &step->grid;
    Language language = facts->backend->language;
    const OwnKernel *own = step->own;
    bool is_portable = own ? own->program.language == LANGUAGE_SPIRV : step->glsl != NULL;
    bool is_native = own ? !is_portable && language == own->program.language
                         : step->native[language] && !(choices.prefers_glsl && step->glsl);
    if (!is_native && !is_portable) {
        backend_skip(error, "the kernel is native to another API than %s", facts->backend->name);
        return NULL;
    }
    g_autoptr(Shader) shader = g_rc_box_new0(Shader);
    shader->pool = pool_new();

    shader->program = (Program){
        .local = {grid->local[0], grid->local[1], grid->local[2]},
        .subgroup_size = plan->subgroup_size,
        .full_subgroups = plan->full_subgroups,
        .robust = plan->robust,
        .has_addresses = plan_has_addresses(plan),
        .has_offset = grid->offset[0] || grid->offset[1] || grid->offset[2],
    };
    shader->access = pool_own(shader->pool, g_new0(Access, plan->buffers->len + 1));
    if (own)
        copy_own_kernel(shader, own);
    else
        set_parameters(shader, plan);
    bool built = is_native ? build_native(shader, plan, step, language, choices.includes, error)
                           : build_spirv(shader, plan, step, facts->device, choices.may_record,
                                         choices.includes, error);
    blame_spec_for_shader(error ? *error : NULL);
    add_launch_features(shader, step);
    return built ? g_steal_pointer(&shader) : NULL;
}

Shader *shader_new(const Plan *plan, const Step *step, const Facts *facts, GHashTable *includes,
                   GError **error)
{
    return make_shader(plan, step, facts, (Choices){.may_record = true, .includes = includes},
                       error);
}

Shader *shader_new_unrecorded(const Plan *plan, const Step *step, const Facts *facts,
                              GError **error)
{
    return make_shader(plan, step, facts, (Choices){0}, error);
}

Shader *shader_new_like(const Shader *model, const Plan *plan, const Step *step, const Facts *facts,
                        GError **error)
{
    Choices choices = {model->variant.records_lanes, model->glsl || !model->program.module};
    return make_shader(plan, step, facts, choices, error);
}

static bool same_parameters(const Program *a, const Program *b)
{
    bool same = a->parameter_count == b->parameter_count;
    for (size_t n = 0; same && n < a->parameter_count; n++) {
        const Parameter *left = &a->parameters[n];
        const Parameter *right = &b->parameters[n];
        same = left->kind == right->kind && left->set == right->set &&
               left->binding == right->binding && left->element == right->element &&
               left->is_local == right->is_local && left->native_layout == right->native_layout &&
               left->offset == right->offset && left->size == right->size &&
               left->native_size == right->native_size;
    }
    return same;
}

bool shader_equal(const Shader *a, const Shader *b)
{
    const Program *left = &a->program;
    const Program *right = &b->program;
    return left->language == right->language && g_bytes_equal(left->code, right->code) &&
           (!left->module || g_bytes_equal(left->module->code, right->module->code)) &&
           g_strcmp0(left->entry, right->entry) == 0 &&
           g_strcmp0(left->options, right->options) == 0 &&
           memcmp(left->local, right->local, sizeof left->local) == 0 &&
           left->subgroup_size == right->subgroup_size &&
           left->full_subgroups == right->full_subgroups &&
           left->varying_subgroups == right->varying_subgroups && left->robust == right->robust &&
           left->has_addresses == right->has_addresses && left->has_offset == right->has_offset &&
           left->build_only == right->build_only && same_parameters(left, right) &&
           left->specialization_count == right->specialization_count &&
           (!left->specialization_count ||
            memcmp(left->specializations, right->specializations,
                   left->specialization_count * sizeof(Specialization)) == 0);
}
