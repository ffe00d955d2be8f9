/*
 * What follows when control flow may rightly differ on a device. After a branch on a value that
 * varies, all that either path might write varies too. And where lanes meet again without a promise
 * that they do, so do the results of subgroup operations.
 */
#pragma once

#include "shaders/reference/workgroup.h"

typedef struct Variation Variation;

Variation *variation_new(const Code *code);
void variation_free(Variation *variation);

/* The lane is about to leave the current block by a selector with this taint. */
void variation_branch(Workgroup *group, unsigned lane, Taint taint);
/* Two sets of lanes have come to one block by different ways. */
void variation_rejoin(Workgroup *group, const LaneMask *first, const LaneMask *second);
/* The current block is about to run. */
void variation_enter(Workgroup *group);
void variation_end_group(Workgroup *group);
