#include "shaders/reference/memory/clock.h"

/* Clocks of earlier groups. They are linked, not copied, as a chain of groups can be long. */
typedef struct History {
    Clock *clock; /* or NULL */
    struct History *parents[2];
    uint64_t last_search;
} History;

struct Clock {
    unsigned references;
    uint32_t first_epoch; /* of its group */
    History *history;
    uint32_t epochs[]; /* by lane */
};

struct ClockStore {
    GPtrArray *histories;
    GPtrArray *to_search;
    uint64_t searches;
};

enum {
    HISTORY_WORK = 400 /* high, so that the limit on work limits their memory too */
};

static void history_free(void *history)
{
    vector_clock_unref(((History *)history)->clock);
    g_free(history);
}

ClockStore *clock_store_new(void)
{
    ClockStore store = {g_ptr_array_new_with_free_func(history_free), g_ptr_array_new()};
    return g_memdup2(&store, sizeof store);
}

void clock_store_free(ClockStore *store)
{
    g_ptr_array_unref(store->histories);
    g_ptr_array_unref(store->to_search);
    g_free(store);
}

Clock *vector_clock_ref(Clock *clock)
{
    if (clock)
        clock->references++;
    return clock;
}

void vector_clock_unref(Clock *clock)
{
    if (clock && --clock->references == 0)
        g_free(clock);
}

bool vector_clock_is_current(const Workgroup *group, const Clock *clock)
{
    return clock && clock->first_epoch == group->first_epoch;
}

static History *history_join(Workgroup *group, ClockStore *store, Clock *clock, History *first,
                             History *second)
{
    if (!clock && (!first || !second || first == second))
        return first ? first : second;
    History *history = g_new(History, 1);
    *history = (History){vector_clock_ref(clock), {first, second}};
    g_ptr_array_add(store->histories, history);
    workgroup_charge(group, HISTORY_WORK);
    return history;
}

/* Gives `*clock` a copy of its own, in the running group. */
static Clock *make_writable(Workgroup *group, ClockStore *store, Clock **clock)
{
    Clock *old = *clock;
    bool is_current = vector_clock_is_current(group, old);
    if (is_current && old->references == 1)
        return old;
    size_t size = sizeof *old + group->lane_count * sizeof *old->epochs;
    Clock *copy = is_current ? g_memdup2(old, size) : g_malloc0(size);
    copy->references = 1;
    copy->first_epoch = group->first_epoch;
    if (old && !is_current)
        copy->history = history_join(group, store, old, old->history, NULL);
    vector_clock_unref(old);
    workgroup_charge(group, group->lane_count / 4 + 20);
    return *clock = copy;
}

void vector_clock_join(Workgroup *group, ClockStore *store, Clock **clock, Clock *other)
{
    if (!other || other == *clock)
        return;
    if (!*clock) {
        *clock = vector_clock_ref(other);
        return;
    }
    Clock *own = make_writable(group, store, clock);
    bool is_current = vector_clock_is_current(group, other);
    own->history =
        history_join(group, store, is_current ? NULL : other, own->history, other->history);
    for (unsigned lane = 0; is_current && lane < group->lane_count; lane++)
        own->epochs[lane] = MAX(own->epochs[lane], other->epochs[lane]);
    workgroup_charge(group, group->lane_count);
}

void vector_clock_advance(Workgroup *group, ClockStore *store, Clock **clock, unsigned lane,
                          uint32_t epoch)
{
    Clock *own = make_writable(group, store, clock);
    own->epochs[lane] = MAX(own->epochs[lane], epoch);
}

/* Groups do not overlap in time, so no other group's clock passes both tests. */
static bool covers(const Clock *clock, PastAccess access)
{
    return clock && clock->first_epoch <= access.epoch && access.epoch < clock->epochs[access.lane];
}

bool vector_clock_knows(Workgroup *group, ClockStore *store, const Clock *clock, PastAccess access)
{
    if (covers(clock, access))
        return true;
    if (!clock || access.epoch >= group->first_epoch)
        return false;
    GPtrArray *stack = store->to_search;
    uint64_t search = ++store->searches;
    g_ptr_array_set_size(stack, 0);
    g_ptr_array_add(stack, clock->history);
    while (stack->len) {
        History *history = g_ptr_array_steal_index(stack, stack->len - 1);
        if (!history || history->last_search == search)
            continue;
        if (covers(history->clock, access) || !workgroup_charge(group, 16))
            return true;
        history->last_search = search;
        g_ptr_array_add(stack, history->parents[0]);
        g_ptr_array_add(stack, history->parents[1]);
    }
    return false;
}
