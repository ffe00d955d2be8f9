/* Whether a draft is sound, and fails on a device in the same way as the first one did. */
#pragma once

#include "runner/load/yaml/draft.h"
#include "runner/workers/client.h"

typedef struct Judge Judge;

/*
 * A draft is sound if it passes on `control`. With NULL that is the reference, at the subgroup size
 * that the failure saw. `failure` is the first draft's result.
 */
Judge *judge_new(const FoundDevice *device, const FoundDevice *control,
                 const WorkerOptions *options, const Result *failure, GError **error);
void judge_free(Judge *judge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judge, judge_free)

typedef enum {
    RULING_SAME,
    RULING_UNSOUND,
    RULING_DIFFERENT, /* it passes on the device, or fails in another way */
    RULING_STOPPED,   /* by a signal, or because a device does not open */
} Ruling;

Ruling judge_try(Judge *judge, const json_t *draft);
/* Likewise in fresh workers, and with the whole time limit. */
Ruling judge_confirm(Judge *judge, const json_t *draft);

/* The result that the last ruling rests on, or NULL. */
Result *judge_result(const Judge *judge);

#define SYMPTOM_WRONG_VALUES "wrong values"
#define SYMPTOM_CRASH "a crash"
#define SYMPTOM_HANG "a hang"

/* What is the same in two failures that are alike: one of those, or a message without its numbers.
 */
char *symptom_of(const Result *result);
