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
static bool is_superseded(const Check *check, PastAccess earlier)
{
    const Site *old = &check->group->sites[earlier.site];
    const Site *new = check->site;
    if (!is_recent(check, earlier))
        return true;
    /* No barrier orders an access that is not coherent. */
    if (!old->is_coherent)
        return !new->is_coherent &&distance(check->group, earlier, check->now.lane) ==
               SCOPE_INVOCATION;
    return old->scope >= new->scope &&order_of(check, earlier) == ORDER_FIXED;
}

/* Whether a barrier has put the access before all that its group does now. */
static bool is_behind_group(const Check *check, PastAccess access)
{
    Workgroup *group = check->group;
    return ordering_of(group, check->memory, access, 0) == ORDER_FIXED &&
           ordering_of(group, check->memory, access, group->lane_count - 1) == ORDER_FIXED;
}

/* The cell's record of the access is lost. Only atomics can leave an order open without a race. */
static inline void forget(const Check *check, PastAccess access, PastAccess heir)
{
    Workgroup *group = check->group;
    if (!group->run->tracks_variation || !group->code->has_atomics || !is_recent(check, access))
        return;
    const Site *site = &group->sites[access.site];
    if (access.site != heir.site && site->is_coherent && site->contended < SCOPE_DEVICE)
        contention_bequeath(group, access.site, heir.site,
                            is_behind_group(check, access) ? SCOPE_DEVICE : SCOPE_SUBGROUP);
}

static void replace(const Check *check, PastAccess *record, PastAccess access)
{
    forget(check, *record, check->now);
    *record = access;
}

static PastAccess *witnesses_of(const Check *check, WitnessKind kind)
{
    return MEMORY_CELLS(check->memory, witnesses[kind])[check->cell];
}

/*
 * Of three accesses that are in no order, the two that are furthest apart stay. A barrier that puts
 * both before a later access puts the third there too.
 */
static void add_witness(const Check *check, WitnessKind kind)
{
    const Workgroup *group = check->group;
    PastAccess *witnesses = witnesses_of(check, kind);
    for (unsigned n = 0; n < WITNESSES; n++) {
        if (is_superseded(check, witnesses[n])) {
            replace(check, &witnesses[n], check->now);
            return;
        }
    }
    PastAccess lost = check->now;
    if (witnesses[1].epoch < group->first_epoch ||
        distance(group, witnesses[0], lost.lane) >=
            distance(group, witnesses[0], witnesses[1].lane)) {
        lost = witnesses[1];
        witnesses[1] = check->now;
    }
    for (unsigned n = 0; n < WITNESSES; n++)
        forget(check, lost, witnesses[n]);
}

static void record_atomic_write(const Check *check, PastAccess last)
{
    Combiner before = check->group->sites[last.site].atomic;
    if (is_recent(check, last) && before != check->site->atomic)
        replace(check, &witnesses_of(check, WITNESS_OTHER_WRITE)[before != COMBINE_NONE], last);
    add_witness(check, WITNESS_ATOMIC_WRITE);
}

/* It has not raced, so it comes after all the others, and stands for them. */
static void record_plain_write(const Check *check, PastAccess last)
{
    forget(check, last, check->now);
    for (WitnessKind kind = 0; kind < WITNESS_KINDS; kind++) {
        for (unsigned n = 0; check->memory->witnesses[kind] && n < WITNESSES; n++) {
            PastAccess *witness = &check->memory->witnesses[kind][check->cell][n];
            if (witness->epoch)
                replace(check, witness, (PastAccess){0});
        }
    }
}

Contention races_check(Workgroup *group, const Op *op, unsigned lane, size_t cell)
{
    Memory *memory = op->variable->memory;
    Site *site = &group->sites[op->site];
    Check check = {group, memory, site, {group->run->epoch, lane, op->site}, cell};
    PastAccess last = memory_last_write(memory, cell);
    check_against(&check, last);
    for (WitnessKind kind = site->writes ? 0 : WITNESS_ATOMIC_WRITE; kind < WITNESS_KINDS; kind++) {
        for (unsigned n = 0; memory->witnesses[kind] && n < WITNESSES; n++)
            check_against(&check, memory->witnesses[kind][cell][n]);
    }
    if (!site->writes) {
        add_witness(&check, site->atomic ? WITNESS_ATOMIC_READ : WITNESS_READ);
        return check.contention;
    }
    if (site->atomic)
        record_atomic_write(&check, last);
    else
        record_plain_write(&check, last);
    MEMORY_CELLS(memory, writes)[cell] = check.now;
    return check.contention;
}
