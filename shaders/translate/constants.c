/* Constants are specialised and folded here, because an array's length may depend on them. */
#include "shaders/translate/translator.h"

#include <inttypes.h>
#include <math.h>

enum {
    MAX_CONSTANT_SCALARS = 1 << 20 /* each takes a statement */
};

static Literal *new_literal(Translator *translator, const CType *type, uint64_t bits)
{
    Literal *literal = translator_allocate(translator, sizeof *literal);
    literal->type = type;
    if (type->kind == CTYPE_BOOL)
        literal->bits = bits != 0;
    else if (ctype_is_scalar(type))
        literal->bits = bits & UINT64_MAX >> (64 - type->bits);
    return literal;
}

static Literal *new_composite(Translator *translator, const CType *type)
{
    Literal *literal = new_literal(translator, type, 0);
    literal->parts = translator_allocate(translator, type->count * sizeof *literal->parts);
    return literal;
}

uint64_t literal_bits(Translator *translator, const Instruction *instruction, unsigned operand)
{
    const Literal *literal = translator->ids[instruction->operands[operand]].literal;
    if (!literal)
        translator_refuse_instruction(translator, instruction);
    return literal ? literal->bits : 0;
}

const Literal *literal_part(Translator *translator, const Literal *literal, unsigned index)
{
    if (ctype_is_scalar(literal->type))
        return literal;
    if (literal->parts)
        return literal->parts[index];
    return new_literal(translator, ctype_part(translator, literal->type, index), 0);
}

static int64_t signed_value(const Literal *literal)
{
    uint64_t sign = UINT64_C(1) << (literal->type->bits - 1);
    return (int64_t)((literal->bits ^ sign) - sign);
}

/* Exact for every finite value. Infinities and NaNs give some value that is not finite. */
static double float_value(const Literal *literal)
{
    uint64_t bits = literal->bits;
    if (literal->type->bits == 16) {
        int exponent = bits >> 10 & 31;
        double magnitude = ldexp((bits & 1023) + (exponent ? 1024 : 0), MAX(exponent, 1) - 25);
        return copysign(exponent == 31 ? INFINITY : magnitude, bits >> 15 ? -1 : 1);
    }
    union {
        uint32_t bits;
        float value;
    } narrow = {bits};
    union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return literal->type->bits == 32 ? narrow.value : wide.value;
}

static bool fold_float_conversion(const Literal *from, const CType *to, uint64_t *result)
{
    union {
        float value;
        uint32_t bits;
    } narrow = {float_value(from)};
    union {
        double value;
        uint64_t bits;
    } wide = {float_value(from)};
    *result = to->bits == 32 ? narrow.bits : wide.bits;
    return to->bits > 16 && isfinite(wide.value);
}

/* An undefined result may be anything, but must not trap here. */
static uint64_t fold_signed_division(SpvOp opcode, int64_t left, int64_t right)
{
    if (right == 0 || right == -1)
        return opcode == SpvOpSDiv ? -(uint64_t)left : 0;
    if (opcode == SpvOpSDiv)
        return left / right;
    int64_t remainder = left % right;
    return remainder && (remainder < 0) != (right < 0) ? remainder + right : remainder;
}

static bool fold_scalar(SpvOp opcode, const Literal *first, const Literal *second, uint64_t *result)
{
    uint64_t left = first->bits;
    uint64_t right = second->bits;
    int64_t signed_left = signed_value(first);
    int64_t signed_right = signed_value(second);
    const struct {
        SpvOp opcode;
        uint64_t value;
    } results[] = {
        {SpvOpSConvert, signed_left},
        {SpvOpUConvert, left},
        {SpvOpSNegate, -left},
        {SpvOpNot, ~left},
        {SpvOpIAdd, left + right},
        {SpvOpISub, left - right},
        {SpvOpIMul, left * right},
        {SpvOpUDiv, right ? left / right : 0},
        {SpvOpUMod, right ? left % right : 0},
        {SpvOpSDiv, fold_signed_division(SpvOpSDiv, signed_left, signed_right)},
        {SpvOpSMod, fold_signed_division(SpvOpSMod, signed_left, signed_right)},
        {SpvOpShiftLeftLogical, left << (right & 63)},
        {SpvOpShiftRightLogical, left >> (right & 63)},
        {SpvOpShiftRightArithmetic, signed_left >> (right & 63)},
        {SpvOpBitwiseAnd, left & right},
        {SpvOpBitwiseOr, left | right},
        {SpvOpBitwiseXor, left ^ right},
        {SpvOpLogicalAnd, left & right},
        {SpvOpLogicalOr, left | right},
        {SpvOpLogicalNot, !left},
        {SpvOpLogicalEqual, left == right},
        {SpvOpLogicalNotEqual, left != right},
        {SpvOpIEqual, left == right},
        {SpvOpINotEqual, left != right},
        {SpvOpULessThan, left < right},
        {SpvOpULessThanEqual, left <= right},
        {SpvOpUGreaterThan, left > right},
        {SpvOpUGreaterThanEqual, left >= right},
        {SpvOpSLessThan, signed_left < signed_right},
        {SpvOpSLessThanEqual, signed_left <= signed_right},
        {SpvOpSGreaterThan, signed_left > signed_right},
        {SpvOpSGreaterThanEqual, signed_left >= signed_right},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(results); i++) {
        *result = results[i].value;
        if (results[i].opcode == opcode)
            return true;
    }
    return false;
}

static const Literal *fold_components(Translator *translator, SpvOp opcode, const CType *type,
                                      const Literal *const operands[3])
{
    if (opcode == SpvOpSelect && ctype_is_scalar(operands[0]->type))
        return operands[0]->bits ? operands[1] : operands[2];
    for (unsigned k = 0; k < 3; k++) {
        if (!ctype_is_numeric(operands[k]->type) || operands[k]->type->count != type->count)
            return NULL;
    }
    if (!ctype_is_numeric(type))
        return NULL;
    if (ctype_is_scalar(type)) {
        uint64_t bits;
        bool known = opcode == SpvOpFConvert ? fold_float_conversion(operands[0], type, &bits)
                                             : fold_scalar(opcode, operands[0], operands[1], &bits);
        return known ? new_literal(translator, type, bits) : NULL;
    }
    Literal *vector = new_composite(translator, type);
    for (unsigned i = 0; i < type->count; i++) {
        const Literal *parts[3];
        for (unsigned k = 0; k < 3; k++)
            parts[k] = literal_part(translator, operands[k], i);
        vector->parts[i] =
            fold_components(translator, opcode, ctype_part(translator, type, i), parts);
        if (!vector->parts[i])
            return NULL;
    }
    return vector;
}

static const Literal *fold_shuffle(Translator *translator, const CType *type, const uint32_t *words,
                                   unsigned count)
{
    if (!ctype_is_numeric(type) || count != 2 + type->count)
        return NULL;
    const Literal *first = translator->ids[words[0]].literal;
    const Literal *second = translator->ids[words[1]].literal;
    Literal *vector = new_composite(translator, type);
    for (unsigned i = 0; i < type->count; i++) {
        uint32_t index = words[2 + i];
        if (index >= first->type->count + second->type->count)
            return NULL;
        vector->parts[i] = index < first->type->count
                               ? literal_part(translator, first, index)
                               : literal_part(translator, second, index - first->type->count);
        if (vector->parts[i]->type != ctype_part(translator, type, i))
            return NULL;
    }
    return vector;
}

static const Literal *fold(Translator *translator, const Instruction *instruction,
                           const CType *type)
{
    SpvOp opcode = instruction->operands[0];
    const uint32_t *words = instruction->operands + 1;
    unsigned count = instruction->count - 1;
    if (opcode == SpvOpVectorShuffle)
        return fold_shuffle(translator, type, words, count);
    if (opcode == SpvOpCompositeExtract) {
        const Literal *part = translator->ids[words[0]].literal;
        for (unsigned i = 1; i < count; i++) {
            if (words[i] >= part->type->count)
                return NULL;
            part = literal_part(translator, part, words[i]);
        }
        return part;
    }
    if (opcode == SpvOpCompositeInsert)
        return NULL;
    const Literal *operands[3];
    for (unsigned i = 0; i < 3; i++)
        operands[i] = translator->ids[words[MIN(i, count - 1)]].literal;
    return fold_components(translator, opcode, type, operands);
}

static uint64_t specialise(Translator *translator, uint32_t id, uint64_t bits)
{
    const Program *program = translator->program;
    const uint32_t *number =
        binary_decoration(translator->binary, id, NO_MEMBER, SpvDecorationSpecId);
    for (size_t i = 0; number && i < program->specialization_count; i++) {
        if (program->specializations[i].id == *number)
            return program->specializations[i].bits;
    }
    return bits;
}

static bool has_constant_operands(Translator *translator, const Instruction *instruction)
{
    for (unsigned i = 0; i < instruction->count; i++) {
        if (instruction->is_id[i] && !translator->ids[instruction->operands[i]].literal)
            return false;
    }
    return true;
}

static const Literal *read_literal(Translator *translator, const Instruction *instruction)
{
    const CType *type = translator->ids[instruction->type].type;
    const uint32_t *words = instruction->operands;
    if (!type || type->scalar_count > MAX_CONSTANT_SCALARS ||
        !has_constant_operands(translator, instruction))
        return NULL;
    switch (instruction->opcode) {
    case SpvOpConstantTrue:
    case SpvOpSpecConstantTrue:
        return new_literal(translator, type, specialise(translator, instruction->result, 1));
    case SpvOpConstantFalse:
    case SpvOpSpecConstantFalse:
    case SpvOpConstantNull:
    case SpvOpUndef:
        return new_literal(translator, type, specialise(translator, instruction->result, 0));
    case SpvOpConstant:
    case SpvOpSpecConstant: {
        uint64_t bits = words[0] | (instruction->count > 1 ? (uint64_t)words[1] << 32 : 0);
        return new_literal(translator, type, specialise(translator, instruction->result, bits));
    }
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: {
        if (instruction->count != type->count)
            return NULL;
        Literal *literal = new_composite(translator, type);
        for (unsigned i = 0; i < type->count; i++)
            literal->parts[i] = translator->ids[words[i]].literal;
        return literal;
    }
    case SpvOpSpecConstantOp: {
        /* The validator does not look at the types in these. */
        const Literal *literal = fold(translator, instruction, type);
        return literal && literal->type == type ? literal : NULL;
    }
    default:
        return NULL;
    }
}

bool literal_declare(Translator *translator, const Instruction *instruction)
{
    const Literal *literal = read_literal(translator, instruction);
    if (literal)
        translator->ids[instruction->result].literal = literal;
    return literal != NULL;
}

static const char *integer_text(Translator *translator, const Literal *literal)
{
    const CType *type = literal->type;
    const char *cast =
        type->bits < 32 ? translator_format(translator, "(%s)", ctype_name(translator, type)) : "";
    const char *length = type->bits == 64 ? "l" : "";
    if (type->kind != CTYPE_SIGNED) {
        return translator_format(
            translator, literal->bits > 0xffffff ? "%s0x%" PRIx64 "u%s" : "%s%" PRIu64 "u%s", cast,
            literal->bits, length);
    }
    /* C reads the digits first, and those of the least integer need a wider type. */
    if (type->bits >= 32 && literal->bits == UINT64_C(1) << (type->bits - 1))
        return type->bits == 32 ? "INT_MIN" : "LONG_MIN";
    return translator_format(translator, "%s%" PRId64 "%s", cast, signed_value(literal), length);
}

/* Decimal only where that is exact, so that no compiler's rounding has a say. */
static const char *float_text(Translator *translator, const Literal *literal)
{
    const CType *type = literal->type;
    const char *name = ctype_name(translator, type);
    double value = float_value(literal);
    bool is_half = type->bits == 16;
    if (fabs(value) < 1e6 && value * 256 == floor(value * 256) &&
        (!is_half || translator->abilities & HAS_HALF)) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(digits, sizeof digits, "%.17g", value);
        return translator_format(translator, "%s%s%s%s", is_half ? "(half)" : "", digits,
                                 strchr(digits, '.') ? "" : ".0", type->bits < 64 ? "f" : "");
    }
    const char *bits =
        translator_format(translator, "%s0x%" PRIx64 "u%s", is_half ? "(ushort)" : "",
                          literal->bits, type->bits == 64 ? "l" : "");
    if (!isfinite(value))
        return translator_format(translator, "as_%s(%s)", name, bits);
    return translator_format(translator, "as_%s(%s/*%g*/)", name, bits, value);
}

const char *literal_text(Translator *translator, const Literal *literal)
{
    const CType *type = literal->type;
    if (type->count > 1) {
        const char *list = NULL;
        for (unsigned i = 0; i < type->count; i++) {
            const char *part = literal_text(translator, literal_part(translator, literal, i));
            list = translator_join(translator, list, ", ", part);
        }
        return translator_format(translator, "(%s)(%s)", ctype_name(translator, type), list);
    }
    if (type->kind == CTYPE_BOOL)
        return literal->bits ? "true" : "false";
    return type->kind == CTYPE_FLOAT ? float_text(translator, literal)
                                     : integer_text(translator, literal);
}
