#include "shaders/glsl/workarounds.h"

#include <math.h>
#include <spirv/unified1/GLSL.std.450.h>

#include "shaders/spirv/numbers.h"

/* Of OpExtInst. */
enum {
    FUNCTION_OPERAND = 1,
    FIRST_ARGUMENT = 2,
};

static const struct {
    SpvOp type;
    uint32_t width;
    SpvCapability capability;
} narrow_types[] = {
    {SpvOpTypeInt, 8, SpvCapabilityInt8},
    {SpvOpTypeInt, 16, SpvCapabilityInt16},
    {SpvOpTypeFloat, 16, SpvCapabilityFloat16},
};

bool glslang_overstates_requirements(const Module *module)
{
    return module->version == SPIRV_VERSION(0) &&
           module_has_capability(module, SpvCapabilityUniformAndStorageBuffer8BitAccess);
}

/* Storage capabilities allow only loads, stores and conversions of a narrow type. */
static bool computes_with(const Module *module, SpvOp opcode, uint32_t width)
{
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpExtInst));) {
        for (uint32_t n = FIRST_ARGUMENT; n < at->count; n++) {
            const Instruction *type = module_component_type(module, at->operands[n]);
            if (type->opcode == opcode && type->operands[0] == width)
                return true;
        }
    }
    return false;
}

static bool finds_bit_in_other_width(const Module *module)
{
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpExtInst));) {
        const Instruction *set = module_definition(module, at->operands[0]);
        if (g_str_equal((const char *)set->operands, "GLSL.std.450") &&
            at->operands[FUNCTION_OPERAND] == GLSLstd450FindILsb &&
            module_component_type(module, at->operands[FIRST_ARGUMENT])->operands[0] != 32)
            return true;
    }
    return false;
}

bool glslang_check(const Module *module, SourceLine place, GError **error)
{
    return !finds_bit_in_other_width(module) ||
           shader_fail(error, SHADER_ERROR_INVALID, place,
                       "SPIR-V defines findLSB only for 32-bit operands");
}

/* SPIR-V takes every index as signed, so a uint8_t of 200 would be -56. */
static void widen_indexes(Editor *editor, const Module *module, const Instruction *chain)
{
    for (unsigned n = 1; n < chain->count; n++) {
        const Instruction *type = module_type_of(module, chain->operands[n]);
        if (type->opcode == SpvOpTypeInt && type->operands[0] < 32 && !type->operands[1])
            editor_set_word(editor, &chain->operands[n],
                            editor_compute(editor, chain, SpvOpUConvert,
                                           editor_uint_type(editor, 1), WORDS(chain->operands[n])));
    }
}

/* The zeros and ones with which it fills out a matrix of halves are floats. */
static void narrow_constituents(Editor *editor, const Module *module, const Instruction *vector)
{
    const Instruction *half = module_component_type(module, vector->result);
    if (half->opcode != SpvOpTypeFloat || half->operands[0] != 16)
        return;
    for (unsigned n = 0; n < vector->count; n++) {
        const Instruction *part = module_definition(module, vector->operands[n]);
        if (part->opcode != SpvOpConstant || part->type == half->result)
            continue;
        uint32_t bits = float_encode(float_decode(part->operands[0], 32), 16);
        editor_set_word(editor, &vector->operands[n],
                        editor_declare(editor, SpvOpConstant, half->result, WORDS(bits)));
        editor_add_capability(editor, SpvCapabilityFloat16);
    }
}

void glslang_correct(Editor *editor, const Module *module)
{
    for (size_t n = 0; n < G_N_ELEMENTS(narrow_types); n++) {
        if (computes_with(module, narrow_types[n].type, narrow_types[n].width))
            editor_add_capability(editor, narrow_types[n].capability);
    }
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpAccessChain));)
        widen_indexes(editor, module, at);
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpCompositeConstruct));)
        narrow_constituents(editor, module, at);
}

static bool is_word_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '.';
}

/* What to write for the number that starts a word, whose end is given; NULL to leave it. */
static const char *rounded_literal(const char *word, char **end)
{
    double value = g_ascii_strtod(word, end);
    bool is_half = g_ascii_strncasecmp(*end, "hf", 2) == 0;
    const char *after = *end + (is_half ? 2 : g_ascii_tolower(**end) == 'f');
    size_t digits = strspn(word, "0123456789");
    bool is_float = word + digits < *end && g_ascii_tolower(word[digits]) != 'x';
    if (!is_float || is_word_character(*after))
        return NULL;
    unsigned width = is_half ? 16 : 32;
    double rounded = float_decode(float_encode(value, width), width);
    return isinf(rounded) ? "1e999" : rounded == 0 && value != 0 ? "0.0" : NULL;
}

void glslang_append_line(GString *text, const char *line)
{
    const char *copied = line;
    for (const char *at = line; *at; at++) {
        bool starts_number =
            (g_ascii_isdigit(*at) || *at == '.') && (at == line || !is_word_character(at[-1]));
        char *end;
        const char *literal = starts_number ? rounded_literal(at, &end) : NULL;
        if (!literal)
            continue;
        g_string_append(g_string_append_len(text, copied, at - copied), literal);
        copied = end;
        at = end - 1;
    }
    g_string_append(text, copied);
}
