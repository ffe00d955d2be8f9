/* The distinct faults of one device: each a symptom, and the constructs that seem to bring it on.
 */
#pragma once

#include "runner/fuzz/constructs.h"
#include "runner/result/result.h"

typedef struct {
    char *origin;  /* its file, or the case that a baseline lists */
    char *symptom; /* NULL while only a baseline tells of it */
    Status status;
    bool is_known; /* from before this run */
    unsigned statements;
    unsigned hits;
} Fault;

/* Constructs that all the kernels of some family had, when they had been reduced. */
typedef struct {
    Fault *fault;
    GHashTable *constructs;
    /* Of the kernels that have them all: */
    unsigned exposed;
    unsigned hits;
    unsigned avoided;
    /* How many of their failures in a row proved to be this fault, and how many went unproved
     * since. */
    unsigned proofs;
    unsigned presumed;
} Trigger;

typedef struct {
    GPtrArray *faults;
    GPtrArray *triggers;
} FaultSet;

FaultSet fault_set_new(void);
void fault_set_clear(FaultSet *set);

Fault *faults_add(FaultSet *set, Status status, const char *symptom, const json_t *draft,
                  const char *origin);

/* What would account for a failure of a kernel with these constructs, or NULL. */
Trigger *faults_explain(const FaultSet *set, const char *symptom, GHashTable *constructs);

/* Whether it may account for one more failure unproved. Each proof in a row doubles how many may.
 */
bool trigger_presume(Trigger *trigger);

/* The fault that a reduced kernel has found again, or NULL. Its triggers learn from the kernel. */
Fault *faults_merge(FaultSet *set, Status status, const char *symptom, GHashTable *constructs);

/*
 * A fault that such a kernel would most likely meet, or that costs a time-out. Otherwise NULL, and
 * the kernel counts as exposed to those that it might. Some kernels are always let through.
 */
const Fault *faults_avoid(const FaultSet *set, GHashTable *constructs);
