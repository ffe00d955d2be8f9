/* The kernel's arguments and the module's variables, which OpenCL C must hand to each helper. */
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

/* The index of the nth value, or of the nth buffer; -1 if there are fewer. */
static int find_parameter(const Program *program, bool is_value, uint64_t number)
{
    for (size_t i = 0; i < program->parameter_count; i++) {
        if ((program->parameters[i].kind == PARAMETER_VALUE) == is_value && number-- == 0)
            return i;
    }
    return -1;
}

Global *global_at(Translator *translator, const Instruction *instruction, unsigned operand)
{
    if (!instruction->is_id[operand])
        return NULL;
    Global *global = translator->ids[instruction->operands[operand]].global;
    if (!global || global->storage != SpvStorageClassPushConstant)
        return global;
    if (instruction->opcode != SpvOpAccessChain || instruction->count < 2) {
        translator_refuse(translator, "no translation to OpenCL C for a push constant block "
                                      "that is used as a whole");
        return global;
    }
    uint64_t member = literal_bits(translator, instruction, 1);
    return &translator->globals[find_parameter(translator->program, true, member)];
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
    if (block->count != 1 || block->members[0]->kind != CTYPE_ARRAY ||
        *module_decoration(module, block->id, 0, SpvDecorationOffset) != 0)
        return false;
    const CType *array = block->members[0];
    const CType *element = array->element;
    const uint32_t *stride =
        module_decoration(module, array->id, NO_MEMBER, SpvDecorationArrayStride);
    return native_layout || (ctype_is_numeric(element) && element->count != 3 && stride &&
                             *stride == element->count * element->bits / 8);
}

static Global *bind_buffer(Translator *translator, const Instruction *variable, const CType *block)
{
    const uint32_t *binding =
        module_decoration(translator->module, variable->result, NO_MEMBER, SpvDecorationBinding);
    int index = binding ? find_parameter(translator->program, false, *binding) : -1;
    if (index < 0 || block->kind != CTYPE_STRUCT || translator->globals[index].variable)
        return NULL;
    bool native_layout = translator->program->parameters[index].native_layout;
    Global *global = &translator->globals[index];
    global->variable = variable;
    global->type = block;
    global->typed = is_typed(translator, block, native_layout);
    return native_layout && !global->typed ? NULL : global;
}

static Global *bind_values(Translator *translator, const Instruction *variable, const CType *block)
{
    Global *global = NULL;
    for (unsigned member = block->count; member-- > 0;) {
        int index = find_parameter(translator->program, true, member);
        if (index < 0 || translator->globals[index].variable)
            return NULL;
        global = &translator->globals[index];
        global->variable = variable;
        global->type = block->members[member];
    }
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
    bool has_initializer = variable->count > 1;
    if (storage != SpvStorageClassPrivate && has_initializer)
        return NULL;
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

void globals_collect(Translator *translator)
{
    const Module *module = translator->module;
    size_t capacity = 2 * translator->program->parameter_count;
    for (unsigned i = 0; i < module->count; i++)
        capacity += is_global_variable(&module->instructions[i]);
    translator->globals = translator_allocate(translator, capacity * sizeof(Global));
    add_parameters(translator);
    for (unsigned i = 0; i < module->count; i++) {
        const Instruction *variable = &module->instructions[i];
        if (!is_global_variable(variable))
            continue;
        translator->ids[variable->result].global = bind_variable(translator, variable);
        if (!translator->ids[variable->result].global)
            translator_refuse_instruction(translator, variable);
    }
}

const char *global_parameter(Translator *translator, const Global *global)
{
    const char *space = global_address_space(global->storage);
    if (global->storage == SpvStorageClassPushConstant) {
        if (!global->type) {
            translator_refuse(translator, "the module does not give the type of the value %s",
                              global->name);
            return global->name;
        }
        return translator_format(translator, "%s %s", ctype_name(translator, global->type),
                                 global->name);
    }
    const char *pointee = "uchar";
    if (global_is_variable(global))
        pointee = ctype_name(translator, global->type);
    else if (global->typed)
        pointee = ctype_name(translator, global->type->members[0]->element);
    bool is_const =
        global->typed && global->storage == SpvStorageClassStorageBuffer &&
        module_decoration(translator->module, global->type->id, 0, SpvDecorationNonWritable);
    return translator_format(translator, "%s %s%s *%s", space, is_const ? "const " : "", pointee,
                             global->name);
}
