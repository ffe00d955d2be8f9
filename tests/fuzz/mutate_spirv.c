/* Changes one instruction of a module, in ways that often leave it valid. */
#include "tests/fuzz/mutate.h"

#include "shaders/spirv/module.h"
#include "tests/fuzz/translator.h"

enum {
    BOUND_WORD = 3,
    TRIES = 64,
};

typedef struct {
    const Module *module;
    GRand *random;
    GArray *words;
} Edit;

/* Returns false, having changed nothing, if it does not apply to the instruction. */
typedef bool Mutation(const Edit *edit, const Instruction *at);

static const Instruction *any_instruction(const Edit *edit)
{
    return &edit->module->instructions[pick(edit->random, edit->module->count)];
}

static unsigned word_count(const Instruction *at)
{
    return 1 + (at->type != 0) + (at->result != 0) + at->count;
}

static uint32_t *first_word(const Edit *edit, const Instruction *at)
{
    return &g_array_index(edit->words, uint32_t, at->offset);
}

static uint32_t *operand_word(const Edit *edit, const Instruction *at, unsigned operand)
{
    return first_word(edit, at) + word_count(at) - at->count + operand;
}

/* An earlier value of the same type, or an earlier type or a label of the same kind. */
static bool replace_id(const Edit *edit, const Instruction *at, uint32_t *id)
{
    const Instruction *old = module_definition(edit->module, *id);
    for (int n = 0; n < TRIES; n++) {
        const Instruction *other = any_instruction(edit);
        if (other->result && other != old && (other < at || old > at) && other->type == old->type &&
            (old->type || other->opcode == old->opcode)) {
            *id = other->result;
            return true;
        }
    }
    return false;
}

static bool change_operand(const Edit *edit, const Instruction *at)
{
    if (at->count == 0)
        return false;
    unsigned operand = pick(edit->random, at->count);
    uint32_t *word = operand_word(edit, at, operand);
    if (at->is_id[operand])
        return replace_id(edit, at, word);
    if (g_rand_boolean(edit->random))
        *word = pick(edit->random, 2u << pick(edit->random, 7));
    else
        LLVMFuzzerMutate((uint8_t *)word, sizeof *word, sizeof *word);
    return true;
}

static bool change_type(const Edit *edit, const Instruction *at)
{
    return at->type && replace_id(edit, at, first_word(edit, at) + 1);
}

/* Opcodes of one family are neighbours. */
static bool change_opcode(const Edit *edit, const Instruction *at)
{
    if (!at->type || at->opcode < SpvOpVectorExtractDynamic)
        return false;
    *first_word(edit, at) += pick(edit->random, 17) - 8;
    return true;
}

static bool remove_instruction(const Edit *edit, const Instruction *at)
{
    return !at->result && g_array_remove_range(edit->words, at->offset, word_count(at));
}

static bool repeat_instruction(const Edit *edit, const Instruction *at)
{
    g_autofree uint32_t *copy = g_memdup2(first_word(edit, at), word_count(at) * sizeof *copy);
    if (at->result)
        copy[at->type ? 2 : 1] = g_array_index(edit->words, uint32_t, BOUND_WORD)++;
    return g_array_insert_vals(edit->words, at->offset, copy, word_count(at));
}

/* Gives a value another definition, of a kind that glslang seldom or never writes. */
static bool redefine(const Edit *edit, const Instruction *at)
{
    bool is_constant = at->opcode >= SpvOpConstantTrue && at->opcode <= SpvOpSpecConstantOp;
    if (!at->type || at->opcode == SpvOpFunction)
        return false;
    uint32_t words[] = {3 << 16 | SpvOpUndef, at->type, at->result, at->result};
    if (is_constant && g_rand_boolean(edit->random))
        words[0] = 3 << 16 | SpvOpConstantNull;
    else if (!is_constant && g_rand_boolean(edit->random) && replace_id(edit, at, &words[3]))
        words[0] = 4 << 16 | SpvOpCopyObject;
    g_array_remove_range(edit->words, at->offset, word_count(at));
    return g_array_insert_vals(edit->words, at->offset, words, words[0] >> 16);
}

static Mutation *const mutations[] = {
    change_operand, change_operand,     change_operand,     change_operand, change_opcode,
    change_opcode,  remove_instruction, repeat_instruction, change_type,    redefine,
};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    if (size < sizeof(Header))
        return size;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GBytes) code = g_bytes_new(data + sizeof(Header), size - sizeof(Header));
    Module *module = module_parse(code, NULL);
    g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
    g_array_append_vals(words, data + sizeof(Header), g_bytes_get_size(code) / sizeof(uint32_t));
    Edit edit = {module, random, words};
    for (int n = 0; module && n < TRIES; n++) {
        const Instruction *at = any_instruction(&edit);
        /* SPIRV-Tools' validator crashes on a UniformId that is moved to a constant. */
        if (at->opcode == SpvOpDecorateId)
            continue;
        if (mutations[pick(random, G_N_ELEMENTS(mutations))](&edit, at))
            break;
    }
    module_unref(module);
    if (pick(random, 8) == 0)
        memcpy(data + offsetof(Header, choices), &seed, sizeof seed);
    size = MIN(sizeof(Header) + words->len * sizeof(uint32_t), room);
    memcpy(data + sizeof(Header), words->data, size - sizeof(Header));
    return size;
}
