/* What a case's values may rightly depend on, so that only like is held against like. */
#pragma once

#include <jansson.h>

#include "runner/launch/memory.h"

/*
 * An object with a digest of the "inputs", one of the "subgroups" if the kernel uses them, and
 * "ordering" if it uses atomics. `memories` are as a launch left them.
 */
json_t *depends_describe(const Setup *setup, const GArray *memories);
