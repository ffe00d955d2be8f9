#include "runner/load/own/address.h"

/* NULL if the shader does not read the port, or a spec has no type for it. */
static const View *view_read(const OwnShader *shader, guint index)
{
    const Port *port = &g_array_index(shader->ports, Port, index);
    const View *view = port_choose_view(port, NULL);
    bool is_read = port->is_needed && (port->kind == PORT_VALUE || port->access & ACCESS_READS);
    return is_read && view->type ? view : NULL;
}

static bool reads_pointers(const OwnShader *shader)
{
    for (guint n = 0; n < shader->ports->len; n++) {
        const View *view = view_read(shader, n);
        if (view && view_has_pointers(view))
            return true;
    }
    return false;
}

static bool makes_pointers(const Module *module)
{
    for (unsigned n = 0; n < module->count; n++) {
        const Instruction *at = &module->instructions[n];
        if (at->opcode == SpvOpConvertUToPtr ||
            (at->opcode == SpvOpBitcast &&
             module_definition(module, at->type)->opcode == SpvOpTypePointer))
            return true;
    }
    return false;
}

/* `is_pointer` marks the scalars of `type`. */
static bool holds_number(const Type *type, const bool *is_pointer, const Type *number)
{
    if (type->kind == TYPE_ARRAY)
        return holds_number(type->element, is_pointer, number);
    for (uint32_t n = 0; type->kind == TYPE_STRUCT && n < type->length; n++) {
        if (holds_number(type->members[n].type, is_pointer + type_part_start(type, n), number))
            return true;
    }
    return type == number && !*is_pointer;
}

static bool reads_type(const OwnShader *shader, PortKind kind, const Type *type)
{
    for (guint n = 0; n < shader->ports->len; n++) {
        const View *view = view_read(shader, n);
        if (view && g_array_index(shader->ports, Port, n).kind == kind &&
            holds_number(view->type, view->is_pointer, type))
            return true;
    }
    return false;
}

AddressForm address_form_find(const OwnShader *shader)
{
    const Module *module = shader->kernel->program.module;
    AddressForm form = {reads_pointers(shader)};
    if (!module || !makes_pointers(module))
        return form;
    /* The likeliest first. */
    const Type *types[] = {type_scalar(SCALAR_UINT64), type_vector(SCALAR_UINT32, 2)};
    const PortKind kinds[] = {PORT_VALUE, PORT_BUFFER};
    for (size_t n = 0; n < G_N_ELEMENTS(types); n++) {
        for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++) {
            if (reads_type(shader, kinds[k], types[n]))
                return (AddressForm){form.has_pointers, types[n], kinds[k]};
        }
    }
    return form;
}
