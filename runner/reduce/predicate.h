/* Whether a draft is sound, and fails on a device in the same way as the first one did. */
#pragma once

#include "runner/load/yaml/draft.h"
#include "runner/reduce/symptom.h"
#include "runner/workers/client.h"

typedef struct Predicate Predicate;

/*
 * A draft is sound if it passes on `control`. With NULL that is the reference, at the subgroup size
 * that the failure saw, or else the device's own. `failure` is the first draft's result.
 */
Predicate *predicate_new(const FoundDevice *device, const FoundDevice *control,
                         const WorkerOptions *options, const Result *failure, GError **error);
void predicate_free(Predicate *predicate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Predicate, predicate_free)

typedef enum {
    RULING_SAME,
    RULING_UNSOUND,
    RULING_DIFFERENT, /* it passes on the device, or fails in another way */
    RULING_STOPPED,   /* by a signal, or because a device does not open */
} Ruling;

/* Only after one draft has been confirmed, which shows how long a run takes. */
Ruling predicate_try(Predicate *predicate, const json_t *draft);
/* Likewise in fresh workers, and with the whole time limit. */
Ruling predicate_confirm(Predicate *predicate, const json_t *draft);

/* The result that the last ruling rests on, or NULL. */
Result *predicate_result(const Predicate *predicate);
