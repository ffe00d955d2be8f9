/* Constants as OpenCL C's literals. */
#include "shaders/spirv/numbers.h"
#include "shaders/translate/translator.h"

#include <inttypes.h>
#include <math.h>

static const Literal *new_literal(Translator *translator, const CType *type,
                                  const Constant *constant)
{
    Literal *literal = translator_allocate(translator, sizeof *literal);
    *literal = (Literal){type, constant ? constant->bits : 0,
                         constant && constant->parts ? constant : NULL};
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
    return new_literal(translator, ctype_part(translator, literal->type, index),
                       literal->composite ? literal->composite->parts[index] : NULL);
}

bool literal_declare(Translator *translator, const Instruction *instruction)
{
    const CType *type = translator->ids[instruction->type].type;
    const Constant *constant = translator->declared->constants[instruction->result];
    if (!constant || !type || type->scalar_count > MAX_SPELT_SCALARS)
        return false;
    translator->ids[instruction->result].literal = new_literal(translator, type, constant);
    return true;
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
    return translator_format(translator, "%s%" PRId64 "%s", cast,
                             sign_extend(literal->bits, type->bits), length);
}

/* Decimal only where that is exact, so that no compiler's rounding has a say. */
static const char *float_text(Translator *translator, const Literal *literal)
{
    const CType *type = literal->type;
    const char *name = ctype_name(translator, type);
    double value = float_decode(literal->bits, type->bits);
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
    if (type->kind == CTYPE_POINTER)
        return translator_format(translator, "(%s)0", ctype_name(translator, type));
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
