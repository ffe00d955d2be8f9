#include "shaders/reference/memory/stray.h"

#include "shaders/reference/memory/contention.h"
#include "shaders/reference/memory/ordering.h"

enum {
    GROUP_WORK = 2000 /* high, so that the limit on work limits their memory too */
};

typedef struct {
    uint32_t first_epoch;
    uint32_t last_epoch;
    LaneMask lanes;
} GroupStrays;

struct Strays {
    Taint taint;
    GHashTable *groups; /* of GroupStrays, by the group's first epoch */
};

void strays_free(Strays *strays)
{
    g_hash_table_unref(strays->groups);
    g_free(strays);
}

static GroupStrays *of_group(const Strays *strays, uint32_t first_epoch)
{
    return g_hash_table_lookup(strays->groups, GUINT_TO_POINTER(first_epoch));
}

void stray_note(Workgroup *group, Memory *memory, unsigned lane, Taint taint)
{
    if (!memory->strays) {
        memory->strays = g_new(Strays, 1);
        *memory->strays = (Strays){taint, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    }
    GroupStrays *own = of_group(memory->strays, group->first_epoch);
    if (!own) {
        workgroup_charge(group, GROUP_WORK);
        own = g_new0(GroupStrays, 1);
        own->first_epoch = group->run->epoch;
        g_hash_table_insert(memory->strays->groups, GUINT_TO_POINTER(group->first_epoch), own);
    }
    own->last_epoch = group->run->epoch;
    mask_add(&own->lanes, lane);
}

/* `strays` are those of the group that made the write, or NULL. */
static bool may_follow(const Workgroup *group, const Memory *memory, const GroupStrays *strays,
                       PastAccess write)
{
    if (write.epoch < memory_horizon(group, memory) || group->sites[write.site].atomic ||
        ordering_has_published(group->ordering))
        return true;
    return strays && (write.epoch < strays->last_epoch ||
                      (write.epoch == strays->last_epoch && mask_has(&strays->lanes, write.lane)));
}

Taint stray_taint(const Workgroup *group, const Memory *memory, size_t cell, unsigned lane)
{
    const GroupStrays *own = of_group(memory->strays, group->first_epoch);
    bool may_see = ordering_has_published(group->ordering) ||
                   (own && (mask_has(&own->lanes, lane) || own->first_epoch < group->run->epoch));
    return may_see && may_follow(group, memory, own, memory_last_write(memory, cell))
               ? memory->strays->taint
               : 0;
}

/* An atomic may see a stray one of any invocation, even of a group that runs later here. */
static void vary_atomics(Workgroup *group, const Memory *memory)
{
    for (unsigned n = 0; n < group->run->sites->len; n++) {
        Site *site = &group->sites[n];
        if (site->atomic && site->code == group->code && site->variable->memory == memory)
            contention_note(group->run, site, SCOPE_DEVICE);
    }
}

void stray_settle(Workgroup *group, Memory *memory)
{
    if (!memory->strays)
        return;
    vary_atomics(group, memory);
    const Reference *run = group->run;
    size_t count = memory->is_shared ? 0 : memory_cell_count(memory);
    workgroup_charge(group, (int64_t)count * 8);
    for (size_t cell = 0; cell < count; cell++) {
        PastAccess write = memory_last_write(memory, cell);
        uint32_t first_epoch =
            g_array_index(run->group_epochs, uint32_t, reference_group_at(run, write.epoch));
        Taint *taint = &MEMORY_CELLS(memory, taints)[cell];
        if (may_follow(group, memory, of_group(memory->strays, first_epoch), write))
            *taint = MAX(*taint, memory->strays->taint);
    }
    g_clear_pointer(&memory->strays, strays_free);
}
