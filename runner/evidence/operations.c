#include "runner/evidence/operations.h"

#include "runner/evidence/words.h"
#include "shaders/spirv/assembly.h"

/* Every kernel has these, and so they tell none from another. */
static bool is_scaffolding(SpvOp opcode)
{
    static const SpvOp opcodes[] = {
        SpvOpFunction, SpvOpFunctionParameter, SpvOpFunctionEnd, SpvOpLabel,
        SpvOpBranch,   SpvOpSelectionMerge,    SpvOpReturn,      SpvOpLine,
        SpvOpNoLine,   SpvOpAccessChain,       SpvOpVariable,
    };
    for (size_t n = 0; n < G_N_ELEMENTS(opcodes); n++) {
        if (opcode == opcodes[n])
            return true;
    }
    return false;
}

/* A word of the instruction's assembly. That is slow to get, so each is kept under `key`. */
static const char *find_word(const Module *module, const Instruction *instruction, uint32_t key,
                             unsigned place)
{
    static GHashTable *known;
    if (!known)
        known = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    gint64 whole_key = (gint64)key << 24 | place << 16 | instruction->opcode;
    char *word = g_hash_table_lookup(known, &whole_key);
    if (!word) {
        g_autofree char *line = module_describe(module, instruction);
        g_auto(GStrv) words = g_strsplit(line, " ", -1);
        word = g_strdup(words[place < g_strv_length(words) ? place : 0]);
        g_hash_table_insert(known, g_memdup2(&whole_key, sizeof whole_key), word);
    }
    return word;
}

/* NULL for an extended instruction that computes nothing, such as debug information. */
static const char *find_name(const Module *module, const Instruction *instruction)
{
    if (instruction->opcode != SpvOpExtInst)
        return opcode_name(instruction->opcode);
    const Instruction *set = module_definition(module, instruction->operands[0]);
    return g_str_equal((const char *)set->operands, "GLSL.std.450")
               ? find_word(module, instruction, instruction->operands[1], 3)
               : NULL;
}

static const char *storage_name(SpvStorageClass storage)
{
    return storage == SpvStorageClassWorkgroup      ? "shared memory"
           : storage == SpvStorageClassPushConstant ? "push constants"
           : storage == SpvStorageClassPrivate      ? "private memory"
                                                    : NULL;
}

/* What is notable in a type, or NULL. A 32-bit integer is not. */
static const char *type_name(const Instruction *type)
{
    static const char *const integers[] = {[1] = "int8", [2] = "int16", [8] = "int64"};
    static const char *const floats[] = {[2] = "float16", [4] = "float32", [8] = "float64"};
    switch (type->opcode) {
    case SpvOpTypeInt:
        return integers[MIN(type->operands[0] / 8, 8)];
    case SpvOpTypeFloat:
        return floats[MIN(type->operands[0] / 8, 8)];
    case SpvOpTypeVector:
        return "vectors";
    case SpvOpTypeMatrix:
        return "matrices";
    case SpvOpTypeArray:
        return "arrays";
    case SpvOpTypeStruct:
        return "structs";
    case SpvOpTypePointer:
        return storage_name(type->operands[0]);
    default:
        return NULL;
    }
}

static void add_type(GHashTable *traits, const Module *module, const char *name, uint32_t id)
{
    const Instruction *type = module_definition(module, id);
    const char *subject = type_name(type);
    if (subject)
        words_add(traits, "%s on %s", name, subject);
    if (type->opcode == SpvOpTypeVector || type->opcode == SpvOpTypeMatrix)
        add_type(traits, module, name, type->operands[0]);
}

static bool is_subgroup_operation(SpvOp opcode)
{
    return opcode >= SpvOpGroupNonUniformElect && opcode <= SpvOpGroupNonUniformQuadSwap;
}

static void add_group_operation(GHashTable *traits, const char *name,
                                const Instruction *instruction)
{
    static const char *const kinds[] = {
        [SpvGroupOperationInclusiveScan] = "an inclusive scan",
        [SpvGroupOperationExclusiveScan] = "an exclusive scan",
        [SpvGroupOperationClusteredReduce] = "a clustered reduction",
    };
    uint32_t kind = instruction->count > 1 && !instruction->is_id[1] ? instruction->operands[1] : 0;
    if (kind < G_N_ELEMENTS(kinds) && kinds[kind]) {
        words_add(traits, "%s", kinds[kind]);
        words_add(traits, "%s as %s", name, kinds[kind]);
    }
}

/* `open` holds the merge instructions of the constructs that it stands in. */
static void add_place(GHashTable *traits, const Instruction *instruction, const GPtrArray *open)
{
    bool is_barrier =
        instruction->opcode == SpvOpControlBarrier || instruction->opcode == SpvOpMemoryBarrier;
    if (!is_barrier && !is_subgroup_operation(instruction->opcode))
        return;
    for (guint n = 0; n < open->len; n++) {
        bool is_loop = ((const Instruction *)open->pdata[n])->opcode == SpvOpLoopMerge;
        words_add(traits, "%s in a %s",
                  is_barrier ? opcode_name(instruction->opcode) : "a subgroup operation",
                  is_loop ? "loop" : "branch");
    }
}

static void add_operation(GHashTable *traits, const Module *module, const Instruction *instruction)
{
    const char *name = is_scaffolding(instruction->opcode) ? NULL : find_name(module, instruction);
    if (!name)
        return;
    if (instruction->opcode != SpvOpLoad && instruction->opcode != SpvOpStore)
        words_add(traits, "%s", name);
    if (instruction->opcode == SpvOpFunctionCall)
        return;
    if (instruction->type)
        add_type(traits, module, name, instruction->type);
    for (unsigned n = 0; n < instruction->count; n++) {
        const Instruction *operand =
            instruction->is_id[n] ? module_definition(module, instruction->operands[n]) : NULL;
        if (operand && operand->type)
            add_type(traits, module, name, operand->type);
    }
    if (is_subgroup_operation(instruction->opcode))
        add_group_operation(traits, name, instruction);
}

static void follow_constructs(GPtrArray *open, const Instruction *instruction)
{
    if (instruction->opcode == SpvOpSelectionMerge || instruction->opcode == SpvOpLoopMerge)
        g_ptr_array_add(open, (void *)instruction);
    for (guint n = 0; instruction->opcode == SpvOpLabel && n < open->len; n++) {
        if (((const Instruction *)open->pdata[n])->operands[0] == instruction->result)
            g_ptr_array_set_size(open, (int)n);
    }
}

void operations_add(GHashTable *traits, const Module *module)
{
    g_autofree bool *used = module_find_used(module);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    bool runs = false;
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        if (at->opcode == SpvOpDecorate && at->operands[1] == SpvDecorationBuiltIn &&
            used[at->operands[0]])
            words_add(traits, "the built-in %s", find_word(module, at, at->operands[2], 3));
        if (at->opcode == SpvOpFunction)
            runs = used[at->result];
        if (!runs)
            continue;
        follow_constructs(open, at);
        add_operation(traits, module, at);
        add_place(traits, at, open);
    }
}
