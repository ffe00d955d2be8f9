#include "shaders/reference/memory/ordering.h"

#include "shaders/reference/findings.h"
#include "shaders/reference/memory/clock.h"
#include "shaders/reference/ops.h"

/* A channel is a set of clocks. There is one for each combination of these. */
enum {
    CHANNEL_BUFFERS = 1 << 0, /* otherwise shared memory */
    CHANNEL_ATOMICS = 1 << 1, /* otherwise it follows barriers alone */
    CHANNEL_COUNT = 4,
};

#define RELEASES                                                                                   \
    (SpvMemorySemanticsReleaseMask | SpvMemorySemanticsAcquireReleaseMask |                        \
     SpvMemorySemanticsSequentiallyConsistentMask)
#define ACQUIRES                                                                                   \
    (SpvMemorySemanticsAcquireMask | SpvMemorySemanticsAcquireReleaseMask |                        \
     SpvMemorySemanticsSequentiallyConsistentMask)

/* A lane's last release fence: its time, or 0, and what the lane knew then. */
typedef struct {
    uint32_t epoch;
    Clock *clock;
} Release;

/* What atomics pass on: within the group, and between groups. */
typedef struct {
    Clock *near;
    Clock *far;
} Message;

typedef struct {
    Clock *known;
    Release releases[SCOPE_COUNT]; /* by how far each reaches */
    Message received;              /* and not yet acquired */
} LaneState;

struct Ordering {
    unsigned lane_count;
    unsigned channel_count;
    LaneState *lanes; /* by channel, then lane */
    bool is_used;     /* in this group */
    bool has_published;
    GHashTable *locations; /* from an atomic's address to a Message for each channel */
    ClockStore *store;
};

static void replace(Clock **clock, Clock *other)
{
    vector_clock_ref(other);
    vector_clock_unref(*clock);
    *clock = other;
}

static void message_clear(Message *message)
{
    replace(&message->near, NULL);
    replace(&message->far, NULL);
}

static void location_free(void *messages)
{
    for (unsigned channel = 0; channel < CHANNEL_COUNT; channel++)
        message_clear((Message *)messages + channel);
    g_free(messages);
}

static void forget_releases(LaneState *state, Scope up_to)
{
    for (Scope scope = 0; scope <= up_to; scope++) {
        replace(&state->releases[scope].clock, NULL);
        state->releases[scope].epoch = 0;
    }
}

static LaneState *lane_state(const Ordering *ordering, unsigned channel, unsigned lane)
{
    return &ordering->lanes[channel * ordering->lane_count + lane];
}

Ordering *ordering_new(const Code *code)
{
    Ordering ordering = {
        .lane_count = code->lane_count,
        .channel_count = code->has_atomics ? CHANNEL_COUNT : CHANNEL_ATOMICS,
        .lanes = g_new0(LaneState, CHANNEL_COUNT * code->lane_count),
        .locations = g_hash_table_new_full(NULL, NULL, NULL, location_free),
        .store = clock_store_new(),
    };
    return g_memdup2(&ordering, sizeof ordering);
}

void ordering_start(Ordering *ordering)
{
    for (unsigned n = 0; ordering->is_used && n < ordering->channel_count * ordering->lane_count;
         n++) {
        replace(&ordering->lanes[n].known, NULL);
        forget_releases(&ordering->lanes[n], SCOPE_DEVICE);
        message_clear(&ordering->lanes[n].received);
    }
    ordering->is_used = false;
}

void ordering_free(Ordering *ordering)
{
    ordering_start(ordering);
    g_hash_table_unref(ordering->locations);
    clock_store_free(ordering->store);
    g_free(ordering->lanes);
    g_free(ordering);
}

bool ordering_has_published(const Ordering *ordering)
{
    return ordering->has_published;
}

Order ordering_of(Workgroup *group, const Memory *memory, PastAccess access, unsigned lane)
{
    const Ordering *ordering = group->ordering;
    for (unsigned channel = memory->is_shared ? 0 : CHANNEL_BUFFERS;
         channel < ordering->channel_count; channel += CHANNEL_ATOMICS) {
        if (vector_clock_knows(group, ordering->store, lane_state(ordering, channel, lane)->known,
                               access))
            return channel & CHANNEL_ATOMICS ? ORDER_BY_ATOMICS : ORDER_FIXED;
    }
    return ORDER_NONE;
}

static void acquire(Workgroup *group, LaneState *state, Scope scope)
{
    ClockStore *store = group->ordering->store;
    vector_clock_join(group, store, &state->known, state->received.near);
    replace(&state->received.near, NULL);
    if (scope == SCOPE_DEVICE) {
        vector_clock_join(group, store, &state->known, state->received.far);
        replace(&state->received.far, NULL);
    }
}

void op_fence(Workgroup *group, const Op *op)
{
    Ordering *ordering = group->ordering;
    uint32_t epoch = op->number & RELEASES ? ++group->run->epoch : 0;
    ordering->is_used = true;
    for (unsigned channel = 0; channel < ordering->channel_count; channel++) {
        bool is_for_buffers = channel & CHANNEL_BUFFERS;
        Scope reach = is_for_buffers ? op->detail : MIN(op->detail, SCOPE_WORKGROUP);
        if (!(op->number & (is_for_buffers ? SpvMemorySemanticsUniformMemoryMask
                                           : SpvMemorySemanticsWorkgroupMemoryMask)))
            continue;
        FOR_LANES (group, lane) {
            LaneState *state = lane_state(ordering, channel, lane);
            if (op->number & ACQUIRES && channel & CHANNEL_ATOMICS)
                acquire(group, state, op->detail);
            for (Scope scope = SCOPE_SUBGROUP; epoch && scope <= reach; scope++) {
                replace(&state->releases[scope].clock, state->known);
                state->releases[scope].epoch = epoch;
            }
        }
    }
}

/* All that the lanes have released as far as the scope. The caller has the reference. */
static Clock *gather(Workgroup *group, unsigned channel, Scope scope, const uint16_t *lanes,
                     unsigned count)
{
    Ordering *ordering = group->ordering;
    Clock *all = NULL;
    const Clock *joined = NULL;
    for (unsigned n = 0; n < count; n++) {
        const Release *release = &lane_state(ordering, channel, lanes[n])->releases[scope];
        if (!release->epoch)
            continue;
        if (release->clock != joined)
            vector_clock_join(group, ordering->store, &all, release->clock);
        joined = release->clock;
        vector_clock_advance(group, ordering->store, &all, lanes[n], release->epoch);
    }
    return all;
}

/* After a fence for the device and a barrier, one lane's atomic speaks for all that had the fence.
 */
static void pool_releases(Workgroup *group)
{
    unsigned channel = CHANNEL_BUFFERS | CHANNEL_ATOMICS;
    Clock *all = gather(group, channel, SCOPE_DEVICE, group->members, group->lane_count);
    for (unsigned lane = 0; all && lane < group->lane_count; lane++) {
        Release *release = &lane_state(group->ordering, channel, lane)->releases[SCOPE_DEVICE];
        if (release->epoch)
            replace(&release->clock, all);
    }
    vector_clock_unref(all);
}

/* Each of the lanes learns what the others have released. */
static void exchange(Workgroup *group, unsigned channel, Scope scope, const uint16_t *lanes,
                     unsigned count)
{
    Ordering *ordering = group->ordering;
    Clock *all = gather(group, channel, scope, lanes, count);
    bool covers_all = true;
    for (unsigned n = 0; all && n < count; n++) {
        const LaneState *state = lane_state(ordering, channel, lanes[n]);
        covers_all &= state->releases[scope].clock == state->known;
    }
    /* Lanes that knew the same go on sharing one clock. */
    Clock *before = NULL;
    Clock *after = all;
    for (unsigned n = 0; all && n < count; n++) {
        LaneState *state = lane_state(ordering, channel, lanes[n]);
        if (covers_all || state->known == before) {
            replace(&state->known, after);
        } else {
            replace(&before, state->known);
            vector_clock_join(group, ordering->store, &state->known, all);
            after = state->known;
        }
        if (scope == SCOPE_WORKGROUP)
            forget_releases(state, scope);
    }
    vector_clock_unref(before);
    vector_clock_unref(all);
}

static void subgroup_barrier(Workgroup *group)
{
    for (unsigned n = 0; n < group->subgroup_count; n++) {
        const Subgroup *subgroup = &group->subgroups[n];
        uint16_t lanes[MAX_LANES];
        unsigned count = 0;
        for (unsigned k = subgroup->first; k < subgroup->first + subgroup->count; k++) {
            if (mask_has(&group->active, group->members[k]))
                lanes[count++] = group->members[k];
        }
        for (unsigned channel = 0; count > 1 && channel < group->ordering->channel_count; channel++)
            exchange(group, channel, SCOPE_SUBGROUP, lanes, count);
    }
}

void op_barrier(Workgroup *group, const Op *op)
{
    if (op->detail == SCOPE_SUBGROUP) {
        subgroup_barrier(group);
    } else if (!workgroup_is_whole(group)) {
        finding_divergent_barrier(group, op->site);
    } else {
        for (unsigned channel = 0; channel < group->ordering->channel_count; channel++)
            exchange(group, channel, SCOPE_WORKGROUP, group->members, group->lane_count);
        if (group->code->has_atomics)
            pool_releases(group);
    }
}

static void publish(Workgroup *group, Clock **clock, const Release *release, unsigned lane)
{
    if (!release->epoch)
        return;
    vector_clock_join(group, group->ordering->store, clock, release->clock);
    vector_clock_advance(group, group->ordering->store, clock, lane, release->epoch);
}

static void pass_message(Workgroup *group, const Site *site, Message *message, LaneState *state,
                         unsigned lane)
{
    Ordering *ordering = group->ordering;
    bool reaches_far = site->scope == SCOPE_DEVICE && !site->variable->memory->is_shared;
    /* Only a read-modify-write continues a release sequence. */
    if (site->is_store)
        message_clear(message);
    if (!vector_clock_is_current(group, message->near))
        replace(&message->near, NULL);
    vector_clock_join(group, ordering->store, &state->received.near, message->near);
    if (reaches_far)
        vector_clock_join(group, ordering->store, &state->received.far, message->far);
    if (!site->writes)
        return;
    Scope near = state->releases[SCOPE_WORKGROUP].epoch ? SCOPE_WORKGROUP : SCOPE_SUBGROUP;
    publish(group, &message->near, &state->releases[near], lane);
    if (reaches_far)
        publish(group, &message->far, &state->releases[SCOPE_DEVICE], lane);
    ordering->has_published |= message->far != NULL;
}

static bool has_released(const Ordering *ordering, unsigned lane)
{
    for (unsigned channel = CHANNEL_ATOMICS; channel < CHANNEL_COUNT; channel++) {
        const Release *releases = lane_state(ordering, channel, lane)->releases;
        if (releases[SCOPE_SUBGROUP].epoch || releases[SCOPE_DEVICE].epoch)
            return true;
    }
    return false;
}

void ordering_atomic(Workgroup *group, const Site *site, const void *address, unsigned lane)
{
    Ordering *ordering = group->ordering;
    Message *messages = g_hash_table_lookup(ordering->locations, address);
    if (!messages && site->writes && has_released(ordering, lane)) {
        messages = g_new0(Message, CHANNEL_COUNT);
        g_hash_table_insert(ordering->locations, (void *)address, messages);
        workgroup_charge(group, (int64_t)group->lane_count * 64);
    }
    if (!messages)
        return;
    ordering->is_used = true;
    for (unsigned channel = CHANNEL_ATOMICS; channel < CHANNEL_COUNT; channel++)
        pass_message(group, site, &messages[channel], lane_state(ordering, channel, lane), lane);
}
