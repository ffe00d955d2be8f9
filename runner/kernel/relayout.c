#include "runner/kernel/relayout.h"

#include "runner/kernel/glsl.h"

static void set_decoration(Module *module, uint32_t id, int member, SpvDecoration decoration,
                           uint32_t value)
{
    uint32_t *found = module_decoration(module, id, member, decoration);
    if (found)
        found[1] = value;
}

static void relayout_member(Module *module, const Instruction *parent, int member,
                            const Type *type);

static void relayout_type(Module *module, uint32_t id, const Type *type)
{
    const Instruction *definition = module_definition(module, id);
    if (type->kind == TYPE_ARRAY) {
        set_decoration(module, id, NO_MEMBER, SpvDecorationArrayStride,
                       layout_extent(type->element, LAYOUT_OPENCL).stride);
        relayout_type(module, definition->operands[0], type->element);
    }
    for (uint32_t n = 0; type->kind == TYPE_STRUCT && n < type->length; n++) {
        set_decoration(module, id, (int)n, SpvDecorationOffset,
                       layout_part_offset(type, LAYOUT_OPENCL, n));
        relayout_member(module, definition, (int)n, type->members[n].type);
    }
}

/* A matrix's layout stands on the member that holds it, whatever arrays lie between. */
static void relayout_member(Module *module, const Instruction *parent, int member, const Type *type)
{
    relayout_type(module, parent->operands[member], type);
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    uint32_t *order = module_decoration(module, parent->result, member, SpvDecorationRowMajor);
    if (type->kind != TYPE_MATRIX || !order)
        return;
    *order = SpvDecorationColMajor;
    set_decoration(module, parent->result, member, SpvDecorationMatrixStride,
                   layout_extent(type->element, LAYOUT_OPENCL).stride);
}

/* Found by name: a block that the kernel declares itself is refused only later. */
void relayout_buffers(Module *module, const Plan *plan)
{
    for (guint n = 0; n < plan->buffers->len; n++) {
        const Symbol *symbol = ((Buffer *)plan->buffers->pdata[n])->symbol;
        if (symbol->rule != LAYOUT_OPENCL)
            continue;
        g_autofree char *name = g_strdup_printf(BLOCK_NAME, n);
        for (const Instruction *at = NULL; (at = module_next(module, at, SpvOpName));) {
            if (g_str_equal((const char *)&at->operands[1], name))
                relayout_member(module, module_definition(module, at->operands[0]), 0,
                                &(Type){TYPE_ARRAY, .element = symbol->type});
        }
    }
}
