#include "shaders/reference/variation.h"

#include "shaders/reference/memory/stray.h"
#include "shaders/reference/ops.h"

/* The blocks between a branch and the first block that all its paths pass. */
typedef struct {
    uint32_t join;
    GArray *registers;   /* of Reg: all that they write */
    GPtrArray *memories; /* likewise */
} Region;

typedef enum {
    PROMISE_UNKNOWN,
    PROMISE_GIVEN,
    PROMISE_NONE,
} Promise;

struct Variation {
    GPtrArray *regions;            /* by block, as they are needed */
    const Region *open[MAX_LANES]; /* of each lane that has a doubt */
    unsigned open_count;
    uint8_t *promises;            /* by merge block */
    LaneMask *promised_subgroups; /* likewise, under subgroup uniform control flow; or NULL */
    bool has_unpromised;
};

static void region_free(void *data)
{
    Region *region = data;
    if (!region)
        return;
    g_array_unref(region->registers);
    g_ptr_array_unref(region->memories);
    g_free(region);
}

Variation *variation_new(const Code *code)
{
    Variation *variation = g_new0(Variation, 1);
    variation->regions = g_ptr_array_new_with_free_func(region_free);
    g_ptr_array_set_size(variation->regions, (int)code->blocks->len);
    variation->promises = g_new0(uint8_t, code->blocks->len);
    if (code->has_subgroup_uniform_flow)
        variation->promised_subgroups = g_new0(LaneMask, code->blocks->len);
    return variation;
}

void variation_free(Variation *variation)
{
    g_ptr_array_unref(variation->regions);
    g_free(variation->promises);
    g_free(variation->promised_subgroups);
    g_free(variation);
}

static void add_writes(Workgroup *group, Region *region, const Block *block)
{
    for (uint32_t n = 0; n < block->op_count; n++) {
        const Op *op = &g_array_index(group->code->ops, Op, block->first_op + n);
        const Site *site = &group->sites[op->site];
        if (op->result)
            g_array_append_val(region->registers, op->result);
        if (op->run == op_write && workgroup_charge(group, (int64_t)op->variable->size * 64)) {
            for (Reg reg = op->variable->start; reg < op->variable->start + op->variable->size;
                 reg++)
                g_array_append_val(region->registers, reg);
        }
        if (site->writes && !g_ptr_array_find(region->memories, site->variable->memory, NULL))
            g_ptr_array_add(region->memories, site->variable->memory);
    }
    workgroup_charge(group, (int64_t)block->op_count * 64);
}

/* Follows all paths, always the one that is furthest behind, until only one block is ahead. */
static Region *find_region(Workgroup *group, const Block *block)
{
    enum {
        UNSEEN,
        AHEAD,
        PASSED
    };
    const Code *code = group->code;
    Region *region = g_new(Region, 1);
    *region =
        (Region){code->blocks->len, g_array_new(false, false, sizeof(Reg)), g_ptr_array_new()};
    g_autofree uint8_t *states = g_new0(uint8_t, code->blocks->len + 1);
    unsigned ahead = 0;
    uint32_t next = code->blocks->len;
    workgroup_charge(group, code->blocks->len);
    while (true) {
        for (uint32_t n = 0; n <= block->case_count; n++) {
            uint32_t target = code_target(code, block, n);
            if (target == NO_BLOCK || states[target] != UNSEEN)
                continue;
            states[target] = AHEAD;
            ahead++;
            next = MIN(next, target);
        }
        while (next < code->blocks->len && states[next] != AHEAD)
            next++;
        if (ahead <= 1)
            break;
        states[next] = PASSED;
        ahead--;
        block = code_block(code, next);
        add_writes(group, region, block);
    }
    region->join = next;
    return region;
}

static void doubt_memories(Workgroup *group, unsigned lane)
{
    const GPtrArray *memories = group->variation->open[lane]->memories;
    for (unsigned n = 0; n < memories->len; n++)
        stray_note(group, memories->pdata[n], lane, group->doubts[lane]);
}

static void withdraw_promise(Workgroup *group, unsigned lane, Taint taint)
{
    group->unpromised[lane] = MAX(group->unpromised[lane], taint);
    group->variation->has_unpromised = true;
}

/* On a device the lane may be with any other of its subgroup. */
static void withdraw_from_subgroup(Workgroup *group, unsigned lane, Taint taint)
{
    const Subgroup *subgroup = &group->subgroups[group->subgroup_of[lane]];
    if (!group->code->has_subgroup_operations || !workgroup_charge(group, subgroup->count))
        return;
    for (unsigned k = subgroup->first; k < subgroup->first + subgroup->count; k++)
        withdraw_promise(group, group->members[k], taint);
}

void variation_branch(Workgroup *group, unsigned lane, Taint taint)
{
    Variation *variation = group->variation;
    group->run->may_wait |= group->block->is_in_loop && taint_cause(taint) == CAUSE_ATOMIC_ORDER;
    /* An open region holds this one. */
    if (variation->open[lane])
        return;
    void **region = &variation->regions->pdata[group->block - code_block(group->code, 0)];
    if (!*region)
        *region = find_region(group, group->block);
    variation->open[lane] = *region;
    variation->open_count++;
    group->doubts[lane] = taint;
    doubt_memories(group, lane);
    withdraw_from_subgroup(group, lane, taint);
}

static void close_region(Workgroup *group, unsigned lane)
{
    Variation *variation = group->variation;
    doubt_memories(group, lane);
    variation->open[lane] = NULL;
    variation->open_count--;
    group->doubts[lane] = 0;
}

static void close_regions(Workgroup *group, uint32_t block)
{
    FOR_LANES (group, lane) {
        const Region *region = group->variation->open[lane];
        if (!region || region->join != block ||
            !workgroup_charge(group, (int64_t)region->registers->len * 4))
            continue;
        for (unsigned n = 0; n < region->registers->len; n++)
            register_add_taint(group, &group->registers[g_array_index(region->registers, Reg, n)],
                               lane, group->doubts[lane]);
        close_region(group, lane);
    }
}

void variation_rejoin(Workgroup *group, const LaneMask *first, const LaneMask *second)
{
    if (!group->run->tracks_variation || !group->code->has_subgroup_operations)
        return;
    workgroup_charge(group, group->lane_count);
    for (unsigned n = 0; n < group->subgroup_count; n++) {
        const uint16_t *members = group->members + group->subgroups[n].first;
        bool in_first = false;
        bool in_second = false;
        for (unsigned k = 0; k < group->subgroups[n].count; k++) {
            in_first |= mask_has(first, members[k]);
            in_second |= mask_has(second, members[k]);
        }
        Taint taint = workgroup_taint(group, CAUSE_RECONVERGENCE, group->block->site, *members);
        for (unsigned k = 0; in_first && in_second && k < group->subgroups[n].count; k++) {
            if (mask_has(first, members[k]) || mask_has(second, members[k]))
                withdraw_promise(group, members[k], taint);
        }
    }
}

static void restore_promises(Workgroup *group)
{
    if (group->variation->has_unpromised)
        memset(group->unpromised, 0, group->lane_count * sizeof *group->unpromised);
    group->variation->has_unpromised = false;
}

static bool subgroup_is_whole(const Workgroup *group, const Subgroup *subgroup)
{
    for (unsigned k = subgroup->first; k < subgroup->first + subgroup->count; k++) {
        unsigned lane = group->members[k];
        if (!mask_has(&group->active, lane) || group->variation->open[lane])
            return false;
    }
    return true;
}

/* Subgroup uniform control flow gives each subgroup the promise that a group always has. */
static void enter_subgroups(Workgroup *group, uint32_t index, bool is_header)
{
    LaneMask *promised = group->variation->promised_subgroups;
    LaneMask together = {0};
    workgroup_charge(group, group->lane_count);
    for (unsigned n = 0; n < group->subgroup_count; n++) {
        const Subgroup *subgroup = &group->subgroups[n];
        if (!subgroup_is_whole(group, subgroup))
            continue;
        Taint doubt = 0;
        for (unsigned k = subgroup->first; k < subgroup->first + subgroup->count; k++) {
            Taint *unpromised = &group->unpromised[group->members[k]];
            if (mask_has(&promised[index], n))
                *unpromised = 0;
            doubt = MAX(doubt, *unpromised);
        }
        if (!doubt)
            mask_add(&together, n);
    }
    promised[index] = (LaneMask){0};
    if (is_header)
        promised[group->block->merge] = together;
}

/* Vulkan promises a merge only if the whole group was at the header, and all of it arrives. */
void variation_enter(Workgroup *group)
{
    Variation *variation = group->variation;
    const Block *block = group->block;
    uint32_t index = block - code_block(group->code, 0);
    if (!group->run->tracks_variation)
        return;
    if (variation->open_count)
        close_regions(group, index);
    bool is_whole = workgroup_is_whole(group) && !variation->open_count;
    if (is_whole && variation->promises[index] == PROMISE_GIVEN)
        restore_promises(group);
    variation->promises[index] = PROMISE_UNKNOWN;
    bool is_header =
        block->merge != NO_BLOCK && !(block->is_loop && variation->promises[block->merge]);
    if (variation->promised_subgroups)
        enter_subgroups(group, index, is_header);
    if (is_header)
        variation->promises[block->merge] =
            is_whole && !variation->has_unpromised ? PROMISE_GIVEN : PROMISE_NONE;
}

void variation_end_group(Workgroup *group)
{
    for (unsigned lane = 0; group->variation->open_count; lane++) {
        if (group->variation->open[lane])
            close_region(group, lane);
    }
    restore_promises(group);
}
