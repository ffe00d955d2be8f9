/* Operations that move scalars between registers, with their taints and bounds. */
#include "shaders/reference/findings.h"
#include "shaders/reference/ops.h"
#include "shaders/spirv/numbers.h"

static bool is_plain(const Register *reg)
{
    return !reg->has_taints && !reg->has_bounds;
}

void op_copy(Workgroup *group, const Op *op)
{
    const Register *source = operand(group, op, 0);
    Register *result = result_clean(group, op);
    if (is_plain(source)) {
        for (const LaneRun *run = group->runs; run->end; run++)
            memmove(result->bits + run->begin, source->bits + run->begin,
                    (run->end - run->begin) * sizeof *result->bits);
        return;
    }
    FOR_LANES (group, lane) {
        Scalar scalar = register_get(source, lane);
        if (taint_cause(scalar.taint) == CAUSE_NEVER_SET)
            scalar.taint = workgroup_taint(group, CAUSE_UNINITIALISED, op->site, lane);
        register_put(group, result, lane, &scalar);
    }
}

void op_select(Workgroup *group, const Op *op)
{
    const Register *condition = operand(group, op, 0);
    const Register *if_true = operand(group, op, 1);
    const Register *if_false = operand(group, op, 2);
    Register *result = result_clean(group, op);
    if (is_plain(condition) && is_plain(if_true) && is_plain(if_false)) {
        FOR_LANES (group, lane)
            result->bits[lane] = condition->bits[lane] ? if_true->bits[lane] : if_false->bits[lane];
        return;
    }
    FOR_LANES (group, lane) {
        Scalar scalar = register_get(condition->bits[lane] ? if_true : if_false, lane);
        scalar.taint = MAX(scalar.taint, register_taint(condition, lane));
        register_put(group, result, lane, &scalar);
    }
}

void op_taint_if(Workgroup *group, const Op *op)
{
    const Register *condition = operand(group, op, 1);
    Register *result = &group->registers[op->result];
    op_copy(group, op);
    if (op->detail < CAUSE_NEVER_SET && !group->run->tracks_variation)
        return;
    FOR_LANES (group, lane) {
        register_add_taint(group, result, lane, register_taint(condition, lane));
        if (condition->bits[lane])
            register_add_taint(group, result, lane,
                               workgroup_taint(group, op->detail, op->site, lane));
    }
}

void op_declare(Workgroup *group, const Op *op)
{
    Taint taint = taint_new(CAUSE_NEVER_SET, op->site, 0);
    if (!workgroup_charge(group, (int64_t)op->variable->size * (group->active_count + 4)))
        return;
    for (size_t n = 0; n < op->variable->size; n++) {
        Register *reg = &group->registers[op->variable->start + n];
        register_add_taint(group, reg, group->runs->begin, taint);
        FOR_LANES (group, lane)
            reg->taints[lane] = taint;
    }
}

/* NULL after a finding. */
static Register *addressed(Workgroup *group, const Op *op, unsigned lane, bool writes)
{
    const Register *address = operand(group, op, 0);
    uint64_t offset = op->number + address->bits[lane];
    if (!taint_is_undefined(register_taint(address, lane)) && offset < op->variable->size)
        return &group->registers[op->variable->start + offset];
    finding_bad_address(group, op, lane, writes);
    return NULL;
}

void op_read(Workgroup *group, const Op *op)
{
    Register *result = result_clean(group, op);
    FOR_LANES (group, lane) {
        const Register *source = addressed(group, op, lane, false);
        if (!source)
            return;
        Scalar scalar = register_get(source, lane);
        if (taint_cause(scalar.taint) == CAUSE_NEVER_SET)
            scalar.taint = workgroup_taint(group, CAUSE_UNINITIALISED, op->site, lane);
        scalar.taint = MAX(scalar.taint, register_taint(operand(group, op, 0), lane));
        register_put(group, result, lane, &scalar);
    }
}

void op_write(Workgroup *group, const Op *op)
{
    const Variable *variable = op->variable;
    FOR_LANES (group, lane) {
        Register *target = addressed(group, op, lane, true);
        if (!target)
            return;
        Scalar scalar = register_get(operand(group, op, 1), lane);
        register_put(group, target, lane, &scalar);
        /* Where the address varies, a device may have written any other part. */
        Taint taint = register_taint(operand(group, op, 0), lane);
        if (!taint || !workgroup_charge(group, (int64_t)variable->size))
            continue;
        for (size_t n = 0; n < variable->size; n++)
            register_add_taint(group, &group->registers[variable->start + n], lane, taint);
    }
}

void op_index(Workgroup *group, const Op *op)
{
    const Register *base = operand(group, op, 0);
    const uint64_t *indices = operand(group, op, 1)->bits;
    uint64_t length = group->sites[op->site].length;
    Register *result = result_derived(group, op);
    FOR_LANES (group, lane) {
        uint64_t index = sign_extend(indices[lane], op->width);
        if (taint_is_undefined(register_taint(result, lane))) {
            result->bits[lane] = base->bits[lane];
        } else if (index < length) {
            result->bits[lane] = base->bits[lane] + index * op->number;
        } else {
            result->bits[lane] = index;
            register_add_taint(group, result, lane,
                               workgroup_taint(group, CAUSE_OUT_OF_BOUNDS, op->site, lane));
        }
    }
}

void op_step(Workgroup *group, const Op *op)
{
    const Register *base = operand(group, op, 0);
    const uint64_t *counts = operand(group, op, 1)->bits;
    Register *result = result_derived(group, op);
    FOR_LANES (group, lane) {
        uint64_t count = sign_extend(counts[lane], op->width);
        bool is_undefined = taint_is_undefined(register_taint(result, lane));
        result->bits[lane] = base->bits[lane] + (is_undefined ? 0 : count * op->number);
    }
}
