/* One partial check in progress. For probes.c and likeness.c. */
#pragma once

#include "runner/verify/verify.h"

typedef struct {
    const Check *check;
    Site site;
    const Memory *other;
    CheckState *state;
    Outcome *outcome;
    Findings *findings;
    int64_t last_wrong; /* element, or -1 */
    bool is_shown;      /* that element */
} Prober;

static inline Real value_at(ScalarKind kind, const uint8_t *bytes)
{
    return scalar_value(kind, scalar_load(kind, bytes));
}

/* Only the first such note is made, since a script may repeat a check thousands of times. */
static inline bool prober_may_note(const Prober *prober)
{
    return !prober->outcome->message->len;
}

ReferenceView prober_view(const Prober *prober);

/* On the reference, fails if the scalar is undefined. With `is_exact`, one answer is expected. */
bool prober_audit(const Prober *prober, ReferenceView view, size_t offset, ScalarKind kind,
                  bool is_exact, GError **error);

/* Offsets must not fall from one call to the next. Returns whether it is to be described. */
bool prober_add_wrong(Prober *prober, size_t offset);

/* In likeness.c: for EXPECT_BUFFER. */
bool likeness_verify(Prober *prober, GError **error);
