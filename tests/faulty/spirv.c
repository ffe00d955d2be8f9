#include "tests/faulty/spirv.h"

#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <string.h>

/* Each may use only those after it, since they are inserted in front of one another. */
static const char *const declarations[][2] = {
    {"%true\\b", "OpConstantTrue %bool"},
    {"%false\\b", "OpConstantFalse %bool"},
    {"%uint_(\\d+)\\b", "OpConstant %uint \\1"},
    {"%v([234])uint\\b", "OpTypeVector %uint \\1"},
    {"%ulong\\b", "OpTypeInt 64 0"},
    {"%float\\b", "OpTypeFloat 32"},
    {"%uint\\b", "OpTypeInt 32 0"},
    {"%bool\\b", "OpTypeBool"},
};

/* By SPIR-V's minor version, which the assembler takes from its environment. */
static const spv_target_env environments[] = {
    SPV_ENV_VULKAN_1_0,           SPV_ENV_UNIVERSAL_1_1, SPV_ENV_UNIVERSAL_1_2, SPV_ENV_VULKAN_1_1,
    SPV_ENV_VULKAN_1_1_SPIRV_1_4, SPV_ENV_VULKAN_1_2,    SPV_ENV_VULKAN_1_3,
};

char *spirv_disassemble(const uint32_t *words, size_t size)
{
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spv_text text = NULL;
    spvBinaryToText(context, words, size / sizeof *words,
                    SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES | SPV_BINARY_TO_TEXT_OPTION_NO_HEADER,
                    &text, NULL);
    char *copy = text ? g_strndup(text->str, text->length) : g_strdup("");
    spvTextDestroy(text);
    spvContextDestroy(context);
    return copy;
}

static void declare(GString *text, gssize at, const char *pattern, const char *definition)
{
    g_autofree char *before = g_strdup(text->str);
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, before, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *start = g_match_info_expand_references(match, "\n\\0 = ", NULL);
        g_autofree char *rest = g_match_info_expand_references(match, definition, NULL);
        g_autofree char *line = g_strconcat(start, rest, NULL);
        if (!strstr(text->str, start))
            g_string_insert(text, at, line);
    }
}

static GString *with_declarations(const char *text)
{
    GString *complete = g_string_new(text);
    const char *function = strstr(text, " = OpFunction ");
    gssize at = g_strrstr_len(text, function - text, "\n") - text;
    for (size_t row = 0; row < G_N_ELEMENTS(declarations); row++)
        declare(complete, at, declarations[row][0], declarations[row][1]);
    if (strstr(text, " %glsl "))
        g_string_replace(complete, "OpMemoryModel ",
                         "%glsl = OpExtInstImport \"GLSL.std.450\"\nOpMemoryModel ", 1);
    g_string_replace(complete, "OpCapability GroupNonUniform\n",
                     "OpCapability GroupNonUniformShuffle\n"
                     "OpCapability GroupNonUniformShuffleRelative\n"
                     "OpCapability GroupNonUniformBallot\n"
                     "OpCapability GroupNonUniformQuad\n",
                     1);
    return complete;
}

static bool is_valid(spv_context context, spv_binary binary, spv_diagnostic *diagnostic)
{
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, true);
    spv_const_binary_t module = {binary->code, binary->wordCount};
    bool valid = spvValidateWithOptions(context, options, &module, diagnostic) == SPV_SUCCESS;
    spvValidatorOptionsDestroy(options);
    return valid;
}

GBytes *spirv_assemble(const char *text, uint32_t version)
{
    g_autoptr(GString) complete = with_declarations(text);
    size_t minor = MIN(version >> 8 & 0xff, G_N_ELEMENTS(environments) - 1);
    spv_context context = spvContextCreate(environments[minor]);
    spv_binary binary = NULL;
    spv_diagnostic diagnostic = NULL;
    GBytes *code = NULL;
    if (spvTextToBinary(context, complete->str, complete->len, &binary, &diagnostic) ==
            SPV_SUCCESS &&
        is_valid(context, binary, &diagnostic))
        code = g_bytes_new(binary->code, binary->wordCount * sizeof *binary->code);
    else
        fprintf(stderr, "faulty driver: left unchanged: %s\n", diagnostic ? diagnostic->error : "");
    spvDiagnosticDestroy(diagnostic);
    spvBinaryDestroy(binary);
    spvContextDestroy(context);
    return code;
}

char *spirv_complaint_of_1_0(const uint32_t *words, size_t size)
{
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_0);
    spv_diagnostic diagnostic = NULL;
    char *complaint = NULL;
    if (spvValidateBinary(context, words, size / sizeof *words, &diagnostic) != SPV_SUCCESS)
        complaint = g_strdup(diagnostic ? diagnostic->error : "a module that is not SPIR-V");
    spvDiagnosticDestroy(diagnostic);
    spvContextDestroy(context);
    return complaint;
}
