/* Where a buffer's elements came from. */
#pragma once

#include "runner/launch/memory.h"

typedef struct {
    const Memory *memory;
    const Grid *grid;
    const Lane *lanes; /* or NULL */
    /* Of the reference's run, if that is the device or gives the expected values; or NULL. */
    const ReferenceExchange *reference;
} Site;

/* Appends "group (x,y,z)  local (x,y,z)", and with `lanes` "  subgroup n lane n". */
void invocation_append(GString *text, const Grid *grid, const Lane *lanes, uint32_t index);
