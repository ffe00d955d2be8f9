/* Pointers, loads and stores. */
#include <math.h>

#include "shaders/reference/lower/lowering.h"
#include "shaders/reference/memory/memory.h"
#include "shaders/spirv/numbers.h"

static Pointer pointer_part(const Lowering *lowering, Pointer whole, uint32_t index)
{
    const SpirvType *type = whole.placement.type;
    Pointer part = whole;
    part.placement = placement_part(lowering->module, &whole.placement, index, &part.offset);
    const char *name = placement_member_name(lowering->module, type, index);
    if (name)
        part.name = name;
    return part;
}

/* Of a runtime array: the elements that lie within the binding, or that at least start there. */
static uint64_t bound_length(const Lowering *lowering, Pointer array, bool counts_partial)
{
    uint64_t stride = MAX(placement_stride(lowering->module, &array.placement), 1);
    uint64_t room = array.variable->size - MIN(array.offset, array.variable->size);
    return (room + (counts_partial ? stride - 1 : 0)) / stride;
}

static Pointer index_pointer(Lowering *lowering, Pointer whole, uint32_t id, Reg is_chosen);

static Pointer index_choices(Lowering *lowering, Pointer whole, uint32_t id, Reg is_chosen)
{
    Pointer part = pointer_among(lowering, whole.choice_count, whole.choice);
    for (uint32_t n = 0; n < part.choice_count && !lowering->error; n++) {
        Reg is_this =
            lower_integer(lowering, SpvOpIEqual, 32, whole.choice, lower_constant(lowering, n));
        if (is_chosen)
            is_this = lower_integer(lowering, SpvOpLogicalAnd, 1, is_this, is_chosen);
        part.choices[n] = index_pointer(lowering, whole.choices[n], id, is_this);
    }
    return part;
}

/* `is_chosen` is 0, unless the pointer is one of several. Where it is false, no index is wrong. */
static Pointer index_pointer(Lowering *lowering, Pointer whole, uint32_t id, Reg is_chosen)
{
    if (whole.is_buffer_array)
        return pointer_choose_buffer(lowering, whole, id);
    if (whole.choices)
        return index_choices(lowering, whole, id, is_chosen);
    const SpirvType *type = whole.placement.type;
    const Constant *constant = lowering->code->declarations->constants[id];
    if (spirv_is_scalar(type) || type->kind > SPIRV_STRUCT) {
        lower_unsupported(lowering);
        return whole;
    }
    if (type->rows)
        lowering->code->guess = GUESS_MATRIX_LANES;
    if (constant && !constant->is_undefined && constant->type->kind == SPIRV_INTEGER &&
        (uint64_t)sign_extend(constant->bits, constant->type->width) < type->count) {
        lower_spend(lowering, type->kind == SPIRV_STRUCT ? (double)constant->bits : 0);
        return pointer_part(lowering, whole, constant->bits);
    }
    if (type->kind == SPIRV_STRUCT) {
        lower_unsupported(lowering);
        return whole;
    }
    Value index = lower_value(lowering, id);
    Site site = {.name = whole.name,
                 .length = type->count ? type->count : bound_length(lowering, whole, true)};
    Pointer part = pointer_part(lowering, whole, 0);
    Reg number = scalar_at(index, 0);
    if (is_chosen)
        number = lower_select(lowering, is_chosen, number, 0);
    /* Only the access can tell whether these are out of bounds. */
    bool is_open = !type->count && (whole.variable->is_robust || whole.variable->address);
    part.address =
        lower_op(lowering, (Op){is_open ? op_step : op_index, .operands = {whole.address, number},
                                .site = lower_new_site(lowering, site), .width = index.type->width,
                                .number = placement_stride(lowering->module, &whole.placement)});
    return part;
}

static void access_chain(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    Pointer pointer = lower_pointer(lowering, at->operands[0]);
    bool steps = at->opcode == SpvOpPtrAccessChain;
    if (steps)
        pointer = pointer_step(lowering, pointer, lower_operand(lowering, 1),
                               pointer_stride(lowering, at->operands[0]));
    for (unsigned n = 1 + steps; n < at->count && !lowering->error; n++)
        pointer = index_pointer(lowering, pointer, at->operands[n], 0);
    lowering->pointers[at->result] = pointer;
}

Op lower_addressed(Lowering *lowering, Pointer pointer, Site site)
{
    const SpirvType *type = pointer.placement.type;
    Memory *memory = pointer.variable->memory;
    site.name = pointer.name;
    site.variable = pointer.variable;
    site.is_coherent |= pointer.placement.is_coherent;
    site.writes &= memory != NULL;
    if (memory && !pointer.placement.unit)
        memory->cell_shift = MIN(memory->cell_shift, g_bit_storage(MAX(type->width / 8, 1)) - 1);
    if (site.writes && pointer.variable->storage == SpvStorageClassPushConstant)
        lower_unsupported(lowering);
    return (Op){.operands = {pointer.address},
                .site = lower_new_site(lowering, site),
                .width = type->width,
                .is_float = type->kind == SPIRV_FLOAT,
                .number = pointer.offset,
                .variable = pointer.variable};
}

/* A load or a store of a whole value. */
typedef struct {
    Site site;
    Value value;
    uint32_t next;
} Transfer;

static void transfer_scalar(Lowering *lowering, Pointer pointer, Transfer *transfer)
{
    const Variable *variable = pointer.variable;
    Op op = lower_addressed(lowering, pointer, transfer->site);
    bool is_fixed = !variable->memory && !pointer.address && pointer.offset < variable->size;
    Reg fixed = is_fixed ? variable->start + pointer.offset : 0;
    uint32_t n = transfer->next++;
    if (!transfer->site.writes) {
        op.run = variable->memory ? op_load : is_fixed ? op_copy : op_read;
        op.operands[0] = is_fixed ? fixed : pointer.address;
        scalar_set(transfer->value, n, lower_op(lowering, op));
        return;
    }
    op.run = variable->memory ? op_store : is_fixed ? op_copy : op_write;
    op.result = fixed;
    op.operands[is_fixed ? 0 : 1] = scalar_at(transfer->value, n);
    lower_effect(lowering, op);
}

static void transfer_parts(Lowering *lowering, Pointer pointer, Transfer *transfer)
{
    const SpirvType *type = pointer.placement.type;
    if (spirv_is_scalar(type) || spirv_is_address(type) ||
        (type->kind == SPIRV_POINTER && !pointer.variable->memory))
        transfer_scalar(lowering, pointer, transfer);
    else if (type->kind > SPIRV_STRUCT || isinf(type->scalars))
        lower_unsupported(lowering);
    else
        for (uint32_t n = 0;
             n < type->count && lower_spend(lowering, type->kind == SPIRV_STRUCT ? n + 1 : 1); n++)
            transfer_parts(lowering, pointer_part(lowering, pointer, n), transfer);
}

static void transfer(Lowering *lowering, Pointer pointer, Value value, bool writes,
                     uint32_t memory_operands)
{
    Site site = {.writes = writes,
                 .is_coherent = memory_operands & SpvMemoryAccessNonPrivatePointerMask};
    if (!lowering->error)
        transfer_parts(lowering, pointer, &(Transfer){site, value});
}

void lower_load(Lowering *lowering, Pointer pointer, Value value, uint32_t memory_operands)
{
    transfer(lowering, pointer, value, false, memory_operands);
}

void lower_store(Lowering *lowering, Pointer pointer, Value value, uint32_t memory_operands)
{
    transfer(lowering, pointer, value, true, memory_operands);
}

static uint32_t optional_word(const Instruction *at, unsigned n)
{
    return n < at->count ? at->operands[n] : 0;
}

Reg lower_require_multiple(Lowering *lowering, Reg value, Reg bytes, uint64_t alignment)
{
    Reg rest = lower_with_constant(lowering, SpvOpUMod, bytes, MAX(alignment, 1));
    return lower_taint_if(lowering, value, rest, CAUSE_MISALIGNED);
}

Pointer pointer_require_alignment(Lowering *lowering, Pointer pointer, uint64_t alignment)
{
    Reg bytes = lower_with_constant(lowering, SpvOpIAdd, pointer.address, pointer.offset);
    pointer.address = lower_require_multiple(lowering, pointer.address, bytes, alignment);
    return pointer;
}

/* That of operand 0, held to what the memory operands from `first` on promise of an address. */
static Pointer accessed_pointer(Lowering *lowering, unsigned first)
{
    const Instruction *at = lowering->at;
    Pointer pointer = lower_pointer(lowering, at->operands[0]);
    if (optional_word(at, first) & SpvMemoryAccessAlignedMask && pointer.variable &&
        pointer.variable->address)
        return pointer_require_alignment(lowering, pointer, optional_word(at, first + 1));
    return pointer;
}

static void copy_memory(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    Pointer target = lower_pointer(lowering, at->operands[0]);
    Pointer source = lower_pointer(lowering, at->operands[1]);
    Value value = lower_new_value(lowering, source.placement.type);
    lower_load(lowering, source, value, optional_word(at, 2));
    lower_store(lowering, target, value, optional_word(at, 2));
}

static void array_length(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    Pointer block = lower_pointer(lowering, at->operands[0]);
    const SpirvType *type = block.placement.type;
    if (!type || type->kind != SPIRV_STRUCT || at->operands[1] >= type->count ||
        type->members[at->operands[1]]->kind != SPIRV_ARRAY) {
        lower_unsupported(lowering);
        return;
    }
    uint64_t length = bound_length(lowering, pointer_part(lowering, block, at->operands[1]), false);
    scalar_set(lower_result(lowering), 0, lower_constant(lowering, length));
}

bool lower_access(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    switch (at->opcode) {
    case SpvOpVariable:
        lower_variable(lowering, at);
        return true;
    case SpvOpCopyObject:
        if (module_type_of(lowering->module, at->result)->opcode != SpvOpTypePointer)
            return false;
        G_GNUC_FALLTHROUGH;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain:
    case SpvOpPtrAccessChain:
        access_chain(lowering);
        return true;
    case SpvOpLoad: {
        Pointer pointer = accessed_pointer(lowering, 1);
        lower_load(lowering, pointer, lower_result(lowering), optional_word(at, 1));
        return true;
    }
    case SpvOpStore: {
        Pointer pointer = accessed_pointer(lowering, 2);
        lower_store(lowering, pointer, lower_operand(lowering, 1), optional_word(at, 2));
        return true;
    }
    case SpvOpCopyMemory:
        copy_memory(lowering);
        return true;
    case SpvOpArrayLength:
        array_length(lowering);
        return true;
    default:
        return false;
    }
}
