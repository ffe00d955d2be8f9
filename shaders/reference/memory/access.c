/* Loads, stores and atomics. */
#include "shaders/reference/findings.h"
#include "shaders/reference/floats/functions.h"
#include "shaders/reference/memory/ordering.h"
#include "shaders/reference/memory/races.h"
#include "shaders/reference/memory/stray.h"
#include "shaders/reference/ops.h"
#include "shaders/spirv/numbers.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

/* One lane's access to one scalar. */
typedef struct {
    Workgroup *group;
    const Op *op;
    const Site *site;
    Memory *memory;
    unsigned size;
    unsigned lane;
    size_t offset;
    size_t first_cell;
    size_t last_cell;
    Taint address_taint;
} Access;

static Access access_start(Workgroup *group, const Op *op)
{
    return (Access){group, op, &group->sites[op->site], op->variable->memory, (op->width + 7) / 8};
}

/* False after a finding, or if robust access lets the lane miss the buffer. */
static inline bool locate(Access *access, unsigned lane)
{
    const Op *op = access->op;
    const Register *address = operand(access->group, op, 0);
    uint64_t offset = op->number + address->bits[lane];
    access->address_taint = register_taint(address, lane);
    access->lane = lane;
    bool is_undefined = taint_is_undefined(access->address_taint);
    if (is_undefined || offset > op->variable->size || access->size > op->variable->size - offset) {
        if (is_undefined || !op->variable->is_robust)
            finding_bad_address(access->group, op, lane, access->site->writes);
        else if (access->address_taint && access->site->writes)
            stray_note(access->group, access->memory, lane, access->address_taint);
        return false;
    }
    access->offset = op->variable->start + offset;
    access->first_cell = access->offset >> access->memory->cell_shift;
    access->last_cell = (access->offset + access->size - 1) >> access->memory->cell_shift;
    return !access->group->run->error;
}

static inline Contention check_races(const Access *access)
{
    Contention contention = CONTENTION_NONE;
    for (size_t cell = access->first_cell; access->memory->is_written && cell <= access->last_cell;
         cell++) {
        Contention found = races_check(access->group, access->op, access->lane, cell);
        contention = MAX(contention, found);
    }
    return contention;
}

static Taint new_taint(const Access *access, Cause cause)
{
    return workgroup_taint(access->group, cause, access->op->site, access->lane);
}

static Taint cell_taint(const Access *access, size_t cell)
{
    const Memory *memory = access->memory;
    uint32_t written = memory_last_write(memory, cell).epoch;
    Taint taint = memory->strays ? stray_taint(access->group, memory, cell, access->lane) : 0;
    if (memory->is_shared && written < access->group->first_epoch)
        return taint || cell << memory->cell_shift < memory->zeroed_size
                   ? taint
                   : new_taint(access, CAUSE_UNINITIALISED);
    if (memory->taints)
        taint = MAX(taint, memory->taints[cell]);
    if (!taint && !written && memory->is_poison && memory->is_poison[cell << memory->cell_shift])
        return new_taint(access, CAUSE_POISON);
    return taint;
}

/* A bound holds only for the float that was stored. Any other view of its bits may vary. */
static void read_bound(const Access *access, Scalar *scalar)
{
    const Bound *bounds = access->memory->bounds;
    const Bound *first = &bounds[access->first_cell];
    bool is_whole = access->op->is_float && first->chain && first->width == access->op->width;
    bool has_any = false;
    for (size_t cell = access->first_cell; cell <= access->last_cell; cell++) {
        has_any |= bounds[cell].chain != CHAIN_NONE;
        is_whole &= bounds[cell].chain == first->chain && bounds[cell].width == first->width;
    }
    if (!is_whole) {
        scalar->taint = MAX(scalar->taint, has_any ? new_taint(access, CAUSE_ROUNDING) : 0);
        return;
    }
    /* A compiler may hand an invocation its own store back, and go on with the sum.
     * So do atomics, whose terms come in any order. */
    PastAccess write = access->memory->writes[access->first_cell];
    bool is_own = write.epoch >= access->group->first_epoch && write.lane == access->lane;
    scalar->bound =
        is_own || access->site->atomic == COMBINE_FLOAT_ADD ? *first : bound_settle(*first);
}

/* What another group left in shared memory counts as zero. False if that is all of the scalar. */
static bool keep_own_group(const Access *access, Scalar *scalar)
{
    const Memory *memory = access->memory;
    unsigned bits = 8 << memory->cell_shift;
    bool has_any = false;
    for (size_t cell = access->first_cell; cell <= access->last_cell; cell++) {
        if (memory_last_write(memory, cell).epoch >= access->group->first_epoch)
            has_any = true;
        else
            scalar->bits &= ~(width_mask(bits) << (cell - access->first_cell) * bits % 64);
    }
    return has_any;
}

static inline Scalar read_scalar(const Access *access)
{
    const Memory *memory = access->memory;
    Scalar scalar = {.taint = access->address_taint};
    for (size_t cell = access->first_cell; cell <= access->last_cell; cell++) {
        Taint taint = cell_taint(access, cell);
        scalar.taint = MAX(scalar.taint, taint);
    }
    if (access->size == sizeof(uint32_t))
        memcpy(&scalar.bits, memory->bytes + access->offset, sizeof(uint32_t));
    else
        memcpy(&scalar.bits, memory->bytes + access->offset, access->size);
    if ((!memory->is_shared || keep_own_group(access, &scalar)) && memory->bounds)
        read_bound(access, &scalar);
    return scalar;
}

static inline void write_scalar(const Access *access, const Scalar *scalar)
{
    Memory *memory = access->memory;
    Taint doubt = MAX(access->address_taint, access->group->doubts[access->lane]);
    Taint taint = MAX(scalar->taint, doubt);
    /* A sum that is exact so far may not be so in another order, once more terms have come. */
    bool has_bound = scalar->bound.chain && (access->site->atomic == COMBINE_FLOAT_ADD ||
                                             !bound_fixes_bits(bound_settle(scalar->bound)));
    if (access->address_taint)
        stray_note(access->group, memory, access->lane, access->address_taint);
    if (access->size == sizeof(uint32_t))
        memcpy(memory->bytes + access->offset, &scalar->bits, sizeof(uint32_t));
    else
        memcpy(memory->bytes + access->offset, &scalar->bits, access->size);
    for (size_t cell = access->first_cell; cell <= access->last_cell; cell++) {
        if (taint || (memory->taints && memory->taints[cell]))
            MEMORY_CELLS(memory, taints)[cell] = taint;
        if (has_bound)
            MEMORY_CELLS(memory, bounds)[cell] = scalar->bound;
        else if (memory->bounds && memory->bounds[cell].chain)
            memory->bounds[cell].chain = CHAIN_NONE;
    }
}

static void note_order(const Access *access, Scalar *scalar)
{
    if (access->site->contended)
        scalar->taint = MAX(scalar->taint, new_taint(access, CAUSE_ATOMIC_ORDER));
}

void op_load(Workgroup *group, const Op *op)
{
    Access access = access_start(group, op);
    Register *result = result_clean(group, op);
    FOR_LANES (group, lane) {
        if (!locate(&access, lane)) {
            register_put(group, result, lane, &(Scalar){0, access.address_taint});
            continue;
        }
        check_races(&access);
        Scalar scalar = read_scalar(&access);
        note_order(&access, &scalar);
        register_put(group, result, lane, &scalar);
    }
}

void op_store(Workgroup *group, const Op *op)
{
    Access access = access_start(group, op);
    FOR_LANES (group, lane) {
        if (!locate(&access, lane))
            continue;
        check_races(&access);
        Scalar scalar = register_get(operand(group, op, 1), lane);
        note_order(&access, &scalar);
        write_scalar(&access, &scalar);
    }
}

static Scalar combined(const Access *access, const Scalar *old, Contention contention)
{
    const Op *op = access->op;
    Combiner combiner = access->site->atomic;
    Scalar value = register_get(operand(access->group, op, 1), access->lane);
    Scalar comparator = register_get(operand(access->group, op, 2), access->lane);
    bool replaces = combiner == COMBINE_EXCHANGE;
    Scalar result = replaces ? value : (Scalar){0, MAX(value.taint, comparator.taint)};
    if (!replaces || contention)
        result.taint =
            MAX(result.taint, replaces && taint_is_undefined(old->taint) ? 0 : old->taint);
    if (op->function)
        result = float_apply(access->group, op, old, &value);
    else if (combiner == COMBINE_COMPARE_EXCHANGE && old->bits != comparator.bits)
        result.bits = old->bits;
    else
        result.bits = integer_combine(combiner, old->bits, value.bits, op->width);
    bool commutes = combiner >= COMBINE_ADD || (replaces && value.bits == old->bits);
    if (access->group->run->tracks_variation &&
        (contention == CONTENTION_MIXED || (contention && !commutes)))
        result.taint = MAX(result.taint, new_taint(access, CAUSE_ATOMIC_ORDER));
    return result;
}

void op_atomic(Workgroup *group, const Op *op)
{
    Access access = access_start(group, op);
    Register *result = result_clean(group, op);
    FOR_LANES (group, lane) {
        if (!locate(&access, lane)) {
            register_put(group, result, lane,
                         &(Scalar){0, new_taint(&access, CAUSE_ROBUST_ATOMIC)});
            continue;
        }
        Scalar old = read_scalar(&access);
        Contention contention = check_races(&access);
        if (access.site->writes) {
            Scalar scalar = combined(&access, &old, contention);
            write_scalar(&access, &scalar);
        }
        ordering_atomic(group, access.site, access.memory->bytes + access.offset, lane);
        note_order(&access, &old);
        register_put(group, result, lane, &old);
    }
}
