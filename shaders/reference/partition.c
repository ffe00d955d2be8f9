#include "shaders/reference/partition.h"

typedef struct {
    ReferenceLane place;
    unsigned lane;
} Member;

/* The members are in order of subgroup, and of their id in it. */
static void form_subgroups(Workgroup *group, const Member *members)
{
    Subgroup *current = NULL;
    group->subgroup_count = 0;
    for (unsigned n = 0; n < group->lane_count; n++) {
        const Member *member = &members[n];
        if (!current || current->id != member->place.subgroup) {
            current = &group->subgroups[group->subgroup_count++];
            *current = (Subgroup){member->place.subgroup, member->place.size, .first = n};
        }
        current->count++;
        group->members[n] = member->lane;
        group->subgroup_of[member->lane] = group->subgroup_count - 1;
        group->id_in_subgroup[member->lane] = member->place.lane;
    }
}

void partition_in_order(Workgroup *group)
{
    uint32_t size = MAX(group->code->launch.subgroup_size, 1);
    Member members[MAX_LANES];
    for (unsigned lane = 0; lane < group->lane_count; lane++)
        members[lane] = (Member){{lane / size, lane % size, size}, lane};
    form_subgroups(group, members);
}

static int compare_members(const void *first, const void *second)
{
    const ReferenceLane *left = &((const Member *)first)->place;
    const ReferenceLane *right = &((const Member *)second)->place;
    if (left->subgroup != right->subgroup)
        return left->subgroup < right->subgroup ? -1 : 1;
    return (left->lane > right->lane) - (left->lane < right->lane);
}

void partition_observed(Workgroup *group)
{
    const Code *code = group->code;
    const ReferenceLaunch *launch = &code->launch;
    Member members[MAX_LANES];
    for (unsigned lane = 0; lane < group->lane_count; lane++) {
        size_t index = 0;
        for (unsigned axis = 3; axis--;) {
            size_t first = (size_t)(group->id[axis] - launch->offset[axis]) * code->local[axis];
            index = index * launch->groups[axis] * code->local[axis] + first +
                    group->local_ids[axis][lane];
        }
        members[lane] = (Member){launch->lanes[index], lane};
    }
    qsort(members, group->lane_count, sizeof *members, compare_members);
    form_subgroups(group, members);
}
