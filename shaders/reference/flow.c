#include "shaders/reference/flow.h"

#include "shaders/reference/findings.h"
#include "shaders/reference/variation.h"

enum {
    OP_OVERHEAD = 6, /* what starting an operation costs, in lanes */
    BLOCK_OVERHEAD = 40,
};

typedef struct {
    uint32_t block;
    LaneMask lanes;
} Waiting;

struct Scheduler {
    Waiting waiting[MAX_LANES]; /* the first in structured order is last */
    unsigned count;
    uint32_t partings[MAX_LANES]; /* for each lane: the site of the last branch that parted lanes */
};

Scheduler *scheduler_new(void)
{
    return g_new0(Scheduler, 1);
}

void scheduler_free(Scheduler *scheduler)
{
    g_free(scheduler);
}

static void send(Workgroup *group, const LaneMask *lanes, uint32_t target)
{
    Scheduler *scheduler = group->scheduler;
    if (target == group->code->blocks->len)
        return;
    unsigned position = scheduler->count;
    while (position && scheduler->waiting[position - 1].block < target)
        position--;
    if (position && scheduler->waiting[position - 1].block == target) {
        LaneMask *earlier = &scheduler->waiting[position - 1].lanes;
        /* Lanes with different selectors need not meet in a case, whatever the mode. */
        if (!group->code->reconverges_maximally || code_block(group->code, target)->is_case)
            variation_rejoin(group, earlier, lanes);
        for (unsigned n = 0; n < G_N_ELEMENTS(earlier->words); n++)
            earlier->words[n] |= lanes->words[n];
        return;
    }
    Waiting *entry = &scheduler->waiting[position];
    memmove(entry + 1, entry, (scheduler->count++ - position) * sizeof *entry);
    *entry = (Waiting){target, *lanes};
}

/* Takes the lanes whose selector has the value out of `rest`. False if there are none. */
static bool take_lanes(const Workgroup *group, const uint64_t *selector, uint64_t value,
                       LaneMask *rest, LaneMask *taken)
{
    uint64_t any = 0;
    for (unsigned base = 0; base < group->lane_count; base += 64) {
        uint64_t *word = &rest->words[base / 64];
        uint64_t matches = 0;
        for (unsigned n = *word ? MIN(group->lane_count - base, 64) : 0; n--;)
            matches = matches << 1 | (selector[base + n] == value);
        any |= taken->words[base / 64] = matches & *word;
        *word &= ~matches;
    }
    return any;
}

/* Sends all of `rest`, those of each selector apart. Returns whether there were any. */
static bool send_by_selector(Workgroup *group, const uint64_t *selector, LaneMask *rest,
                             uint32_t target)
{
    bool any = false;
    FOR_LANES (group, lane) {
        LaneMask taken = {0};
        if (!mask_has(rest, lane) || !workgroup_charge(group, group->lane_count))
            continue;
        any |= take_lanes(group, selector, selector[lane], rest, &taken);
        send(group, &taken, target);
    }
    return any;
}

static bool check_selector(Workgroup *group, const Block *block, const Register *selector)
{
    FOR_LANES (group, lane) {
        Taint taint = selector->taints[lane];
        if (taint_is_undefined(taint)) {
            finding_undefined_branch(group, block->site, lane, taint);
            return false;
        }
        if (taint)
            variation_branch(group, lane, taint);
    }
    return true;
}

static void branch(Workgroup *group, const Block *block)
{
    static const LaneMask none;
    const Register *selector = &group->registers[block->selector];
    if (block->target == NO_BLOCK) {
        finding_unreachable(group, block->site);
        return;
    }
    if (selector->has_taints && !check_selector(group, block, selector))
        return;
    LaneMask rest = group->active;
    unsigned ways = 0;
    for (uint32_t n = 0; n < block->case_count; n++) {
        const Case *next = &g_array_index(group->code->cases, Case, block->first_case + n);
        LaneMask taken = {0};
        if (take_lanes(group, selector->bits, next->value, &rest, &taken)) {
            send(group, &taken, next->target);
            ways++;
        }
    }
    if (group->code->reconverges_maximally && block->is_switch)
        ways += send_by_selector(group, selector->bits, &rest, block->target);
    if (memcmp(&rest, &none, sizeof rest) != 0) {
        send(group, &rest, block->target);
        ways++;
    }
    if (ways > 1) {
        FOR_LANES (group, lane)
            group->scheduler->partings[lane] = block->site;
    }
}

uint32_t flow_last_parting(const Workgroup *group, unsigned lane)
{
    return group->scheduler->partings[lane];
}

static bool run_ops(Workgroup *group, const GArray *ops, uint32_t first, uint32_t count)
{
    for (uint32_t n = first; n < first + count && !group->run->error; n++) {
        const Op *op = &g_array_index(ops, Op, n);
        op->run(group, op);
    }
    return !group->run->error;
}

static void run_block(Workgroup *group, const Block *block)
{
    int64_t work = (int64_t)block->cost * (group->active_count + OP_OVERHEAD) +
                   (int64_t)block->case_count * group->lane_count + BLOCK_OVERHEAD;
    group->block = block;
    variation_enter(group);
    if (workgroup_charge(group, work) &&
        run_ops(group, group->code->ops, block->first_op, block->op_count))
        branch(group, block);
}

void flow_run(Workgroup *group)
{
    const Code *code = group->code;
    Scheduler *scheduler = group->scheduler;
    if (code->guess)
        group->run->guess = code->guess;
    if (!workgroup_charge(group, (int64_t)code->prologue->len * (group->lane_count + OP_OVERHEAD)))
        return;
    run_ops(group, code->prologue, 0, code->prologue->len);
    scheduler->count = 0;
    send(group, &group->active, 0);
    while (scheduler->count && !group->run->error) {
        const Waiting *next = &scheduler->waiting[--scheduler->count];
        workgroup_activate(group, &next->lanes);
        run_block(group, code_block(code, next->block));
    }
    variation_end_group(group);
}
