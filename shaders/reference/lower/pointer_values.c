/*
 * Variable pointers as values, which a phi, a variable or a call can carry. Such a value is one
 * scalar: an offset, and below it an index into Lowering.targets. So the null pointer is 0.
 */
#include "shaders/reference/lower/lowering.h"

enum {
    TARGET_BITS = 16
};

static void add_target(Lowering *lowering, Pointer pointer)
{
    if (lowering->targets->len >> TARGET_BITS)
        lower_unsupported(lowering);
    if (lowering->error)
        return;
    /* A value does not say which member it came from, so one coherent member speaks for all. */
    const Placement *whole = &pointer.variable->placement;
    for (uint32_t n = 0; !whole->unit && whole->type->kind == SPIRV_STRUCT &&
                         n < whole->type->count && lower_spend(lowering, 1);
         n++)
        pointer.placement.is_coherent |=
            placement_part(lowering->module, whole, n, &(uint64_t){0}).is_coherent;
    g_array_append_val(lowering->targets, pointer);
}

static void find_targets(Lowering *lowering)
{
    const Module *module = lowering->module;
    if (lowering->targets->len)
        return;
    Pointer null = lower_null_pointer(lowering, "what a null pointer points to");
    g_array_append_val(lowering->targets, null);
    for (const Instruction *at = module->instructions; at < module->instructions + module->count;
         at++) {
        if (at->opcode != SpvOpVariable || !lower_can_be_pointed_to(lowering, at))
            continue;
        Pointer pointer = lower_pointer(lowering, at->result);
        if (!pointer.choices)
            add_target(lowering, pointer);
        for (uint32_t n = 0; n < pointer.choice_count; n++)
            add_target(lowering, pointer.choices[n]);
    }
}

static const Pointer *target_at(const Lowering *lowering, unsigned index)
{
    return &g_array_index(lowering->targets, Pointer, index);
}

static Reg encode(Lowering *lowering, Pointer pointer)
{
    Reg bits = 0;
    if (pointer.is_buffer_array)
        lower_unsupported(lowering);
    for (uint32_t n = 0; n < pointer.choice_count && !lowering->error; n++)
        bits = lower_select(lowering, lower_with_constant(lowering, SpvOpIEqual, pointer.choice, n),
                            encode(lowering, pointer.choices[n]), bits);
    if (pointer.choices)
        return bits;
    unsigned index = 0;
    while (index < lowering->targets->len &&
           target_at(lowering, index)->variable != pointer.variable)
        index++;
    if (index == lowering->targets->len)
        lower_unsupported(lowering);
    lower_spend(lowering, index);
    bits = lower_with_constant(lowering, SpvOpShiftLeftLogical, pointer.address, TARGET_BITS);
    return lower_with_constant(lowering, SpvOpIAdd, bits, pointer.offset << TARGET_BITS | index);
}

Value pointer_to_value(Lowering *lowering, uint32_t id)
{
    Value value = lower_new_value(lowering, declarations_type_of(lowering->code->declarations, id));
    if (spirv_is_address(value.type)) {
        scalar_set(value, 0, pointer_to_address(lowering, lower_pointer(lowering, id)));
        return value;
    }
    find_targets(lowering);
    scalar_set(value, 0, encode(lowering, lower_pointer(lowering, id)));
    return value;
}

static Pointer leading_to(const Lowering *lowering, unsigned target, const SpirvType *type)
{
    Pointer pointer = *target_at(lowering, target);
    pointer.placement.type = type;
    return pointer;
}

Pointer pointer_null(Lowering *lowering, const SpirvType *type)
{
    if (spirv_is_address(type))
        return pointer_from_address(lowering, 0, type->element);
    find_targets(lowering);
    return leading_to(lowering, 0, type->element);
}

Pointer pointer_from_value(Lowering *lowering, Value value)
{
    Reg bits = scalar_at(value, 0);
    if (spirv_is_address(value.type))
        return pointer_from_address(lowering, bits, value.type->element);
    find_targets(lowering);
    Reg address = lower_with_constant(lowering, SpvOpShiftRightArithmetic, bits, TARGET_BITS);
    Pointer pointer =
        pointer_among(lowering, lowering->targets->len,
                      lower_with_constant(lowering, SpvOpBitwiseAnd, bits, (1 << TARGET_BITS) - 1));
    for (uint32_t n = 0; n < pointer.choice_count; n++) {
        bool is_possible = target_at(lowering, n)->variable->storage == value.type->storage;
        pointer.choices[n] = leading_to(lowering, is_possible ? n : 0, value.type->element);
        pointer.choices[n].address = address;
    }
    return pointer;
}

uint64_t pointer_stride(Lowering *lowering, uint32_t id)
{
    const SpirvType *type = declarations_type_of(lowering->code->declarations, id);
    const uint32_t *stride =
        type ? module_decoration(lowering->module, type->id, NO_MEMBER, SpvDecorationArrayStride)
             : NULL;
    if (type && type->kind == SPIRV_POINTER && type->storage == SpvStorageClassWorkgroup &&
        !lowering->shared_blocks)
        return (uint64_t)CLAMP(type->element->scalars, 1, 0x1p40) * SHARED_UNIT;
    if (stride && *stride)
        return *stride;
    lower_unsupported(lowering);
    return 1;
}

Pointer pointer_step(Lowering *lowering, Pointer pointer, Value count, uint64_t stride)
{
    if (pointer.is_buffer_array)
        lower_unsupported(lowering);
    if (!pointer.choices) {
        pointer.address =
            lower_op(lowering, (Op){op_step, .operands = {pointer.address, scalar_at(count, 0)},
                                    .width = count.type->width, .number = stride});
        return pointer;
    }
    Pointer moved = pointer_among(lowering, pointer.choice_count, pointer.choice);
    for (uint32_t n = 0; n < moved.choice_count && !lowering->error; n++)
        moved.choices[n] = pointer_step(lowering, pointer.choices[n], count, stride);
    return moved;
}

/* In elements. It is undefined unless both lead into one variable. */
static Reg difference(Lowering *lowering, Reg left, Reg right, unsigned width)
{
    uint64_t stride = pointer_stride(lowering, lowering->at->operands[0]);
    Reg apart = lower_integer(lowering, SpvOpISub, 64, left, right);
    Reg bytes = lower_with_constant(lowering, SpvOpShiftRightArithmetic, apart, TARGET_BITS);
    Reg elements = lower_convert(lowering, integer_handler(SpvOpUConvert), false, 64, width,
                                 lower_with_constant(lowering, SpvOpSDiv, bytes, stride));
    return lower_taint_if(
        lowering, elements,
        lower_with_constant(lowering, SpvOpBitwiseAnd, apart, (1 << TARGET_BITS) - 1),
        CAUSE_DOMAIN);
}

bool lower_pointer_comparison(Lowering *lowering)
{
    SpvOp opcode = lowering->at->opcode;
    if (opcode < SpvOpPtrEqual || opcode > SpvOpPtrDiff)
        return false;
    Reg left = scalar_at(lower_operand(lowering, 0), 0);
    Reg right = scalar_at(lower_operand(lowering, 1), 0);
    Value result = lower_result(lowering);
    SpvOp relation = opcode == SpvOpPtrEqual ? SpvOpIEqual : SpvOpINotEqual;
    scalar_set(result, 0,
               opcode == SpvOpPtrDiff ? difference(lowering, left, right, result.type->width)
                                      : lower_integer(lowering, relation, 64, left, right));
    return true;
}
