/* The kernel's arguments and the module's variables, which OpenCL C must hand to each helper. */
#include "shaders/spirv/requirements.h"
#include "shaders/translate/translator.h"

const char *global_address_space(SpvStorageClass storage)
{
    switch (storage) {
    case SpvStorageClassStorageBuffer:
        return "global";
    case SpvStorageClassUniform:
        return "constant";
    case SpvStorageClassWorkgroup:
        return "local";
    default:
        return "private";
    }
}

bool global_is_variable(const Global *global)
{
    return global->storage == SpvStorageClassPrivate || global->storage == SpvStorageClassWorkgroup;
}

Global *global_size_of(Translator *translator, const Global *buffer)
{
    return &translator
                ->globals[buffer - translator->globals + translator->program->parameter_count];
}

static Global *find_value(Translator *translator, uint32_t offset)
{
    const Program *program = translator->program;
    for (size_t i = 0; i < program->parameter_count; i++) {
        const Parameter *parameter = &program->parameters[i];
        if (parameter->kind == PARAMETER_VALUE && parameter->offset == offset)
            return &translator->globals[i];
    }
    return NULL;
}

static Global *find_buffer(Translator *translator, uint32_t set, uint32_t binding)
{
    const Program *program = translator->program;
    Global *first = NULL;
    for (size_t i = 0; i < program->parameter_count; i++) {
        const Parameter *parameter = &program->parameters[i];
        if (parameter->kind == PARAMETER_VALUE || parameter->set != set ||
            parameter->binding != binding)
            continue;
        first = first ? first : &translator->globals[i];
        first->element_count = &translator->globals[i] - first + 1;
    }
    return first;
}

static const Parameter *parameter_of(Translator *translator, const Global *global)
{
    return &translator->program->parameters[global - translator->globals];
}

Global *global_value(Translator *translator, const CType *block, unsigned member)
{
    uint32_t offset = ctype_offset(translator, block, member);
    Global *value = find_value(translator, offset);
    if (!value)
        translator_refuse(translator, "no value is given for the push constant at offset %u",
                          offset);
    return value ? value : translator->globals;
}

static void note(Translator *translator, Global *global, unsigned count, bool *uses_global)
{
    for (unsigned i = 0; i < count; i++) {
        global[i].used = true;
        uses_global[global + i - translator->globals] = true;
    }
}

static void note_values(Translator *translator, const Instruction *instruction, const CType *block,
                        bool *uses_global)
{
    bool names_one = pointer_is_derived(translator, instruction) && instruction->count > 1;
    uint64_t named = names_one ? literal_bits(translator, instruction, 1) : 0;
    for (unsigned member = 0; member < block->count; member++) {
        if (!names_one || member == named)
            note(translator, global_value(translator, block, member), 1, uses_global);
    }
}

void globals_note(Translator *translator, const Instruction *instruction, bool *uses_global)
{
    for (unsigned i = 0; i < instruction->count; i++) {
        uint32_t id = instruction->operands[i];
        Global *global = instruction->is_id[i] ? translator->ids[id].global : NULL;
        if (global && global->storage == SpvStorageClassPushConstant)
            note_values(translator, instruction, ctype_of(translator, id)->element, uses_global);
        else if (global)
            note(translator, global, MAX(global->element_count, 1), uses_global);
    }
    if (instruction->opcode != SpvOpArrayLength)
        return;
    const Instruction *root = module_pointer_root(translator->module, instruction->operands[0]);
    Global *buffer = translator->ids[root->result].global;
    if (buffer && buffer->element_count)
        note(translator, global_size_of(translator, buffer), buffer->element_count, uses_global);
}

static void add_parameters(Translator *translator)
{
    static const SpvStorageClass storage[] = {
        [PARAMETER_STORAGE] = SpvStorageClassStorageBuffer,
        [PARAMETER_UNIFORM] = SpvStorageClassUniform,
        [PARAMETER_VALUE] = SpvStorageClassPushConstant,
    };
    const Program *program = translator->program;
    for (size_t i = 0; i < program->parameter_count; i++) {
        const Parameter *parameter = &program->parameters[i];
        translator->globals[translator->global_count++] = (Global){
            .name = identifier_claim(translator, translator->file_names, parameter->name),
            .storage = storage[parameter->kind],
        };
    }
    for (size_t i = 0; i < program->parameter_count; i++) {
        const char *wish = translator_format(translator, "%s_bytes", translator->globals[i].name);
        translator->globals[translator->global_count++] = (Global){
            .name = identifier_claim(translator, translator->file_names, wish),
            .type = ctype_numeric(translator, CTYPE_UNSIGNED, 32, 1),
            .storage = SpvStorageClassPushConstant,
        };
    }
}

/* Whether a block is one array that OpenCL C's own types lay out as the module says. */
static bool is_typed(Translator *translator, const CType *block, bool native_layout)
{
    const Module *module = translator->module;
    if (block->kind != CTYPE_STRUCT || block->count != 1 ||
        block->members[0]->kind != CTYPE_ARRAY || ctype_offset(translator, block, 0) != 0)
        return false;
    const CType *array = block->members[0];
    const CType *element = array->element;
    const uint32_t *stride =
        module_decoration(module, array->id, NO_MEMBER, SpvDecorationArrayStride);
    return native_layout || (ctype_is_numeric(element) && element->count != 3 && stride &&
                             *stride == element->count * element->bits / 8);
}

static bool may_write(Translator *translator, const Instruction *variable)
{
    const Module *module = translator->module;
    const CType *block = ctype_of(translator, variable->result)->element;
    block = block->kind == CTYPE_ARRAY ? block->element : block;
    if (module_decoration(module, variable->result, NO_MEMBER, SpvDecorationNonWritable))
        return false;
    for (unsigned i = 0; i < block->count; i++) {
        if (!module_decoration(module, block->id, i, SpvDecorationNonWritable))
            return true;
    }
    return false;
}

static Global *bind_buffer(Translator *translator, const Instruction *variable, const CType *type)
{
    const Module *module = translator->module;
    const uint32_t *set =
        module_decoration(module, variable->result, NO_MEMBER, SpvDecorationDescriptorSet);
    const uint32_t *binding =
        module_decoration(module, variable->result, NO_MEMBER, SpvDecorationBinding);
    Global *global = set && binding ? find_buffer(translator, *set, *binding) : NULL;
    if (!global || (type->kind == CTYPE_ARRAY ? type->element : type)->kind != CTYPE_STRUCT)
        return NULL;
    if (global->variable) {
        /* A compiler may take pointers to different types for distinct, unless they are volatile.
         */
        global->is_punned |=
            global->storage == SpvStorageClassStorageBuffer &&
            (may_write(translator, variable) || may_write(translator, global->variable));
        translator->has_volatile_buffers |= global->is_punned;
        global->typed = false;
        return global;
    }
    bool native_layout = parameter_of(translator, global)->native_layout;
    global->variable = variable;
    global->type = type;
    global->typed = global->element_count == 1 && is_typed(translator, type, native_layout);
    return native_layout && !global->typed ? NULL : global;
}

static Global *bind_values(Translator *translator, const Instruction *variable, const CType *block)
{
    Global *first = NULL;
    for (unsigned member = 0; block->kind == CTYPE_STRUCT && member < block->count; member++) {
        Global *global = find_value(translator, ctype_offset(translator, block, member));
        if (!global)
            continue;
        if (global->variable)
            return NULL;
        global->variable = variable;
        global->type = block->members[member];
        first = first ? first : global;
    }
    return first;
}

/* Blocks in shared memory alias one another, so they are views of one array. */
static Global *bind_shared_block(Translator *translator, const Instruction *variable)
{
    enum {
        UNIT_BYTES = 8
    };
    Global *global = translator->globals;
    while (global < translator->globals + translator->global_count && !global->is_blocks)
        global++;
    if (global == translator->globals + translator->global_count) {
        Requirements requirements = requirements_read(translator->declared);
        g_free(requirements.unsupported);
        CType *array = translator_allocate(translator, sizeof *array);
        *array = (CType){CTYPE_ARRAY,
                         .count = MIN(requirements.shared_bytes - 1, INT32_MAX) / UNIT_BYTES + 1,
                         .element = ctype_numeric(translator, CTYPE_UNSIGNED, 32, 2)};
        *global = (Global){identifier_claim(translator, translator->file_names, "blocks"),
                           array,
                           variable,
                           SpvStorageClassWorkgroup,
                           .is_punned = true,
                           .is_blocks = true};
        translator->global_count++;
    }
    if (variable->count > 1)
        global->variable = variable;
    return global;
}

static Global *bind_variable(Translator *translator, const Instruction *variable)
{
    SpvStorageClass storage = variable->operands[0];
    const CType *type = ctype_of(translator, variable->result)->element;
    if (storage == SpvStorageClassStorageBuffer || storage == SpvStorageClassUniform)
        return bind_buffer(translator, variable, type);
    if (storage == SpvStorageClassPushConstant)
        return bind_values(translator, variable, type);
    SpvOp initializer = variable->count > 1
                            ? module_definition(translator->module, variable->operands[1])->opcode
                            : SpvOpConstantNull;
    if (storage == SpvStorageClassWorkgroup ? initializer != SpvOpConstantNull
                                            : initializer == SpvOpVariable)
        return NULL;
    if (storage == SpvStorageClassWorkgroup &&
        module_decoration(translator->module, type->id, NO_MEMBER, SpvDecorationBlock))
        return bind_shared_block(translator, variable);
    const char *name = module_name(translator->module, variable->result, NO_MEMBER);
    Global *global = &translator->globals[translator->global_count++];
    *global = (Global){identifier_claim(translator, translator->file_names, name), type, variable,
                       storage};
    return global;
}

static bool is_global_variable(const Instruction *instruction)
{
    return instruction->opcode == SpvOpVariable &&
           instruction->operands[0] != SpvStorageClassFunction &&
           instruction->operands[0] != SpvStorageClassInput;
}

/* For each id, whether a function names it. */
static bool *find_used(const Module *module)
{
    bool *used = g_new0(bool, module->bound);
    for (const Instruction *at = module_next(module, NULL, SpvOpFunction);
         at < module->instructions + module->count; at++) {
        for (unsigned i = 0; i < at->count; i++) {
            if (at->is_id[i])
                used[at->operands[i]] = true;
        }
    }
    module_mark_zeroed_shared(module, used);
    return used;
}

void globals_collect(Translator *translator)
{
    const Module *module = translator->module;
    size_t capacity = 2 * translator->program->parameter_count;
    for (unsigned i = 0; i < module->count; i++)
        capacity += is_global_variable(&module->instructions[i]);
    translator->globals = translator_allocate(translator, capacity * sizeof(Global));
    add_parameters(translator);
    g_autofree bool *used = find_used(module);
    for (unsigned i = 0; i < module->count; i++) {
        const Instruction *variable = &module->instructions[i];
        if (!is_global_variable(variable))
            continue;
        /* Even unused, the push constant block gives the types of the kernel's arguments. */
        if (used[variable->result] || variable->operands[0] == SpvStorageClassPushConstant)
            translator->ids[variable->result].global = bind_variable(translator, variable);
        if (used[variable->result] && !translator->ids[variable->result].global)
            translator_refuse_instruction(translator, variable);
    }
}

/* For an argument that the module does not know, any type of its size will do. */
static const char *type_of_size(Translator *translator, uint32_t size)
{
    static const char *const names[] = {"uchar", "ushort", "uint",  "uint2",
                                        "uint4", "uint8",  "uint16"};
    unsigned index = g_bit_storage(size) - 1;
    if (index < G_N_ELEMENTS(names) && size == 1U << index)
        return names[index];
    return ctype_define_struct(translator, "unused",
                               translator_format(translator, "    uchar bytes[%u];\n", size));
}

const char *global_parameter(Translator *translator, const Global *global)
{
    const char *space = global_address_space(global->storage);
    if (global->storage == SpvStorageClassPushConstant) {
        const char *type =
            global->type ? ctype_name(translator, global->type)
                         : type_of_size(translator, parameter_of(translator, global)->native_size);
        return translator_format(translator, "%s %s", type, global->name);
    }
    if (global_is_variable(global)) {
        CType pointer = {CTYPE_POINTER, .element = global->type, .storage = global->storage};
        return ctype_declaration(translator, &pointer, global->name);
    }
    const char *pointee =
        global->typed ? ctype_name(translator, global->type->members[0]->element) : "uchar";
    bool is_const =
        global->typed && global->storage == SpvStorageClassStorageBuffer &&
        module_decoration(translator->module, global->type->id, 0, SpvDecorationNonWritable);
    return translator_format(translator, "%s %s%s *%s", space, is_const ? "const " : "", pointee,
                             global->name);
}
