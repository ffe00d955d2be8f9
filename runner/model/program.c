/* Schedules an expression's steps, and runs them. */
#include "runner/model/step.h"

enum {
    MAX_STORED_SCALARS = 1 << 25
};

G_DEFINE_QUARK(crosslane_model_error, model_error)

static const char *const reasons[UNDEFINED_COUNT] = {
    [0] = "nothing undefined",
    [UNDEFINED_DIVISION] = "a division by zero",
    [UNDEFINED_QUOTIENT] = "the least integer divided by -1",
    [UNDEFINED_REMAINDER] = "a % with a negative operand",
    [UNDEFINED_SHIFT] = "a shift by a negative count, or by the width or more",
    [UNDEFINED_INDEX] = "an index out of range",
    [UNDEFINED_CONTENTS] = "a read of contents that are not known",
    [UNDEFINED_CONVERSION] = "a float out of the range of the integer that it becomes",
    [UNDEFINED_BIT_FIELD] = "a bit field out of range",
    [UNDEFINED_BOUNDS] = "bounds in the wrong order",
    [UNDEFINED_DOMAIN] = "an argument outside the function's domain",
    [UNDEFINED_NAN] = "a NaN where the result for one is left open",
    [UNDEFINED_TIE] = "a rounding of a tie, which may go either way",
    [UNDEFINED_ROUNDING] = "a result that depends on which way an inexact float is rounded",
    [UNDEFINED_INEXACT_BITS] = "the bits of an inexact float",
    [UNDEFINED_NAN_BITS] = "the bits of a computed NaN",
    [UNDEFINED_LANE] = "a read from an inactive or absent lane",
    [UNDEFINED_NOT_UNIFORM] = "an argument that must be the same in all active lanes, and is not",
    [UNDEFINED_CLUSTER] = "a cluster size that is not one power of two within the subgroup size",
    [UNDEFINED_WIDE_BALLOT] = "a ballot of a lane past 127",
    [UNDEFINED_EMPTY_BALLOT] = "a search of an empty ballot",
};

const char *undefined_reason(Undefined undefined)
{
    return reasons[undefined];
}

static void keep_needed_steps(Expression *expression)
{
    GPtrArray *steps = expression->steps;
    for (uint32_t n = 0; n < expression->type->scalar_count; n++)
        expression->results[n]->is_needed = true;
    for (guint n = steps->len; n-- > 0;) {
        Step *step = steps->pdata[n];
        step->is_needed |= step->operation->is_control;
        for (uint32_t input = 0; step->is_needed && input < step->input_count; input++)
            step->inputs[input]->is_needed = true;
    }
    uint32_t kept = 0;
    for (guint n = 0; n < steps->len; n++) {
        Step *step = steps->pdata[n];
        if (!step->is_needed)
            continue;
        step->position = step->last_use = kept;
        steps->pdata[kept++] = step;
        if (step->enclosing_loop)
            step->enclosing_loop->loop.cost += step->operation->cost + step->input_count / 8;
    }
    g_ptr_array_set_size(steps, (int)kept);
}

/* What a loop reads from outside must last through all its rounds. */
static void note_use(Step *input, const Step *user)
{
    uint32_t until = user->position;
    for (const Step *loop = user->enclosing_loop; loop && loop->position > input->position;
         loop = loop->enclosing_loop)
        until = loop->loop.end->position;
    input->last_use = MAX(input->last_use, until);
}

static void assign_slots(Expression *expression)
{
    GPtrArray *steps = expression->steps;
    /* Lists of slots, linked by `next_slot`: those that end at each position, and the free ones. */
    const uint32_t none = UINT32_MAX;
    g_autofree uint32_t *ending = g_new(uint32_t, steps->len + 1);
    g_autofree uint32_t *next_slot = g_new(uint32_t, steps->len);
    uint32_t free_slot = none;
    memset(ending, 0xff, (steps->len + 1) * sizeof *ending);
    for (guint n = 0; n < steps->len; n++) {
        Step *step = steps->pdata[n];
        step->slot = free_slot == none ? expression->slot_count++ : free_slot;
        if (free_slot != none)
            free_slot = next_slot[free_slot];
        next_slot[step->slot] = ending[step->last_use];
        ending[step->last_use] = step->slot;
        while (ending[n] != none) {
            uint32_t slot = ending[n];
            ending[n] = next_slot[slot];
            next_slot[slot] = free_slot;
            free_slot = slot;
        }
    }
}

void expression_schedule(Expression *expression)
{
    GPtrArray *steps = expression->steps;
    keep_needed_steps(expression);
    for (guint n = 0; n < steps->len; n++) {
        Step *step = steps->pdata[n];
        for (uint32_t input = 0; input < step->input_count; input++)
            note_use(step->inputs[input], step);
    }
    for (uint32_t n = 0; n < expression->type->scalar_count; n++)
        expression->results[n]->last_use = steps->len;
    assign_slots(expression);
    expression->columns = g_new(Column, expression->type->scalar_count);
}

static bool reserve_storage(Expression *expression, uint32_t size, GError **error)
{
    if (size <= expression->capacity)
        return true;
    size_t total = (size_t)expression->slot_count * size;
    if (total > MAX_STORED_SCALARS) {
        g_set_error(error, MODEL_ERROR, MODEL_ERROR_LIMIT,
                    "the expression holds %zu scalars at once; the limit is %d", total,
                    MAX_STORED_SCALARS);
        return false;
    }
    g_free(expression->storage);
    expression->storage =
        g_malloc_n(total, sizeof(Real) + sizeof(uint64_t) + sizeof(bool) + sizeof(Undefined));
    expression->capacity = size;
    Real *reals = expression->storage;
    uint64_t *bits = (uint64_t *)(reals + total);
    bool *inexact = (bool *)(bits + total);
    Undefined *undefined = (Undefined *)(inexact + total);
    for (guint n = 0; n < expression->steps->len; n++) {
        Step *step = expression->steps->pdata[n];
        size_t start = (size_t)step->slot * size;
        step->reals = reals + start;
        step->bits = bits + start;
        step->inexact = inexact + start;
        step->undefined = undefined + start;
    }
    return true;
}

static void spread_undefined(Step *step, const Run *run)
{
    for (uint32_t index = 0; index < step->input_count; index++) {
        const Step *input = step->inputs[index];
        for (uint32_t n = 0; input->any_undefined && n < run->size; n++)
            step_set_undefined(step, run, n, input->undefined[n]);
    }
}

/* Whether a flag of one byte is set for any element that takes part. */
static bool any_active(const void *flags, const Run *run)
{
    const uint8_t *bytes = flags;
    for (uint32_t n = 0; n < run->size; n++) {
        if (bytes[n] && (!run->active || run->active[n]))
            return true;
    }
    return false;
}

static Column make_column(const Step *step, const Run *run)
{
    bool is_float = scalar_info[step->kind].is_float;
    return (Column){
        .kind = step->kind,
        .bits = step->bits,
        .reals = is_float ? step->reals : NULL,
        .inexact = is_float && any_active(step->inexact, run) ? step->inexact : NULL,
        .undefined =
            step->any_undefined && any_active(step->undefined, run) ? step->undefined : NULL,
    };
}

static bool check_block(const Expression *expression, const Block *block, GError **error)
{
    const char *missing = NULL;
    if (expression->uses & (USES_INVOCATIONS | USES_IDS) && !block->grid)
        missing = "the launch is";
    if (expression->uses & USES_SUBGROUPS && !block->lanes)
        missing = "subgroups are";
    if (missing)
        g_set_error(error, MODEL_ERROR, MODEL_ERROR_NAME, "%s not known here", missing);
    return !missing;
}

const Column *expression_evaluate(Expression *expression, const Block *block, const bool *active,
                                  GError **error)
{
    if (!check_block(expression, block, error) ||
        !reserve_storage(expression, MAX(block->size, 1), error))
        return NULL;
    Run run = {.block = block, .size = block->size, .active = active};
    while (run.next < expression->steps->len) {
        Step *step = expression->steps->pdata[run.next++];
        step->any_undefined = false;
        if (!step->operation->spreads_own_undefined)
            spread_undefined(step, &run);
        step->operation->run(step, &run);
        if (run.work > MODEL_MAX_WORK) {
            g_set_error(error, MODEL_ERROR, MODEL_ERROR_LIMIT,
                        "sum() or fold() asks for too much work: %.3g operations for %u "
                        "element%s, where the limit is %.3g",
                        run.work, run.size, run.size == 1 ? "" : "s", MODEL_MAX_WORK);
            return NULL;
        }
    }
    for (uint32_t n = 0; n < expression->type->scalar_count; n++)
        expression->columns[n] = make_column(expression->results[n], &run);
    return expression->columns;
}

void expression_free(Expression *expression)
{
    if (!expression)
        return;
    g_ptr_array_unref(expression->reads);
    g_ptr_array_unref(expression->steps);
    g_ptr_array_unref(expression->all_steps);
    g_free(expression->results);
    g_free(expression->columns);
    g_free(expression->storage);
    g_free(expression);
}

const Type *expression_type(const Expression *expression)
{
    return expression->type;
}

Uses expression_uses(const Expression *expression)
{
    return expression->uses;
}

bool expression_reads(const Expression *expression, const Symbol *symbol)
{
    return g_ptr_array_find(expression->reads, symbol, NULL);
}

static bool loads_final(const Step *step, const Symbol *symbol)
{
    return step->operation == &source_load_final && step->symbol == symbol;
}

bool expression_reads_final(const Expression *expression, const Symbol *symbol)
{
    for (guint n = 0; n < expression->steps->len; n++) {
        if (loads_final(expression->steps->pdata[n], symbol))
            return true;
    }
    return false;
}

bool expression_copies_final(const Expression *expression, uint32_t scalar, const Symbol *symbol,
                             uint32_t offset)
{
    const Step *load = expression->results[scalar];
    if (!loads_final(load, symbol))
        return false;
    uint64_t within = load->parameter;
    const Step *address = load->inputs[0];
    for (; address->operation == &source_part_offset; address = address->inputs[0]) {
        if (address->inputs[1]->operation != &source_constant)
            return false;
        within += address->inputs[1]->parameter * address->stride;
    }
    return within == offset && address->inputs[1]->operation == &source_index;
}
