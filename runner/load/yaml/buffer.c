#include "runner/load/yaml/buffer.h"

#include "runner/load/yaml/pattern.h"
#include "runner/load/yaml/reach.h"
#include "runner/load/yaml/shape.h"
#include "runner/result/outcome.h"

enum {
    BLOCK_ELEMENTS = 1024, /* about how many are evaluated at a time */
    MAX_HELD_SCALARS = 1 << 24,
    LEAST_PROBED_BLOCKS = 8,
};

static const char *const order_names[] = {"exact", "any", NULL};

/* One entry of the map. */
typedef struct {
    Plan *plan;
    unsigned index;
    const Node *name;
    const Node *record;
    const OwnSteps *own;
    Buffer *buffer;
    Elements expected; /* from a file */
    Check *check;      /* NULL until the checks are read */
} Entry;

static bool read_shape(Entry *entry, GError **error)
{
    entry->buffer = shape_read(entry->own, entry->name, entry->record, &entry->expected, error);
    return entry->buffer;
}

static bool add_check(Entry *entry, GError **error)
{
    unsigned any_order = 0;
    bool compare = false;
    bool reference = false;
    if (!node_choose(node_get(entry->record, "order"), order_names, &any_order, error) ||
        !node_flag(node_get(entry->record, "compare"), &compare, error) ||
        !node_flag(node_get(entry->record, "reference"), &reference, error))
        return false;
    bool has_condition =
        node_get(entry->record, "satisfies") || node_get(entry->record, "forbidden");
    ExpectSource source = reference                           ? EXPECT_REFERENCE
                          : compare                           ? EXPECT_DEVICES
                          : entry->expected.size              ? EXPECT_BYTES
                          : node_get(entry->record, "expect") ? EXPECT_EXPRESSIONS
                          : has_condition                     ? EXPECT_STORED
                                                              : EXPECT_UNCHANGED;
    entry->check = plan_add_check(entry->plan, entry->index, source);
    entry->check->expect.elements = entry->expected;
    entry->check->any_order = any_order;
    entry->check->expectation_varies = reference;
    if (!node_flag(node_get(entry->record, "subgroup_invariant"),
                   &entry->check->is_subgroup_invariant, error))
        return false;
    return !(compare && reference) ||
           node_fail(node_get(entry->record, "compare"), error, SPEC_ERROR_KEY,
                     "\"compare\" cannot be used with \"reference\"; choose one");
}

/* Refuses keys that would have no effect, since their author meant something by them. */
static bool check_combination(const Entry *entry, GError **error)
{
    const Buffer *buffer = entry->buffer;
    const Node *record = entry->record;
    bool compare = entry->check->source == EXPECT_DEVICES;
    bool reference = entry->check->source == EXPECT_REFERENCE;
    bool has_expect = node_get(record, "expect") || entry->expected.size;
    bool has_check = has_expect || node_get(record, "satisfies") || node_get(record, "forbidden");
    bool has_values = has_expect || compare || reference;
    const struct {
        const char *key;
        bool refused;
        const char *cause;
    } rules[] = {
        {"expect", reference, "cannot be used with \"reference\", which stands in for it"},
        {"expect_file", reference || compare || node_get(record, "expect"),
         "cannot be used with \"expect\", \"reference\" or \"compare\"; choose one"},
        {"expect_file", buffer->uniform, "cannot be used on a uniform buffer, which is read-only"},
        {"init_file", node_get(record, "init"), "cannot be used with \"init\"; choose one"},
        {"written", reference, "cannot be used with \"reference\", which sees what is written"},
        {"order", reference && entry->check->any_order, "cannot be \"any\" with \"reference\""},
        {"reference", reference && buffer->uniform,
         "cannot be used on a uniform buffer, which is read-only"},
        {"written", !has_check && !has_values, "needs \"expect\", \"satisfies\" or \"compare\""},
        {"active", !has_check, "needs \"expect\" or \"satisfies\""},
        {"order", !has_values, "needs \"expect\" or \"compare\""},
        {"tolerance", !has_values, "needs \"expect\", \"reference\" or \"compare\""},
        {"expect", compare, "cannot be used with \"compare\", which stands in for it"},
        {"subgroup_invariant", !compare, "needs \"compare\""},
        {"compare", buffer->uniform && compare,
         "cannot be used on a uniform buffer, which is read-only"},
        {"tolerance", entry->check->any_order, "cannot be used with \"order: any\""},
        {"expect", buffer->uniform, "cannot be used on a uniform buffer, which is read-only"},
        {"satisfies", buffer->uniform, "cannot be used on a uniform buffer, which is read-only"},
        {"forbidden", buffer->uniform, "cannot be used on a uniform buffer, which is read-only"},
        {"forbidden", has_values, "cannot be used with \"expect\", \"reference\" or \"compare\""},
        {"twin", !node_get(record, "forbidden"), "needs \"forbidden\""},
        {"qualifiers", buffer->uniform, "cannot be used on a uniform buffer"},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(rules); n++) {
        const Node *node = node_get(record, rules[n].key);
        if (node && rules[n].refused)
            return node_fail(node, error, SPEC_ERROR_KEY, "\"%s\" %s", rules[n].key,
                             rules[n].cause);
    }
    return true;
}

static Uses allowed_in_checks(const Scope *scope, const Buffer *buffer)
{
    bool per_invocation = buffer->symbol->count == grid_invocations(scope->grid);
    return USES_INDEX | USES_INVOCATIONS | USES_FINAL |
           (per_invocation ? USES_IDS | USES_SUBGROUPS : 0);
}

static bool read_conditions(const Entry *entry, Uses allowed, GError **error)
{
    Scope *scope = entry->plan->scope;
    Check *check = entry->check;
    const struct {
        const char *key;
        const Formula **formula;
    } conditions[] = {
        {"satisfies", &check->satisfies}, {"written", &check->written},
        {"active", &check->active},       {"ignore", &check->ignore},
        {"forbidden", &check->forbidden}, {"twin", &check->twin},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(conditions); n++) {
        const Node *node = node_get(entry->record, conditions[n].key);
        if (node &&
            !(*conditions[n].formula = formula_new_condition(scope, &node->source, allowed, error)))
            return false;
    }
    return true;
}

static bool varies_among_devices(const Scope *scope, const Expression *expression)
{
    for (guint n = 0; n < scope->symbols->len; n++) {
        const Symbol *symbol = scope->symbols->pdata[n];
        bool is_facts = g_str_equal(symbol->name, "device") || g_str_equal(symbol->name, "kernel");
        if (is_facts && expression_reads(expression, symbol))
            return true;
    }
    return expression_uses(expression) & USES_FINAL;
}

/* Of a check whose formulas are the scope's from `first` on. */
static void note_what_is_read(const Entry *entry, guint first)
{
    const Scope *scope = entry->plan->scope;
    Check *check = entry->check;
    for (guint n = first; n < scope->formulas->len; n++)
        check->uses |= expression_uses(((Formula *)scope->formulas->pdata[n])->expression);
    for (guint n = 0; n < check->expect.parts->len; n++) {
        const Formula *formula = g_array_index(check->expect.parts, Part, n).formula;
        check->reads_self |= expression_reads(formula->expression, entry->buffer->symbol);
        check->expectation_varies |= varies_among_devices(scope, formula->expression);
    }
}

/* Refuses a check that holds whatever the kernel stores. */
static bool check_can_fail(const Entry *entry, GError **error)
{
    const Check *check = entry->check;
    const Symbol *symbol = entry->buffer->symbol;
    const Formula *conditions[] = {check->satisfies, check->forbidden};
    for (size_t n = 0; n < G_N_ELEMENTS(conditions); n++) {
        if (conditions[n] && !expression_reads_final(conditions[n]->expression, symbol))
            return snippet_fail(conditions[n]->source, error, SPEC_ERROR_VALUE,
                                "\"%s\" must read final(%s), which is what came back; %s[i] is "
                                "what the buffer held before the launch",
                                n ? "forbidden" : "satisfies", symbol->name, symbol->name);
    }
    for (guint n = 0; n < check->expect.parts->len; n++) {
        const Part *part = &g_array_index(check->expect.parts, Part, n);
        const Expression *expression = part->formula->expression;
        bool is_copy = expression_type(expression)->scalar_count == part->scalar_count;
        for (uint32_t k = 0; is_copy && k < part->scalar_count; k++)
            is_copy = expression_copies_final(expression, k, symbol,
                                              entry->buffer->slots[part->first_scalar + k].offset);
        if (is_copy)
            return snippet_fail(part->formula->source, error, SPEC_ERROR_VALUE,
                                "this expects whatever came back, so it cannot fail; give the "
                                "right value, or use \"ignore\"");
    }
    return true;
}

static bool read_check(Entry *entry, GError **error)
{
    Scope *scope = entry->plan->scope;
    const Symbol *symbol = entry->buffer->symbol;
    Uses allowed = allowed_in_checks(scope, entry->buffer);
    guint first = scope->formulas->len;
    const Node *expect = node_get(entry->record, "expect");
    const Node *tolerance = node_get(entry->record, "tolerance");
    if (!add_check(entry, error) || !check_combination(entry, error) ||
        !read_conditions(entry, allowed, error))
        return false;
    Check *check = entry->check;
    if (expect && !pattern_read(scope, expect, symbol, allowed, check->expect.parts, error))
        return false;
    if (tolerance &&
        !tolerance_read(scope, tolerance, symbol->type, allowed, check->tolerances, error))
        return false;
    note_what_is_read(entry, first);
    return check_can_fail(entry, error);
}

/* A buffer's name becomes visible after its `init`, which so can read only the buffers above. */
static bool read_init(Entry *entry, GError **error)
{
    Scope *scope = entry->plan->scope;
    Buffer *buffer = entry->buffer;
    const Node *init = node_get(entry->record, "init");
    Uses allowed = allowed_in_checks(scope, buffer) & ~(USES_FINAL | USES_SUBGROUPS);
    if (init && !pattern_read(scope, init, buffer->symbol, allowed, buffer->init.parts, error))
        return false;
    if (buffer->gets_addresses && !plan_has_addresses(entry->plan))
        return node_fail(node_get(entry->record, "gets_addresses"), error, SPEC_ERROR_KEY,
                         "no buffer is \"addressed\"");
    if (!reach_find_addresses(scope, buffer, error))
        return false;
    g_ptr_array_add(scope->symbols, buffer->symbol);
    return true;
}

/*
 * A loop up to `i` asks for most work at the buffer's end. Trying that first refuses too much at
 * once, and not after all the blocks that stay just within the limit.
 */
static bool probe_last_block(const Entry *entry, const Formula *formula, GError **error)
{
    const Scope *scope = entry->plan->scope;
    const Check *check = entry->check;
    uint32_t count = entry->buffer->symbol->count;
    bool is_partial = check && (check->written || check->ignore || check->active);
    if (!formula->cost.repeats || is_partial || count < LEAST_PROBED_BLOCKS * BLOCK_ELEMENTS ||
        expression_uses(formula->expression) & USES_SUBGROUPS)
        return true;
    uint32_t indices[BLOCK_ELEMENTS];
    for (uint32_t n = 0; n < BLOCK_ELEMENTS; n++)
        indices[n] = count - BLOCK_ELEMENTS + n;
    return formula_evaluate(formula, &(Block){BLOCK_ELEMENTS, indices, scope->grid}, NULL, error);
}

/* Of the buffer's formulas, which are the scope's from `first` on. */
static bool check_cost(const Entry *entry, guint first, GError **error)
{
    Scope *scope = entry->plan->scope;
    for (guint n = first; n < scope->formulas->len; n++) {
        const Formula *formula = scope->formulas->pdata[n];
        if (formula->is_constant)
            continue;
        scope->held += formula->cost.held * MIN(entry->buffer->symbol->count, BLOCK_ELEMENTS);
        if (scope->held > MAX_HELD_SCALARS)
            return snippet_fail(formula->source, error, SPEC_ERROR_LIMIT,
                                "the case's expressions hold over %d scalars at once; use more "
                                "elements of a smaller type",
                                MAX_HELD_SCALARS);
        if (!probe_last_block(entry, formula, error))
            return false;
    }
    return true;
}

bool buffers_read(const OwnSteps *own, const Node *map, GError **error)
{
    Plan *plan = own->plan;
    /* Shapes come first, so that none depends on contents; checks last, to see every buffer. */
    bool (*const passes[])(Entry *, GError **) = {read_shape, read_init, read_check};
    unsigned count = map ? map->count : 0;
    g_autofree Entry *entries = g_new(Entry, count);
    for (unsigned n = 0; n < count; n++)
        entries[n] = (Entry){plan, n, map->keys[n], map->items[n], own};
    for (size_t pass = 0; pass < G_N_ELEMENTS(passes); pass++) {
        for (unsigned n = 0; n < count; n++) {
            guint first = plan->scope->formulas->len;
            if (!passes[pass](&entries[n], error) || !check_cost(&entries[n], first, error))
                return false;
        }
    }
    return true;
}
