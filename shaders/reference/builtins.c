/* The built-in variables of a compute shader. */
#include "shaders/reference/ops.h"
#include "shaders/reference/workgroup.h"

static bool is_subgroup_builtin(SpvBuiltIn builtin)
{
    return (builtin >= SpvBuiltInSubgroupEqMask && builtin <= SpvBuiltInSubgroupLtMask) ||
           builtin == SpvBuiltInSubgroupSize || builtin == SpvBuiltInNumSubgroups ||
           builtin == SpvBuiltInSubgroupId || builtin == SpvBuiltInSubgroupLocalInvocationId;
}

bool is_known_builtin(SpvBuiltIn builtin)
{
    return (builtin >= SpvBuiltInNumWorkgroups && builtin <= SpvBuiltInLocalInvocationIndex) ||
           is_subgroup_builtin(builtin);
}

/* One word of the mask of the ids below `end`. */
static uint32_t ids_below(uint64_t end, uint64_t word)
{
    uint64_t count = end > word * 32 ? end - word * 32 : 0;
    return count >= 32 ? UINT32_MAX : (UINT32_C(1) << count) - 1;
}

static uint32_t subgroup_builtin(const Workgroup *group, const Op *op, unsigned lane)
{
    const Subgroup *subgroup = &group->subgroups[group->subgroup_of[lane]];
    uint64_t id = group->id_in_subgroup[lane];
    uint32_t all = ids_below(subgroup->size, op->number);
    uint32_t below = ids_below(id, op->number);
    uint32_t up_to = ids_below(id + 1, op->number);
    switch (op->detail) {
    case SpvBuiltInSubgroupSize:
        return subgroup->size;
    case SpvBuiltInNumSubgroups:
        return group->subgroups[group->subgroup_count - 1].id + 1;
    case SpvBuiltInSubgroupId:
        return subgroup->id;
    case SpvBuiltInSubgroupEqMask:
        return up_to & ~below;
    case SpvBuiltInSubgroupGeMask:
        return all & ~below;
    case SpvBuiltInSubgroupGtMask:
        return all & ~up_to;
    case SpvBuiltInSubgroupLeMask:
        return up_to;
    case SpvBuiltInSubgroupLtMask:
        return below;
    default:
        return id;
    }
}

static uint32_t builtin(const Workgroup *group, const Op *op, unsigned axis, unsigned lane)
{
    const Code *code = group->code;
    switch (op->detail) {
    case SpvBuiltInGlobalInvocationId:
        return group->id[axis] * code->local[axis] + group->local_ids[axis][lane];
    case SpvBuiltInLocalInvocationId:
        return group->local_ids[axis][lane];
    case SpvBuiltInLocalInvocationIndex:
        return lane;
    case SpvBuiltInWorkgroupId:
        return group->id[axis];
    case SpvBuiltInWorkgroupSize:
        return code->local[axis];
    case SpvBuiltInNumWorkgroups:
        return code->launch.groups[axis];
    default:
        return subgroup_builtin(group, op, lane);
    }
}

void op_builtin(Workgroup *group, const Op *op)
{
    Register *result = result_clean(group, op);
    uint64_t *bits = result->bits;
    unsigned axis = MIN(op->number, 2);
    FOR_LANES (group, lane)
        bits[lane] = builtin(group, op, axis, lane);
    if (!group->code->launch.partition_varies || !is_subgroup_builtin(op->detail))
        return;
    FOR_LANES (group, lane)
        register_add_taint(group, result, lane,
                           workgroup_taint(group, CAUSE_PARTITION, op->site, lane));
}
