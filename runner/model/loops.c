/*
 * Reads sum() and fold(). A loop runs as many rounds as any element of the block needs, and in each
 * the elements that have finished are inactive.
 */
#include "runner/model/compiler.h"

typedef struct {
    Binding counter;
    Binding accumulator; /* its name is NULL for sum() */
    Step *from;
    Step *rounds;
    Step *begin;
    Step *running;
} Loop;

static const Value *parse_argument(Compiler *compiler)
{
    return expect_token(compiler, ",") ? parse_expression(compiler) : NULL;
}

static bool parse_range(Compiler *compiler, Loop *loop)
{
    loop->counter.name = take_name(compiler);
    const Value *first = loop->counter.name ? parse_argument(compiler) : NULL;
    const Value *limit = first ? parse_argument(compiler) : NULL;
    if (!limit)
        return false;
    if (!type_is_integer_scalar(first->type) || !type_is_integer_scalar(limit->type))
        return fail(compiler, MODEL_ERROR_TYPE,
                    "the bounds of '%s' must be integers, not %s and %s", loop->counter.name,
                    first->type->name, limit->type->name);
    ScalarKind kind = MAX(first->type->scalar, limit->type->scalar);
    loop->from = emit_conversion(compiler, first->scalars[0], kind);
    Step *to = emit_conversion(compiler, limit->scalars[0], kind);
    Step *runs = emit(compiler, &integer_less, SCALAR_BOOL, loop->from, to);
    Step *distance = emit(compiler, &integer_subtract, SCALAR_UINT64, to, loop->from);
    loop->rounds = emit_select(compiler, emit_and(compiler, compiler->mask, runs), distance,
                               emit_constant(compiler, SCALAR_UINT64, 0));
    return true;
}

/* Without `start`, it starts at zero. */
static const Value *make_accumulator(Compiler *compiler, const Loop *loop, const Type *type,
                                     const Value *start)
{
    Value *value = value_new(compiler, type);
    for (uint32_t n = 0; n < type->scalar_count; n++) {
        Step *step = start ? start->scalars[n] : emit_constant(compiler, type->scalar, 0);
        value->scalars[n] = emit(compiler, &control_copy, step->kind, step, loop->rounds);
    }
    return value;
}

static bool parse_accumulator(Compiler *compiler, Loop *loop)
{
    loop->accumulator.name = expect_token(compiler, ",") ? take_name(compiler) : NULL;
    const Value *start = loop->accumulator.name ? parse_argument(compiler) : NULL;
    if (start)
        loop->accumulator.value = make_accumulator(compiler, loop, start->type, start);
    return start;
}

static const Value *parse_body(Compiler *compiler, Loop *loop)
{
    Step *mask = compiler->mask;
    const Binding *bindings = compiler->source.bindings;
    loop->begin = compiler->loop = emit(compiler, &loop_begin, SCALAR_BOOL, loop->rounds);
    Step *round = emit_source(compiler, &loop_round, SCALAR_UINT64, 0);
    loop->running = emit(compiler, &integer_less, SCALAR_BOOL, round, loop->rounds);
    Step *counter = emit(compiler, &integer_add, loop->from->kind, loop->from, round);
    loop->counter.value = value_of(compiler, counter);
    loop->counter.outer = bindings;
    loop->accumulator.outer = &loop->counter;

    compiler->mask = loop->running;
    compiler->source.bindings = loop->accumulator.name ? &loop->accumulator : &loop->counter;
    const Value *body = parse_argument(compiler);
    compiler->source.bindings = bindings;
    compiler->mask = mask;
    return body && expect_token(compiler, ")") ? body : NULL;
}

/* A sum's type is known only after its body, but its accumulator belongs before the loop. */
static const Value *add_term(Compiler *compiler, Loop *loop, guint begin_index, const Value *term)
{
    if (!type_is_basic(term->type) || term->type->scalar == SCALAR_BOOL)
        return fail(compiler, MODEL_ERROR_TYPE, "sum() adds numbers, not %s", term->type->name);
    GPtrArray *steps = compiler->expression->steps;
    guint body_end = steps->len;
    compiler->loop = loop->begin->enclosing_loop;
    loop->accumulator.value = make_accumulator(compiler, loop, term->type, NULL);
    compiler->loop = loop->begin;
    for (guint n = body_end; n < steps->len; n++)
        g_ptr_array_insert(steps, (int)begin_index++, g_ptr_array_steal_index(steps, n));
    return apply_binary(compiler, operator_find(token_at("+")), loop->accumulator.value, term);
}

static void close_loop(Compiler *compiler, const Loop *loop, const Value *next)
{
    /* All of the new value is computed before any of the old one is overwritten. */
    const Value *old = loop->accumulator.value;
    const Value *kept = apply_choice(compiler, loop->running, next, old);
    for (uint32_t n = 0; n < old->type->scalar_count; n++)
        emit(compiler, &control_assign, SCALAR_BOOL, old->scalars[n], kept->scalars[n]);
    loop->begin->loop.end = emit_source(compiler, &loop_end, SCALAR_BOOL, 0);
    compiler->loop = loop->begin->enclosing_loop;
}

const Value *parse_loop(Compiler *compiler, bool is_fold)
{
    Loop loop = {0};
    if (!parse_range(compiler, &loop) || (is_fold && !parse_accumulator(compiler, &loop)))
        return NULL;
    guint begin_index = compiler->expression->steps->len;
    const Value *body = parse_body(compiler, &loop);
    if (!body)
        return NULL;
    const Value *next = is_fold ? convert(compiler, body, loop.accumulator.value->type,
                                          "the last argument of fold()")
                                : add_term(compiler, &loop, begin_index, body);
    if (!next)
        return NULL;
    close_loop(compiler, &loop, next);
    return loop.accumulator.value;
}
