#include "runner/kernel/relayout.h"

#include "runner/kernel/glsl.h"

static void set_decoration(Editor *editor, const Module *module, uint32_t id, uint32_t member,
                           SpvDecoration decoration, uint32_t value)
{
    const uint32_t *found = module_decoration(module, id, member, decoration);
    if (found)
        editor_set_word(editor, found, value);
}

static void relayout_member(Editor *editor, const Module *module, const Instruction *parent,
                            uint32_t member, const Type *type);

static void relayout_type(Editor *editor, const Module *module, uint32_t id, const Type *type)
{
    const Instruction *definition = module_definition(module, id);
    if (type->kind == TYPE_ARRAY) {
        set_decoration(editor, module, id, NO_MEMBER, SpvDecorationArrayStride,
                       layout_extent(type->element, LAYOUT_OPENCL).stride);
        relayout_type(editor, module, definition->operands[0], type->element);
    }
    for (uint32_t n = 0; type->kind == TYPE_STRUCT && n < type->length; n++) {
        set_decoration(editor, module, id, n, SpvDecorationOffset,
                       layout_part_offset(type, LAYOUT_OPENCL, n));
        relayout_member(editor, module, definition, n, type->members[n].type);
    }
}

/* A matrix's layout stands on the member that holds it, whatever arrays lie between. */
static void relayout_member(Editor *editor, const Module *module, const Instruction *parent,
                            uint32_t member, const Type *type)
{
    relayout_type(editor, module, parent->operands[member], type);
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    const uint32_t *order =
        module_decoration(module, parent->result, member, SpvDecorationRowMajor);
    if (type->kind != TYPE_MATRIX || !order)
        return;
    editor_set_word(editor, order - 1, SpvDecorationColMajor);
    set_decoration(editor, module, parent->result, member, SpvDecorationMatrixStride,
                   layout_extent(type->element, LAYOUT_OPENCL).stride);
}

/* Found by name: a block that the kernel declares itself is refused only later. */
void relayout_buffers(Editor *editor, const Module *module, const void *context)
{
    const Plan *plan = context;
    for (guint n = 0; n < plan->buffers->len; n++) {
        const Symbol *symbol = ((Buffer *)plan->buffers->pdata[n])->symbol;
        if (symbol->rule != LAYOUT_OPENCL)
            continue;
        g_autofree char *name = g_strdup_printf(BLOCK_NAME, n);
        for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpName));) {
            if (g_str_equal((const char *)&at->operands[1], name))
                relayout_member(editor, module, module_definition(module, at->operands[0]), 0,
                                &(Type){TYPE_ARRAY, .element = symbol->type});
        }
    }
}
