/*
 * SPIR-V's structured control flow as if, switch and loops. A subgroup counts as split inside every
 * one of them, and from the first return that is inside one.
 */
#include "shaders/translate/translator.h"

typedef struct {
    uint32_t target;
    const char *label; /* NULL until a goto needs it */
} Continuation;

/* Where a branch may lead, other than to a block that is yet to be written. */
typedef struct {
    uint32_t end;  /* reached by running off the end of the statements */
    uint32_t exit; /* reached by break */
    Continuation *continuation;
    bool *returned;
} Scope;

static void emit_sequence(Translator *translator, uint32_t block, const Scope *scope);

static bool (*const emitters[])(Translator *translator, const Instruction *instruction) = {
    emit_memory, emit_composite, emit_operation, emit_call, emit_matrix, emit_atomic, emit_subgroup,
};

static bool ends_statements(SpvOp opcode)
{
    return opcode == SpvOpLoopMerge || opcode == SpvOpSelectionMerge ||
           (opcode >= SpvOpBranch && opcode <= SpvOpUnreachable);
}

static bool is_passive(SpvOp opcode)
{
    return opcode == SpvOpLine || opcode == SpvOpNoLine || opcode == SpvOpPhi;
}

static const Instruction *first_of(Translator *translator, uint32_t block)
{
    return module_definition(translator->module, block) + 1;
}

static const Instruction *last_of(Translator *translator, uint32_t block)
{
    const Instruction *instruction = first_of(translator, block);
    while (!ends_statements(instruction->opcode) && instruction[1].opcode != SpvOpFunctionEnd)
        instruction++;
    return instruction;
}

static void emit_statements(Translator *translator, uint32_t block)
{
    const Instruction *next = first_of(translator, block);
    /* What an earlier block left pending is never used. */
    g_array_set_size(translator->pending, 0);
    for (; !ends_statements(next->opcode) && !translator->error; next++) {
        bool done = is_passive(next->opcode);
        for (size_t i = 0; i < G_N_ELEMENTS(emitters) && !done; i++)
            done = emitters[i](translator, next);
        if (!done)
            translator_refuse_instruction(translator, next);
    }
}

static void emit_phis(Translator *translator, uint32_t from, uint32_t to)
{
    for (const Instruction *phi = first_of(translator, to); is_passive(phi->opcode); phi++) {
        if (phi->opcode != SpvOpPhi)
            continue;
        /* At the head of a loop, one may read another that has just been assigned. */
        if (last_of(translator, to)->opcode == SpvOpLoopMerge)
            translator_refuse_instruction(translator, phi);
        if (!translator->ids[phi->result].text)
            result_declare(translator, phi->result);
        for (unsigned i = 0; i < phi->count; i += 2) {
            if (phi->operands[i + 1] == from)
                emit_line(translator, "%s = %s;", translator->ids[phi->result].text,
                          operand_take(translator, phi->operands[i]).text);
        }
    }
}

/* Returns the block to write next, or 0 if these statements end here. */
static uint32_t emit_branch(Translator *translator, uint32_t from, uint32_t to, const Scope *scope)
{
    Continuation *continuation = scope->continuation;
    emit_phis(translator, from, to);
    if (to == scope->end)
        return 0;
    if (to == scope->exit) {
        emit_line(translator, "break;");
        return 0;
    }
    if (continuation && to == continuation->target) {
        if (!continuation->label)
            continuation->label = identifier_for_local(translator, "next_round");
        emit_line(translator, "goto %s;", continuation->label);
        return 0;
    }
    return to;
}

static void emit_nested(Translator *translator, uint32_t from, uint32_t to, const Scope *scope)
{
    translator->depth++;
    emit_sequence(translator, emit_branch(translator, from, to, scope), scope);
    translator->depth--;
}

static const char *take_condition(Translator *translator, const Instruction *branch, bool wanted)
{
    Operand condition = operand_take(translator, branch->operands[0]);
    emit_pending(translator);
    return wanted ? condition.text : operand_expand(translator, "!$1", condition.type, &condition);
}

static void emit_if(Translator *translator, uint32_t block, const Instruction *branch, Scope scope)
{
    emit_line(translator, "if (%s) {", take_condition(translator, branch, true));
    emit_nested(translator, block, branch->operands[1], &scope);
    size_t before = translator->body->len;
    emit_line(translator, "} else {");
    size_t after = translator->body->len;
    emit_nested(translator, block, branch->operands[2], &scope);
    if (translator->body->len == after)
        g_string_truncate(translator->body, before);
    emit_line(translator, "}");
}

/* glslang numbers the cases in the order of the source, which is the order of falling through. */
static uint32_t next_case(const Instruction *branch, unsigned step, uint32_t after, uint32_t merge)
{
    uint32_t next = UINT32_MAX;
    for (unsigned i = 1; i < branch->count; i += step) {
        if (branch->operands[i] > after && branch->operands[i] != merge)
            next = MIN(next, branch->operands[i]);
    }
    return next == UINT32_MAX ? merge : next;
}

static void emit_case_labels(Translator *translator, const Instruction *branch, const CType *type,
                             uint32_t target)
{
    unsigned words = type->bits == 64 ? 2 : 1;
    for (unsigned i = 2; i < branch->count; i += words + 1) {
        const uint32_t *entry = branch->operands + i;
        uint64_t bits = entry[0] | (words == 2 ? (uint64_t)entry[1] << 32 : 0);
        Literal value = {type, bits & UINT64_MAX >> (64 - type->bits)};
        if (entry[words] == target)
            emit_line(translator, "case %s:", literal_text(translator, &value));
    }
    if (branch->operands[1] == target)
        emit_line(translator, "default:");
}

static void emit_switch(Translator *translator, const Instruction *branch, Scope scope)
{
    uint32_t merge = scope.end;
    Operand selector = operand_take(translator, branch->operands[0]);
    unsigned step = selector.type->bits == 64 ? 3 : 2;
    if (first_of(translator, merge)->opcode == SpvOpPhi)
        translator_refuse_instruction(translator, first_of(translator, merge));
    emit_pending(translator);
    emit_line(translator, "switch (%s) {", selector.text);
    scope.exit = merge;
    for (uint32_t target = next_case(branch, step, 0, merge); target != merge;) {
        uint32_t following = next_case(branch, step, target, merge);
        if (first_of(translator, target)->opcode == SpvOpPhi)
            translator_refuse_instruction(translator, first_of(translator, target));
        emit_case_labels(translator, branch, selector.type, target);
        /* Before C23 a label cannot stand before a declaration, so each case is a block. */
        g_string_insert(translator->body, translator->body->len - 1, " {");
        scope.end = following == merge ? 0 : following;
        translator->depth++;
        emit_sequence(translator, target, &scope);
        translator->depth--;
        emit_line(translator, "}");
        target = following;
    }
    size_t before = translator->body->len;
    emit_case_labels(translator, branch, selector.type, merge);
    if (translator->body->len > before)
        emit_line(translator, "    break;");
    emit_line(translator, "}");
}

/* A conditional branch without a merge is a loop's test: one of its sides leaves. */
static uint32_t emit_test(Translator *translator, uint32_t block, const Instruction *branch,
                          const Scope *scope)
{
    bool leaves_if = branch->operands[1] == scope->exit;
    if (!leaves_if && branch->operands[2] != scope->exit) {
        translator_refuse_instruction(translator, branch);
        return 0;
    }
    emit_line(translator, "if (%s) {", take_condition(translator, branch, leaves_if));
    emit_nested(translator, block, scope->exit, scope);
    emit_line(translator, "}");
    return emit_branch(translator, block, branch->operands[leaves_if ? 2 : 1], scope);
}

static uint32_t emit_terminator(Translator *translator, uint32_t block, const Instruction *last,
                                const Scope *scope)
{
    switch (last->opcode) {
    case SpvOpBranch:
        return emit_branch(translator, block, last->operands[0], scope);
    case SpvOpBranchConditional:
        return emit_test(translator, block, last, scope);
    case SpvOpReturnValue:
        emit_line(translator, "return %s;", operand_take(translator, last->operands[0]).text);
        *scope->returned = true;
        break;
    case SpvOpReturn:
        if (translator->depth > 1)
            emit_line(translator, "return;");
        *scope->returned = true;
        break;
    case SpvOpUnreachable:
        break;
    default:
        translator_refuse_instruction(translator, last);
    }
    return 0;
}

static void emit_loop(Translator *translator, uint32_t header, const Instruction *merge,
                      bool *returned)
{
    Continuation continuation = {merge->operands[1]};
    Scope body = {continuation.target, merge->operands[0], &continuation, returned};
    Scope tail = {header, body.exit, NULL, returned};
    emit_line(translator, "for (;;) {");
    translator->depth++;
    emit_statements(translator, header);
    if (!translator->error)
        emit_sequence(translator, emit_terminator(translator, header, merge + 1, &body), &body);
    if (continuation.label)
        emit_line(translator, "%s:;", continuation.label);
    if (continuation.target != header)
        emit_sequence(translator, continuation.target, &tail);
    translator->depth--;
    emit_line(translator, "}");
}

/* Returns the merge block. */
static uint32_t emit_construct(Translator *translator, uint32_t block, const Instruction *merge,
                               const Scope *scope)
{
    bool was_divergent = translator->divergent;
    Scope inner = *scope;
    inner.end = merge->operands[0];
    subgroup_reconverge(translator);
    translator->divergent = true;
    if (merge->opcode == SpvOpLoopMerge)
        emit_loop(translator, block, merge, scope->returned);
    else if (merge[1].opcode == SpvOpSwitch)
        emit_switch(translator, merge + 1, inner);
    else
        emit_if(translator, block, merge + 1, inner);
    translator->divergent = was_divergent || *scope->returned;
    return inner.end;
}

static void emit_sequence(Translator *translator, uint32_t block, const Scope *scope)
{
    while (block && !translator->error) {
        /* Only a jump that no statement expresses leads to a block for a second time. */
        if (translator->ids[block].emitted) {
            translator_refuse(translator, "no translation to OpenCL C for the jump to block %u",
                              block);
            return;
        }
        translator->ids[block].emitted = true;
        const Instruction *last = last_of(translator, block);
        if (last->opcode != SpvOpLoopMerge)
            emit_statements(translator, block);
        if (translator->error)
            return;
        bool is_header = last->opcode == SpvOpLoopMerge || last->opcode == SpvOpSelectionMerge;
        block = is_header ? emit_construct(translator, block, last, scope)
                          : emit_terminator(translator, block, last, scope);
    }
}

void emit_blocks(Translator *translator, uint32_t first)
{
    bool returned = false;
    emit_sequence(translator, first, &(Scope){.returned = &returned});
}
