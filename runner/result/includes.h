/*
 * The files that a case's kernels included, as a result holds them: an object from each one's path
 * to its SHA-256. Paths start at the spec's folder, so that they are the same on every machine.
 */
#pragma once

#include "runner/result/record.h"

/* From Outcome.includes. NULL if there are none. */
json_t *includes_describe(GHashTable *digests_by_path, const char *spec_path);

/* The path of an included file from the folder that `spec_path` starts at. */
char *include_path(const char *spec_path, const char *name);

/* The name of a file that both included, with other contents; or NULL. */
const char *includes_find_change(const json_t *one, const json_t *other);
