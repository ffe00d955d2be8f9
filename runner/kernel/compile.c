#include "runner/kernel/compile.h"

#include <glslang/Include/glslang_c_interface.h>
#include <glslang/Public/resource_limits_c.h>
#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

#include "runner/kernel/cache.h"
#include "runner/kernel/mend.h"
#include "runner/kernel/relayout.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(glslang_shader_t, glslang_shader_delete)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(glslang_program_t, glslang_program_delete)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_context, spvContextDestroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_diagnostic, spvDiagnosticDestroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_binary, spvBinaryDestroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_text, spvTextDestroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_validator_options, spvValidatorOptionsDestroy, NULL)

typedef struct {
    glslang_target_client_version_t client;
    glslang_target_language_version_t spirv;
    spv_target_env environment;
} Version;

static const Version versions[] = {
    {GLSLANG_TARGET_VULKAN_1_0, GLSLANG_TARGET_SPV_1_0, SPV_ENV_VULKAN_1_0},
    {GLSLANG_TARGET_VULKAN_1_1, GLSLANG_TARGET_SPV_1_3, SPV_ENV_VULKAN_1_1},
    {GLSLANG_TARGET_VULKAN_1_2, GLSLANG_TARGET_SPV_1_5, SPV_ENV_VULKAN_1_2},
};

/* The validator is asked with ever looser layout rules; the first that passes is what is needed. */
static bool validate(const Module *module, const Version *version, const Node *place,
                     FeatureSet *layouts, GError **error)
{
    static const FeatureSet attempts[] = {0, FEATURE_BIT(FEATURE_UNIFORM_STD430),
                                          FEATURE_BIT(FEATURE_SCALAR_LAYOUT)};
    g_auto(spv_context) context = spvContextCreate(version->environment);
    g_auto(spv_validator_options) options = spvValidatorOptionsCreate();
    g_auto(spv_diagnostic) diagnostic = NULL;
    spv_const_binary_t binary = {module->words, module->word_count};
    for (size_t n = 0; n < G_N_ELEMENTS(attempts); n++) {
        *layouts = attempts[n];
        spvValidatorOptionsSetUniformBufferStandardLayout(options, n == 1);
        spvValidatorOptionsSetScalarBlockLayout(options, n == 2);
        g_clear_pointer(&diagnostic, spvDiagnosticDestroy);
        if (spvValidateWithOptions(context, options, &binary, &diagnostic) == SPV_SUCCESS)
            return true;
    }
    return node_fail(place, error, SPEC_ERROR_KERNEL, "not a valid Vulkan module: %s",
                     diagnostic ? g_strchomp(diagnostic->error) : "it cannot be parsed");
}

static gpointer start_glslang(G_GNUC_UNUSED gpointer data)
{
    static glslang_resource_t limits;
    glslang_initialize_process();
    /* Devices decide what is too large. */
    limits = *glslang_default_resource();
    limits.max_compute_work_group_size_x = INT32_MAX;
    limits.max_compute_work_group_size_y = INT32_MAX;
    limits.max_compute_work_group_size_z = INT32_MAX;
    return &limits;
}

/* Reports the log's first error, which reads "ERROR: 0:LINE: cause" unless it is the linker's. */
static void fail_from_log(const Source *source, const char *log, GError **error)
{
    const char *first = strstr(log, "ERROR: ");
    const char *start = first ? first + strlen("ERROR: ") : log;
    unsigned line = 1;
    if (g_str_has_prefix(start, "0:")) {
        char *end;
        line = (unsigned)strtoul(start + 2, &end, 10);
        start = end + strspn(end, ": ");
    }
    g_autofree char *cause = g_strchomp(g_strndup(start, strcspn(start, "\n")));
    const char *shown = g_str_has_prefix(cause, "'' :") ? g_strchug(cause + 4) : cause;
    const Node *origin = source_origin(source, line);
    if (origin->text)
        node_fail(origin, error, SPEC_ERROR_KERNEL,
                  "GLSL cannot declare \"%s\" (%s); if the word is reserved, choose another name",
                  origin->text, shown);
    else if (strstr(shown, "'crosslane_main' : no matching"))
        node_fail(origin, error, SPEC_ERROR_KERNEL, "the kernel has no void main()");
    else
        node_fail(origin, error, SPEC_ERROR_KERNEL, "the kernel does not compile: %s", shown);
}

static Module *run_glslang(const Source *source, const Version *version, GError **error)
{
    static GOnce started = G_ONCE_INIT;
    glslang_input_t input = {
        .language = GLSLANG_SOURCE_GLSL,
        .stage = GLSLANG_STAGE_COMPUTE,
        .client = GLSLANG_CLIENT_VULKAN,
        .client_version = version->client,
        .target_language = GLSLANG_TARGET_SPV,
        .target_language_version = version->spirv,
        .code = source->text->str,
        .default_version = 460,
        .default_profile = GLSLANG_NO_PROFILE,
        .messages = GLSLANG_MSG_SPV_RULES_BIT | GLSLANG_MSG_VULKAN_RULES_BIT,
        .resource = g_once(&started, start_glslang, NULL),
    };
    g_autoptr(glslang_shader_t) shader = glslang_shader_create(&input);
    if (!glslang_shader_preprocess(shader, &input) || !glslang_shader_parse(shader, &input)) {
        fail_from_log(source, glslang_shader_get_info_log(shader), error);
        return NULL;
    }
    g_autoptr(glslang_program_t) program = glslang_program_create();
    glslang_program_add_shader(program, shader);
    if (!glslang_program_link(program, input.messages)) {
        fail_from_log(source, glslang_program_get_info_log(program), error);
        return NULL;
    }
    glslang_program_SPIRV_generate_with_options(
        program, input.stage, &(glslang_spv_options_t){.disable_optimizer = true});
    /* glslang reports what it could not translate here, and still gives a module. */
    const char *messages = glslang_program_SPIRV_get_messages(program);
    if (messages && (strstr(messages, "error") || strstr(messages, "Missing functionality"))) {
        fail_from_log(source, messages, error);
        return NULL;
    }
    return module_new(glslang_program_SPIRV_get_ptr(program),
                      glslang_program_SPIRV_get_size(program));
}

static Module *compile_lowest(const Source *source, const Plan *plan, FeatureSet *layouts,
                              GError **error)
{
    /* Only a short cut: SPIR-V 1.0 has no subgroups. */
    size_t first = strstr(source->text->str, "gl_SubgroupID") ? 1 : 0;
    const Node *place = source_origin(source, 1);
    for (size_t n = first; n < G_N_ELEMENTS(versions); n++) {
        GError **reported = n + 1 == G_N_ELEMENTS(versions) ? error : NULL;
        g_autoptr(Module) module = run_glslang(source, &versions[n], reported);
        if (!module || glslang_overstates_needs(module))
            continue;
        if (!glslang_mend(&module, place, error))
            return NULL;
        relayout_buffers(module, plan);
        if (validate(module, &versions[n], place, layouts, reported))
            return g_steal_pointer(&module);
    }
    return NULL;
}

Module *compile_glsl(const Source *source, const Plan *plan, FeatureSet *layouts, GError **error)
{
    Module *module = cache_find(source->text->str, layouts);
    if (!module && (module = compile_lowest(source, plan, layouts, error)))
        cache_add(source->text->str, module, *layouts);
    return module;
}

static Module *assemble(const Node *text, const Version *version, GError **error)
{
    g_auto(spv_context) context = spvContextCreate(version->environment);
    g_auto(spv_diagnostic) diagnostic = NULL;
    g_auto(spv_binary) binary = NULL;
    size_t length = strlen(text->text);
    if (spvTextToBinary(context, text->text, length, &binary, &diagnostic) == SPV_SUCCESS)
        return module_new(binary->code, binary->wordCount);
    unsigned line = 0;
    for (size_t n = 0; n < MIN(diagnostic->position.index, length); n++)
        line += text->text[n] == '\n';
    Node place = {.file = text->file, .line = node_text_line(text, line)};
    node_fail(&place, error, SPEC_ERROR_KERNEL, "the SPIR-V does not assemble: %s",
              diagnostic->error);
    return NULL;
}

Module *compile_assembly(const Node *text, FeatureSet *layouts, GError **error)
{
    /* Later versions forbid some things, so any may be the one meant: each one's cause is given. */
    g_autoptr(GString) causes = g_string_new(NULL);
    for (size_t n = 0; n < G_N_ELEMENTS(versions); n++) {
        g_autoptr(GError) cause = NULL;
        g_autoptr(Module) module = assemble(text, &versions[n], &cause);
        if (module && validate(module, &versions[n], text, layouts, &cause))
            return g_steal_pointer(&module);
        if (!strstr(causes->str, cause->message))
            g_string_append_printf(causes, "%s%s", causes->len ? "\n" : "", cause->message);
    }
    g_set_error_literal(error, SPEC_ERROR, SPEC_ERROR_KERNEL, causes->str);
    return NULL;
}

char *capability_name(const Module *module, unsigned index)
{
    g_auto(spv_context) context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    g_auto(spv_text) text = NULL;
    spvBinaryToText(context, module->words, module->word_count, SPV_BINARY_TO_TEXT_OPTION_NO_HEADER,
                    &text, NULL);
    g_auto(GStrv) lines = g_strsplit(text->str, "\n", (int)index + 2);
    return g_strdup(lines[index] + strlen("OpCapability "));
}
