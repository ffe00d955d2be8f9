/* The kernel and its helpers: who calls whom, what each needs, and their signatures. */
#include "shaders/translate/translator.h"

enum {
    LONGEST_SIGNATURE = 100,
    WARP_SIZE = 32
};

static bool is_kernel(Translator *translator, const Routine *routine)
{
    return routine->definition->result == translator->module->entry;
}

static void note_use(Translator *translator, uint32_t id, uint32_t block, unsigned uses,
                     bool escapes)
{
    IdState *state = &translator->ids[id];
    state->uses += uses;
    state->escapes |= escapes || state->block != block;
}

static void count_operands(Translator *translator, const Instruction *instruction, uint32_t block)
{
    const uint32_t *operands = instruction->operands;
    for (unsigned i = 0; i < instruction->count; i++) {
        if (!instruction->is_id[i])
            continue;
        if (instruction->opcode == SpvOpPhi && i % 2 == 0)
            note_use(translator, operands[i], operands[i + 1], 1, false);
        else if (instruction->opcode != SpvOpVectorShuffle || i == 0 || operands[0] != operands[1])
            note_use(translator, operands[i], block, 1, false);
    }
}

static void count_uses(Translator *translator, const Instruction *definition)
{
    const Instruction *end = definition;
    uint32_t block = 0;
    for (; end->opcode != SpvOpFunctionEnd; end++) {
        block = end->opcode == SpvOpLabel ? end->result : block;
        translator->ids[end->result].block = block;
    }
    for (const Instruction *next = definition; next < end; next++) {
        block = next->opcode == SpvOpLabel ? next->result : block;
        if (!pointer_is_derived(translator, next))
            count_operands(translator, next, block);
    }
    /* An access chain is written out at each of its uses, and so are its base and its indexes. */
    for (const Instruction *chain = end; chain > definition; chain--) {
        const IdState *result = &translator->ids[chain->result];
        for (unsigned i = 0; i < chain->count && pointer_is_derived(translator, chain); i++)
            note_use(translator, chain->operands[i], result->block, result->uses, result->escapes);
    }
}

static void note_fence(Translator *translator, const Instruction *instruction)
{
    if (instruction->opcode == SpvOpMemoryBarrier &&
        literal_bits(translator, instruction, 1) & SpvMemorySemanticsUniformMemoryMask)
        translator->fences_buffers = true;
}

/* Adds the function to `order`, after all that it calls. */
static Routine *survey(Translator *translator, uint32_t id, GPtrArray *order)
{
    if (translator->ids[id].routine)
        return translator->ids[id].routine;
    Routine *routine = translator_allocate(translator, sizeof *routine);
    translator->ids[id].routine = routine;
    routine->definition = module_definition(translator->module, id);
    routine->uses_global = translator_allocate(translator, translator->global_count * sizeof(bool));
    routine->name =
        is_kernel(translator, routine)
            ? translator_format(translator, "kernel_main%s", translator->suffix)
            : identifier_for_function(translator, module_name(translator->module, id, NO_MEMBER));
    count_uses(translator, routine->definition);
    for (const Instruction *next = routine->definition; next->opcode != SpvOpFunctionEnd; next++) {
        globals_note(translator, next, routine->uses_global);
        note_fence(translator, next);
        if (next->opcode != SpvOpFunctionCall)
            continue;
        const Routine *callee = survey(translator, next->operands[0], order);
        for (unsigned i = 0; i < translator->global_count; i++)
            routine->uses_global[i] |= callee->uses_global[i];
    }
    g_ptr_array_add(order, routine);
    return routine;
}

bool emit_call(Translator *translator, const Instruction *instruction)
{
    if (instruction->opcode != SpvOpFunctionCall)
        return false;
    Routine *callee = translator->ids[instruction->operands[0]].routine;
    callee->divergent |= translator->divergent;
    const char *list = NULL;
    for (unsigned i = 1; i < instruction->count; i++)
        list = translator_join(translator, list, ", ",
                               operand_take(translator, instruction->operands[i]).text);
    for (unsigned i = 0; i < translator->global_count; i++) {
        const Global *global = &translator->globals[i];
        bool is_here = global_is_variable(global) && is_kernel(translator, translator->routine);
        if (callee->uses_global[i])
            list = translator_join(
                translator, list, ", ",
                translator_format(translator, "%s%s", is_here ? "&" : "", global->name));
    }
    emit_pending(translator);
    const char *lanes = subgroup_note_lanes(translator);
    const char *call = translator_format(translator, "%s(%s)", callee->name, list ? list : "");
    if (translator->ids[instruction->result].uses)
        result_pin(translator, instruction->result, call);
    else
        emit_line(translator, "%s;", call);
    subgroup_meet(translator, lanes);
    return true;
}

static const char *declare_parameter(Translator *translator, const Instruction *parameter)
{
    const CType *type = ctype_of(translator, parameter->result);
    const char *name = identifier_for_local(
        translator, module_name(translator->module, parameter->result, NO_MEMBER));
    translator->ids[parameter->result].text = name;
    return ctype_declaration(translator, type, name);
}

/* Vulkan allows no other initialiser there than zero. The whole group shares the work. */
static void clear_shared(Translator *translator, const Global *global)
{
    const uint32_t *local = translator->program->local;
    const char *byte = identifier_for_local(translator, "byte");
    emit_line(translator, "for (uint %s = glsl_local_index(); %s < sizeof %s; %s += %uu)", byte,
              byte, global->name, byte, local[0] * local[1] * local[2]);
    emit_line(translator, "    ((local uchar *)&%s)[%s] = 0;", global->name, byte);
    emit_line(translator, "barrier(CLK_LOCAL_MEM_FENCE);");
}

static void declare_variable(Translator *translator, const Global *global)
{
    g_string_append_printf(translator->declarations, "    %s%s %s;\n",
                           global->storage == SpvStorageClassWorkgroup ? "local " : "",
                           ctype_name(translator, global->type), global->name);
    if (global->variable->count > 1 && global->storage == SpvStorageClassWorkgroup)
        clear_shared(translator, global);
    else if (global->variable->count > 1)
        emit_line(translator, "%s = %s;", global->name,
                  operand_take(translator, global->variable->operands[1]).text);
}

static void declare_globals(Translator *translator, GPtrArray *parameters)
{
    bool in_kernel = is_kernel(translator, translator->routine);
    for (unsigned i = 0; i < translator->global_count; i++) {
        const Global *global = &translator->globals[i];
        if (!translator->routine->uses_global[i] &&
            !(in_kernel && i < translator->program->parameter_count))
            continue;
        if (in_kernel && global_is_variable(global))
            declare_variable(translator, global);
        else
            g_ptr_array_add(parameters, (void *)global_parameter(translator, global));
    }
}

static const char *required_subgroup_size(Translator *translator)
{
    uint32_t size = translator->program->subgroup_size;
    if (size == 0 || (translator->abilities & HAS_PTX_SUBGROUPS && size == WARP_SIZE))
        return "";
    if (!dialect_lists(translator->dialect, "cl_intel_required_subgroup_size"))
        translator_refuse(translator, "a subgroup size of %u needs cl_intel_required_subgroup_size",
                          size);
    return translator_format(translator, "__attribute__((intel_reqd_sub_group_size(%u)))\n", size);
}

/* NVIDIA's compiler shares out registers for groups of 256, unless it is told the size. */
static const char *required_group_size(Translator *translator)
{
    const uint32_t *local = translator->program->local;
    if (!(translator->abilities & HAS_PTX))
        return "";
    return translator_format(translator, "__attribute__((reqd_work_group_size(%u, %u, %u)))\n",
                             local[0], local[1], local[2]);
}

static const char *kernel_qualifiers(Translator *translator)
{
    return translator_format(translator, "%s%skernel ", required_group_size(translator),
                             required_subgroup_size(translator));
}

static const char *signature(Translator *translator, GPtrArray *parameters)
{
    const Routine *routine = translator->routine;
    const char *head = translator_format(
        translator, "%s%s %s", is_kernel(translator, routine) ? kernel_qualifiers(translator) : "",
        ctype_name(translator, ctype_of(translator, routine->definition->result)), routine->name);
    if (parameters->len == 0)
        g_ptr_array_add(parameters, "void");
    g_ptr_array_add(parameters, NULL);
    g_autofree char *line = g_strjoinv(", ", (char **)parameters->pdata);
    g_autofree char *lines = g_strjoinv(",\n    ", (char **)parameters->pdata);
    if (strlen(head) + strlen(line) + strlen("()") <= LONGEST_SIGNATURE)
        return translator_format(translator, "%s(%s)", head, line);
    return translator_format(translator, "%s(\n    %s)", head, lines);
}

static void write_routine(Translator *translator, Routine *routine)
{
    translator->routine = routine;
    translator->divergent = routine->divergent;
    translator->depth = 1;
    translator->temporaries = 0;
    g_hash_table_remove_all(translator->local_names);
    g_string_truncate(translator->declarations, 0);
    g_string_truncate(translator->body, 0);

    g_autoptr(GPtrArray) parameters = g_ptr_array_new();
    const Instruction *next = routine->definition + 1;
    for (; next->opcode != SpvOpLabel; next++) {
        if (next->opcode == SpvOpFunctionParameter)
            g_ptr_array_add(parameters, (void *)declare_parameter(translator, next));
    }
    declare_globals(translator, parameters);
    emit_blocks(translator, next->result);
    const GString *declarations = translator->declarations;
    routine->source =
        translator_format(translator, "\n%s\n{\n%s%s%s}\n", signature(translator, parameters),
                          declarations->str, declarations->len ? "\n" : "", translator->body->str);
}

void emit_functions(Translator *translator, GString *source)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    survey(translator, translator->module->entry, order);
    /* Callers are written first, since they decide whether a helper sees whole subgroups. */
    for (unsigned i = order->len; i-- > 0 && !translator->error;)
        write_routine(translator, order->pdata[i]);
    for (unsigned i = 0; i < order->len && !translator->error; i++)
        g_string_append(source, ((const Routine *)order->pdata[i])->source);
}
