#include "shaders/glsl/glslang.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

namespace
{

class Includer : public glslang::TShader::Includer
{
  public:
    explicit Includer(const GlslangInput *input) : input(input)
    {
    }

    /* glslang comes here for "name" too, since includeLocal finds nothing. */
    IncludeResult *includeSystem(const char *name, const char *parent, size_t /*depth*/) override
    {
        unsigned number;
        const char *text =
            input->include(input->context, name, g_ascii_strtoull(parent, nullptr, 10), &number);
        return text ? new IncludeResult(std::to_string(number), text, strlen(text), nullptr)
                    : nullptr;
    }

    void releaseInclude(IncludeResult *result) override
    {
        delete result;
    }

  private:
    const GlslangInput *input;
};

TBuiltInResource start()
{
    glslang::InitializeProcess();
    /* Devices decide what is too large. */
    TBuiltInResource limits = *GetDefaultResources();
    limits.maxComputeWorkGroupSizeX = INT32_MAX;
    limits.maxComputeWorkGroupSizeY = INT32_MAX;
    limits.maxComputeWorkGroupSizeZ = INT32_MAX;
    return limits;
}

const TBuiltInResource *limits()
{
    static const TBuiltInResource once = start();
    return &once;
}

GBytes *generate(const glslang::TProgram &program, char **log)
{
    std::vector<unsigned> words;
    spv::SpvBuildLogger logger;
    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    options.disableOptimizer = true;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), words, &logger, &options);
    /* glslang reports what it could not translate here, and still gives a module. */
    std::string messages = logger.getAllMessages();
    if (messages.find("error") == std::string::npos &&
        messages.find("Missing functionality") == std::string::npos)
        return g_bytes_new(words.data(), words.size() * sizeof words[0]);
    *log = g_strdup(messages.c_str());
    return nullptr;
}

glslang::EShTargetClientVersion vulkan_for(glslang::EShTargetLanguageVersion spirv)
{
    if (spirv == glslang::EShTargetSpv_1_0)
        return glslang::EShTargetVulkan_1_0;
    if (spirv <= glslang::EShTargetSpv_1_4)
        return glslang::EShTargetVulkan_1_1;
    return spirv == glslang::EShTargetSpv_1_5 ? glslang::EShTargetVulkan_1_2
                                              : glslang::EShTargetVulkan_1_3;
}

} // namespace

GBytes *glslang_compile(const GlslangInput *input, char **log)
{
    const TBuiltInResource *resources = limits();
    const auto messages = EShMessages(EShMsgSpvRules | EShMsgVulkanRules);
    const auto spirv = glslang::EShTargetLanguageVersion(input->spirv_version);
    const char *name = "0";
    glslang::TShader shader(EShLangCompute);
    shader.setStringsWithLengthsAndNames(&input->text, nullptr, &name, 1);
    shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, vulkan_for(spirv));
    shader.setEnvTarget(glslang::EShTargetSpv, spirv);
    Includer includer(input);
    if (!shader.parse(resources, 460, false, messages, includer)) {
        *log = g_strdup(shader.getInfoLog());
        return nullptr;
    }
    glslang::TProgram program;
    program.addShader(&shader);
    if (program.link(messages))
        return generate(program, log);
    *log = g_strdup(program.getInfoLog());
    return nullptr;
}

char *glslang_preprocess(const char *text)
{
    const TBuiltInResource *resources = limits();
    glslang::TShader shader(EShLangCompute);
    glslang::TShader::ForbidIncluder includer;
    std::string output;
    shader.setStrings(&text, 1);
    shader.preprocess(resources, 460, ECoreProfile, false, false, EShMsgCascadingErrors, &output,
                      includer);
    return g_strdup(output.c_str());
}
