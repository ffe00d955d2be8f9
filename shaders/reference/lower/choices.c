/*
 * Pointers that lead to one of several variables: an element of an array of buffers, or an OpSelect
 * of two pointers. Each access through one becomes a switch, with a case for each variable.
 */
#include "shaders/reference/lower/lowering.h"

Pointer pointer_among(Lowering *lowering, uint32_t count, Reg choice)
{
    if (!lower_spend(lowering, count * 8.0))
        return (Pointer){0};
    Pointer *choices = g_new0(Pointer, count);
    g_ptr_array_add(lowering->allocations, choices);
    return (Pointer){.choices = choices, .choice_count = count, .choice = choice};
}

Pointer pointer_choose_buffer(Lowering *lowering, Pointer array, uint32_t id)
{
    const Constant *constant = lowering->code->declarations->constants[id];
    if (constant && !constant->is_undefined && constant->bits < array.choice_count)
        return array.choices[constant->bits];
    Value index = lower_value(lowering, id);
    Site site = {.name = array.name, .length = array.choice_count};
    array.choice = lower_op(lowering, (Op){op_index, .operands = {0, scalar_at(index, 0)},
                                           .site = lower_new_site(lowering, site),
                                           .width = index.type->width, .number = 1});
    array.is_buffer_array = false;
    return array;
}

static void select_pointer(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    Reg condition = scalar_at(lower_operand(lowering, 0), 0);
    Pointer if_true = lower_pointer(lowering, at->operands[1]);
    Pointer if_false = lower_pointer(lowering, at->operands[2]);
    Pointer either = pointer_among(lowering, 2, condition);
    if (lowering->error)
        return;
    either.choices[0] = if_false;
    either.choices[1] = if_true;
    lowering->pointers[at->result] = either;
}

typedef struct {
    uint32_t id;
    Pointer pointer;
    Value result;
} Access;

static void access_through(Lowering *lowering, uint32_t choice, const void *context)
{
    const Access *access = context;
    lowering->pointers[access->id] = access->pointer.choices[choice];
    lower_instruction(lowering);
    if (access->result.count)
        lower_assign(lowering, access->result, lower_value(lowering, lowering->at->result));
}

static void access_each(Lowering *lowering, uint32_t id)
{
    const Instruction *at = lowering->at;
    Access access = {id, lowering->pointers[id]};
    if (access.pointer.is_buffer_array)
        lower_unsupported(lowering);
    if (at->type)
        access.result = lower_temporary(lowering, lowering->code->declarations->types[at->type]);
    lower_switch(lowering, access.pointer.choice, access.pointer.choice_count, access_through,
                 &access);
    lowering->pointers[id] = access.pointer;
    if (at->type)
        lowering->values[at->result] = access.result;
}

static bool takes_as_value(const Instruction *at, unsigned operand)
{
    return at->opcode == SpvOpBitcast || at->opcode == SpvOpConvertPtrToU ||
           (at->opcode == SpvOpStore && operand == 1);
}

bool lower_choice(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    const SpirvType *type = lowering->code->declarations->types[at->type];
    if (type && type->kind == SPIRV_POINTER && at->opcode != SpvOpLoad) {
        if (at->opcode == SpvOpSelect)
            select_pointer(lowering);
        return at->opcode == SpvOpSelect;
    }
    for (unsigned n = 0; n < at->count; n++) {
        if (at->is_id[n] && lowering->pointers[at->operands[n]].choices && !takes_as_value(at, n)) {
            access_each(lowering, at->operands[n]);
            return true;
        }
    }
    return false;
}
