/* How far apart two results' recorded values lie. */
#pragma once

#include "runner/result/values.h"

enum {
    FIRST_NAMED = 3,
};

typedef struct {
    /* Why the two answer different questions, or NULL. Then nothing else is set. */
    const char *unlike;
    /* What they may rightly differ by, or NULL. */
    const char *excuse;
    /* In elements: */
    size_t count;
    size_t kept;
    size_t compared;
    size_t differing;
    size_t intolerable; /* beyond the tolerance of a buffer with `compare` */
    bool rest_differs;  /* by the digest of those not kept */
    /* Where the rest first differs: from this element, for so many. 0 if that is not known. */
    size_t span_start;
    size_t span_length;
    size_t first_intolerable[FIRST_NAMED];
    /* The scalars that lie farthest apart, intolerable ones before any other: */
    uint64_t ulp; /* UINT64_MAX between a NaN and a number */
    size_t element;
    ScalarKind kind;
    uint64_t bits[2];
} Distance;

Distance values_distance(const Values *one, const Values *other);

bool distance_is_zero(const Distance *distance);

/* Appends "3 of 64 elements differ, worst 2 ULP at y[5]: 0.5 against 0.50000012". */
void distance_append(GString *text, const Distance *distance, const char *buffer);
