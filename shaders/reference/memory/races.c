#include "shaders/reference/memory/races.h"

#include "shaders/reference/findings.h"
#include "shaders/reference/memory/contention.h"
#include "shaders/reference/memory/ordering.h"

typedef struct {
    Workgroup *group;
    Memory *memory;
    Site *site;
    PastAccess now;
    size_t cell;
    Contention contention;
} Check;

/* The least scope that holds both invocations. */
static Scope distance(const Workgroup *group, PastAccess access, unsigned lane)
{
    if (access.epoch < group->first_epoch)
        return SCOPE_DEVICE;
    if (access.lane == lane)
        return SCOPE_INVOCATION;
    return group->subgroup_of[access.lane] == group->subgroup_of[lane] ? SCOPE_SUBGROUP
                                                                       : SCOPE_WORKGROUP;
}

static bool is_recent(const Check *check, PastAccess access)
{
    return access.epoch >= memory_horizon(check->group, check->memory);
}

static Order order_of(const Check *check, PastAccess access)
{
    unsigned lane = check->now.lane;
    if (!is_recent(check, access) || distance(check->group, access, lane) == SCOPE_INVOCATION)
        return ORDER_FIXED;
    return ordering_of(check->group, check->memory, access, lane);
}

static void check_against(Check *check, PastAccess earlier)
{
    if (!is_recent(check, earlier))
        return;
    Workgroup *group = check->group;
    Site *other = &group->sites[earlier.site];
    Site *site = check->site;
    Scope apart = distance(group, earlier, check->now.lane);
    if ((!site->writes && !other->writes) || apart == SCOPE_INVOCATION)
        return;
    Order order = order_of(check, earlier);
    bool are_atomic = site->atomic && other->atomic;
    bool are_coherent = site->is_coherent && other->is_coherent;
    if (!(are_atomic && apart <= MIN(site->scope, other->scope)) && !(order && are_coherent)) {
        finding_race(group, check->cell << check->memory->cell_shift, earlier, check->now,
                     order        ? RACE_NOT_COHERENT
                     : are_atomic ? RACE_NARROW_SCOPE
                                  : RACE_UNORDERED);
        return;
    }
    if (order == ORDER_FIXED)
        return;
    /* A read changes nothing for the other side, whichever comes first. */
    if (site->writes)
        contention_note(group->run, other, apart);
    if (!other->writes)
        return;
    contention_note(group->run, site, apart);
    check->contention =
        MAX(check->contention, site->atomic == other->atomic ? CONTENTION_SAME : CONTENTION_MIXED);
}

/* Whether all that could race with the earlier access would race with the new one too. */
static bool is_superseded(const Check *check, PastAccess earlier, PastAccess later)
{
    const Site *old = &check->group->sites[earlier.site];
    const Site *new = &check->group->sites[later.site];
    return !is_recent(check, earlier) ||
           (old->writes == new->writes && old->atomic == new->atomic &&
            old->is_coherent == new->is_coherent &&order_of(check, earlier) == ORDER_FIXED);
}

/* Whether a barrier has put the access before all that its group does now. */
static bool is_behind_group(const Check *check, PastAccess access)
{
    Workgroup *group = check->group;
    return ordering_of(group, check->memory, access, 0) == ORDER_FIXED &&
           ordering_of(group, check->memory, access, group->lane_count - 1) == ORDER_FIXED;
}

/* The cell's record of the access is lost. Only atomics can leave an order open without a race. */
static inline void forget(const Check *check, PastAccess access)
{
    Workgroup *group = check->group;
    if (!group->run->tracks_variation || !group->code->has_atomics || !is_recent(check, access))
        return;
    const Site *site = &group->sites[access.site];
    if (site != check->site && site->is_coherent && site->contended < SCOPE_DEVICE)
        contention_bequeath(group, access.site, check->now.site,
                            is_behind_group(check, access) ? SCOPE_DEVICE : SCOPE_SUBGROUP);
}

static void replace(const Check *check, PastAccess *record, PastAccess access)
{
    forget(check, *record);
    *record = access;
}

static bool is_atomic(const Check *check, PastAccess access)
{
    return check->group->sites[access.site].atomic;
}

/*
 * Two witnesses that are far apart cannot both be near to any later access. So a new one takes the
 * place of the second, if it is further from the first than that was. An atomic never takes the
 * place of the only plain access, which the atomics of another group would race with.
 */
static void add_witness(const Check *check, PastAccess *witnesses, PastAccess access)
{
    const Workgroup *group = check->group;
    for (unsigned n = 0; n < WITNESSES; n++) {
        if (is_superseded(check, witnesses[n], access)) {
            replace(check, &witnesses[n], access);
            return;
        }
    }
    if (is_atomic(check, access) &&
        is_atomic(check, witnesses[0]) != is_atomic(check, witnesses[1]))
        replace(check, &witnesses[is_atomic(check, witnesses[1])], access);
    else if (order_of(check, witnesses[0]) == ORDER_FIXED)
        replace(check, &witnesses[0], access);
    else if (witnesses[1].epoch >= group->first_epoch &&
             distance(group, witnesses[0], access.lane) <
                 distance(group, witnesses[0], witnesses[1].lane) &&
             order_of(check, witnesses[1]) != ORDER_FIXED)
        forget(check, access);
    else
        replace(check, &witnesses[1], access);
}

Contention races_check(Workgroup *group, const Op *op, unsigned lane, size_t cell)
{
    Memory *memory = op->variable->memory;
    Site *site = &group->sites[op->site];
    Check check = {group, memory, site, {group->run->epoch, lane, op->site}, cell};
    PastAccess write = memory_last_write(memory, cell);
    check_against(&check, write);
    for (unsigned n = 0; memory->witnesses && n < WITNESSES; n++)
        check_against(&check, memory->witnesses[cell][n]);
    if (!site->writes) {
        add_witness(&check, MEMORY_CELLS(memory, witnesses)[cell], check.now);
        return check.contention;
    }
    if (site->atomic && !is_superseded(&check, write, check.now))
        add_witness(&check, MEMORY_CELLS(memory, witnesses)[cell], write);
    else
        forget(&check, write);
    for (unsigned n = 0; !site->atomic && memory->witnesses && n < WITNESSES; n++) {
        if (memory->witnesses[cell][n].epoch)
            replace(&check, &memory->witnesses[cell][n], (PastAccess){0});
    }
    MEMORY_CELLS(memory, writes)[cell] = check.now;
    return check.contention;
}
