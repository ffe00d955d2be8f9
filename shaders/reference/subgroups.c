/* Subgroup operations. A tangle is the lanes of one subgroup that are active together. */
#include "shaders/reference/floats/functions.h"
#include "shaders/reference/ops.h"

enum {
    BALLOT_WORDS = 4,
    BALLOT_BITS = 32 * BALLOT_WORDS,
};

typedef struct {
    Workgroup *group;
    const Op *op;
    Register *result;
    const Subgroup *subgroup;
    uint16_t lanes[MAX_LANES]; /* in order of their ids */
    unsigned count;
} Tangle;

typedef void Step(const Tangle *tangle);

static uint32_t id_of(const Tangle *tangle, unsigned n)
{
    return tangle->group->id_in_subgroup[tangle->lanes[n]];
}

static Scalar get(const Tangle *tangle, unsigned which, unsigned n)
{
    return register_get(operand(tangle->group, tangle->op, which), tangle->lanes[n]);
}

static void put(const Tangle *tangle, unsigned n, Scalar scalar)
{
    register_put(tangle->group, tangle->result, tangle->lanes[n], &scalar);
}

static Scalar undefined(const Tangle *tangle, unsigned n, Cause cause)
{
    return (Scalar){.taint =
                        workgroup_taint(tangle->group, cause, tangle->op->site, tangle->lanes[n])};
}

static bool is_uniform(const Tangle *tangle, unsigned which)
{
    const uint64_t *bits = operand(tangle->group, tangle->op, which)->bits;
    for (unsigned n = 1; n < tangle->count; n++) {
        if (bits[tangle->lanes[n]] != bits[tangle->lanes[0]])
            return false;
    }
    return true;
}

static void elect(const Tangle *tangle)
{
    for (unsigned n = 0; n < tangle->count; n++)
        put(tangle, n, (Scalar){n == 0});
}

static void broadcast_first(const Tangle *tangle)
{
    for (unsigned n = 0; n < tangle->count; n++)
        put(tangle, n, get(tangle, 0, 0));
}

/* What the lane with this id has in a register, for the nth. */
static Scalar fetch(const Tangle *tangle, unsigned n, Reg reg, uint64_t id)
{
    unsigned low = 0;
    unsigned high = tangle->count;
    while (low < high) {
        unsigned middle = (low + high) / 2;
        if (id_of(tangle, middle) == id)
            return register_get(&tangle->group->registers[reg], tangle->lanes[middle]);
        if (id_of(tangle, middle) < id)
            low = middle + 1;
        else
            high = middle;
    }
    return undefined(tangle, n, CAUSE_INACTIVE_LANE);
}

/* UINT64_MAX if it is none. */
static uint64_t source_id(SpvOp opcode, uint64_t own, uint64_t argument)
{
    if (argument > UINT32_MAX)
        return UINT64_MAX;
    switch (opcode) {
    case SpvOpGroupNonUniformShuffleXor:
        return own ^ argument;
    case SpvOpGroupNonUniformShuffleUp:
        return own - argument;
    case SpvOpGroupNonUniformShuffleDown:
        return own + argument;
    case SpvOpGroupNonUniformQuadBroadcast:
        return argument < 4 ? own / 4 * 4 + argument : UINT64_MAX;
    case SpvOpGroupNonUniformQuadSwap:
        return argument < 3 ? own ^ (argument + 1) : UINT64_MAX;
    default:
        return argument;
    }
}

static bool is_uniform_in_quad(const Tangle *tangle, unsigned n)
{
    for (unsigned k = n < 3 ? 0 : n - 3; k < MIN(n + 4, tangle->count); k++) {
        if (id_of(tangle, k) / 4 == id_of(tangle, n) / 4 &&
            get(tangle, 1, k).bits != get(tangle, 1, n).bits)
            return false;
    }
    return true;
}

static void shuffle(const Tangle *tangle)
{
    SpvOp opcode = tangle->op->detail;
    bool disagrees = opcode == SpvOpGroupNonUniformBroadcast && !is_uniform(tangle, 1);
    for (unsigned n = 0; n < tangle->count; n++) {
        Scalar argument = get(tangle, 1, n);
        Scalar value = fetch(tangle, n, tangle->op->operands[0],
                             source_id(opcode, id_of(tangle, n), argument.bits));
        if (disagrees ||
            (opcode == SpvOpGroupNonUniformQuadBroadcast && !is_uniform_in_quad(tangle, n)))
            value = undefined(tangle, n, CAUSE_NOT_UNIFORM);
        value.taint =
            taint_is_undefined(argument.taint) ? argument.taint : MAX(value.taint, argument.taint);
        put(tangle, n, value);
    }
}

static bool is_cluster_size(const Tangle *tangle, uint64_t size)
{
    return size && !(size & (size - 1)) && size <= tangle->subgroup->size;
}

static void rotate(const Tangle *tangle)
{
    bool is_clustered = tangle->op->detail;
    uint64_t size = is_clustered ? tangle->op->number : MAX(tangle->subgroup->size, 1);
    bool is_allowed = !is_clustered || is_cluster_size(tangle, size);
    bool agrees = is_uniform(tangle, 1);
    for (unsigned n = 0; n < tangle->count; n++) {
        Scalar delta = get(tangle, 1, n);
        uint64_t own = id_of(tangle, n);
        Scalar value = undefined(tangle, n, is_allowed ? CAUSE_NOT_UNIFORM : CAUSE_CLUSTER);
        if (is_allowed && agrees)
            value = fetch(tangle, n, tangle->op->operands[0],
                          own / size * size + (own + delta.bits) % size);
        value.taint = MAX(value.taint, delta.taint);
        put(tangle, n, value);
    }
}

static void agree(const Tangle *tangle)
{
    Cause cause = tangle->count < tangle->subgroup->count ? CAUSE_PART_OF_SUBGROUP
                  : is_uniform(tangle, 0)                 ? CAUSE_NONE
                                                          : CAUSE_NOT_UNIFORM;
    for (unsigned n = 0; n < tangle->count; n++)
        put(tangle, n, cause ? undefined(tangle, n, cause) : get(tangle, 0, n));
}

static void gather(const Tangle *tangle)
{
    uint32_t size = tangle->group->code->subgroup_size;
    for (unsigned n = 0; n < tangle->count; n++) {
        uint64_t element = get(tangle, 0, n).bits % ((uint64_t)tangle->op->detail * size);
        put(tangle, n, fetch(tangle, n, tangle->op->number + element / size, element % size));
    }
}

static void ballot(const Tangle *tangle)
{
    Scalar word = {0};
    for (unsigned n = 0; n < tangle->count; n++) {
        if (id_of(tangle, n) / 32 != tangle->op->number)
            continue;
        Scalar vote = get(tangle, 0, n);
        word.bits |= vote.bits << id_of(tangle, n) % 32;
        word.taint = MAX(word.taint, vote.taint);
    }
    for (unsigned n = 0; n < tangle->count; n++)
        put(tangle, n, word);
}

/* The bits from `first` up to `end` of the ballot in a lane's operands. */
typedef struct {
    unsigned count;
    unsigned lowest;
    unsigned highest;
    Taint taint;
} BallotBits;

static BallotBits read_ballot(const Tangle *tangle, unsigned n, uint64_t first, uint64_t end)
{
    BallotBits found = {0};
    end = MIN(end, MIN(tangle->subgroup->size, BALLOT_BITS));
    for (uint64_t base = first / 32 * 32; base < end; base += 32) {
        Scalar word = get(tangle, base / 32, n);
        uint64_t bits = word.bits & ((UINT64_C(1) << MIN(end - base, 32)) - 1);
        bits &= UINT64_MAX << (MAX(first, base) - base);
        found.taint = MAX(found.taint, word.taint);
        if (!bits)
            continue;
        if (!found.count)
            found.lowest = base + __builtin_ctzll(bits);
        found.highest = base + 63 - __builtin_clzll(bits);
        found.count += __builtin_popcountll(bits);
    }
    return found;
}

static void inverse_ballot(const Tangle *tangle)
{
    bool agrees = true;
    for (unsigned word = 0; word < BALLOT_WORDS; word++)
        agrees &= is_uniform(tangle, word);
    for (unsigned n = 0; n < tangle->count; n++) {
        BallotBits own = read_ballot(tangle, n, id_of(tangle, n), id_of(tangle, n) + UINT64_C(1));
        put(tangle, n,
            agrees ? (Scalar){own.count, own.taint} : undefined(tangle, n, CAUSE_NOT_UNIFORM));
    }
}

static void extract_bit(const Tangle *tangle)
{
    for (unsigned n = 0; n < tangle->count; n++) {
        Scalar index = get(tangle, BALLOT_WORDS, n);
        Scalar bit = undefined(tangle, n, CAUSE_BALLOT);
        if (index.bits < tangle->subgroup->size) {
            BallotBits found = read_ballot(tangle, n, index.bits, index.bits + 1);
            bit = (Scalar){found.count, MAX(found.taint, index.taint)};
        }
        put(tangle, n, bit);
    }
}

static void count_bits(const Tangle *tangle)
{
    uint64_t operation = tangle->op->number;
    for (unsigned n = 0; n < tangle->count; n++) {
        uint64_t end = (uint64_t)id_of(tangle, n) + (operation == SpvGroupOperationInclusiveScan);
        BallotBits found =
            read_ballot(tangle, n, 0, operation == SpvGroupOperationReduce ? BALLOT_BITS : end);
        put(tangle, n, (Scalar){found.count, found.taint});
    }
}

static void find_bit(const Tangle *tangle)
{
    bool wants_lowest = tangle->op->detail == SpvOpGroupNonUniformBallotFindLSB;
    for (unsigned n = 0; n < tangle->count; n++) {
        BallotBits found = read_ballot(tangle, n, 0, BALLOT_BITS);
        Scalar bit = {wants_lowest ? found.lowest : found.highest, found.taint};
        put(tangle, n, found.count ? bit : undefined(tangle, n, CAUSE_BALLOT));
    }
}

static Scalar combine(const Tangle *tangle, Scalar left, Scalar right)
{
    const Op *op = tangle->op;
    if (op->is_float)
        return float_apply(tangle->group, op, &left, &right);
    return (Scalar){integer_combine(op->detail, left.bits, right.bits, op->width),
                    MAX(left.taint, right.taint)};
}

/* Another lane cannot take up a sum where this operation left it. */
static Scalar settled(Scalar scalar)
{
    if (scalar.bound.chain)
        scalar.bound = bound_settle(scalar.bound);
    return scalar;
}

static void scan(const Tangle *tangle)
{
    bool is_inclusive = tangle->op->number == SpvGroupOperationInclusiveScan;
    Scalar before = get(tangle, 2, 0);
    for (unsigned n = 0; n < tangle->count; n++) {
        Scalar after = n ? combine(tangle, before, get(tangle, 0, n)) : get(tangle, 0, n);
        put(tangle, n, settled(is_inclusive ? after : before));
        before = after;
    }
}

static void reduce(const Tangle *tangle)
{
    bool is_clustered = tangle->op->number == SpvGroupOperationClusteredReduce;
    uint64_t size = is_clustered ? get(tangle, 1, 0).bits : UINT64_C(1) << 32;
    if (is_clustered && !is_cluster_size(tangle, size)) {
        for (unsigned n = 0; n < tangle->count; n++)
            put(tangle, n, undefined(tangle, n, CAUSE_CLUSTER));
        return;
    }
    for (unsigned first = 0, end = 1; first < tangle->count; end = first + 1) {
        Scalar total = get(tangle, 0, first);
        for (; end < tangle->count && id_of(tangle, end) / size == id_of(tangle, first) / size;
             end++)
            total = combine(tangle, total, get(tangle, 0, end));
        total = settled(total);
        while (first < end)
            put(tangle, first++, total);
    }
}

/* Why a device may have other lanes active. A compiler may move a way out of a loop after it. */
static Taint unpromised(const Tangle *tangle)
{
    const Workgroup *group = tangle->group;
    if (group->run->tracks_variation && group->block->leaves_loop &&
        !group->code->reconverges_maximally && tangle->count < tangle->subgroup->count)
        return workgroup_taint(group, CAUSE_RECONVERGENCE, tangle->op->site, tangle->lanes[0]);
    Taint taint = 0;
    for (unsigned n = 0; group->run->tracks_variation && n < tangle->count; n++)
        taint = MAX(taint, group->unpromised[tangle->lanes[n]]);
    return taint;
}

static void for_each_tangle(Workgroup *group, const Op *op, Step *step, bool reads_other_lanes)
{
    Tangle tangle;
    tangle.group = group;
    tangle.op = op;
    tangle.result = result_clean(group, op);
    workgroup_charge(group, group->lane_count);
    for (unsigned n = 0; n < group->subgroup_count; n++) {
        const Subgroup *subgroup = tangle.subgroup = &group->subgroups[n];
        tangle.count = 0;
        for (unsigned k = subgroup->first; k < subgroup->first + subgroup->count; k++) {
            if (mask_has(&group->active, group->members[k]))
                tangle.lanes[tangle.count++] = group->members[k];
        }
        if (!tangle.count)
            continue;
        step(&tangle);
        Taint taint = reads_other_lanes ? unpromised(&tangle) : 0;
        if (group->code->launch.partition_varies)
            taint = workgroup_taint(group, CAUSE_PARTITION, op->site, tangle.lanes[0]);
        for (unsigned k = 0; taint && k < tangle.count; k++)
            register_add_taint(group, tangle.result, tangle.lanes[k], taint);
    }
}

#define STEP(name) [SpvOpGroupNonUniform##name - SpvOpGroupNonUniformElect]

static const struct {
    Step *run;
    bool reads_other_lanes;
} steps[] = {
    STEP(Elect) = {elect, true},
    STEP(Broadcast) = {shuffle, true},
    STEP(BroadcastFirst) = {broadcast_first, true},
    STEP(Ballot) = {ballot, true},
    STEP(InverseBallot) = {inverse_ballot},
    STEP(BallotBitExtract) = {extract_bit},
    STEP(BallotBitCount) = {count_bits},
    STEP(BallotFindLSB) = {find_bit},
    STEP(BallotFindMSB) = {find_bit},
    STEP(Shuffle) = {shuffle, true},
    STEP(ShuffleXor) = {shuffle, true},
    STEP(ShuffleUp) = {shuffle, true},
    STEP(ShuffleDown) = {shuffle, true},
    STEP(QuadBroadcast) = {shuffle, true},
    STEP(QuadSwap) = {shuffle, true},
};

void op_subgroup(Workgroup *group, const Op *op)
{
    unsigned index = op->detail - SpvOpGroupNonUniformElect;
    for_each_tangle(group, op, steps[index].run, steps[index].reads_other_lanes);
}

void op_subgroup_arithmetic(Workgroup *group, const Op *op)
{
    bool is_scan = op->number == SpvGroupOperationInclusiveScan ||
                   op->number == SpvGroupOperationExclusiveScan;
    for_each_tangle(group, op, is_scan ? scan : reduce, true);
}

void op_rotate(Workgroup *group, const Op *op)
{
    for_each_tangle(group, op, rotate, true);
}

void op_agreed(Workgroup *group, const Op *op)
{
    for_each_tangle(group, op, agree, false);
}

void op_matrix_element(Workgroup *group, const Op *op)
{
    for_each_tangle(group, op, gather, false);
}
