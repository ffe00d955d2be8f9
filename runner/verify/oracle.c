#include "runner/verify/oracle.h"

#include "runner/verify/allowed.h"

/* A scalar's values for one block, where no formula holds them. */
typedef struct {
    Column column;
    uint64_t *bits;
    Real *reals;
    ReferenceScalar *allowed;
} Loaded;

struct Oracle {
    const Check *check;
    Site site;
    const Buffer *buffer;
    uint32_t width;
    Criterion *criteria;
    Loaded *loaded; /* for each scalar */
};

Oracle *oracle_new(const Check *check, Site site, FeatureSet features)
{
    const Buffer *buffer = site.memory->buffer;
    uint32_t width = buffer->symbol->type->scalar_count;
    Oracle *oracle = g_new(Oracle, 1);
    *oracle = (Oracle){check, site, buffer, width, g_new0(Criterion, width), g_new0(Loaded, width)};
    for (uint32_t n = 0; n < width; n++)
        oracle->criteria[n].may_flush = scalar_may_flush(buffer->slots[n].kind, features);
    return oracle;
}

void oracle_free(Oracle *oracle)
{
    if (!oracle)
        return;
    for (uint32_t n = 0; n < oracle->width; n++) {
        g_free(oracle->loaded[n].bits);
        g_free(oracle->loaded[n].reals);
        g_free(oracle->loaded[n].allowed);
    }
    g_free(oracle->loaded);
    g_free(oracle->criteria);
    g_free(oracle);
}

const Criterion *oracle_criteria(const Oracle *oracle)
{
    return oracle->criteria;
}

/* Points the criteria at the parts' columns. `bound` is a ToleranceKind, or -1 for the values. */
static bool evaluate_parts(const Oracle *oracle, const GArray *parts, int bound, const Block *block,
                           const bool *active, GError **error)
{
    for (guint n = 0; n < parts->len; n++) {
        const Part *part = &g_array_index(parts, Part, n);
        const Column *columns = formula_evaluate(part->formula, block, active, error);
        if (!columns)
            return false;
        bool is_one_for_all = expression_type(part->formula->expression)->scalar_count == 1;
        for (uint32_t k = 0; k < part->scalar_count; k++) {
            Criterion *criterion = &oracle->criteria[part->first_scalar + k];
            *(bound < 0 ? &criterion->expected : &criterion->bounds[bound]) =
                (Evaluated){part->formula, &columns[is_one_for_all ? 0 : k]};
        }
    }
    return true;
}

static bool expect_expressions(Oracle *oracle, const Block *block, const bool *active,
                               GError **error)
{
    return evaluate_parts(oracle, oracle->check->expect.parts, -1, block, active, error);
}

/* Makes the nth scalar's expected values those in its `bits`. */
static void expect_loaded(Oracle *oracle, uint32_t n, uint32_t size)
{
    ScalarKind kind = oracle->buffer->slots[n].kind;
    Loaded *loaded = &oracle->loaded[n];
    loaded->reals = g_renew(Real, loaded->reals, scalar_info[kind].is_float ? size : 0);
    for (uint32_t k = 0; loaded->reals && k < size; k++)
        loaded->reals[k] = float_from_bits(kind, loaded->bits[k]);
    loaded->column = (Column){kind, loaded->bits, loaded->reals};
    oracle->criteria[n].expected = (Evaluated){.column = &loaded->column};
}

static bool expect_bytes(Oracle *oracle, const Block *block, G_GNUC_UNUSED const bool *active,
                         G_GNUC_UNUSED GError **error)
{
    const Elements *elements = &oracle->check->expect.elements;
    size_t stride = oracle->buffer->stride;
    for (uint32_t n = 0; n < oracle->width; n++) {
        Slot slot = oracle->buffer->slots[n];
        Loaded *loaded = &oracle->loaded[n];
        loaded->bits = g_renew(uint64_t, loaded->bits, block->size);
        for (uint32_t k = 0; k < block->size; k++) {
            size_t start = block->indices[k] * stride % elements->size;
            loaded->bits[k] = scalar_load(slot.kind, elements->bytes + start + slot.offset);
        }
        expect_loaded(oracle, n, block->size);
    }
    return true;
}

static bool expect_reference(Oracle *oracle, const Block *block, G_GNUC_UNUSED const bool *active,
                             G_GNUC_UNUSED GError **error)
{
    ReferenceView view = {oracle->site.reference, oracle->site.memory, oracle->check->buffer};
    for (uint32_t n = 0; n < oracle->width; n++) {
        Loaded *loaded = &oracle->loaded[n];
        loaded->bits = g_renew(uint64_t, loaded->bits, block->size);
        loaded->allowed = g_renew(ReferenceScalar, loaded->allowed, block->size);
        for (uint32_t k = 0; k < block->size; k++)
            loaded->allowed[k] =
                allowed_scalar(view, block->indices[k], oracle->buffer->slots[n], &loaded->bits[k]);
        expect_loaded(oracle, n, block->size);
        oracle->criteria[n].allowed = loaded->allowed;
    }
    return true;
}

/* Each points the criteria at a block's expected values. A source that is left out has none. */
static bool (*const sources[EXPECT_COUNT])(Oracle *, const Block *, const bool *, GError **) = {
    [EXPECT_EXPRESSIONS] = expect_expressions,
    [EXPECT_BYTES] = expect_bytes,
    [EXPECT_REFERENCE] = expect_reference,
};

bool oracle_evaluate(Oracle *oracle, const Block *block, const bool *active, GError **error)
{
    const Check *check = oracle->check;
    if (sources[check->source] && !sources[check->source](oracle, block, active, error))
        return false;
    for (int kind = 0; kind < TOLERANCE_COUNT; kind++) {
        if (!evaluate_parts(oracle, check->tolerances[kind], kind, block, active, error))
            return false;
    }
    return true;
}

bool *oracle_coverage(const Check *check, const Type *type)
{
    if (check->source == EXPECT_REFERENCE)
        return memset(g_new(bool, type->scalar_count), true, type->scalar_count);
    return contents_coverage(&check->expect, type);
}
