#include "shaders/spirv/assembly.h"

#include <spirv-tools/libspirv.h>

#include "shaders/common/stage.h"

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_context, spvContextDestroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_diagnostic, spvDiagnosticDestroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_binary, spvBinaryDestroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_text, spvTextDestroy, NULL)
G_DEFINE_AUTO_CLEANUP_FREE_FUNC(spv_validator_options, spvValidatorOptionsDestroy, NULL)

static spv_target_env environment_for(uint32_t version)
{
    return version <= SPIRV_VERSION(0)   ? SPV_ENV_VULKAN_1_0
           : version <= SPIRV_VERSION(3) ? SPV_ENV_VULKAN_1_1
           : version == SPIRV_VERSION(4) ? SPV_ENV_VULKAN_1_1_SPIRV_1_4
           : version <= SPIRV_VERSION(5) ? SPV_ENV_VULKAN_1_2
                                         : SPV_ENV_VULKAN_1_3;
}

/* The validator is asked with ever looser layout rules; the first that passes is what is needed. */
bool module_validate(const Module *module, FeatureSet *layouts, GError **error)
{
    static const FeatureSet attempts[] = {0, FEATURE_BIT(FEATURE_UNIFORM_STD430),
                                          FEATURE_BIT(FEATURE_SCALAR_LAYOUT)};
    IN_STAGE(STAGE_SPIRV_TOOLS);
    g_auto(spv_context) context = spvContextCreate(environment_for(module->version));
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
    return shader_fail(error, SHADER_ERROR_INVALID, (SourceLine){0},
                       "not a valid Vulkan module: %s",
                       diagnostic ? g_strchomp(diagnostic->error) : "it cannot be parsed");
}

/* SPIRV-Tools' rules for OpenCL know of no extension, so only SPIR-V's own are asked. */
uint32_t kernel_module_validate(GBytes *code, GError **error)
{
    IN_STAGE(STAGE_SPIRV_TOOLS);
    g_auto(spv_context) context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    g_auto(spv_diagnostic) diagnostic = NULL;
    size_t size;
    const uint32_t *words = g_bytes_get_data(code, &size);
    if (size % sizeof *words == 0 &&
        spvValidateBinary(context, words, size / sizeof *words, &diagnostic) == SPV_SUCCESS)
        return words[SPIRV_VERSION_WORD];
    shader_fail(error, SHADER_ERROR_INVALID, (SourceLine){0}, "%s",
                diagnostic ? g_strchomp(diagnostic->error) : "it cannot be parsed");
    return 0;
}

/* The language's number means nothing to a driver, but SPIRV-Tools refuses those that are newer. */
static GBytes *hide_new_languages(GBytes *code)
{
    size_t size;
    const void *bytes = g_bytes_get_data(code, &size);
    uint32_t *words = g_memdup2(bytes, size);
    size_t count = size / sizeof *words;
    for (size_t n = SPIRV_HEADER_WORDS; n + 1 < count; n += MAX(words[n] >> SpvWordCountShift, 1)) {
        if ((words[n] & SpvOpCodeMask) == SpvOpSource && words[n + 1] > SpvSourceLanguageHLSL)
            words[n + 1] = SpvSourceLanguageUnknown;
    }
    return g_bytes_new_take(words, size);
}

Module *module_read(GBytes *code, FeatureSet *layouts, GError **error)
{
    g_autoptr(GBytes) known = hide_new_languages(code);
    g_autoptr(Module) module = module_parse(known, error);
    if (module && module_has_capability(module, CAPABILITY_UNTYPED_POINTERS)) {
        shader_fail(error, SHADER_ERROR_TOO_NEW, (SourceLine){0},
                    "crosslane cannot find the buffers of a module with untyped pointers");
        return NULL;
    }
    return module && module_validate(module, layouts, error) ? g_steal_pointer(&module) : NULL;
}

static SourceLine assembly_line(const Assembly *assembly, size_t offset)
{
    unsigned line = 0;
    for (size_t n = 0; n < offset && assembly->text[n]; n++)
        line += assembly->text[n] == '\n';
    return assembly->locate(assembly->context, line);
}

/* Each instruction starts with the only word in it that is like "OpName". */
static void find_lines(const Assembly *assembly, Module *module)
{
    g_autoptr(GRegex) tokens = g_regex_new(
        "\\n|;[^\\n]*|\"(?:[^\"\\\\]++|\\\\.)*+\"|(Op[A-Z]\\w*)|[^\\s;\"]+", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    unsigned line = 0;
    unsigned index = 0;
    for (g_regex_match(tokens, assembly->text, 0, &match);
         g_match_info_matches(match) && index < module->count; g_match_info_next(match, NULL)) {
        int start;
        g_match_info_fetch_pos(match, 0, &start, NULL);
        line += assembly->text[start] == '\n';
        if (g_match_info_get_match_count(match) > 1)
            module->instructions[index++].source = assembly->locate(assembly->context, line);
    }
}

static Module *assemble_as(const Assembly *assembly, uint32_t version, FeatureSet *layouts,
                           GError **error)
{
    g_auto(spv_context) context = spvContextCreate(environment_for(version));
    g_auto(spv_diagnostic) diagnostic = NULL;
    g_auto(spv_binary) binary = NULL;
    if (spvTextToBinary(context, assembly->text, strlen(assembly->text), &binary, &diagnostic) !=
        SPV_SUCCESS) {
        module_fail_to_read(error, assembly_line(assembly, diagnostic->position.index),
                            "the SPIR-V does not assemble", diagnostic->error,
                            newer_extension_find(assembly->text, strlen(assembly->text)));
        return NULL;
    }
    binary->code[SPIRV_VERSION_WORD] = version;
    g_autoptr(GBytes) code = g_bytes_new(binary->code, binary->wordCount * sizeof *binary->code);
    Module *module = module_read(code, layouts, error);
    if (module)
        find_lines(assembly, module);
    else
        g_prefix_error(error, "%s:%u: ", assembly->place.file, assembly->place.line);
    return module;
}

Module *module_assemble(const Assembly *assembly, FeatureSet *layouts, GError **error)
{
    static const uint32_t versions[] = {SPIRV_VERSION(0), SPIRV_VERSION(3), SPIRV_VERSION(5),
                                        SPIRV_VERSION(6)};
    IN_STAGE(STAGE_SPIRV_TOOLS);
    if (assembly->version)
        return assemble_as(assembly, assembly->version, layouts, error);
    /* Later versions forbid some things, so any may be the one meant: each one's cause is given. */
    g_autoptr(GString) causes = g_string_new(NULL);
    for (size_t n = 0; n < G_N_ELEMENTS(versions); n++) {
        g_autoptr(GError) cause = NULL;
        Module *module = assemble_as(assembly, versions[n], layouts, &cause);
        if (module)
            return module;
        if (cause->code == SHADER_ERROR_TOO_NEW) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return NULL;
        }
        if (!strstr(causes->str, cause->message))
            g_string_append_printf(causes, "%s%s", causes->len ? "\n" : "", cause->message);
    }
    g_set_error_literal(error, SHADER_ERROR, SHADER_ERROR_INVALID, causes->str);
    return NULL;
}

static char *disassemble(const Module *module, uint32_t options)
{
    IN_STAGE(STAGE_SPIRV_TOOLS);
    g_auto(spv_context) context = spvContextCreate(SPV_ENV_UNIVERSAL_1_6);
    g_auto(spv_text) text = NULL;
    spvBinaryToText(context, module->words, module->word_count,
                    SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | options, &text, NULL);
    return text ? g_utf8_make_valid(text->str, (gssize)text->length) : g_strdup("");
}

char *module_disassemble(const Module *module)
{
    return disassemble(module, SPV_BINARY_TO_TEXT_OPTION_INDENT);
}

const char *opcode_name(SpvOp opcode)
{
    g_autofree char *name = g_strconcat("Op", spvOpcodeString(opcode), NULL);
    return g_intern_string(name);
}

/* The C interface names enumerants only in a whole listing, so one line is cut from that. */
char *module_describe(const Module *module, const Instruction *instruction)
{
    g_autofree char *listing = disassemble(module, SPV_BINARY_TO_TEXT_OPTION_SHOW_BYTE_OFFSET);
    g_autofree char *pattern =
        g_strdup_printf("^(?:%%\\S+ = )?(.*?) +; 0x%08zx$", instruction->offset * sizeof(uint32_t));
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, listing, 0, &match) ? g_match_info_fetch(match, 1)
                                                    : g_strdup(opcode_name(instruction->opcode));
}
