/*
 * What a case is made of, in phrases that are the same wherever the thing is: "OpIMul on int16",
 * "mad_sat()", "a launch offset". Failures are grouped by those that passing cases lack.
 */
#pragma once

#include "runner/kernel/setup.h"

/* Sorted. `subgroup_size` is the kernel's, or 0 if it is not known. */
GStrv traits_find(const Setup *setup, uint32_t subgroup_size);
