/* A module's declarations: whatever is not listed here is refused. */
#include "shaders/spirv/requirements.h"
#include "shaders/translate/translator.h"

static const uint32_t decorations[] = {
    SpvDecorationArrayStride,
    SpvDecorationBinding,
    SpvDecorationBlock,
    SpvDecorationBufferBlock,
    SpvDecorationCoherent,
    SpvDecorationColMajor,
    SpvDecorationDescriptorSet,
    SpvDecorationFPRoundingMode,
    SpvDecorationMatrixStride,
    SpvDecorationNoContraction,
    SpvDecorationNonWritable,
    SpvDecorationOffset,
    SpvDecorationRowMajor,
    SpvDecorationSpecId,
    SpvDecorationVolatile,
    /* These only allow what the translation never does. */
    SpvDecorationNonReadable,
    SpvDecorationNoSignedWrap,
    SpvDecorationNoUnsignedWrap,
    SpvDecorationRelaxedPrecision,
    SpvDecorationRestrict,
    SpvDecorationRestrictPointer,
    SpvDecorationUniform,
    SpvDecorationUniformId,
    /* These forbid what it never does. */
    SpvDecorationAliased,
    SpvDecorationAliasedPointer,
    SpvDecorationNonUniform,
    /* These are for tools. */
    SpvDecorationCounterBuffer,
    SpvDecorationUserSemantic,
    SpvDecorationUserTypeGOOGLE,
};

static const uint32_t storage_classes[] = {
    SpvStorageClassFunction,      SpvStorageClassInput,
    SpvStorageClassPrivate,       SpvStorageClassPushConstant,
    SpvStorageClassStorageBuffer, SpvStorageClassUniform,
    SpvStorageClassWorkgroup,     SpvStorageClassPhysicalStorageBuffer,
};

/* An extension has an effect only through capabilities and other things that are checked here. */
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

void enable_extension(Translator *translator, const char *extension)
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
    if ((capability >= SpvCapabilityGroupNonUniform &&
         capability <= SpvCapabilityGroupNonUniformQuad) ||
        capability == SpvCapabilityGroupNonUniformRotateKHR)
        enable_subgroups(translator);
    if (capability == SpvCapabilityFloat16)
        enable_extension(translator, "cl_khr_fp16");
    if (capability == SpvCapabilityFloat64)
        enable_extension(translator, "cl_khr_fp64");
    if (capability == SpvCapabilityInt64Atomics) {
        enable_extension(translator, "cl_khr_int64_base_atomics");
        enable_extension(translator, "cl_khr_int64_extended_atomics");
    }
    return capability_is_known(capability);
}

/* OpenCL has no modes, but a device may promise the same of all kernels. Doubles always have it. */
static bool accept_float_mode(Translator *translator, SpvExecutionMode mode, unsigned width)
{
    static const Feature promises[][3] = {
        {FEATURE_DENORMAL16, FEATURE_DENORMAL32, FEATURE_DENORMAL64},
        [SpvExecutionModeSignedZeroInfNanPreserve -
            FIRST_FLOAT_MODE] = {FEATURE_INF_NAN16, FEATURE_INF_NAN_MODE, FEATURE_FLOAT64},
        {FEATURE_ROUND_NEAREST16, FEATURE_ROUND_NEAREST, FEATURE_FLOAT64},
    };
    if (mode == SpvExecutionModeDenormFlushToZero || mode == SpvExecutionModeRoundingModeRTZ ||
        width > 64)
        return false;
    Feature promise = promises[mode - FIRST_FLOAT_MODE][width / 32];
    if (!(translator->dialect->features & FEATURE_BIT(promise)))
        translator_refuse(translator, "the device lacks %s, for %s", feature_name(promise),
                          float_mode_name(mode));
    return true;
}

static bool accept_decoration(Translator *translator, const uint32_t *words)
{
    if (words[0] == SpvDecorationBuiltIn)
        return words[1] == SpvBuiltInWorkgroupSize || builtin_is_known(words[1]);
    if (words[0] == SpvDecorationCoherent || words[0] == SpvDecorationVolatile)
        translator->has_volatile_buffers = true;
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
        return operands[0] == SpvAddressingModelLogical ||
               operands[0] == SpvAddressingModelPhysicalStorageBuffer64;
    case SpvOpExecutionMode:
        if (operands[1] >= FIRST_FLOAT_MODE && operands[1] <= LAST_FLOAT_MODE)
            return accept_float_mode(translator, operands[1], operands[2]);
        return operands[1] == SpvExecutionModeLocalSize;
    case SpvOpExecutionModeId:
        return operands[1] == SpvExecutionModeLocalSizeId;
    case SpvOpDecorate:
    case SpvOpDecorateId:
    case SpvOpDecorateString:
        return accept_decoration(translator, operands + 1);
    case SpvOpMemberDecorate:
    case SpvOpMemberDecorateString:
        return accept_decoration(translator, operands + 2);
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

void read_preamble(Translator *translator)
{
    for (unsigned i = 0; i < translator->module->count && !translator->error; i++) {
        const Instruction *instruction = &translator->module->instructions[i];
        if (instruction->opcode == SpvOpFunction)
            return;
        if (!accept(translator, instruction))
            translator_refuse_instruction(translator, instruction);
    }
}
