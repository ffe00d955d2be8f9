/* Operations on scalars and vectors, as patterns for operand_expand. */
#include "shaders/translate/translator.h"

#include <spirv/unified1/GLSL.std.450.h>

enum {
    MAX_OPERANDS = 4
};

/* How integer operands are read. The pattern's $T, and its value, have the same signedness. */
typedef enum {
    ALIKE, /* as the result, or as the first operand if the result is no integer */
    SIGNED,
    UNSIGNED,
    WRAPPING, /* unsigned, and never promoted to int, where overflow would be undefined */
} Reading;

typedef struct {
    unsigned code;
    const char *pattern;
    Reading reading;
    const char *vector; /* the pattern where the first operand is a vector, if it differs */
    const char *second; /* the pattern for a second result */
} Operation;

/* In place of a vector pattern: the scalar one, for each component. */
static const char each[] = "";

static const Operation core_operations[] = {
    {SpvOpSNegate, "-$1", WRAPPING},
    {SpvOpIAdd, "$1 + $2", WRAPPING},
    {SpvOpISub, "$1 - $2", WRAPPING},
    {SpvOpIMul, "$1 * $2", WRAPPING},
    {SpvOpUDiv, "$1 / $2", UNSIGNED},
    {SpvOpSDiv, "$1 / $2", SIGNED},
    {SpvOpUMod, "$1 % $2", UNSIGNED},
    {SpvOpSRem, "$1 % $2", SIGNED},
    {SpvOpSMod, "glsl_signed_mod_$T($1, $2)", SIGNED, each},
    {SpvOpIAddCarry, "$1 + $2", WRAPPING, each, "($T)($1 > ($T)~$2)"},
    {SpvOpISubBorrow, "$1 - $2", WRAPPING, each, "($T)($1 < $2)"},
    {SpvOpUMulExtended, "$1 * $2", UNSIGNED, NULL, "mul_hi($1, $2)"},
    {SpvOpSMulExtended, "as_$T(as_$U($1) * as_$U($2))", SIGNED, NULL, "mul_hi($1, $2)"},

    {SpvOpShiftLeftLogical, "$1 << $2", WRAPPING, "$1 << $C2"},
    {SpvOpShiftRightLogical, "$1 >> $2", UNSIGNED, "$1 >> $C2"},
    {SpvOpShiftRightArithmetic, "$1 >> $2", SIGNED, "$1 >> $C2"},
    {SpvOpBitwiseAnd, "$1 & $2"},
    {SpvOpBitwiseOr, "$1 | $2"},
    {SpvOpBitwiseXor, "$1 ^ $2"},
    {SpvOpNot, "~$1"},
    {SpvOpBitFieldInsert, "glsl_bitfield_insert_$T($1, $2, $3, $4)", UNSIGNED, each},
    {SpvOpBitFieldUExtract, "glsl_bitfield_extract_$T($1, $2, $3)", UNSIGNED, each},
    {SpvOpBitFieldSExtract, "glsl_bitfield_extract_$T($1, $2, $3)", SIGNED, each},
    {SpvOpBitReverse, "glsl_bitfield_reverse_$T($1)", UNSIGNED, each},
    {SpvOpBitCount, "convert_$T(popcount($1))"},

    {SpvOpFNegate, "-$1"},
    {SpvOpFAdd, "$1 + $2"},
    {SpvOpFSub, "$1 - $2"},
    {SpvOpFMul, "$1 * $2"},
    {SpvOpFDiv, "$1 / $2"},
    {SpvOpFRem, "$1 - $2 * trunc($1 / $2)"},
    {SpvOpFMod, "$1 - $2 * floor($1 / $2)"},
    {SpvOpVectorTimesScalar, "$1 * $2"},
    {SpvOpDot, "glsl_dot_$A($1, $2)"},

    {SpvOpConvertFToU, "convert_$T($1)", UNSIGNED},
    {SpvOpConvertFToS, "convert_$T($1)", SIGNED},
    {SpvOpConvertUToF, "convert_$T($1)", UNSIGNED},
    {SpvOpConvertSToF, "convert_$T($1)", SIGNED},
    {SpvOpUConvert, "convert_$T($1)", UNSIGNED},
    {SpvOpConvertUToPtr, "convert_$T($1)", UNSIGNED},
    {SpvOpConvertPtrToU, "convert_$T($1)", UNSIGNED},
    {SpvOpSConvert, "as_$T(convert_$U($1))", SIGNED},
    {SpvOpFConvert, "convert_$T($1)"},
    {SpvOpQuantizeToF16, "glsl_quantize_to_half($1)", ALIKE, each},

    {SpvOpIEqual, "$1 == $2"},
    {SpvOpINotEqual, "$1 != $2"},
    {SpvOpULessThan, "$1 < $2", UNSIGNED},
    {SpvOpULessThanEqual, "$1 <= $2", UNSIGNED},
    {SpvOpUGreaterThan, "$1 > $2", UNSIGNED},
    {SpvOpUGreaterThanEqual, "$1 >= $2", UNSIGNED},
    {SpvOpSLessThan, "$1 < $2", SIGNED},
    {SpvOpSLessThanEqual, "$1 <= $2", SIGNED},
    {SpvOpSGreaterThan, "$1 > $2", SIGNED},
    {SpvOpSGreaterThanEqual, "$1 >= $2", SIGNED},
    {SpvOpFOrdEqual, "$1 == $2"},
    {SpvOpFUnordNotEqual, "$1 != $2"},
    {SpvOpFOrdLessThan, "$1 < $2"},
    {SpvOpFOrdLessThanEqual, "$1 <= $2"},
    {SpvOpFOrdGreaterThan, "$1 > $2"},
    {SpvOpFOrdGreaterThanEqual, "$1 >= $2"},
    {SpvOpFOrdNotEqual, "$1 < $2 || $1 > $2"},
    {SpvOpFUnordEqual, "!($1 < $2 || $1 > $2)"},
    {SpvOpFUnordLessThan, "!($1 >= $2)"},
    {SpvOpFUnordLessThanEqual, "!($1 > $2)"},
    {SpvOpFUnordGreaterThan, "!($1 <= $2)"},
    {SpvOpFUnordGreaterThanEqual, "!($1 < $2)"},
    {SpvOpIsNan, "isnan($1) != 0", ALIKE, "isnan($1)"},
    {SpvOpIsInf, "isinf($1) != 0", ALIKE, "isinf($1)"},

    {SpvOpLogicalAnd, "$1 && $2", ALIKE, "$1 & $2"},
    {SpvOpLogicalOr, "$1 || $2", ALIKE, "$1 | $2"},
    {SpvOpLogicalNot, "!$1", ALIKE, "$1 ^ 1"},
    {SpvOpLogicalEqual, "$1 == $2", ALIKE, "$1 ^ $2 ^ 1"},
    {SpvOpLogicalNotEqual, "$1 != $2", ALIKE, "$1 ^ $2"},
    {SpvOpAny, "any(-$1)"},
    {SpvOpAll, "all(-$1)"},
    {SpvOpSelect, "$1 ? $2 : $3", ALIKE, "select($3, $2, convert_$S(-$1))"},
    {SpvOpVectorExtractDynamic, "glsl_component_$A($1, $2)"},
    {SpvOpVectorInsertDynamic, "glsl_with_component_$A($1, $2, $3)"},
};

/* Where OpenCL's function of the same name means less or something else, GLSL's formula is used. */
static const Operation glsl_operations[] = {
    {GLSLstd450Round, "rint($1)"},
    {GLSLstd450RoundEven, "rint($1)"},
    {GLSLstd450Trunc, "trunc($1)"},
    {GLSLstd450Floor, "floor($1)"},
    {GLSLstd450Ceil, "ceil($1)"},
    {GLSLstd450Fract, "$1 - floor($1)"},
    {GLSLstd450FAbs, "fabs($1)"},
    {GLSLstd450SAbs, "as_$T(abs($1))", SIGNED},
    {GLSLstd450FSign, "sign($1)"},
    {GLSLstd450SSign, "max(min($1, ($T)(1)), ($T)(-1))", SIGNED},
    {GLSLstd450Radians, "$1 * ($E)0x1.1df46ap-6f"},
    {GLSLstd450Degrees, "$1 * ($E)0x1.ca5dc2p+5f"},
    {GLSLstd450Sin, "sin($1)"},
    {GLSLstd450Cos, "cos($1)"},
    {GLSLstd450Tan, "tan($1)"},
    {GLSLstd450Asin, "asin($1)"},
    {GLSLstd450Acos, "acos($1)"},
    {GLSLstd450Atan, "atan($1)"},
    {GLSLstd450Sinh, "sinh($1)"},
    {GLSLstd450Cosh, "cosh($1)"},
    {GLSLstd450Tanh, "tanh($1)"},
    {GLSLstd450Asinh, "asinh($1)"},
    {GLSLstd450Acosh, "acosh($1)"},
    {GLSLstd450Atanh, "atanh($1)"},
    {GLSLstd450Atan2, "atan2($1, $2)"},
    {GLSLstd450Pow, "exp2($2 * log2($1))"},
    {GLSLstd450Exp, "exp($1)"},
    {GLSLstd450Log, "log($1)"},
    {GLSLstd450Exp2, "exp2($1)"},
    {GLSLstd450Log2, "log2($1)"},
    {GLSLstd450Sqrt, "sqrt($1)"},
    {GLSLstd450InverseSqrt, "rsqrt($1)"},
    {GLSLstd450Fma, "fma($1, $2, $3)"},
    {GLSLstd450Modf, "glsl_modf_fraction_$T($1)", ALIKE, each, "trunc($1)"},
    {GLSLstd450ModfStruct, "glsl_modf_fraction_$T($1)", ALIKE, each, "trunc($1)"},
    {GLSLstd450Frexp, "glsl_frexp_significand_$T($1)", ALIKE, each,
     "($T)glsl_frexp_exponent_$A($1)"},
    {GLSLstd450FrexpStruct, "glsl_frexp_significand_$T($1)", ALIKE, each,
     "($T)glsl_frexp_exponent_$A($1)"},
    {GLSLstd450Ldexp, "ldexp($1, convert_int_sat($2))", SIGNED, each},

    {GLSLstd450FMin, "fmin($1, $2)"},
    {GLSLstd450UMin, "min($1, $2)", UNSIGNED},
    {GLSLstd450SMin, "min($1, $2)", SIGNED},
    {GLSLstd450FMax, "fmax($1, $2)"},
    {GLSLstd450UMax, "max($1, $2)", UNSIGNED},
    {GLSLstd450SMax, "max($1, $2)", SIGNED},
    {GLSLstd450FClamp, "fmin(fmax($1, $2), $3)"},
    {GLSLstd450UClamp, "min(max($1, $2), $3)", UNSIGNED},
    {GLSLstd450SClamp, "min(max($1, $2), $3)", SIGNED},
    {GLSLstd450NMin, "fmin($1, $2)"},
    {GLSLstd450NMax, "fmax($1, $2)"},
    {GLSLstd450NClamp, "fmin(fmax($1, $2), $3)"},
    {GLSLstd450FMix, "$1 * (($E)1 - $3) + $2 * $3"},
    {GLSLstd450Step, "step($1, $2)"},
    {GLSLstd450SmoothStep, "glsl_smoothstep_$T($1, $2, $3)"},

    {GLSLstd450PackSnorm4x8, "glsl_pack_snorm4x8($1)", UNSIGNED},
    {GLSLstd450PackUnorm4x8, "glsl_pack_unorm4x8($1)", UNSIGNED},
    {GLSLstd450PackSnorm2x16, "glsl_pack_snorm2x16($1)", UNSIGNED},
    {GLSLstd450PackUnorm2x16, "glsl_pack_unorm2x16($1)", UNSIGNED},
    {GLSLstd450PackHalf2x16, "glsl_pack_half2x16($1)", UNSIGNED},
    {GLSLstd450PackDouble2x32, "as_double($1)"},
    {GLSLstd450UnpackSnorm4x8, "fmax(convert_float4(as_char4($1)) / 127.0f, -1.0f)"},
    {GLSLstd450UnpackUnorm4x8, "convert_float4(as_uchar4($1)) / 255.0f"},
    {GLSLstd450UnpackSnorm2x16, "fmax(convert_float2(as_short2($1)) / 32767.0f, -1.0f)"},
    {GLSLstd450UnpackUnorm2x16, "convert_float2(as_ushort2($1)) / 65535.0f"},
    {GLSLstd450UnpackHalf2x16, "glsl_unpack_half2x16($1)", UNSIGNED},
    {GLSLstd450UnpackDouble2x32, "as_$T($1)"},

    {GLSLstd450Length, "fabs($1)", ALIKE, "sqrt(glsl_dot_$A($1, $1))"},
    {GLSLstd450Distance, "fabs($1 - $2)", ALIKE, "sqrt(glsl_dot_$A($1 - $2, $1 - $2))"},
    {GLSLstd450Cross, "$1.yzx * $2.zxy - $2.yzx * $1.zxy"},
    {GLSLstd450Normalize, "sign($1)", ALIKE, "$1 * rsqrt(glsl_dot_$A($1, $1))"},
    {GLSLstd450FaceForward, "glsl_dot_$T($3, $2) < ($E)0 ? $1 : -$1"},
    {GLSLstd450Reflect, "$1 - ($E)2 * glsl_dot_$T($2, $1) * $2"},
    {GLSLstd450Refract, "glsl_refract_$T($1, $2, $3)"},

    {GLSLstd450FindILsb, "($T)glsl_find_lsb_$A($1)", UNSIGNED, each},
    {GLSLstd450FindUMsb, "($T)glsl_find_msb_$A($1)", UNSIGNED, each},
    {GLSLstd450FindSMsb, "($T)glsl_find_msb_$A($1 < 0 ? ~$1 : $1)", SIGNED, each},
};

/* Halves that are only stored, on a compiler without cl_khr_fp16. */
static const Operation half_load = {SpvOpFConvert, "($T)glsl_half_value($1)", ALIKE, each};
static const Operation half_store = {SpvOpFConvert, "glsl_half_bits_$A($1)", ALIKE, each};

/* Conversions to half with FPRoundingMode, for the two modes that Vulkan allows. */
static const Operation rounded_stores[][2] = {
    [SpvFPRoundingModeRTE] = {{.pattern = "glsl_half_bits_$A($1)", .vector = each},
                              {.pattern = "convert_$T_rte($1)"}},
    [SpvFPRoundingModeRTZ] = {{.pattern = "glsl_truncated_half_bits_$A($1)", .vector = each},
                              {.pattern = "convert_$T_rtz($1)"}},
};

/* On scalars of 8 and 16 bits, which C would promote to int. */
static const Operation narrow_operations[] = {
    {SpvOpUMulExtended, "(uint)$1 * $2", UNSIGNED, NULL, "mul_hi($1, $2)"},
    {SpvOpSMulExtended, "$1 * $2", SIGNED, NULL, "mul_hi($1, $2)"},
};

static const Operation *find(const Operation *table, size_t count, unsigned code)
{
    for (size_t i = 0; i < count; i++) {
        if (table[i].code == code)
            return &table[i];
    }
    return NULL;
}

static bool is_half(const CType *type)
{
    return type->kind == CTYPE_FLOAT && type->bits == 16;
}

static bool is_promoted(const CType *type)
{
    return ctype_is_integer(type) && type->count == 1 && type->bits < 32;
}

static const Operation *find_conversion(Translator *translator, const Instruction *instruction)
{
    bool has_half = translator->abilities & HAS_HALF;
    bool gives_half = is_half(ctype_of(translator, instruction->result));
    const uint32_t *mode = module_decoration(translator->module, instruction->result, NO_MEMBER,
                                             SpvDecorationFPRoundingMode);
    if (mode)
        return gives_half && *mode < G_N_ELEMENTS(rounded_stores) ? &rounded_stores[*mode][has_half]
                                                                  : NULL;
    if (!has_half && gives_half)
        return &half_store;
    if (!has_half && is_half(ctype_of(translator, instruction->operands[0])))
        return &half_load;
    return find(core_operations, G_N_ELEMENTS(core_operations), SpvOpFConvert);
}

static const Operation *find_operation(Translator *translator, const Instruction *instruction)
{
    SpvOp opcode = instruction->opcode;
    if (opcode == SpvOpExtInst)
        return find(glsl_operations, G_N_ELEMENTS(glsl_operations), instruction->operands[1]);
    if (opcode == SpvOpFConvert)
        return find_conversion(translator, instruction);
    const Operation *narrow = find(narrow_operations, G_N_ELEMENTS(narrow_operations), opcode);
    if (narrow && is_promoted(ctype_of(translator, instruction->operands[0])))
        return narrow;
    return find(core_operations, G_N_ELEMENTS(core_operations), opcode);
}

static CTypeKind signedness(Reading reading, const CType *result, const CType *first)
{
    if (reading != ALIKE)
        return reading == SIGNED ? CTYPE_SIGNED : CTYPE_UNSIGNED;
    return (ctype_is_integer(result) ? result : first)->kind == CTYPE_SIGNED ? CTYPE_SIGNED
                                                                             : CTYPE_UNSIGNED;
}

static const char *apply_whole(Translator *translator, const char *pattern, Reading reading,
                               const CType *type, const Operand *given, unsigned count)
{
    CTypeKind kind = signedness(reading, type, given[0].type);
    Operand operands[MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < count; i++) {
        operands[i] = operand_as(translator, given[i], kind);
        if (reading == WRAPPING && is_promoted(operands[i].type))
            operands[i].text = operand_expand(translator, "(uint)$1", type, &operands[i]);
    }
    Operand result = {.type =
                          ctype_is_integer(type) ? ctype_with_kind(translator, type, kind) : type};
    result.text = operand_expand(translator, pattern, result.type, operands);
    if (is_promoted(type) && !g_str_has_prefix(pattern, "convert_"))
        result.text = operand_expand(translator, "($T)$1", result.type, &result);
    /* Vectors compare to -1, at the width of the operands. */
    if (type->kind == CTYPE_BOOL && type->count > 1 && given[0].type->kind != CTYPE_BOOL)
        result.text = operand_expand(translator, "-convert_$T($1)", type, &result);
    return operand_as(translator, result, type->kind).text;
}

static const char *apply(Translator *translator, const Operation *operation, const char *pattern,
                         const CType *type, const Operand *operands, unsigned count)
{
    if (operation->vector != each || type->count == 1)
        return apply_whole(translator, pattern, operation->reading, type, operands, count);
    const char *list = NULL;
    for (unsigned component = 0; component < type->count; component++) {
        Operand parts[MAX_OPERANDS] = {0};
        for (unsigned i = 0; i < count; i++)
            parts[i] = operand_part(translator, operands[i], component);
        list = translator_join(translator, list, ", ",
                               apply_whole(translator, pattern, operation->reading,
                                           ctype_part(translator, type, 0), parts, count));
    }
    return translator_format(translator, "(%s)(%s)", ctype_name(translator, type), list);
}

/* Two results come as a struct, or else the second goes through a pointer. */
static void emit_pair(Translator *translator, const Instruction *instruction,
                      const Operation *operation, const Operand *operands, unsigned count)
{
    const CType *type = ctype_of(translator, instruction->result);
    const char *patterns[] = {operation->pattern, operation->second};
    if (type->kind != CTYPE_STRUCT) {
        result_pin(translator, instruction->result,
                   apply(translator, operation, patterns[0], type, operands, count));
        uint32_t pointer = instruction->operands[instruction->count - 1];
        Operand second = {.type = ctype_of(translator, pointer)->element};
        second.text = apply(translator, operation, patterns[1], second.type, operands, count);
        memory_store(translator, pointer, second, false);
        return;
    }
    Operand pair = result_declare(translator, instruction->result);
    for (unsigned i = 0; i < 2; i++) {
        Operand part = operand_part(translator, pair, i);
        emit_line(translator, "%s = %s;", part.text,
                  apply(translator, operation, patterns[i], part.type, operands, count));
    }
}

static bool repeats_operand(const char *pattern, unsigned index)
{
    const char name[] = {'$', '1' + index, '\0'};
    const char *first = strstr(pattern, name);
    return first && strstr(first + 1, name);
}

bool emit_operation(Translator *translator, const Instruction *instruction)
{
    const Operation *operation = find_operation(translator, instruction);
    if (!operation)
        return false;
    unsigned skipped = instruction->opcode == SpvOpExtInst ? 2 : 0;
    const uint32_t *ids = instruction->operands + skipped;
    unsigned count = instruction->count - skipped;
    count -= operation->second && ctype_of(translator, ids[count - 1])->kind == CTYPE_POINTER;

    const char *vector = ctype_is_scalar(ctype_of(translator, ids[0])) ? NULL : operation->vector;
    const char *pattern = vector && vector != each ? vector : operation->pattern;
    Operand operands[MAX_OPERANDS] = {0};
    for (unsigned i = 0; i < count; i++) {
        operands[i] = operand_take(translator, ids[i]);
        if (vector == each || operation->second || repeats_operand(pattern, i))
            operands[i] = operand_simplify(translator, operands[i]);
    }
    if (operation->second) {
        emit_pair(translator, instruction, operation, operands, count);
        return true;
    }
    const CType *type = ctype_of(translator, instruction->result);
    result_define(translator, instruction->result,
                  apply(translator, operation, pattern, type, operands, count));
    return true;
}
