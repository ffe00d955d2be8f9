/* One case from its spec to its verdict, within one process. */
#pragma once

#include "runner/build/build.h"
#include "runner/result/outcome.h"

/*
 * A case that does not pass with a kernel or program that others share is run once more, alone. A
 * failure stands, whatever comes of that.
 */
Outcome *case_run(const Case *test, const Target *target);

/* Builds the kernels of cases that are about to run, together, where the backend gains by that. */
void cases_prebuild(const Case *const *tests, size_t count, const Target *target);

/*
 * Evaluates, compiles, validates and translates, for made-up devices of every backend and subgroup
 * size. Adds to `notes` a line for each backend that would skip the case on any device.
 */
bool case_check(const Case *test, GPtrArray *notes, GError **error);

/* The GLSL, what each backend would be given, and each buffer's layout. */
char *case_show(const Case *test, GError **error);
