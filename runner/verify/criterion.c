#include "runner/verify/criterion.h"

#include <math.h>

#include "runner/verify/audit.h"

bool scalar_may_flush(ScalarKind kind, FeatureSet features)
{
    return scalar_info[kind].is_float &&
           !(features & FEATURE_BIT(FEATURE_DENORMAL16 + kind - SCALAR_FLOAT16));
}

static Real column_value(const Column *column, uint32_t place)
{
    return scalar_info[column->kind].is_float ? column->reals[place]
                                              : scalar_value(column->kind, column->bits[place]);
}

static bool has_tolerance(const Criterion *criterion)
{
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++) {
        if (criterion->bounds[kind].formula)
            return true;
    }
    return false;
}

static Real unit_in_last_place(ScalarKind kind, Real value)
{
    return scalar_info[kind].is_float ? float_ulp(kind, value) : 1;
}

/* The largest distance from a finite expected value that any of the tolerances allows. */
static Real allowance_around(const Criterion *criterion, uint32_t place, ScalarKind scalar,
                             Real expected)
{
    const Real units[TOLERANCE_COUNT] = {
        [TOLERANCE_ULP] = unit_in_last_place(scalar, expected),
        [TOLERANCE_ABSOLUTE] = 1,
        [TOLERANCE_RELATIVE] = fabsl(expected),
    };
    Real largest = 0;
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++) {
        if (criterion->bounds[kind].formula)
            largest =
                fmaxl(largest, units[kind] * column_value(criterion->bounds[kind].column, place));
    }
    return largest;
}

static Real allowance(const Criterion *criterion, uint32_t place)
{
    const Column *column = criterion->expected.column;
    return allowance_around(criterion, place, column->kind, column_value(column, place));
}

Real criterion_allowance(const Criterion *criterion, uint32_t place, ScalarKind kind, uint64_t got)
{
    Real value = scalar_value(kind, got);
    return isfinite(value) ? allowance_around(criterion, place, kind, value) : 0;
}

/* Without the flush to zero, which is no sign that a tolerance can be met. */
static bool is_near(const Criterion *criterion, uint32_t place, uint64_t bits)
{
    const Column *column = criterion->expected.column;
    Real got = scalar_value(column->kind, bits);
    Real expected = column_value(column, place);
    if (isnan(expected) || isnan(got))
        return isnan(expected) && isnan(got);
    if (isinf(expected) || isinf(got))
        return got == scalar_value(column->kind, column->bits[place]);
    return fabsl(got - expected) <= allowance(criterion, place);
}

bool criterion_needs_store(const Criterion *criterion, uint32_t place)
{
    return !criterion->allowed || (criterion->allowed[place].state != REFERENCE_UNWRITTEN &&
                                   criterion->allowed[place].state != REFERENCE_VARIES);
}

bool criterion_is_left(const Criterion *criterion, uint32_t place)
{
    const Column *column = criterion->expected.column;
    return criterion->allowed && audit_leaves(criterion->allowed[place], column->kind,
                                              column->bits[place], has_tolerance(criterion));
}

static bool is_bounded(const Criterion *criterion, uint32_t place)
{
    return criterion->allowed && criterion->allowed[place].state == REFERENCE_BOUNDED &&
           !has_tolerance(criterion);
}

bool criterion_accepts(const Criterion *criterion, uint32_t place, uint64_t got)
{
    const Column *column = criterion->expected.column;
    if (criterion_is_left(criterion, place))
        return true;
    if (!criterion_needs_store(criterion, place))
        return got == column->bits[place];
    if (is_bounded(criterion, place))
        return allowed_has(criterion->allowed[place], column->kind, column->bits[place], got);
    if (got == column->bits[place] || is_near(criterion, place, got))
        return true;
    const ScalarInfo *info = &scalar_info[column->kind];
    if (!criterion->may_flush || !info->is_float || float_from_bits(column->kind, got) != 0)
        return false;
    Real expected = column->reals[place];
    return isfinite(expected) &&
           fabsl(expected) - allowance(criterion, place) < ldexpl(1, info->min_exponent);
}

bool criterion_is_doubtful(const Criterion *criterion)
{
    const Column *column = criterion->expected.column;
    return (column && (column->undefined || column->inexact)) || has_tolerance(criterion);
}

static bool validate_bounds(const Criterion *criterion, const Block *block, uint32_t place,
                            GError **error)
{
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++) {
        const Evaluated *bound = &criterion->bounds[kind];
        if (!bound->formula)
            continue;
        if (!formula_defined(bound->formula, bound->column, block, place, error))
            return false;
        Real value = column_value(bound->column, place);
        if (!isfinite(value) || value < 0)
            return snippet_fail(
                bound->formula->source, error, SPEC_ERROR_UNDEFINED,
                "the tolerance is %Lg at element %u; it must be finite and not negative", value,
                block->indices[place]);
    }
    return true;
}

bool criterion_validate(const Criterion *criterion, const Block *block, uint32_t place,
                        GError **error)
{
    const Column *column = criterion->expected.column;
    const Formula *formula = criterion->expected.formula;
    if (!column)
        return validate_bounds(criterion, block, place, error);
    if (!formula_defined(formula, column, block, place, error))
        return false;
    /* A tolerance is not consulted for NaN or infinity, and may well be one itself there. */
    if (isfinite(column_value(column, place)) && !validate_bounds(criterion, block, place, error))
        return false;
    if (!column->inexact || !column->inexact[place])
        return true;
    if (!has_tolerance(criterion))
        return snippet_fail(
            formula->source, error, SPEC_ERROR_UNDEFINED,
            "the result needs rounding at element %u (%.12Lg), so give the buffer a "
            "tolerance",
            block->indices[place], column->reals[place]);
    return is_near(criterion, place, column->bits[place]) ||
           snippet_fail(formula->source, error, SPEC_ERROR_UNDEFINED,
                        "no %s lies within the tolerance of %.21Lg, at element %u",
                        scalar_info[column->kind].name, column->reals[place],
                        block->indices[place]);
}

void criterion_append_distance(const Criterion *criterion, uint32_t place, uint64_t got,
                               GString *text)
{
    ScalarKind kind = criterion->expected.column->kind;
    Real expected = column_value(criterion->expected.column, place);
    Real distance = fabsl(scalar_value(kind, got) - expected);
    if (!criterion_needs_store(criterion, place)) {
        g_string_append(text, "  (must come back unchanged)");
        return;
    }
    if (is_bounded(criterion, place))
        g_string_append_printf(text, "  (allowed: %.*g to %.*g)",
                               scalar_info[kind].precision / 3 + 1, criterion->allowed[place].low,
                               scalar_info[kind].precision / 3 + 1, criterion->allowed[place].high);
    if (!has_tolerance(criterion) || !isfinite(distance))
        return;
    Real unit = unit_in_last_place(kind, expected);
    g_string_append_printf(text, "  (off by %.3Lg, or %.3Lg ULP; %.3Lg ULP allowed)", distance,
                           distance / unit, allowance(criterion, place) / unit);
}
