/* One group of a launch while it runs. A lane here is a local invocation index. */
#pragma once

#include "shaders/reference/code.h"
#include "shaders/reference/floats/bound.h"
#include "shaders/reference/taint.h"

enum {
    MAX_LANES = REFERENCE_MAX_GROUP_SIZE
};

typedef struct {
    uint64_t words[MAX_LANES / 64];
} LaneMask;

static inline bool mask_has(const LaneMask *mask, unsigned lane)
{
    return mask->words[lane / 64] >> lane % 64 & 1;
}

static inline void mask_add(LaneMask *mask, unsigned lane)
{
    mask->words[lane / 64] |= UINT64_C(1) << lane % 64;
}

typedef struct {
    uint16_t begin;
    uint16_t end;
} LaneRun;

/* Most values have neither taints nor bounds, so those count only while their flag is set. */
typedef struct {
    uint64_t *bits; /* zero-extended */
    Taint *taints;
    Bound *bounds;
    bool has_taints;
    bool has_bounds;
} Register;

/* One lane of a register. */
typedef struct {
    uint64_t bits;
    Taint taint;
    Bound bound;
} Scalar;

typedef struct {
    uint32_t id;
    uint32_t size;
    unsigned first; /* in Workgroup.members */
    unsigned count;
} Subgroup;

/* A whole job, through all its launches and passes. */
struct Reference {
    GPtrArray *buffers; /* of Memory */
    GPtrArray *codes;
    GArray *sites;
    bool tracks_variation;
    bool needs_pass;   /* a site was found to vary after it had run */
    bool may_wait;     /* see reference_may_wait */
    const char *guess; /* see reference_guess */
    GHashTable *heirs; /* see contention.h */
    int64_t work_left;
    /* Time goes on at the start of each group, and at each release fence. */
    uint32_t epoch;
    GArray *group_epochs; /* of uint32_t: when each group of each launch began */
    GArray *first_groups; /* of unsigned, for each launch: an index into those */
    GError *error;        /* ends the run */
};

struct Workgroup {
    Reference *run;
    const Code *code;
    Site *sites;
    unsigned lane_count;
    Register *registers;
    uint32_t local_ids[3][MAX_LANES];

    uint32_t id[3];
    uint32_t first_invocation;
    uint32_t launch_epoch;
    uint32_t first_epoch;

    const Block *block;
    LaneMask active;
    unsigned active_count;
    LaneRun runs[MAX_LANES / 2 + 1]; /* the active lanes, up to one whose end is 0 */

    Subgroup subgroups[MAX_LANES];
    unsigned subgroup_count;
    uint16_t members[MAX_LANES]; /* lanes, by subgroup and then by their id in it */
    uint16_t subgroup_of[MAX_LANES];
    uint32_t id_in_subgroup[MAX_LANES];

    /* For a lane that took a branch which a device need not take: why. */
    Taint doubts[MAX_LANES];
    /* For any lane: why other lanes of its subgroup might be active with it there. */
    Taint unpromised[MAX_LANES];
    struct Variation *variation;
    struct Ordering *ordering;
    struct Scheduler *scheduler;
};

/* The active lanes, in order. `break` does not leave it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `lane` is declared */
#define FOR_LANES(group, lane)                                                                     \
    for (const LaneRun *run_ = (group)->runs; run_->end; run_++)                                   \
        for (unsigned lane = run_->begin, end_ = run_->end; (lane) < end_; (lane)++)
/* NOLINTEND(bugprone-macro-parentheses) */

Workgroup *workgroup_new(Reference *run, const Code *code);
void workgroup_free(Workgroup *group);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workgroup, workgroup_free)

/* Makes it the nth group of its launch, with every lane active. */
void workgroup_start(Workgroup *group, uint32_t index);
void workgroup_activate(Workgroup *group, const LaneMask *lanes);

static inline bool workgroup_is_whole(const Workgroup *group)
{
    return group->active_count == group->lane_count;
}

/* False, with the run's error set, when the work is used up. */
bool workgroup_charge(Workgroup *group, int64_t work);

/* The index of the group, in Reference.group_epochs, that was running at this time. */
unsigned reference_group_at(const Reference *run, uint32_t epoch);

static inline Taint workgroup_taint(const Workgroup *group, Cause cause, uint32_t site,
                                    unsigned lane)
{
    return taint_new(cause, site, group->first_invocation + lane);
}

static inline Register *operand(const Workgroup *group, const Op *op, unsigned n)
{
    return &group->registers[op->operands[n]];
}

static inline Taint register_taint(const Register *reg, unsigned lane)
{
    return reg->has_taints ? reg->taints[lane] : 0;
}

static inline Scalar register_get(const Register *reg, unsigned lane)
{
    return (Scalar){reg->bits[lane], register_taint(reg, lane),
                    reg->has_bounds ? reg->bounds[lane] : (Bound){0}};
}

void register_put(const Workgroup *group, Register *reg, unsigned lane, const Scalar *scalar);
/* The larger of this and the one that is there stays. */
void register_add_taint(const Workgroup *group, Register *reg, unsigned lane, Taint taint);

/* The result register, whose active lanes now have no taint and no bound. */
Register *result_clean(const Workgroup *group, const Op *op);
/* Likewise, but with the taints of all the operands. */
Register *result_derived(const Workgroup *group, const Op *op);
