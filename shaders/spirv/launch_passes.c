/* The passes that add code to the start of a kernel. */
#include "shaders/spirv/editor.h"
#include "shaders/spirv/passes.h"

enum {
    LANE_WORDS = 3
};

typedef struct {
    const Module *module;
    Editor *editor;
    const Instruction *start;
} Prologue;

static Prologue prologue_start(const Module *module)
{
    return (Prologue){module, editor_new(module), module_entry_start(module)};
}

static uint32_t compute(const Prologue *prologue, SpvOp opcode, unsigned components, Words operands)
{
    return editor_compute(prologue->editor, prologue->start, opcode,
                          editor_uint_type(prologue->editor, components), operands);
}

static uint32_t add_builtin(Editor *editor, SpvBuiltIn builtin, uint32_t type)
{
    uint32_t variable = editor_add_variable(editor, SpvStorageClassInput, type);
    editor_annotate(editor, SpvOpDecorate, WORDS(variable, SpvDecorationBuiltIn, builtin));
    return variable;
}

/* As unsigned, although the module may have declared it signed. */
static uint32_t load_builtin(const Prologue *prologue, SpvBuiltIn builtin, unsigned components)
{
    Editor *editor = prologue->editor;
    uint32_t type = editor_uint_type(editor, components);
    const Instruction *own = module_builtin(prologue->module, builtin);
    if (!own)
        return compute(prologue, SpvOpLoad, components, WORDS(add_builtin(editor, builtin, type)));
    editor_list_variable(editor, own->result, SpvStorageClassInput);
    uint32_t declared = module_pointee(prologue->module, own->result)->result;
    uint32_t value =
        editor_compute(editor, prologue->start, SpvOpLoad, declared, WORDS(own->result));
    return declared == type ? value : compute(prologue, SpvOpBitcast, components, WORDS(value));
}

static uint32_t with_constant(const Prologue *prologue, SpvOp opcode, uint32_t value,
                              uint32_t constant)
{
    return compute(prologue, opcode, 1, WORDS(value, editor_uint(prologue->editor, constant)));
}

/* Sizes are constants, and axes of one left out, so that the index rests on few built-ins. */
static uint32_t invocation_index(const Prologue *prologue, const LaunchShape *shape)
{
    uint32_t id = load_builtin(prologue, SpvBuiltInGlobalInvocationId, 3);
    uint32_t sum = 0;
    uint32_t factor = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t extent = shape->local[axis] * shape->groups[axis];
        if (axis > 0 && extent <= 1)
            continue;
        uint32_t term = compute(prologue, SpvOpCompositeExtract, 1, WORDS(id, axis));
        if (shape->offset[axis])
            term =
                with_constant(prologue, SpvOpISub, term, shape->offset[axis] * shape->local[axis]);
        sum = axis == 0 ? term
                        : compute(prologue, SpvOpIAdd, 1,
                                  WORDS(sum, with_constant(prologue, SpvOpIMul, term, factor)));
        factor *= extent;
    }
    return sum;
}

static uint32_t add_record(Editor *editor, uint32_t binding)
{
    uint32_t array =
        editor_declare(editor, SpvOpTypeRuntimeArray, 0, WORDS(editor_uint_type(editor, 1)));
    uint32_t block = editor_declare(editor, SpvOpTypeStruct, 0, WORDS(array));
    uint32_t variable = editor_add_variable(editor, SpvStorageClassStorageBuffer, block);
    editor_annotate(editor, SpvOpDecorate, WORDS(array, SpvDecorationArrayStride, 4));
    editor_annotate(editor, SpvOpMemberDecorate, WORDS(block, 0, SpvDecorationOffset, 0));
    editor_annotate(editor, SpvOpDecorate, WORDS(block, SpvDecorationBlock));
    editor_annotate(editor, SpvOpDecorate, WORDS(variable, SpvDecorationDescriptorSet, 0));
    editor_annotate(editor, SpvOpDecorate, WORDS(variable, SpvDecorationBinding, binding));
    return variable;
}

Module *pass_record_lanes(const Module *module, const LaunchShape *shape, uint32_t binding)
{
    static const SpvBuiltIn builtins[LANE_WORDS] = {
        SpvBuiltInSubgroupId, SpvBuiltInSubgroupLocalInvocationId, SpvBuiltInSubgroupSize};
    Prologue prologue = prologue_start(module);
    Editor *editor = prologue.editor;
    editor_set_word(editor, &module->words[SPIRV_VERSION_WORD],
                    MAX(module->version, SPIRV_VERSION(3)));
    editor_add_capability(editor, SpvCapabilityGroupNonUniform);
    uint32_t record = add_record(editor, binding);
    uint32_t pointer_type =
        editor_pointer_type(editor, SpvStorageClassStorageBuffer, editor_uint_type(editor, 1));
    uint32_t member = editor_uint(editor, 0);
    uint32_t first =
        with_constant(&prologue, SpvOpIMul, invocation_index(&prologue, shape), LANE_WORDS);
    for (unsigned n = 0; n < LANE_WORDS; n++) {
        uint32_t index = n ? with_constant(&prologue, SpvOpIAdd, first, n) : first;
        uint32_t value = load_builtin(&prologue, builtins[n], 1);
        uint32_t pointer = editor_compute(editor, prologue.start, SpvOpAccessChain, pointer_type,
                                          WORDS(record, member, index));
        editor_insert(editor, prologue.start, SpvOpStore, WORDS(pointer, value));
    }
    return editor_finish(editor);
}

static uint32_t uint_vector(Editor *editor, const uint32_t values[3])
{
    uint32_t parts[3];
    for (unsigned axis = 0; axis < 3; axis++)
        parts[axis] = editor_uint(editor, values[axis]);
    return editor_declare(editor, SpvOpConstantComposite, editor_uint_type(editor, 3),
                          (Words){parts, 3});
}

static const Instruction *find_push_constants(const Module *module)
{
    const Instruction *at = module_next(module, NULL, SpvOpVariable);
    while (at && at->operands[0] != SpvStorageClassPushConstant)
        at = module_next(module, at, SpvOpVariable);
    return at;
}

/* An entry point may use only one block of push constants, so the module's own grows. */
static uint32_t load_first_group(const Prologue *prologue, uint32_t offset)
{
    Editor *editor = prologue->editor;
    uint32_t type = editor_uint_type(editor, 3);
    const Instruction *own = find_push_constants(prologue->module);
    uint32_t variable, block, member = 0;
    if (own) {
        const Instruction *old = module_pointee(prologue->module, own->result);
        g_autoptr(GArray) words = g_array_new(false, false, sizeof(uint32_t));
        g_array_append_vals(words, old->operands - 1, old->count + 1);
        g_array_append_val(words, type);
        editor_insert(editor, old, SpvOpTypeStruct, (Words){(uint32_t *)words->data, words->len});
        editor_remove(editor, old);
        variable = own->result;
        block = old->result;
        member = old->count;
        editor_list_variable(editor, variable, SpvStorageClassPushConstant);
    } else {
        block = editor_declare(editor, SpvOpTypeStruct, 0, WORDS(type));
        variable = editor_add_variable(editor, SpvStorageClassPushConstant, block);
        editor_annotate(editor, SpvOpDecorate, WORDS(block, SpvDecorationBlock));
    }
    editor_annotate(editor, SpvOpMemberDecorate, WORDS(block, member, SpvDecorationOffset, offset));
    uint32_t pointer_type = editor_pointer_type(editor, SpvStorageClassPushConstant, type);
    uint32_t pointer = editor_compute(editor, prologue->start, SpvOpAccessChain, pointer_type,
                                      WORDS(variable, editor_uint(editor, member)));
    return compute(prologue, SpvOpLoad, 3, WORDS(pointer));
}

/* A private variable that holds `value` takes the built-in's place, in every function. */
static void replace_builtin(const Prologue *prologue, const Instruction *builtin, uint32_t value)
{
    const Module *module = prologue->module;
    Editor *editor = prologue->editor;
    uint32_t type = module_pointee(module, builtin->result)->result;
    uint32_t variable = editor_add_variable(editor, SpvStorageClassPrivate, type);
    if (type != editor_uint_type(editor, 3))
        value = editor_compute(editor, prologue->start, SpvOpBitcast, type, WORDS(value));
    editor_insert(editor, prologue->start, SpvOpStore, WORDS(variable, value));
    for (const Instruction *at = module_next(module, NULL, SpvOpFunction);
         at < module->instructions + module->count; at++) {
        for (unsigned n = 0; n < at->count; n++) {
            if (at->is_id[n] && at->operands[n] == builtin->result)
                editor_set_word(editor, &at->operands[n], variable);
        }
        if (at->type && module_pointer_root(module, at->result) == builtin)
            editor_set_word(editor, &module->words[at->offset + 1],
                            editor_pointer_type(editor, SpvStorageClassPrivate,
                                                module_pointee(module, at->result)->result));
    }
}

static void shift_builtin(const Prologue *prologue, SpvBuiltIn builtin, uint32_t shift)
{
    const Instruction *own = module_builtin(prologue->module, builtin);
    if (own)
        replace_builtin(
            prologue, own,
            compute(prologue, SpvOpIAdd, 3, WORDS(load_builtin(prologue, builtin, 3), shift)));
}

Module *pass_split_launch(const Module *module, const LaunchShape *shape, uint32_t offset)
{
    Prologue prologue = prologue_start(module);
    uint32_t first = load_first_group(&prologue, offset);
    uint32_t local = uint_vector(prologue.editor, shape->local);
    shift_builtin(&prologue, SpvBuiltInWorkgroupId, first);
    shift_builtin(&prologue, SpvBuiltInGlobalInvocationId,
                  compute(&prologue, SpvOpIMul, 3, WORDS(first, local)));
    const Instruction *count = module_builtin(module, SpvBuiltInNumWorkgroups);
    if (count)
        replace_builtin(&prologue, count, uint_vector(prologue.editor, shape->groups));
    return editor_finish(prologue.editor);
}
