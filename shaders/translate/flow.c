/*
 * SPIR-V's structured control flow as if, switch and loops. No block is written twice and no branch
 * is added, so those that meet at a barrier in the module meet at one statement in OpenCL C.
 *
 * A subgroup counts as split inside each construct that chooses by a variable, and from any exit
 * that part of it may take until the place that the exit leads to.
 */
#include "shaders/translate/translator.h"

/* Where a branch may lead, other than to a block that is yet to be written. */
typedef struct {
    uint32_t end;    /* reached by running off the end of the statements */
    uint32_t broken; /* reached by break */
    Exit *exits;     /* reached by goto, the innermost first */
    bool *returned;
} Scope;

static void emit_sequence(Translator *translator, uint32_t block, const Scope *scope);

static bool (*const emitters[])(Translator *translator, const Instruction *instruction) = {
    emit_memory, emit_composite, emit_operation, emit_call,
    emit_matrix, emit_atomic,    emit_subgroup,  emit_dot_product,
};

static bool is_passive(SpvOp opcode)
{
    return opcode == SpvOpLine || opcode == SpvOpNoLine || opcode == SpvOpNop || opcode == SpvOpPhi;
}

static void emit_statements(Translator *translator, uint32_t block)
{
    const Instruction *next = block_first(translator, block);
    /* What an earlier block left pending is never used. */
    g_array_set_size(translator->pending, 0);
    for (; !block_ends_at(next) && !translator->error; next++) {
        bool done = is_passive(next->opcode);
        for (size_t i = 0; i < G_N_ELEMENTS(emitters) && !done; i++)
            done = emitters[i](translator, next);
        if (!done)
            translator_refuse_instruction(translator, next);
    }
}

typedef struct {
    const char *variable;
    Operand value;
} Assignment;

static bool reads_any(const char *text, const GArray *assignments)
{
    for (unsigned i = 0; i < assignments->len; i++) {
        if (strstr(text, g_array_index(assignments, Assignment, i).variable))
            return true;
    }
    return false;
}

/* A phi is a variable that each branch to its block assigns. A block's phis change at once. */
static void emit_phis(Translator *translator, uint32_t from, uint32_t to)
{
    g_autoptr(GArray) assignments = g_array_new(false, false, sizeof(Assignment));
    bool goes_back = translator->ids[to].emitted;
    translator->ids[to].reached = true;
    for (const Instruction *phi = block_first(translator, to); is_passive(phi->opcode); phi++) {
        if (phi->opcode != SpvOpPhi)
            continue;
        if (!translator->ids[phi->result].text)
            result_declare(translator, phi->result);
        for (unsigned i = 0; i < phi->count; i += 2) {
            if (phi->operands[i + 1] != from)
                continue;
            Assignment next = {translator->ids[phi->result].text,
                               operand_take(translator, phi->operands[i])};
            if (goes_back && reads_any(next.value.text, assignments))
                next.value = operand_pin(translator, next.value);
            g_array_append_val(assignments, next);
        }
    }
    for (unsigned i = 0; i < assignments->len; i++) {
        const Assignment *next = &g_array_index(assignments, Assignment, i);
        if (!g_str_equal(next->variable, next->value.text))
            emit_line(translator, "%s = %s;", next->variable, next->value.text);
    }
}

/* Returns the block to write next, or 0 if these statements end here. */
static uint32_t emit_jump(Translator *translator, uint32_t to, const Scope *scope)
{
    Exit *exit = exit_find(scope->exits, to);
    if (!exit)
        return to;
    if (to == scope->end)
        return 0;
    exit->splits |= translator->divergent;
    exit->jumps++;
    if (to == scope->broken) {
        emit_line(translator, "break;");
        return 0;
    }
    if (!exit->label)
        exit->label = identifier_for_local(translator, exit->wish);
    emit_line(translator, "goto %s;", exit->label);
    return 0;
}

static uint32_t emit_branch(Translator *translator, uint32_t from, uint32_t to, const Scope *scope)
{
    emit_phis(translator, from, to);
    return emit_jump(translator, to, scope);
}

static void emit_label(Translator *translator, const Exit *exit)
{
    if (exit->label)
        emit_line(translator, "%s:;", exit->label);
}

static bool may_be_absent(const Scope *scope)
{
    for (const Exit *exit = scope->exits; exit; exit = exit->outer) {
        if (exit->splits)
            return true;
    }
    return *scope->returned;
}

/* The jumps and returns written so far that leave the scope. */
static unsigned count_departures(const Translator *translator, const Scope *scope)
{
    unsigned count = translator->returns;
    for (const Exit *exit = scope->exits; exit; exit = exit->outer)
        count += exit->jumps;
    return count;
}

/* Call before a conditional branch or a switch. */
static void diverge(Translator *translator, const Instruction *branch)
{
    bool has_one_target = branch->opcode == SpvOpSwitch && branch->count == 2;
    if (has_one_target || translator->ids[branch->operands[0]].literal)
        return;
    subgroup_reconverge(translator);
    translator->divergent = true;
}

static void emit_nested(Translator *translator, uint32_t from, uint32_t to, const Scope *scope)
{
    bool was_divergent = translator->divergent;
    translator->depth++;
    emit_sequence(translator, emit_branch(translator, from, to, scope), scope);
    translator->depth--;
    translator->divergent = was_divergent;
}

static const char *take_condition(Translator *translator, const Instruction *branch, bool wanted)
{
    Operand condition = operand_take(translator, branch->operands[0]);
    emit_pending(translator);
    diverge(translator, branch);
    return wanted ? condition.text : operand_expand(translator, "!$1", condition.type, &condition);
}

static void emit_if(Translator *translator, uint32_t block, const Instruction *branch,
                    const Scope *scope)
{
    emit_line(translator, "if (%s) {", take_condition(translator, branch, true));
    emit_nested(translator, block, branch->operands[1], scope);
    size_t before = translator->body->len;
    emit_line(translator, "} else {");
    size_t after = translator->body->len;
    emit_nested(translator, block, branch->operands[2], scope);
    if (translator->body->len == after)
        g_string_truncate(translator->body, before);
    emit_line(translator, "}");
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

/* It may fall through to `following`, which is 0 after the last case. */
static void emit_case(Translator *translator, uint32_t target, uint32_t following, Scope scope)
{
    bool was_divergent = translator->divergent;
    Exit next = {following, "next_case", scope.exits};
    bool falls = following && !exit_find(scope.exits, following);
    scope.end = falls ? following : 0;
    scope.exits = falls ? &next : scope.exits;
    /* Before C23 a label cannot stand before a declaration, so each case is a block. */
    g_string_insert(translator->body, translator->body->len - 1, " {");
    translator->depth++;
    emit_sequence(translator, emit_jump(translator, target, &scope), &scope);
    translator->depth--;
    emit_line(translator, "}");
    emit_label(translator, &next);
    translator->divergent = was_divergent || next.splits || (falls && translator->divergent);
}

static void emit_switch(Translator *translator, uint32_t block, const Instruction *branch,
                        Scope scope)
{
    Operand selector = operand_take(translator, branch->operands[0]);
    g_autoptr(GArray) cases = block_cases(translator, branch, scope.exits);
    const uint32_t *targets = (const uint32_t *)cases->data;
    emit_pending(translator);
    /* No target's phi holds a value that is still needed, so all are assigned beforehand. */
    for (unsigned i = 0; i < cases->len; i++)
        emit_phis(translator, block, targets[i]);
    diverge(translator, branch);
    emit_line(translator, "switch (%s) {", selector.text);
    scope.broken = scope.end;
    for (unsigned i = 0; i < cases->len; i++) {
        emit_case_labels(translator, branch, selector.type, targets[i]);
        emit_case(translator, targets[i], targets[i + 1], scope);
    }
    emit_line(translator, "}");
}

/* Of a conditional branch without a merge, at least one side leaves a construct. */
static uint32_t emit_test(Translator *translator, uint32_t block, const Instruction *branch,
                          const Scope *scope)
{
    const uint32_t *sides = branch->operands + 1;
    if (sides[0] == sides[1])
        return emit_branch(translator, block, sides[0], scope);
    bool leaves[2] = {exit_find(scope->exits, sides[0]), exit_find(scope->exits, sides[1])};
    if (!leaves[0] && !leaves[1]) {
        emit_if(translator, block, branch, scope);
        return 0;
    }
    unsigned side = !leaves[0] || (leaves[1] && sides[0] == scope->end);
    Scope leaving = *scope;
    leaving.end = 0;
    emit_line(translator, "if (%s) {", take_condition(translator, branch, side == 0));
    emit_nested(translator, block, sides[side], &leaving);
    emit_line(translator, "}");
    return emit_branch(translator, block, sides[!side], scope);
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
        *scope->returned |= translator->divergent;
        translator->returns++;
        break;
    case SpvOpReturn:
        if (translator->depth > 1)
            emit_line(translator, "return;");
        *scope->returned |= translator->divergent;
        translator->returns++;
        break;
    case SpvOpUnreachable:
        break;
    default:
        translator_refuse_instruction(translator, last);
    }
    return 0;
}

static void emit_loop(Translator *translator, uint32_t header, const Instruction *merge,
                      const Scope *scope)
{
    Exit again = {header, "again", scope->exits};
    Exit round = {merge->operands[1], "next_round", &again};
    Scope body = {round.block, scope->end, &round, scope->returned};
    Scope tail = {header, scope->end, &again, scope->returned};
    subgroup_reconverge(translator);
    translator->divergent = true;
    emit_line(translator, "for (;;) {");
    translator->depth++;
    emit_statements(translator, header);
    if (!translator->error)
        emit_sequence(translator, emit_terminator(translator, header, merge + 1, &body), &body);
    emit_label(translator, &round);
    if (round.block != header && translator->ids[round.block].reached)
        emit_sequence(translator, round.block, &tail);
    emit_label(translator, &again);
    translator->depth--;
    emit_line(translator, "}");
}

/* Returns the block to write next, as a rule the merge block. */
static uint32_t emit_construct(Translator *translator, uint32_t block, const Instruction *merge,
                               const Scope *scope)
{
    bool was_divergent = translator->divergent;
    Exit after = {merge->operands[0], "merged", scope->exits};
    Scope inner = {after.block, scope->broken, &after, scope->returned};
    const Instruction *branch = merge + 1;
    const char *lanes = subgroup_note_lanes(translator);
    unsigned departures = count_departures(translator, scope);
    if (merge->opcode == SpvOpLoopMerge)
        emit_loop(translator, block, merge, &inner);
    else if (branch->opcode == SpvOpSwitch)
        emit_switch(translator, block, branch, inner);
    else if (branch->operands[1] != branch->operands[2])
        emit_if(translator, block, branch, &inner);
    else
        emit_nested(translator, block, branch->operands[1], &inner);
    emit_label(translator, &after);
    if (count_departures(translator, scope) == departures)
        subgroup_meet(translator, lanes);
    translator->divergent = was_divergent || may_be_absent(scope);
    return translator->ids[after.block].reached ? emit_jump(translator, after.block, scope) : 0;
}

static void emit_sequence(Translator *translator, uint32_t block, const Scope *scope)
{
    while (block && !translator->error) {
        /* Only a jump that is not structured leads to a block for a second time. */
        if (translator->ids[block].emitted) {
            translator_refuse(translator, "no translation to OpenCL C for the jump to block %u",
                              block);
            return;
        }
        translator->ids[block].emitted = true;
        const Instruction *last = block_last(translator, block);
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
