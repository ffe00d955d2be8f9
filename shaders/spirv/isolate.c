/* The passes that take out of a user's module what has no bearing on its entry point. */
#include "shaders/spirv/editor.h"
#include "shaders/spirv/passes.h"

static const Instruction *module_end(const Module *module)
{
    return module->instructions + module->count;
}

static bool is_annotation(SpvOp opcode)
{
    return opcode == SpvOpName || opcode == SpvOpMemberName || opcode == SpvOpDecorate ||
           opcode == SpvOpDecorateId || opcode == SpvOpDecorateString;
}

/* Removes the instructions that define these ids, and those that annotate them. */
static void remove_ids(Editor *editor, const Module *module, const bool *is_removed)
{
    for (const Instruction *at = module->instructions; at < module_end(module); at++) {
        if (is_removed[is_annotation(at->opcode) ? at->operands[0] : at->result])
            editor_remove(editor, at);
    }
}

static bool is_for_reflection(const Instruction *at)
{
    static const char *const extensions[] = {
        "SPV_KHR_non_semantic_info", "SPV_GOOGLE_decorate_string", "SPV_GOOGLE_hlsl_functionality1",
        "SPV_GOOGLE_user_type", NULL};
    return at->opcode == SpvOpDecorateString || at->opcode == SpvOpMemberDecorateString ||
           (at->opcode == SpvOpDecorateId && at->operands[1] == SpvDecorationCounterBuffer) ||
           (at->opcode == SpvOpExtension && g_strv_contains(extensions, (char *)at->operands));
}

Module *pass_strip_non_semantic(const Module *module)
{
    Editor *editor = editor_new(module);
    g_autofree bool *is_removed = g_new0(bool, module->bound);
    for (const Instruction *at = module->instructions; at < module_end(module); at++) {
        if (at->opcode == SpvOpExtInstImport)
            is_removed[at->result] = g_str_has_prefix((const char *)at->operands, "NonSemantic.");
        else if (at->opcode == SpvOpExtInst)
            is_removed[at->result] = is_removed[at->operands[0]];
        else if (is_for_reflection(at))
            editor_remove(editor, at);
    }
    remove_ids(editor, module, is_removed);
    return editor_finish(editor);
}

static bool is_of_other_entry(const Module *module, const Instruction *at)
{
    if (at->opcode == SpvOpEntryPoint)
        return at != module->entry_point;
    return (at->opcode == SpvOpExecutionMode || at->opcode == SpvOpExecutionModeId) &&
           at->operands[0] != module->entry;
}

Module *pass_isolate_entry(const Module *module)
{
    Editor *editor = editor_new(module);
    g_autofree bool *is_used = module_find_used(module);
    g_autofree bool *is_removed = g_new0(bool, module->bound);
    const Instruction *function = NULL;
    for (const Instruction *at = module->instructions; at < module_end(module); at++) {
        function = at->opcode == SpvOpFunction ? at : function;
        bool is_idle_variable = !function && at->opcode == SpvOpVariable && !is_used[at->result];
        if (is_idle_variable)
            editor_unlist_variable(editor, at->result);
        if (function ? !is_used[function->result]
                     : is_idle_variable || is_of_other_entry(module, at)) {
            editor_remove(editor, at);
            is_removed[at->result] = at->result != 0;
        }
    }
    remove_ids(editor, module, is_removed);
    return editor_finish(editor);
}
