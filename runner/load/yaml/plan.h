/* One case of a spec to its plan. */
#pragma once

#include "runner/load/yaml/node.h"
#include "runner/plan/plan.h"

/* The matrix is substituted in `document`, which lives as long as the plan. */
bool plan_read(Plan *plan, const Node *document, const Facts *facts, bool regardless,
               GError **error);
