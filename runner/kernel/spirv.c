#include "runner/kernel/spirv.h"

#include "runner/kernel/binding.h"
#include "runner/kernel/glsl.h"
#include "runner/kernel/relayout.h"
#include "runner/load/files.h"
#include "runner/load/suite.h"
#include "shaders/glsl/compile.h"
#include "shaders/spirv/assembly.h"
#include "shaders/spirv/optimize.h"
#include "shaders/spirv/passes.h"

/* Takes the module, which a pass may have failed to make. */
static bool set_module(Shader *shader, Module *module, const Snippet *text, GError **error)
{
    if (!module)
        return snippet_fail(text, error, SPEC_ERROR_LIMIT, "the kernel is too large for SPIR-V");
    module_unref((Module *)shader->program.module);
    g_bytes_unref(shader->program.code);
    shader->program.module = module;
    shader->program.code = g_bytes_ref(module->code);
    return true;
}

static bool set_specializations(Shader *shader, const Plan *plan, GError **error)
{
    Specialization *all = pool_own(shader->pool, g_new(Specialization, plan->constants->len + 1));
    shader->program.specializations = all;
    g_autoptr(Interface) interface = NULL;
    for (guint n = 0; n < plan->constants->len; n++) {
        const Declaration *constant = &g_array_index(plan->constants, Declaration, n);
        ScalarKind kind = constant->type->scalar;
        if (!constant->specialize)
            continue;
        if (!interface) {
            g_autoptr(Declarations) defaults = declarations_read(shader->program.module, NULL, 0);
            interface = interface_reflect(defaults);
        }
        Specialization *next = &all[shader->program.specialization_count++];
        *next = (Specialization){FIRST_SPECIALIZATION_ID + n, scalar_info[kind].size,
                                 scalar_load(kind, constant->symbol->bytes)};
        if (!binding_find_constant(interface, constant->name->text, next,
                                   source_line_of(constant->name), error))
            return false;
    }
    return true;
}

static bool bind(Shader *shader, const Plan *plan, FeatureSet layouts, const Snippet *text,
                 GError **error)
{
    const Program *program = &shader->program;
    if (!program->module->entry_point || !g_str_equal(module_entry_name(program->module), "main"))
        return snippet_fail(text, error, SPEC_ERROR_KERNEL,
                            "the entry point must be GLCompute, and named \"main\"");
    if (!set_specializations(shader, plan, error))
        return false;
    g_autoptr(Declarations) declarations =
        declarations_read(program->module, program->specializations, program->specialization_count);
    shader->requirements = requirements_read(declarations);
    shader->requirements.features |= layouts;
    if (shader->requirements.unsupported)
        return true;
    g_autoptr(Interface) interface = interface_reflect(declarations);
    if (!binding_check(interface, program, source_line_of(text), error))
        return false;
    for (guint n = 0; n < interface->buffers->len; n++) {
        const BufferBlock *block = &g_array_index(interface->buffers, BufferBlock, n);
        shader->access[block->binding] |= block->access;
    }
    return true;
}

static bool mentions_subgroups(const char *glsl)
{
    for (const char *at = glsl; (at = strstr(at, "subgroup")); at++) {
        if (g_ascii_isupper(at[strlen("subgroup")]))
            return true;
    }
    return strstr(glsl, "gl_Subgroup");
}

/* Each differs from the value, so that a driver that ignores the specialisation is seen. */
static bool change_integer_defaults(Shader *shader, const Plan *plan, const Snippet *text,
                                    GError **error)
{
    g_autoptr(GArray) defaults = g_array_new(false, false, sizeof(Specialization));
    for (guint n = 0; n < plan->constants->len; n++) {
        const Declaration *constant = &g_array_index(plan->constants, Declaration, n);
        if (!glsl_declares_true_default(constant))
            continue;
        bool is_one = scalar_load(constant->type->scalar, constant->symbol->bytes) == 1;
        Specialization other = {FIRST_SPECIALIZATION_ID + n, .bits = is_one ? 2 : 1};
        g_array_append_val(defaults, other);
    }
    return !defaults->len ||
           set_module(shader,
                      pass_set_defaults(shader->program.module, (Specialization *)defaults->data,
                                        defaults->len),
                      text, error);
}

static bool optimize(Shader *shader, const Snippet *text, GError **error)
{
    Module *module = module_optimize(shader->program.module, source_line_of(text), error);
    return module && set_module(shader, module, text, error);
}

bool spirv_from_glsl(Shader *shader, const Plan *plan, const Step *step, GHashTable *includes,
                     GError **error)
{
    g_autoptr(Source) source = glsl_write(plan, step, error);
    if (!source)
        return false;
    g_autofree char *installed = installed_folder("shaders/include");
    GlslRequest request = {
        .source = source,
        .include_rules = {step->glsl->file, installed, read_text_file},
        .needs_subgroups = mentions_subgroups(step->glsl->text),
        .rewrite = relayout_buffers,
        .context = plan,
    };
    g_auto(CompiledGlsl) compiled = {0};
    bool is_compiled = glsl_compile(&request, &compiled, error);
    includes_note(compiled.includes, includes);
    if (!is_compiled)
        return false;
    shader->glsl = glsl_listing(source, compiled.includes);
    return set_module(shader, g_steal_pointer(&compiled.module), step->glsl, error) &&
           (!plan->optimize || optimize(shader, step->glsl, error)) &&
           change_integer_defaults(shader, plan, step->glsl, error) &&
           bind(shader, plan, compiled.layouts, step->glsl, error);
}

static SourceLine locate_in_text(const void *context, unsigned line)
{
    const Snippet *text = context;
    return (SourceLine){g_intern_string(text->file), snippet_line(text, line)};
}

bool spirv_from_assembly(Shader *shader, const Plan *plan, const Snippet *text, GError **error)
{
    FeatureSet layouts;
    Module *module = module_assemble(
        &(Assembly){text->text, source_line_of(text), locate_in_text, text}, &layouts, error);
    return module && set_module(shader, module, text, error) &&
           bind(shader, plan, layouts, text, error);
}

void spirv_from_own(Shader *shader, const OwnKernel *own)
{
    const Program *program = &shader->program;
    g_autoptr(Declarations) declarations =
        declarations_read(program->module, program->specializations, program->specialization_count);
    shader->requirements = requirements_read(declarations);
    shader->requirements.features |= own->layouts;
    g_autoptr(Interface) interface = interface_reflect(declarations);
    for (guint n = 0; n < interface->buffers->len; n++) {
        const BufferBlock *block = &g_array_index(interface->buffers, BufferBlock, n);
        for (size_t k = 0; k < program->parameter_count; k++) {
            const Parameter *parameter = &program->parameters[k];
            if (parameter->kind != PARAMETER_VALUE && parameter->set == block->set &&
                parameter->binding == block->binding)
                shader->access[own->operands[k].index] |= block->access;
        }
    }
}

/* The passes have met all that glslang makes of a spec's kernel, but not all that users have. */
static bool check_rewritten(const Shader *shader, GError **error)
{
    g_autoptr(GError) cause = NULL;
    return (!shader->variant.records_lanes && !shader->variant.split) ||
           module_validate(shader->program.module, &(FeatureSet){0}, &cause) ||
           backend_skip(error, "crosslane cannot %s of this shader: the result is %s",
                        shader->variant.split ? "split the launch" : "record the subgroups",
                        cause->message);
}

bool spirv_apply_variant(Shader *shader, const Step *step, GError **error)
{
    const Program *program = &shader->program;
    const Snippet *place = step->own ? &step->own->place : step->glsl;
    LaunchShape shape;
    memcpy(shape.local, step->grid.local, sizeof shape.local);
    memcpy(shape.groups, step->grid.groups, sizeof shape.groups);
    memcpy(shape.offset, step->grid.offset, sizeof shape.offset);
    if (shader->variant.records_lanes) {
        uint32_t binding = program->parameters[shader->lanes_parameter].binding;
        if (!set_module(shader, pass_record_lanes(program->module, &shape, binding), place, error))
            return false;
        shader->requirements.features |= FEATURE_BIT(FEATURE_SUBGROUPS);
        shader->requirements.spirv_version =
            MAX(shader->requirements.spirv_version, program->module->version);
    }
    if (shader->variant.split) {
        uint32_t offset = program->parameters[program->parameter_count - 1].offset;
        if (!set_module(shader, pass_split_launch(program->module, &shape, offset), place, error))
            return false;
    }
    return !step->own || check_rewritten(shader, error);
}
