#include "runner/plan/check.h"

bool check_has_tolerance(const Check *check)
{
    for (ToleranceKind kind = 0; kind < TOLERANCE_COUNT; kind++) {
        if (check->tolerances[kind]->len)
            return true;
    }
    return false;
}

bool check_is_open(const Check *check)
{
    return check->satisfies || check->source == EXPECT_STORED || check->source == EXPECT_DEVICES;
}

bool check_is_partial(const Check *check)
{
    return check->source == EXPECT_PROBES || check->source == EXPECT_BUFFER;
}
