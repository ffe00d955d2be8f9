#include "shaders/reference/memory/contention.h"

enum {
    HEIR_WORK = 400, /* high, so that the limit on work limits their memory too */
};

typedef struct {
    uint32_t site;
    uint32_t heir;
    Scope least;
} Bequest;

static unsigned hash_bequest(const void *data)
{
    const Bequest *bequest = data;
    return bequest->site * 0x9e3779b1 + bequest->heir * SCOPE_COUNT + bequest->least;
}

static int are_equal(const void *first, const void *second)
{
    return memcmp(first, second, sizeof(Bequest)) == 0;
}

GHashTable *contention_heirs_new(void)
{
    return g_hash_table_new_full(hash_bequest, are_equal, g_free, NULL);
}

void contention_note(Reference *run, Site *site, Scope apart)
{
    if (!run->tracks_variation)
        return;
    run->needs_pass |= !site->contended && !site->is_unused;
    site->contended = MAX(site->contended, apart);
}

void contention_bequeath(Workgroup *group, uint32_t site, uint32_t heir, Scope least)
{
    Bequest bequest = {site, heir, least};
    if (!g_hash_table_contains(group->run->heirs, &bequest) && workgroup_charge(group, HEIR_WORK))
        g_hash_table_add(group->run->heirs, g_memdup2(&bequest, sizeof bequest));
}

/* Whether any site became contended from further away. */
static bool carry_once(Workgroup *group)
{
    bool has_changed = false;
    GHashTableIter heirs;
    g_hash_table_iter_init(&heirs, group->run->heirs);
    for (void *entry; g_hash_table_iter_next(&heirs, &entry, NULL);) {
        const Bequest *bequest = entry;
        Site *site = &group->sites[bequest->site];
        Scope apart = group->sites[bequest->heir].contended;
        if (apart < bequest->least || apart <= site->contended)
            continue;
        contention_note(group->run, site, apart);
        has_changed = true;
    }
    return has_changed;
}

void contention_settle(Workgroup *group)
{
    int64_t work = (int64_t)g_hash_table_size(group->run->heirs) * 16;
    while (workgroup_charge(group, work) && carry_once(group))
        continue;
    g_hash_table_remove_all(group->run->heirs);
}
