/*
 * A draft is one case's spec as a tree that can be changed: JSON objects, arrays and strings, with
 * the keys of the spec format and no matrix.
 */
#pragma once

#include "runner/load/suite.h"
#include "runner/result/outcome.h"

/*
 * Of a case that came from YAML. Its sources hold the files that they include, and other paths are
 * absolute, so that it can be saved anywhere.
 */
json_t *draft_of_case(const Case *test, GError **error);

/* As YAML. */
char *draft_write(const json_t *draft);

/* The spec of a draft, which has one case. */
Spec *draft_load(const json_t *draft, const char *name, GError **error);
