/* A module's declarations: whatever is not listed here is refused. */
#include "shaders/translate/translator.h"

static const struct {
    SpvCapability capability;
    const char *extensions[2];
} capabilities[] = {
    {SpvCapabilityShader},
    {SpvCapabilityMatrix},
    {SpvCapabilityInt8},
    {SpvCapabilityInt16},
    {SpvCapabilityInt64},
    {SpvCapabilityFloat16, {"cl_khr_fp16"}},
    {SpvCapabilityFloat64, {"cl_khr_fp64"}},
    {SpvCapabilityInt64Atomics, {"cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"}},
    {SpvCapabilityStorageBuffer8BitAccess},
    {SpvCapabilityStorageBuffer16BitAccess},
    {SpvCapabilityUniformAndStorageBuffer8BitAccess},
    {SpvCapabilityUniformAndStorageBuffer16BitAccess},
    {SpvCapabilityStoragePushConstant8},
    {SpvCapabilityStoragePushConstant16},
    {SpvCapabilityVulkanMemoryModel},
    {SpvCapabilityVulkanMemoryModelDeviceScope},
    {SpvCapabilityGroupNonUniform},
    {SpvCapabilityGroupNonUniformVote},
    {SpvCapabilityGroupNonUniformBallot},
    {SpvCapabilityGroupNonUniformArithmetic},
    {SpvCapabilityGroupNonUniformShuffle},
    {SpvCapabilityGroupNonUniformShuffleRelative},
    {SpvCapabilityGroupNonUniformClustered},
    {SpvCapabilityGroupNonUniformQuad},
};

static const uint32_t decorations[] = {
    SpvDecorationArrayStride,
    SpvDecorationBinding,
    SpvDecorationBlock,
    SpvDecorationBufferBlock,
    SpvDecorationCoherent,
    SpvDecorationColMajor,
    SpvDecorationMatrixStride,
    SpvDecorationNoContraction,
    SpvDecorationNonWritable,
    SpvDecorationOffset,
    SpvDecorationSpecId,
    SpvDecorationVolatile,
    /* These only allow what the translation never does. */
    SpvDecorationNonReadable,
    SpvDecorationRelaxedPrecision,
    SpvDecorationRestrict,
};

static const uint32_t storage_classes[] = {
    SpvStorageClassFunction,     SpvStorageClassInput,         SpvStorageClassPrivate,
    SpvStorageClassPushConstant, SpvStorageClassStorageBuffer, SpvStorageClassUniform,
    SpvStorageClassWorkgroup,
};

/* An extension has an effect only through capabilities and other things that are screened. */
static const uint32_t passive_opcodes[] = {
    SpvOpEntryPoint, SpvOpExtension,    SpvOpLine,     SpvOpMemberName,      SpvOpModuleProcessed,
    SpvOpName,       SpvOpNoLine,       SpvOpSource,   SpvOpSourceContinued, SpvOpSourceExtension,
    SpvOpString,     SpvOpTypeFunction, SpvOpVariable,
};

static bool is_listed(uint32_t value, const uint32_t *list, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (list[i] == value)
            return true;
    }
    return false;
}

static void enable_extension(Translator *translator, const char *extension)
{
    const char *pragma =
        translator_format(translator, "#pragma OPENCL EXTENSION %s : enable\n", extension);
    if (!dialect_lists(translator->dialect, extension))
        translator_refuse(translator, "the kernel needs %s", extension);
    else if (!strstr(translator->pragmas->str, pragma))
        g_string_append(translator->pragmas, pragma);
}

static void enable_subgroups(Translator *translator)
{
    translator->uses_lanes = true;
    if (!(translator->abilities & (HAS_SUBGROUPS | HAS_PTX_SUBGROUPS)))
        translator_refuse(translator, "the kernel needs cl_khr_subgroups or cl_intel_subgroups");
    else if (dialect_lists(translator->dialect, "cl_khr_subgroups"))
        enable_extension(translator, "cl_khr_subgroups");
}

static bool accept_capability(Translator *translator, SpvCapability capability)
{
    if (capability >= SpvCapabilityGroupNonUniform &&
        capability <= SpvCapabilityGroupNonUniformQuad)
        enable_subgroups(translator);
    for (size_t i = 0; i < G_N_ELEMENTS(capabilities); i++) {
        if (capabilities[i].capability != capability)
            continue;
        for (size_t k = 0; k < 2 && capabilities[i].extensions[k]; k++)
            enable_extension(translator, capabilities[i].extensions[k]);
        return true;
    }
    return false;
}

static bool accept_decoration(const uint32_t *words)
{
    if (words[0] == SpvDecorationBuiltIn)
        return words[1] == SpvBuiltInWorkgroupSize || builtin_is_known(words[1]);
    if (words[0] == SpvDecorationDescriptorSet)
        return words[1] == 0;
    return is_listed(words[0], decorations, G_N_ELEMENTS(decorations));
}

static bool accept(Translator *translator, const Instruction *instruction)
{
    const uint32_t *operands = instruction->operands;
    switch (instruction->opcode) {
    case SpvOpCapability:
        return accept_capability(translator, operands[0]);
    case SpvOpExtInstImport:
        return g_str_equal(operands, "GLSL.std.450");
    case SpvOpMemoryModel:
        return operands[0] == SpvAddressingModelLogical;
    case SpvOpExecutionMode:
        return operands[1] == SpvExecutionModeLocalSize;
    case SpvOpDecorate:
        return accept_decoration(operands + 1);
    case SpvOpMemberDecorate:
        return accept_decoration(operands + 2);
    case SpvOpTypePointer:
        return is_listed(operands[0], storage_classes, G_N_ELEMENTS(storage_classes)) &&
               ctype_declare(translator, instruction);
    case SpvOpTypeFloat:
        if (operands[0] == 16 && translator->abilities & HAS_HALF)
            enable_extension(translator, "cl_khr_fp16");
        return instruction->count == 1 && ctype_declare(translator, instruction);
    default:
        return is_listed(instruction->opcode, passive_opcodes, G_N_ELEMENTS(passive_opcodes)) ||
               ctype_declare(translator, instruction) || literal_declare(translator, instruction);
    }
}

void screen_module(Translator *translator)
{
    for (unsigned i = 0; i < translator->binary->instructions->len && !translator->error; i++) {
        const Instruction *instruction = binary_instruction(translator->binary, i);
        if (instruction->opcode == SpvOpFunction)
            return;
        if (!accept(translator, instruction))
            translator_refuse_instruction(translator, instruction);
    }
}
