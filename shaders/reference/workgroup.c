#include "shaders/reference/workgroup.h"

#include "shaders/reference/flow.h"
#include "shaders/reference/memory/ordering.h"
#include "shaders/reference/partition.h"
#include "shaders/reference/variation.h"

static Register *new_registers(const Code *code)
{
    unsigned count = code->constants->len;
    Register *registers = g_new0(Register, count);
    uint64_t *bits = g_new0(uint64_t, (size_t)count * code->lane_count);
    for (unsigned n = 0; n < count; n++, bits += code->lane_count) {
        uint64_t constant = g_array_index(code->constants, uint64_t, n);
        registers[n].bits = bits;
        for (unsigned lane = 0; constant && lane < code->lane_count; lane++)
            bits[lane] = constant;
    }
    return registers;
}

Workgroup *workgroup_new(Reference *run, const Code *code)
{
    Workgroup *group = g_new0(Workgroup, 1);
    group->run = run;
    group->code = code;
    group->sites = (Site *)run->sites->data;
    group->lane_count = code->lane_count;
    group->registers = new_registers(code);
    group->launch_epoch = run->epoch + 1;
    for (unsigned lane = 0; lane < code->lane_count; lane++) {
        group->local_ids[0][lane] = lane % code->local[0];
        group->local_ids[1][lane] = lane / code->local[0] % code->local[1];
        group->local_ids[2][lane] = lane / code->local[0] / code->local[1];
    }
    group->variation = variation_new(code);
    group->ordering = ordering_new(code);
    group->scheduler = scheduler_new();
    return group;
}

void workgroup_free(Workgroup *group)
{
    if (!group)
        return;
    for (unsigned n = 0; n < group->code->constants->len; n++) {
        g_free(group->registers[n].taints);
        g_free(group->registers[n].bounds);
    }
    g_free(group->registers[0].bits);
    g_free(group->registers);
    variation_free(group->variation);
    ordering_free(group->ordering);
    scheduler_free(group->scheduler);
    g_free(group);
}

void workgroup_start(Workgroup *group, uint32_t index)
{
    const ReferenceLaunch *launch = &group->code->launch;
    group->first_invocation = index * group->lane_count;
    for (unsigned axis = 0, rest = index; axis < 3; rest /= launch->groups[axis++])
        group->id[axis] = launch->offset[axis] + rest % launch->groups[axis];
    group->first_epoch = ++group->run->epoch;
    g_array_append_val(group->run->group_epochs, group->first_epoch);
    if (launch->lanes)
        partition_observed(group);
    else if (index == 0)
        partition_in_order(group);
    ordering_start(group->ordering);

    LaneMask all = {0};
    memset(all.words, 0xff, group->lane_count / 64 * sizeof *all.words);
    if (group->lane_count % 64)
        all.words[group->lane_count / 64] = (UINT64_C(1) << group->lane_count % 64) - 1;
    workgroup_activate(group, &all);
}

void workgroup_activate(Workgroup *group, const LaneMask *lanes)
{
    LaneRun *next = group->runs;
    group->active = *lanes;
    group->active_count = 0;
    for (unsigned base = 0; base < group->lane_count; base += 64) {
        for (uint64_t word = lanes->words[base / 64]; word;) {
            /* Adding the lowest bit carries to the end of the lowest run of ones. */
            uint64_t carried = word + (word & -word);
            unsigned begin = base + __builtin_ctzll(word);
            unsigned end = base + (carried ? __builtin_ctzll(carried) : 64);
            if (next > group->runs && next[-1].end == begin)
                next[-1].end = end;
            else
                *next++ = (LaneRun){begin, end};
            group->active_count += end - begin;
            word &= carried;
        }
    }
    *next = (LaneRun){0};
}

bool workgroup_charge(Workgroup *group, int64_t work)
{
    Reference *run = group->run;
    run->work_left -= work;
    if ((run->work_left < 0 || run->epoch > INT32_MAX) && !run->error)
        g_set_error_literal(&run->error, REFERENCE_ERROR, REFERENCE_ERROR_LIMIT,
                            "the kernel takes more work than the reference's limit");
    return !run->error;
}

unsigned reference_group_at(const Reference *run, uint32_t epoch)
{
    unsigned low = 0;
    unsigned high = run->group_epochs->len;
    while (high - low > 1) {
        unsigned middle = low + (high - low) / 2;
        if (g_array_index(run->group_epochs, uint32_t, middle) <= epoch)
            low = middle;
        else
            high = middle;
    }
    return low;
}
