#include "runner/load/buffer.h"

#include "runner/load/declare.h"

enum {
    BLOCK_ELEMENTS = 1024, /* about how many are evaluated at a time */
    MAX_HELD_SCALARS = 1 << 24,
    LEAST_PROBED_BLOCKS = 8,
};

static const char *const kind_names[] = {"storage", "uniform", NULL};
static const char *const memory_names[] = {"mapped", "staged", NULL};
static const char *const order_names[] = {"exact", "any", NULL};
static const char *const qualifier_names[] = {"coherent", "volatile",  "restrict",
                                              "readonly", "writeonly", NULL};

static void buffer_free(gpointer data)
{
    Buffer *buffer = data;
    g_free(buffer->slots);
    g_array_unref(buffer->init);
    g_array_unref(buffer->expect);
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++)
        g_array_unref(buffer->tolerances[kind]);
    g_free(buffer);
}

static Buffer *buffer_new(const Node *name, const Node *record)
{
    Buffer *buffer = g_new(Buffer, 1);
    *buffer = (Buffer){name, record, .qualifiers = node_get(record, "qualifiers")};
    buffer->init = g_array_new(false, false, sizeof(Part));
    buffer->expect = g_array_new(false, false, sizeof(Part));
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++)
        buffer->tolerances[kind] = g_array_new(false, false, sizeof(Part));
    return buffer;
}

bool buffer_has_expectation(const Buffer *buffer)
{
    return buffer->expect->len || buffer_is_open(buffer);
}

bool buffer_is_open(const Buffer *buffer)
{
    return buffer->satisfies || buffer->compare;
}

bool buffer_has_tolerance(const Buffer *buffer)
{
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++) {
        if (buffer->tolerances[kind]->len)
            return true;
    }
    return false;
}

size_t buffer_bytes(const Buffer *buffer)
{
    return (size_t)buffer->symbol->count * buffer->stride;
}

static bool read_choices(Buffer *buffer, LayoutRule *rule, GError **error)
{
    unsigned kind = 0;
    unsigned memory = 0;
    unsigned order = 0;
    if (!node_choose(node_get(buffer->record, "kind"), kind_names, &kind, error) ||
        !node_choose(node_get(buffer->record, "memory"), memory_names, &memory, error) ||
        !node_choose(node_get(buffer->record, "order"), order_names, &order, error) ||
        !node_flag(node_get(buffer->record, "compare"), &buffer->compare, error))
        return false;
    buffer->uniform = kind;
    buffer->staged = memory;
    buffer->any_order = order;
    for (unsigned n = 0, qualifier; n < node_count(buffer->qualifiers); n++) {
        if (!node_choose(node_item(buffer->qualifiers, n), qualifier_names, &qualifier, error))
            return false;
    }
    *rule = buffer->uniform ? LAYOUT_STD140 : LAYOUT_STD430;
    return node_choose(node_get(buffer->record, "layout"), layout_names, rule, error);
}

static bool read_range(Scope *scope, Buffer *buffer, uint32_t count, GError **error)
{
    const Node *range = node_get(buffer->record, "range");
    buffer->has_range = range;
    if (!scope_number(scope, node_get(range, "first"), 0, &buffer->range_first, error))
        return false;
    buffer->range_count = count > buffer->range_first ? count - buffer->range_first : 1;
    if (!scope_number(scope, node_get(range, "count"), 1, &buffer->range_count, error))
        return false;
    if ((uint64_t)buffer->range_first + buffer->range_count > count)
        return node_fail(range, error, SPEC_ERROR_VALUE,
                         "%u elements from %u on do not fit in a count of %u", buffer->range_count,
                         buffer->range_first, count);
    return true;
}

static bool read_shape(Scope *scope, Buffer *buffer, GError **error)
{
    Symbol symbol = {buffer->name->text, .is_buffer = true, grid_invocations(scope->grid)};
    if (!declare_check_name(scope, buffer->name, error) ||
        !read_choices(buffer, &symbol.rule, error) ||
        !scope_number(scope, node_get(buffer->record, "count"), 1, &symbol.count, error))
        return false;
    if (symbol.count == 0)
        return node_fail(buffer->name, error, SPEC_ERROR_KEY,
                         "the launch has no invocations, so %s needs a count", symbol.name);
    symbol.type = declare_read_type(scope, node_get(buffer->record, "type"), error);
    if (!symbol.type || !read_range(scope, buffer, symbol.count, error))
        return false;
    buffer->symbol = pool_own(scope->pool, g_memdup2(&symbol, sizeof symbol));
    buffer->stride = layout_extent(symbol.type, symbol.rule).stride;
    buffer->slots = layout_slots(symbol.type, symbol.rule);
    return true;
}

/* Refuses keys that would have no effect, since their author meant something by them. */
static bool check_combination(const Buffer *buffer, GError **error)
{
    const Node *record = buffer->record;
    bool has_expect = node_get(record, "expect");
    bool has_check = has_expect || node_get(record, "satisfies");
    bool has_values = has_expect || buffer->compare;
    uint64_t scalars = (uint64_t)buffer->symbol->count * buffer->symbol->type->scalar_count;
    const struct {
        const char *key;
        bool refused;
        const char *cause;
    } rules[] = {
        {"written", !has_check && !has_values, "needs \"expect\", \"satisfies\" or \"compare\""},
        {"active", !has_check, "needs \"expect\" or \"satisfies\""},
        {"order", !has_values, "needs \"expect\" or \"compare\""},
        {"tolerance", !has_values, "needs \"expect\" or \"compare\""},
        {"expect", buffer->compare, "cannot be used with \"compare\", which stands in for it"},
        {"tolerance", buffer->compare && scalars > COMPARED_SCALARS,
         "with \"compare\" has a limit of 262,144 scalars in the buffer"},
        {"compare", buffer->uniform && buffer->compare,
         "cannot be used on a uniform buffer, which is read-only"},
        {"tolerance", buffer->any_order, "cannot be used with \"order: any\""},
        {"expect", buffer->uniform, "cannot be used on a uniform buffer, which is read-only"},
        {"satisfies", buffer->uniform, "cannot be used on a uniform buffer, which is read-only"},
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

static bool read_conditions(Scope *scope, Buffer *buffer, Uses allowed, GError **error)
{
    const struct {
        const char *key;
        const Formula **formula;
    } conditions[] = {
        {"satisfies", &buffer->satisfies},
        {"written", &buffer->written},
        {"active", &buffer->active},
        {"ignore", &buffer->ignore},
    };
    for (size_t n = 0; n < G_N_ELEMENTS(conditions); n++) {
        const Node *node = node_get(buffer->record, conditions[n].key);
        if (node && !(*conditions[n].formula = formula_new_condition(scope, node, allowed, error)))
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

static bool read_checks(Scope *scope, Buffer *buffer, GError **error)
{
    Uses allowed = allowed_in_checks(scope, buffer);
    guint first_formula = scope->formulas->len;
    const Node *expect = node_get(buffer->record, "expect");
    const Node *tolerance = node_get(buffer->record, "tolerance");
    if (!check_combination(buffer, error) || !read_conditions(scope, buffer, allowed, error))
        return false;
    if (expect && !pattern_read(scope, expect, buffer->symbol, allowed, buffer->expect, error))
        return false;
    if (tolerance &&
        !tolerance_read(scope, tolerance, buffer->symbol->type, allowed, buffer->tolerances, error))
        return false;
    for (guint n = first_formula; n < scope->formulas->len; n++)
        buffer->uses |= expression_uses(((Formula *)scope->formulas->pdata[n])->expression);
    for (guint n = 0; n < buffer->expect->len; n++) {
        const Formula *formula = g_array_index(buffer->expect, Part, n).formula;
        buffer->reads_self |= expression_reads(formula->expression, buffer->symbol);
        buffer->expectation_varies |= varies_among_devices(scope, formula->expression);
    }
    return true;
}

/* A buffer's name becomes visible after its `init`, which so can read only the buffers above. */
static bool read_init(Scope *scope, Buffer *buffer, GError **error)
{
    const Node *init = node_get(buffer->record, "init");
    Uses allowed = allowed_in_checks(scope, buffer) & ~(USES_FINAL | USES_SUBGROUPS);
    if (init && !pattern_read(scope, init, buffer->symbol, allowed, buffer->init, error))
        return false;
    g_ptr_array_add(scope->symbols, buffer->symbol);
    return true;
}

/*
 * A loop up to `i` asks for most work at the buffer's end. Trying that first refuses too much at
 * once, and not after all the blocks that stay just within the limit.
 */
static bool probe_last_block(const Scope *scope, const Buffer *buffer, const Formula *formula,
                             GError **error)
{
    uint32_t count = buffer->symbol->count;
    bool is_partial = buffer->written || buffer->ignore || buffer->active;
    if (!formula->cost.repeats || is_partial || count < LEAST_PROBED_BLOCKS * BLOCK_ELEMENTS ||
        expression_uses(formula->expression) & USES_SUBGROUPS)
        return true;
    uint32_t indices[BLOCK_ELEMENTS];
    for (uint32_t n = 0; n < BLOCK_ELEMENTS; n++)
        indices[n] = count - BLOCK_ELEMENTS + n;
    return formula_evaluate(formula, &(Block){BLOCK_ELEMENTS, indices, scope->grid}, NULL, error);
}

/* Of the buffer's formulas, which are the scope's from `first` on. */
static bool check_cost(Scope *scope, const Buffer *buffer, guint first, GError **error)
{
    for (guint n = first; n < scope->formulas->len; n++) {
        const Formula *formula = scope->formulas->pdata[n];
        if (formula->is_constant)
            continue;
        scope->held += formula->cost.held * MIN(buffer->symbol->count, BLOCK_ELEMENTS);
        if (scope->held > MAX_HELD_SCALARS)
            return node_fail(formula->node, error, SPEC_ERROR_LIMIT,
                             "the case's expressions hold over %d scalars at once; use more "
                             "elements of a smaller type",
                             MAX_HELD_SCALARS);
        if (!probe_last_block(scope, buffer, formula, error))
            return false;
    }
    return true;
}

GPtrArray *buffers_read(Scope *scope, const Node *map, GError **error)
{
    /* Shapes come first, so that none depends on contents; checks last, to see every buffer. */
    bool (*const passes[])(Scope *, Buffer *, GError **) = {read_shape, read_init, read_checks};
    g_autoptr(GPtrArray) buffers = g_ptr_array_new_with_free_func(buffer_free);
    for (unsigned n = 0; map && n < map->count; n++)
        g_ptr_array_add(buffers, buffer_new(map->keys[n], map->items[n]));
    for (size_t pass = 0; pass < G_N_ELEMENTS(passes); pass++) {
        for (guint n = 0; n < buffers->len; n++) {
            guint first = scope->formulas->len;
            if (!passes[pass](scope, buffers->pdata[n], error) ||
                !check_cost(scope, buffers->pdata[n], first, error))
                return NULL;
        }
    }
    return g_steal_pointer(&buffers);
}
