/* Putting vectors, arrays and structs together, taking them apart, and changing their types. */
#include "shaders/translate/translator.h"

static const char *vector_of(Translator *translator, const CType *type, const char *list)
{
    return translator_format(translator, "(%s)(%s)", ctype_name(translator, type), list);
}

static void emit_construct(Translator *translator, const Instruction *instruction)
{
    const CType *type = ctype_of(translator, instruction->result);
    if (ctype_is_numeric(type)) {
        const char *list = NULL;
        for (unsigned i = 0; i < instruction->count; i++) {
            Operand part = operand_take(translator, instruction->operands[i]);
            list = translator_join(translator, list, ", ", part.text);
        }
        result_define(translator, instruction->result, vector_of(translator, type, list));
        return;
    }
    /* Specialisation may have changed the length of an array. */
    if (instruction->count != type->count) {
        translator_refuse_instruction(translator, instruction);
        return;
    }
    Operand whole = result_declare(translator, instruction->result);
    for (unsigned i = 0; i < instruction->count; i++) {
        Operand part = operand_take(translator, instruction->operands[i]);
        emit_line(translator, "%s = %s;", operand_part(translator, whole, i).text, part.text);
    }
}

static Operand follow(Translator *translator, Operand whole, const Instruction *instruction,
                      unsigned first_index)
{
    for (unsigned i = first_index; i < instruction->count; i++)
        whole = operand_part(translator, whole, instruction->operands[i]);
    return whole;
}

static void emit_extract(Translator *translator, const Instruction *instruction)
{
    Operand whole = operand_take(translator, instruction->operands[0]);
    result_define(translator, instruction->result, follow(translator, whole, instruction, 1).text);
}

static void emit_insert(Translator *translator, const Instruction *instruction)
{
    Operand part = operand_take(translator, instruction->operands[0]);
    Operand before = operand_take(translator, instruction->operands[1]);
    Operand whole = result_declare(translator, instruction->result);
    emit_line(translator, "%s = %s;", whole.text, before.text);
    emit_line(translator, "%s = %s;", follow(translator, whole, instruction, 2).text, part.text);
}

static void emit_shuffle(Translator *translator, const Instruction *instruction)
{
    const CType *type = ctype_of(translator, instruction->result);
    const uint32_t *indexes = instruction->operands + 2;
    Operand first = operand_take_simple(translator, instruction->operands[0]);
    Operand second = instruction->operands[1] == instruction->operands[0]
                         ? first
                         : operand_take_simple(translator, instruction->operands[1]);
    unsigned split = first.type->count;
    char swizzle[MAX_COMPONENTS + 1] = "";
    const char *list = NULL;
    for (unsigned i = 0; i < type->count; i++) {
        /* The largest index asks for any value. */
        unsigned index = indexes[i] == UINT32_MAX ? 0 : indexes[i];
        Operand part = index < split ? operand_part(translator, first, index)
                                     : operand_part(translator, second, index - split);
        list = translator_join(translator, list, ", ", part.text);
        swizzle[i] = index < split ? "xyzw"[index] : '\0';
    }
    result_define(translator, instruction->result,
                  strlen(swizzle) == type->count
                      ? translator_format(translator, "%s.%s",
                                          operand_enclose(translator, first.text), swizzle)
                      : vector_of(translator, type, list));
}

static bool is_same_type(Translator *translator, const CType *one, const CType *other)
{
    return g_str_equal(ctype_name(translator, one), ctype_name(translator, other));
}

static void copy_parts(Translator *translator, Operand target, Operand source)
{
    if (is_same_type(translator, target.type, source.type)) {
        emit_line(translator, "%s = %s;", target.text, source.text);
        return;
    }
    for (unsigned i = 0; i < target.type->count; i++)
        copy_parts(translator, operand_part(translator, target, i),
                   operand_part(translator, source, i));
}

/* Types that differ only in layout are one type in OpenCL C, unless their names differ too. */
static void emit_copy(Translator *translator, const Instruction *instruction)
{
    Operand value = operand_take(translator, instruction->operands[0]);
    if (is_same_type(translator, ctype_of(translator, instruction->result), value.type)) {
        result_define(translator, instruction->result, value.text);
        return;
    }
    if (value.type->scalar_count > MAX_SPELT_SCALARS) {
        translator_refuse_instruction(translator, instruction);
        return;
    }
    value = operand_simplify(translator, value);
    copy_parts(translator, result_declare(translator, instruction->result), value);
}

static void emit_bitcast(Translator *translator, const Instruction *instruction)
{
    Operand value = operand_take(translator, instruction->operands[0]);
    const CType *type = ctype_of(translator, instruction->result);
    if (!ctype_is_numeric(type) || !ctype_is_numeric(value.type))
        translator_refuse_instruction(translator, instruction);
    result_define(translator, instruction->result,
                  operand_expand(translator, "as_$T($1)", type, &value));
}

static void emit_undefined(Translator *translator, const Instruction *instruction)
{
    if (!literal_declare(translator, instruction))
        translator_refuse_instruction(translator, instruction);
}

static const struct {
    SpvOp opcode;
    void (*emit)(Translator *translator, const Instruction *instruction);
} emitters[] = {
    {SpvOpCompositeConstruct, emit_construct},
    {SpvOpCompositeExtract, emit_extract},
    {SpvOpCompositeInsert, emit_insert},
    {SpvOpVectorShuffle, emit_shuffle},
    {SpvOpCopyObject, emit_copy},
    {SpvOpCopyLogical, emit_copy},
    {SpvOpBitcast, emit_bitcast},
    {SpvOpUndef, emit_undefined},
};

bool emit_composite(Translator *translator, const Instruction *instruction)
{
    for (size_t i = 0; i < G_N_ELEMENTS(emitters); i++) {
        if (emitters[i].opcode == instruction->opcode) {
            emitters[i].emit(translator, instruction);
            return true;
        }
    }
    return false;
}
