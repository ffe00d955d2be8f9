/* The taints and bounds of registers. */
#include "shaders/reference/workgroup.h"

static void *cleared(void *array, size_t size)
{
    return array ? memset(array, 0, size) : g_malloc0(size);
}

void register_add_taint(const Workgroup *group, Register *reg, unsigned lane, Taint taint)
{
    if (!taint)
        return;
    if (!reg->has_taints)
        reg->taints = cleared(reg->taints, group->lane_count * sizeof *reg->taints);
    reg->has_taints = true;
    reg->taints[lane] = MAX(reg->taints[lane], taint);
}

void register_put(const Workgroup *group, Register *reg, unsigned lane, const Scalar *scalar)
{
    reg->bits[lane] = scalar->bits;
    if (reg->has_taints)
        reg->taints[lane] = scalar->taint;
    else
        register_add_taint(group, reg, lane, scalar->taint);
    if (scalar->bound.chain && !reg->has_bounds) {
        reg->bounds = cleared(reg->bounds, group->lane_count * sizeof *reg->bounds);
        reg->has_bounds = true;
    }
    if (reg->has_bounds)
        reg->bounds[lane] = scalar->bound;
}

Register *result_clean(const Workgroup *group, const Op *op)
{
    Register *result = &group->registers[op->result];
    if (workgroup_is_whole(group))
        result->has_taints = result->has_bounds = false;
    if (result->has_taints) {
        FOR_LANES (group, lane)
            result->taints[lane] = 0;
    }
    if (result->has_bounds) {
        FOR_LANES (group, lane)
            result->bounds[lane].chain = CHAIN_NONE;
    }
    return result;
}

Register *result_derived(const Workgroup *group, const Op *op)
{
    Register *result = result_clean(group, op);
    for (unsigned n = 0; n < op->operand_count; n++) {
        const Register *source = operand(group, op, n);
        if (!source->has_taints)
            continue;
        FOR_LANES (group, lane)
            register_add_taint(group, result, lane, source->taints[lane]);
    }
    return result;
}
