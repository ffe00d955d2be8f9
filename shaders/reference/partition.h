/* Which lanes of a group form which subgroup. */
#pragma once

#include "shaders/reference/workgroup.h"

/* By local invocation index, at the launch's subgroup size. */
void partition_in_order(Workgroup *group);
/* As a device formed them in this group. */
void partition_observed(Workgroup *group);
