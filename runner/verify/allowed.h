/* What the reference allows a buffer's scalars to hold. */
#pragma once

#include "backends/reference.h"
#include "runner/launch/memory.h"

/* One buffer of a job that has run on the reference. */
typedef struct {
    const ReferenceExchange *exchange;
    const Memory *memory;
    unsigned index; /* among the job's */
} ReferenceView;

/* `bits` gets the reference's own value. Poison that was stored back counts as unwritten. */
ReferenceScalar allowed_scalar(ReferenceView view, uint32_t element, Slot slot, uint64_t *bits);

/* Of one that is written. A denormal may be zero, whatever the device. */
bool allowed_has(ReferenceScalar allowed, ScalarKind kind, uint64_t own, uint64_t bits);

/* Why the scalar varies or is undefined, as reference_explain has it. */
char *allowed_explain(ReferenceView view, uint32_t element, Slot slot);
