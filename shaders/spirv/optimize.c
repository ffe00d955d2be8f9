#include "shaders/spirv/optimize.h"

#include "shaders/common/stage.h"
#include "shaders/spirv/assembly.h"
#include "shaders/spirv/editor.h"
#include "shaders/spirv/optimizer.h"
#include "shaders/spirv/passes.h"

/* The first instruction after the execution modes, where an OpString may stand. */
static const Instruction *debug_section(const Module *module)
{
    const Instruction *at = module->entry_point;
    while (at->opcode == SpvOpEntryPoint || at->opcode == SpvOpExecutionMode ||
           at->opcode == SpvOpExecutionModeId)
        at++;
    return at;
}

static uint32_t name_file(Editor *editor, const Module *module, GHashTable *ids, const char *file)
{
    uint32_t id = GPOINTER_TO_UINT(g_hash_table_lookup(ids, file));
    if (id)
        return id;
    unsigned count = 2 + strlen(file) / sizeof(uint32_t);
    g_autofree uint32_t *words = g_new0(uint32_t, count);
    words[0] = id = editor_new_id(editor);
    memcpy(words + 1, file, strlen(file) + 1);
    editor_insert(editor, debug_section(module), SpvOpString, (Words){words, count});
    g_hash_table_insert(ids, (char *)file, GUINT_TO_POINTER(id));
    return id;
}

/* An OpLine goes where the optimiser moves its instruction. */
static Module *with_lines(const Module *module)
{
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    Editor *editor = editor_new(module);
    const Instruction *end = module->instructions + module->count;
    for (const Instruction *at = module_next(module, NULL, SpvOpLabel); at < end; at++) {
        bool follows_merge =
            at[-1].opcode == SpvOpLoopMerge || at[-1].opcode == SpvOpSelectionMerge;
        bool is_frame = at->opcode == SpvOpLabel || at->opcode == SpvOpVariable ||
                        (at->opcode >= SpvOpFunction && at->opcode <= SpvOpFunctionEnd);
        if (at->source.file && !follows_merge && !is_frame)
            editor_insert(
                editor, at, SpvOpLine,
                WORDS(name_file(editor, module, files, at->source.file), at->source.line, 0));
    }
    return editor_finish(editor);
}

Module *module_optimize(const Module *module, SourceLine place, GError **error)
{
    return module_run_passes(module, (const char *[]){"-O", NULL}, place, error);
}

Module *module_run_passes(const Module *module, const char *const *passes, SourceLine place,
                          GError **error)
{
    g_autoptr(Module) numbered = with_lines(module);
    IN_STAGE(STAGE_SPIRV_TOOLS);
    g_autofree char *log = NULL;
    g_autoptr(GBytes) code = numbered ? optimizer_run(numbered->code, passes, &log) : NULL;
    g_autoptr(Module) raw = code ? module_parse(code, NULL) : NULL;
    g_autoptr(Module) optimized = raw ? pass_strip_lines(raw) : NULL;
    if (!optimized) {
        shader_fail(error, SHADER_ERROR_LIMIT, place, "SPIRV-Tools cannot optimise the kernel: %s",
                    log && *log ? log : "it gives no reason");
        return NULL;
    }
    FeatureSet layouts;
    g_autoptr(GError) cause = NULL;
    if (module_validate(optimized, &layouts, &cause))
        return g_steal_pointer(&optimized);
    shader_fail(error, SHADER_ERROR_INVALID, place, "what SPIRV-Tools' optimiser" TOOL_FAULT "%s",
                cause->message);
    return NULL;
}
