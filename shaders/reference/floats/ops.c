/* Operations on floats. A value is rounded to nearest, and its bound says what else is right. */
#include "shaders/reference/ops.h"

#include <math.h>

#include "shaders/reference/floats/modes.h"
#include "shaders/spirv/numbers.h"

/* What a bound costs, beside the value. */
enum {
    CHAIN_BOUND_WORK = 50,
    FUNCTION_BOUND_WORK = 400,
};

static bool preserves_nan(const Workgroup *group, unsigned width)
{
    return float_modes(group, width)->preserves_nan;
}

static Bound bound_of(const Workgroup *group, const Scalar *scalar, unsigned width)
{
    if (scalar->bound.chain && scalar->bound.width == width)
        return scalar->bound;
    double value = float_decode(scalar->bits, width);
    return isnan(value) && preserves_nan(group, width) ? bound_nan(width)
                                                       : bound_between(value, value, width);
}

static Bound settled_operand(const Workgroup *group, const Op *op, unsigned n, unsigned lane)
{
    Scalar scalar = register_get(operand(group, op, n), lane);
    return bound_settle(bound_of(group, &scalar, op->width));
}

static double value_of(const Workgroup *group, const Op *op, unsigned n, unsigned lane)
{
    return float_decode(operand(group, op, n)->bits[lane], op->width);
}

static Bound apply_bound(const Workgroup *group, const Op *op, Bound x, Bound y, double value)
{
    const FloatFunction *function = op->function;
    if (!function->continues_chain || op->is_precise) {
        x = bound_settle(x);
        y = bound_settle(y);
    }
    if (isnan(value) || isnan(x.low) || isnan(y.low)) {
        bool is_certain = isnan(x.low) || isnan(y.low) || (x.low == x.high && y.low == y.high);
        return is_certain && function->keeps_nan && preserves_nan(group, op->width)
                   ? bound_nan(op->width)
                   : bound_unbounded(op->width);
    }
    if (bound_is_unbounded(x) || bound_is_unbounded(y))
        return bound_unbounded(op->width);
    Bound bound = function->bound(x, y);
    return op->is_precise ? bound_settle(bound) : bound;
}

static bool is_certain(const Scalar *scalar)
{
    return !scalar->bound.chain || bound_fixes_bits(bound_settle(scalar->bound));
}

Scalar float_apply(const Workgroup *group, const Op *op, const Scalar *x, const Scalar *y)
{
    const FloatFunction *function = op->function;
    unsigned width = op->width;
    /* ldexp's exponent comes as a double, so that none is rounded. */
    unsigned second_width = function == float_glsl_function(GLSLstd450Ldexp) ? 64 : width;
    double value =
        function->value(float_decode(x->bits, width), float_decode(y->bits, second_width));
    Scalar result = {float_encode(value, width), MAX(x->taint, y->taint)};
    const FloatModes *modes = float_modes(group, width);
    bool is_fixed =
        (modes->has_rounding || modes->preserves_denormals || modes->flushes_denormals) &&
        float_follow_modes(modes, op, float_decode(x->bits, width), float_decode(y->bits, width),
                           &result.bits);
    /* Without `precise`, a compiler may still fuse it with another. A zero may have either sign. */
    is_fixed = is_fixed && op->is_precise && is_certain(x) && is_certain(y) &&
               isfinite(float_decode(result.bits, width)) && float_decode(result.bits, width) != 0;
    if (group->run->tracks_variation && !is_fixed)
        result.bound = apply_bound(group, op, bound_of(group, x, width),
                                   bound_of(group, y, second_width), value);
    return result;
}

void op_float(Workgroup *group, const Op *op)
{
    const FloatFunction *function = op->function;
    Register *result = result_clean(group, op);
    if (group->run->tracks_variation)
        workgroup_charge(group,
                         (int64_t)group->active_count *
                             (function->continues_chain ? CHAIN_BOUND_WORK : FUNCTION_BOUND_WORK));
    FOR_LANES (group, lane) {
        Scalar x = register_get(operand(group, op, 0), lane);
        Scalar y = register_get(operand(group, op, 1), lane);
        Scalar z = float_apply(group, op, &x, &y);
        if (function->is_undefined && !taint_is_undefined(z.taint) &&
            function->is_undefined(value_of(group, op, 0, lane), value_of(group, op, 1, lane)))
            z.taint = workgroup_taint(group, CAUSE_DOMAIN, op->site, lane);
        register_put(group, result, lane, &z);
    }
}

static void too_close(const Workgroup *group, const Op *op, unsigned lane)
{
    register_add_taint(group, &group->registers[op->result], lane,
                       workgroup_taint(group, CAUSE_ROUNDING, op->site, lane));
}

static unsigned possible_relations(Bound x, Bound y)
{
    if (isnan(x.low) || isnan(y.low))
        return RELATION_UNORDERED;
    return (x.low < y.high ? RELATION_LESS : 0) | (x.high > y.low ? RELATION_GREATER : 0) |
           (x.low <= y.high && y.low <= x.high ? RELATION_EQUAL : 0) |
           (bound_is_unbounded(x) || bound_is_unbounded(y) ? RELATION_UNORDERED : 0);
}

void op_float_compare(Workgroup *group, const Op *op)
{
    Register *result = result_derived(group, op);
    FOR_LANES (group, lane) {
        double x = value_of(group, op, 0, lane);
        double y = value_of(group, op, 1, lane);
        Relation relation = x < y    ? RELATION_LESS
                            : x > y  ? RELATION_GREATER
                            : x == y ? RELATION_EQUAL
                                     : RELATION_UNORDERED;
        result->bits[lane] = (relation & op->detail) != 0;
        if (!group->run->tracks_variation)
            continue;
        unsigned possible = possible_relations(settled_operand(group, op, 0, lane),
                                               settled_operand(group, op, 1, lane));
        if (possible & op->detail && possible & ~op->detail)
            too_close(group, op, lane);
    }
}

void op_float_classify(Workgroup *group, const Op *op)
{
    Register *result = result_derived(group, op);
    FOR_LANES (group, lane) {
        double x = value_of(group, op, 0, lane);
        result->bits[lane] = op->detail == SpvOpIsNan ? isnan(x) != 0 : isinf(x) != 0;
        if (!group->run->tracks_variation)
            continue;
        Bound bound = settled_operand(group, op, 0, lane);
        if (isinf(bound.mass) && (bound.low != bound.high || !preserves_nan(group, op->width)))
            too_close(group, op, lane);
    }
}

void op_float_convert(Workgroup *group, const Op *op)
{
    unsigned width = op->result_width;
    static const FloatModes none;
    const FloatModes *modes = op->number ? &none : float_modes(group, width);
    SpvFPRoundingMode mode = op->detail ? op->detail - 1 : modes->rounding;
    Register *result = result_clean(group, op);
    FOR_LANES (group, lane) {
        Scalar z = {float_flush(modes,
                                float_encode_rounded(value_of(group, op, 0, lane), width, mode),
                                width),
                    register_taint(operand(group, op, 0), lane)};
        if (group->run->tracks_variation) {
            Bound x = settled_operand(group, op, 0, lane);
            double value = float_decode(z.bits, width);
            z.bound = (op->detail || modes->has_rounding) && x.low == x.high
                          ? bound_between(value, value, width)
                          : bound_convert(x, width);
        }
        register_put(group, result, lane, &z);
    }
}

/* Rounds to odd, so that a second rounding to fewer digits is right. */
static double sticky_double(uint64_t integer)
{
    return (double)(integer >> 53 ? (integer | ((integer & 0x7ff) + 0x7ff)) & ~UINT64_C(0x7ff)
                                  : integer);
}

static double rounded_double(uint64_t integer, SpvFPRoundingMode mode)
{
    unsigned excess = mode == SpvFPRoundingModeRTZ ? MAX(g_bit_storage(integer), 53) - 53 : 0;
    return (double)(integer >> excess << excess);
}

void op_float_from_integer(Workgroup *group, const Op *op)
{
    const Register *source = operand(group, op, 0);
    unsigned width = op->result_width;
    const FloatModes *modes = float_modes(group, width);
    Register *result = result_clean(group, op);
    FOR_LANES (group, lane) {
        int64_t as_signed = sign_extend(source->bits[lane], op->width);
        bool is_negative = op->detail && as_signed < 0;
        uint64_t integer = is_negative ? -(uint64_t)as_signed : source->bits[lane];
        double value =
            width < 64 ? sticky_double(integer) : rounded_double(integer, modes->rounding);
        Scalar z = {float_encode_rounded(is_negative ? -value : value, width, modes->rounding),
                    register_taint(source, lane)};
        bool is_exact = !integer || (integer >> __builtin_ctzll(integer)) >> 53 == 0;
        if (group->run->tracks_variation && !modes->has_rounding &&
            (!is_exact || fabs(float_decode(z.bits, width)) != value)) {
            Bound wide = is_exact
                             ? bound_between(value, value, 64)
                             : bound_between(nextafter(value, 0), nextafter(value, 0x1p65), 64);
            z.bound = bound_convert(is_negative ? bound_negate(wide) : wide, width);
        }
        register_put(group, result, lane, &z);
    }
}

void op_float_to_integer(Workgroup *group, const Op *op)
{
    double end = ldexp(1, op->result_width - (op->detail != 0));
    double least = op->detail ? -end : 0;
    Register *result = result_derived(group, op);
    FOR_LANES (group, lane) {
        double whole = trunc(value_of(group, op, 0, lane));
        bool fits = whole >= least && whole < end;
        uint64_t bits = !fits ? 0 : whole < 0 ? (uint64_t)(int64_t)whole : (uint64_t)whole;
        result->bits[lane] = bits & width_mask(op->result_width);
        if (!fits && !taint_is_undefined(register_taint(result, lane)))
            register_add_taint(group, result, lane,
                               workgroup_taint(group, CAUSE_CONVERSION, op->site, lane));
        if (!group->run->tracks_variation)
            continue;
        Bound x = settled_operand(group, op, 0, lane);
        if (trunc(x.low) != trunc(x.high))
            too_close(group, op, lane);
    }
}

void op_float_exceeds_half(Workgroup *group, const Op *op)
{
    Register *result = result_clean(group, op);
    FOR_LANES (group, lane) {
        Bound half = bound_convert(settled_operand(group, op, 0, lane), 16);
        result->bits[lane] = half.low != half.high || isinf(half.low);
    }
}

void op_float_bits(Workgroup *group, const Op *op)
{
    const Register *source = operand(group, op, 0);
    Register *result = result_derived(group, op);
    FOR_LANES (group, lane) {
        result->bits[lane] = source->bits[lane];
        if (source->has_bounds && source->bounds[lane].chain &&
            !bound_fixes_bits(bound_settle(source->bounds[lane])))
            too_close(group, op, lane);
    }
}
