/* The distinct faults of one device. Each is a symptom, and the constructs that it seems to need.
 */
#pragma once

#include "runner/fuzz/constructs.h"

typedef struct {
    char *symptom;
    GHashTable *constructs;
    char *origin;   /* its file, or the case that a baseline lists */
    bool is_known;  /* from before this run */
    bool is_listed; /* in a baseline. Such a kernel is not reduced, so it has more than it needs */
    unsigned statements;
    /* Of the kernels that had all its constructs: */
    unsigned exposed;
    unsigned hits;
} Fault;

/* An array of Fault. */
GPtrArray *faults_new(void);
Fault *faults_add(GPtrArray *faults, const char *symptom, const json_t *draft, const char *origin);

/* The fault that would account for a failure of a kernel with these constructs, or NULL. */
Fault *faults_explain(const GPtrArray *faults, const char *symptom, GHashTable *constructs);

/* The fault that a reduced kernel has found again, or NULL. It keeps only what both have. */
Fault *faults_merge(const GPtrArray *faults, const char *symptom, GHashTable *constructs);

/*
 * A fault that such a kernel would most likely meet, or that costs a time-out; otherwise NULL, and
 * the kernel counts as exposed to those that it might.
 */
const Fault *faults_avoid(const GPtrArray *faults, GHashTable *constructs);
