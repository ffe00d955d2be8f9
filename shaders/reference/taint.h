/* Why a value is undefined or may rightly differ between devices, and where that began. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    CAUSE_NONE,
    /* The value may rightly differ. */
    CAUSE_ROUNDING,
    CAUSE_RELAXED_PRECISION,
    CAUSE_PARTITION,
    CAUSE_RECONVERGENCE,
    CAUSE_ATOMIC_ORDER,
    /* The value is undefined. */
    CAUSE_NEVER_SET, /* in a variable; a read makes it CAUSE_UNINITIALISED, at the read's place */
    CAUSE_UNINITIALISED,
    CAUSE_POISON,
    CAUSE_UNDEF,
    CAUSE_DIVISION_BY_ZERO,
    CAUSE_DIVISION_OVERFLOW,
    CAUSE_NEGATIVE_REMAINDER,
    CAUSE_WRAP,
    CAUSE_SHIFT,
    CAUSE_BIT_FIELD,
    CAUSE_CONVERSION,
    CAUSE_DOMAIN,
    CAUSE_COMPONENT,
    CAUSE_INACTIVE_LANE,
    CAUSE_NOT_UNIFORM,
    CAUSE_CLUSTER,
    CAUSE_BALLOT,
    CAUSE_PART_OF_SUBGROUP,
    CAUSE_MISALIGNED,
    CAUSE_ROBUST_ATOMIC,
    CAUSE_OUT_OF_BOUNDS, /* of an address, whose bits are then the index */
    CAUSE_COUNT,
} Cause;

/* 0 for a sound value. Of two taints the larger prevails, so an undefined one always does. */
typedef uint64_t Taint;

/* `invocation` counts through the launch, group by group. */
static inline Taint taint_new(Cause cause, uint32_t site, uint32_t invocation)
{
    return (Taint)cause << 56 | (Taint)site << 32 | invocation;
}

static inline Cause taint_cause(Taint taint)
{
    return (Cause)(taint >> 56);
}

static inline uint32_t taint_site(Taint taint)
{
    return (taint >> 32) & 0xffffff;
}

static inline uint32_t taint_invocation(Taint taint)
{
    return (uint32_t)taint;
}

static inline bool taint_is_undefined(Taint taint)
{
    return taint_cause(taint) >= CAUSE_NEVER_SET;
}
