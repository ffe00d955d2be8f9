#include "runner/load/amber/comparison.h"

#include <math.h>

enum {
    MAX_TOLERANCES = 4
};

const Tolerance default_tolerance = {0.000001, true};

Tolerance tolerances_read(Cursor *cursor)
{
    Tolerance first = default_tolerance;
    for (int n = 0; n == 0 || (n < MAX_TOLERANCES && cursor_has_number(cursor)); n++) {
        Tolerance next = {cursor_number(cursor, "a tolerance").value};
        next.is_percent = cursor_accept(cursor, "%");
        cursor_accept(cursor, ",");
        if (isnan(next.amount) || next.amount < 0)
            cursor_fail(cursor, SPEC_ERROR_VALUE, "a tolerance must not be negative or NaN");
        first = n ? first : next;
    }
    return first;
}

typedef struct {
    Relation relation;
    Tolerance tolerance;
    ScalarKind kind;
    Real expected;
    uint64_t nearest; /* the rank of the value of that kind which is nearest to it */
} Comparison;

/* Amber reads a denormal half as zero. */
static Real value_of(ScalarKind kind, uint64_t bits)
{
    return kind == SCALAR_FLOAT16 && scalar_is_denormal(kind, bits) ? 0 : scalar_value(kind, bits);
}

/* In doubles, as Amber works it out. But no share of infinity reaches a finite value. */
static bool is_near(const Comparison *comparison, Real value)
{
    double expected = (double)comparison->expected;
    if (comparison->relation != RELATION_NEAR && !scalar_info[comparison->kind].is_float)
        return value == comparison->expected;
    if (isinf(expected))
        return value == expected;
    Tolerance tolerance = comparison->tolerance;
    double allowed =
        tolerance.is_percent ? tolerance.amount / 100 * fabs(expected) : tolerance.amount;
    return fabs((double)value - expected) <= allowed;
}

/* Whether the value is below the range (-1), in it (0) or above it (1). */
static int side_of(const Comparison *comparison, Real value)
{
    Real expected = comparison->expected;
    switch (comparison->relation) {
    case RELATION_LESS:
        return value >= expected;
    case RELATION_LESS_OR_EQUAL:
        return value > expected;
    case RELATION_GREATER:
        return -(value <= expected);
    case RELATION_GREATER_OR_EQUAL:
        return -(value < expected);
    default:
        if (is_near(comparison, value))
            return 0;
        return value < expected ? -1 : 1;
    }
}

static int side_of_rank(const Comparison *comparison, uint64_t rank)
{
    ScalarKind kind = comparison->kind;
    return side_of(comparison, value_of(kind, scalar_from_rank(kind, rank)));
}

/* The rank nearest to `end` whose value is not beyond the range on that `side`, or else `start`. */
static uint64_t find_edge(const Comparison *comparison, uint64_t start, uint64_t end, int side)
{
    /* Most ranges end within a few ranks of the expected value, so the steps start small there. */
    uint64_t step = UINT64_MAX;
    if (!isnan(comparison->expected) && side_of_rank(comparison, comparison->nearest) != side) {
        start = comparison->nearest;
        step = 1;
    }
    for (; start != end; step = MAX(step, step * 4)) {
        uint64_t distance = side > 0 ? end - start : start - end;
        uint64_t middle = start + side * MIN(step, distance - distance / 2);
        if (side_of_rank(comparison, middle) == side)
            end = middle - side;
        else
            start = middle;
    }
    return start;
}

static void find_range(const Comparison *comparison, Probe *probe)
{
    ScalarKind kind = comparison->kind;
    uint64_t least = 0;
    uint64_t greatest = UINT64_MAX >> (64 - 8 * scalar_info[kind].size);
    if (scalar_info[kind].is_float) {
        least = scalar_rank(kind, float_to_bits(kind, -INFINITY));
        greatest = scalar_rank(kind, float_to_bits(kind, INFINITY));
    }
    uint64_t low = find_edge(comparison, greatest, least, -1);
    uint64_t high = find_edge(comparison, least, greatest, 1);
    bool is_empty = side_of_rank(comparison, low) != 0;
    probe->low = scalar_from_rank(kind, is_empty ? greatest : low);
    probe->high = scalar_from_rank(kind, is_empty ? least : high);
}

const Wording *comparison_wording(Relation relation, Tolerance tolerance, Pool *pool)
{
    static const Wording plain[] = {
        [RELATION_EQUAL] = {"", ""},
        [RELATION_UNEQUAL] = {"not ", ""},
        [RELATION_LESS] = {"less than ", ""},
        [RELATION_LESS_OR_EQUAL] = {"at most ", ""},
        [RELATION_GREATER] = {"more than ", ""},
        [RELATION_GREATER_OR_EQUAL] = {"at least ", ""},
    };
    if (relation != RELATION_NEAR)
        return &plain[relation];
    char *after =
        g_strdup_printf(", within %g%s", tolerance.amount, tolerance.is_percent ? "%" : "");
    Wording wording = {"", pool_own(pool, after)};
    return pool_own(pool, g_memdup2(&wording, sizeof wording));
}

Probe comparison_probe(Relation relation, Tolerance tolerance, ScalarKind kind, Number expected)
{
    bool is_float = scalar_info[kind].is_float;
    /* What is expected of a half is not rounded to one. */
    ScalarKind wide = kind == SCALAR_FLOAT16 ? SCALAR_FLOAT32 : kind;
    uint64_t bits =
        is_float ? float_to_bits(wide, expected.value) : scalar_wrap(kind, expected.bits);
    Probe probe = {.low = bits,
                   .high = bits,
                   .stated = bits,
                   .stated_kind = wide,
                   .kind = kind,
                   .excludes = relation == RELATION_UNEQUAL};
    if (!is_float && relation == RELATION_EQUAL)
        return probe;
    Comparison comparison = {relation, relation == RELATION_NEAR ? tolerance : default_tolerance,
                             kind, scalar_value(wide, bits)};
    comparison.nearest =
        scalar_rank(kind, kind == wide ? bits : float_to_bits(kind, comparison.expected));
    find_range(&comparison, &probe);
    bool is_order = relation >= RELATION_LESS && relation <= RELATION_GREATER_OR_EQUAL;
    probe.accepts_nan = is_float && (is_order || !isnan(comparison.expected) == probe.excludes);
    return probe;
}
