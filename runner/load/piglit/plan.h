/* One test to its plan. */
#pragma once

#include "runner/load/piglit/settings.h"
#include "runner/plan/plan.h"

/* Fails with BACKEND_ERROR_UNSUPPORTED where the test cannot be run. */
bool piglit_plan(Plan *plan, const PiglitTest *test, const Facts *facts, GError **error);
