/* Vector clocks: which accesses of other invocations happen before what an invocation does next. */
#pragma once

#include "shaders/reference/memory/memory.h"

/* NULL knows of nothing. One that is shared never changes. */
typedef struct Clock Clock;

/* Holds what clocks know of earlier groups, until the launch ends. */
typedef struct ClockStore ClockStore;

ClockStore *clock_store_new(void);
void clock_store_free(ClockStore *store);

Clock *vector_clock_ref(Clock *clock);
void vector_clock_unref(Clock *clock);

/* Makes `*clock`, which is one of the running group, know all that `other` does. */
void vector_clock_join(Workgroup *group, ClockStore *store, Clock **clock, Clock *other);
/* Likewise all that the lane did before this time. */
void vector_clock_advance(Workgroup *group, ClockStore *store, Clock **clock, unsigned lane,
                          uint32_t epoch);

bool vector_clock_is_current(const Workgroup *group, const Clock *clock);
bool vector_clock_knows(Workgroup *group, ClockStore *store, const Clock *clock, PastAccess access);
