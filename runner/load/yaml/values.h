/* What the values hold in each step. */
#pragma once

#include "runner/load/yaml/own.h"

/*
 * Once the plan's values are declared: reads them for the step of that index, and then those that
 * only its shader gets. Leaves the step's grid and the plan's values in the scope.
 */
bool values_read_step(const OwnSteps *own, unsigned index, GError **error);
