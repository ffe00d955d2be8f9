/* Blocks, branches and calls. Until the end, a target is a label: an index into label_blocks. */
#include "shaders/reference/lower/lowering.h"

enum {
    MAX_CALL_DEPTH = 200
};

/* A call that is being inlined. */
typedef struct {
    uint32_t return_label;
    Value result;
} Call;

static void inline_function(Lowering *lowering, uint32_t id, const Call *call, uint32_t entry);

static uint32_t new_label(Lowering *lowering)
{
    uint32_t none = NO_BLOCK;
    g_array_append_val(lowering->label_blocks, none);
    return lowering->label_blocks->len - 1;
}

static void open_block(Lowering *lowering, uint32_t label)
{
    Code *code = lowering->code;
    Block block = {.first_op = code->ops->len};
    g_array_index(lowering->label_blocks, uint32_t, label) = code->blocks->len;
    g_array_append_val(code->blocks, block);
    lowering->cost = 0;
    lower_spend(lowering, 8);
}

/* Its cases are the last that were added. */
static void close_block(Lowering *lowering, Block end)
{
    Code *code = lowering->code;
    Block *block = &g_array_index(code->blocks, Block, code->blocks->len - 1);
    end.first_op = block->first_op;
    end.op_count = code->ops->len - block->first_op;
    end.cost = lowering->cost;
    end.site = lower_site(lowering);
    end.first_case = code->cases->len - end.case_count;
    *block = end;
}

/* Stands for no block if the id is no label of a block that can be reached. */
static uint32_t label_of(const Lowering *lowering, uint32_t id)
{
    return lowering->labels[id];
}

static void add_case(Lowering *lowering, Block *end, uint64_t value, uint32_t label)
{
    Case next = {value, label_of(lowering, label)};
    g_array_append_val(lowering->code->cases, next);
    end->case_count++;
}

static Value incoming_of(Lowering *lowering, const Instruction *phi)
{
    Value *incoming = &lowering->incoming[phi->result];
    if (!incoming->type)
        *incoming = lower_temporary(lowering, lowering->code->declarations->types[phi->type]);
    return *incoming;
}

static void feed_phis(Lowering *lowering, uint32_t from, const Instruction *target)
{
    const Instruction *branch = lowering->at;
    for (const Instruction *phi = target + 1;
         (phi->opcode == SpvOpPhi || phi->opcode == SpvOpLine || phi->opcode == SpvOpNoLine) &&
         lower_spend(lowering, phi->count + 1);
         phi++) {
        for (unsigned n = 0; phi->opcode == SpvOpPhi && n + 1 < phi->count; n += 2) {
            if (phi->operands[n + 1] != from)
                continue;
            /* A refusal names the phi. */
            lowering->at = phi;
            Value value = lower_value(lowering, phi->operands[n]);
            lower_assign(lowering, incoming_of(lowering, phi), value);
            lowering->at = branch;
        }
    }
}

static void add_targets(Lowering *lowering, Block *end)
{
    const Instruction *at = lowering->at;
    if (at->opcode == SpvOpBranch) {
        end->target = label_of(lowering, at->operands[0]);
        return;
    }
    end->selector = scalar_at(lower_operand(lowering, 0), 0);
    end->target = label_of(lowering, at->operands[1]);
    if (at->opcode == SpvOpBranchConditional) {
        add_case(lowering, end, 0, at->operands[2]);
        return;
    }
    end->is_switch = true;
    /* A literal has one word or two, and a narrow one may be sign-extended. */
    unsigned width = CLAMP(lower_operand(lowering, 0).type->width, 1, 64);
    for (unsigned n = 2; n + 1 < at->count; n += 2) {
        uint64_t value = at->operands[n];
        if (!at->is_id[n + 1])
            value |= (uint64_t)at->operands[++n] << 32;
        add_case(lowering, end, value & (UINT64_MAX >> (64 - width)), at->operands[n + 1]);
    }
}

static void end_block(Lowering *lowering, uint32_t label, const Call *call)
{
    const Instruction *at = lowering->at;
    Block end = {.is_loop = at[-1].opcode == SpvOpLoopMerge};
    if (end.is_loop || at[-1].opcode == SpvOpSelectionMerge)
        end.merge = label_of(lowering, at[-1].operands[0]);
    if (at->opcode == SpvOpReturnValue)
        lower_assign(lowering, call->result, lower_operand(lowering, 0));
    if (at->opcode == SpvOpReturn || at->opcode == SpvOpReturnValue) {
        end.target = call->return_label;
    } else if (at->opcode >= SpvOpBranch && at->opcode <= SpvOpSwitch) {
        for (unsigned n = 0; n < at->count; n++) {
            const Instruction *target =
                at->is_id[n] ? module_definition(lowering->module, at->operands[n]) : at;
            if (target->opcode == SpvOpLabel)
                feed_phis(lowering, label, target);
        }
        add_targets(lowering, &end);
    } else if (at->opcode != SpvOpUnreachable) {
        lower_unsupported(lowering);
    }
    close_block(lowering, end);
}

static void pass_arguments(Lowering *lowering, const Instruction *function)
{
    const Instruction *at = lowering->at;
    unsigned n = 1;
    for (const Instruction *parameter = function + 1;
         n < at->count && parameter->opcode != SpvOpLabel && parameter->opcode != SpvOpFunctionEnd;
         parameter++) {
        if (parameter->opcode != SpvOpFunctionParameter)
            continue;
        if (module_definition(lowering->module, parameter->type)->opcode == SpvOpTypePointer)
            lowering->pointers[parameter->result] = lower_pointer(lowering, at->operands[n++]);
        else
            lowering->values[parameter->result] = lower_operand(lowering, n++);
    }
}

static void function_call(Lowering *lowering)
{
    const Instruction *at = lowering->at;
    const Instruction *function = module_definition(lowering->module, at->operands[0]);
    if (function->opcode != SpvOpFunction) {
        lower_unsupported(lowering);
        return;
    }
    pass_arguments(lowering, function);
    Call call = {new_label(lowering),
                 lower_temporary(lowering, lowering->code->declarations->types[at->type])};
    uint32_t entry = new_label(lowering);
    SourceLine source = lowering->source;
    close_block(lowering, (Block){.target = entry, .merge = call.return_label});
    inline_function(lowering, function->result, &call, entry);
    lowering->at = at;
    lowering->source = source;
    lowering->plain_site = 0;
    open_block(lowering, call.return_label);
    lowering->values[at->result] = call.result;
}

void lower_switch(Lowering *lowering, Reg selector, uint32_t count,
                  void (*fill)(Lowering *lowering, uint32_t value, const void *context),
                  const void *context)
{
    uint32_t merge = new_label(lowering);
    for (uint32_t n = 0; n < count; n++) {
        Case next = {n, new_label(lowering)};
        g_array_append_val(lowering->code->cases, next);
    }
    close_block(
        lowering,
        (Block){.selector = selector, .case_count = count, .target = merge, .merge = merge});
    for (uint32_t n = 0; n < count && !lowering->error; n++) {
        open_block(lowering, merge + 1 + n);
        fill(lowering, n, context);
        close_block(lowering, (Block){.target = merge});
    }
    open_block(lowering, merge);
}

static void phi(Lowering *lowering)
{
    Value incoming = incoming_of(lowering, lowering->at);
    Value result = lower_temporary(lowering, incoming.type);
    lower_assign(lowering, result, incoming);
    lowering->values[lowering->at->result] = result;
}

/* A device may compute such a result with half the bits. glslang says so of subgroups' built-ins.
 */
static void relax_precision(Lowering *lowering)
{
    uint32_t id = lowering->at->result;
    Value exact = lowering->values[id];
    if (!exact.type ||
        !module_decoration(lowering->module, id, NO_MEMBER, SpvDecorationRelaxedPrecision))
        return;
    Value relaxed = lower_result(lowering);
    const SpirvType *scalar = spirv_component(relaxed.type);
    for (uint32_t n = 0; n < relaxed.count; n++) {
        Op needs_all = {scalar->kind == SPIRV_FLOAT ? op_float_exceeds_half : op_exceeds_16_bits,
                        .operands = {scalar_at(exact, n)}, .width = scalar->width};
        relaxed.registers[n] = lower_taint_if(
            lowering, scalar_at(exact, n), lower_op(lowering, needs_all), CAUSE_RELAXED_PRECISION);
    }
}

void lower_instruction(Lowering *lowering)
{
    switch (lowering->at->opcode) {
    case SpvOpNop:
    case SpvOpUndef:
    case SpvOpLine:
    case SpvOpNoLine:
    case SpvOpLoopMerge:
    case SpvOpSelectionMerge:
        return;
    case SpvOpPhi:
        phi(lowering);
        break;
    case SpvOpFunctionCall:
        function_call(lowering);
        break;
    default:
        if (!lower_pointer_comparison(lowering) && !lower_choice(lowering) &&
            !lower_access(lowering) && !lower_composite(lowering) && !lower_arithmetic(lowering) &&
            !lower_extended(lowering) && !lower_synchronisation(lowering) &&
            !lower_subgroup(lowering) && !lower_dot_product(lowering) &&
            !lower_cooperative_matrix(lowering))
            lower_unsupported(lowering);
    }
    uint32_t id = lowering->at->result;
    if (lowering->values[id].type && lowering->values[id].type->kind == SPIRV_POINTER) {
        lowering->pointers[id] = pointer_from_value(lowering, lowering->values[id]);
        lowering->values[id] = (Value){0};
    }
    relax_precision(lowering);
}

static void move_to(Lowering *lowering, const Instruction *at)
{
    lowering->at = at;
    if (at->source.file &&
        (at->source.file != lowering->source.file || at->source.line != lowering->source.line)) {
        lowering->source = at->source;
        lowering->plain_site = 0;
    }
}

static void lower_block(Lowering *lowering, uint32_t id, const Call *call)
{
    const Instruction *label = module_definition(lowering->module, id);
    const Instruction *terminator = block_terminator(label);
    open_block(lowering, label_of(lowering, id));
    for (const Instruction *at = label + 1; at < terminator && lower_spend(lowering, 1); at++) {
        move_to(lowering, at);
        lower_instruction(lowering);
    }
    move_to(lowering, terminator);
    if (!lowering->error)
        end_block(lowering, id, call);
}

static void inline_function(Lowering *lowering, uint32_t id, const Call *call, uint32_t entry)
{
    const Instruction *function = module_definition(lowering->module, id);
    g_autoptr(GArray) order = order_blocks(lowering->module, function);
    if (!order->len)
        lower_unsupported(lowering);
    if (++lowering->call_depth > MAX_CALL_DEPTH)
        lower_refuse(lowering, REFERENCE_ERROR_LIMIT, "calls nest more than %d deep",
                     MAX_CALL_DEPTH);
    for (unsigned n = 0; n < order->len; n++)
        lowering->labels[g_array_index(order, uint32_t, n)] = n ? new_label(lowering) : entry;
    for (unsigned n = 0; n < order->len && !lowering->error; n++)
        lower_block(lowering, g_array_index(order, uint32_t, n), call);
    lowering->call_depth--;
}

static void resolve(const Lowering *lowering, uint32_t *target)
{
    *target = g_array_index(lowering->label_blocks, uint32_t, *target);
}

static void mark_cases(const Code *code, const Block *block)
{
    for (uint32_t n = 0; block->is_switch && n <= block->case_count; n++) {
        uint32_t target = code_target(code, block, n);
        if (target != block->merge && target < code->blocks->len)
            g_array_index(code->blocks, Block, target).is_case = true;
    }
}

void lower_entry(Lowering *lowering)
{
    Code *code = lowering->code;
    /* Label 0 never gets a block. */
    new_label(lowering);
    Call call = {new_label(lowering)};
    inline_function(lowering, lowering->module->entry, &call, new_label(lowering));
    if (lowering->error)
        return;
    g_array_index(lowering->label_blocks, uint32_t, call.return_label) = code->blocks->len;
    for (unsigned n = 0; n < code->blocks->len; n++) {
        Block *block = &g_array_index(code->blocks, Block, n);
        resolve(lowering, &block->target);
        resolve(lowering, &block->merge);
    }
    for (unsigned n = 0; n < code->cases->len; n++)
        resolve(lowering, &g_array_index(code->cases, Case, n).target);
    for (unsigned n = 0; n < code->blocks->len; n++)
        mark_cases(code, code_block(code, n));
    mark_loop_exits(code);
}
