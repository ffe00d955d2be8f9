/* A check's expected values and tolerances, a block of elements at a time, whatever their source.
 */
#pragma once

#include "runner/evidence/site.h"
#include "runner/verify/criterion.h"

typedef struct Oracle Oracle;

Oracle *oracle_new(const Check *check, Site site, FeatureSet features);
void oracle_free(Oracle *oracle);

/* One for each scalar of an element. They are for the block that was evaluated last. */
const Criterion *oracle_criteria(const Oracle *oracle);

/* `active` is as for expression_evaluate. */
bool oracle_evaluate(Oracle *oracle, const Block *block, const bool *active, GError **error);

/* For each of the type's scalars, whether the check has expected values for it. The caller frees
 * it. */
bool *oracle_coverage(const Check *check, const Type *type);
