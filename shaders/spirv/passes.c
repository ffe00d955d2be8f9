/* The passes that leave a kernel's code as it is. */
#include "shaders/spirv/passes.h"

#include "shaders/spirv/editor.h"

Module *pass_strip_lines(const Module *module)
{
    Editor *editor = editor_new(module);
    g_autofree bool *names_file = g_new0(bool, module->bound);
    bool has_source = false;
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        if (at->opcode == SpvOpSource && !has_source)
            editor_insert(editor, at, SpvOpSource, (Words){at->operands, 2});
        has_source |= at->opcode == SpvOpSource;
        if (at->opcode == SpvOpLine || (at->opcode == SpvOpSource && at->count > 2))
            names_file[at->operands[at->opcode == SpvOpLine ? 0 : 2]] = true;
        if (at->opcode == SpvOpLine || at->opcode == SpvOpNoLine || at->opcode == SpvOpSource ||
            at->opcode == SpvOpSourceContinued || at->opcode == SpvOpModuleProcessed)
            editor_remove(editor, at);
    }
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpString));) {
        if (names_file[at->result])
            editor_remove(editor, at);
    }
    return editor_finish(editor);
}

Module *pass_set_defaults(const Module *module, const Specialization *defaults, size_t count)
{
    Editor *editor = editor_new(module);
    for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpSpecConstant));) {
        const uint32_t *id = module_decoration(module, at->result, NO_MEMBER, SpvDecorationSpecId);
        for (size_t n = 0; id && n < count; n++) {
            for (unsigned word = 0; defaults[n].id == *id && word < at->count; word++)
                editor_set_word(editor, &at->operands[word], defaults[n].bits >> 32 * word);
        }
    }
    return editor_finish(editor);
}
