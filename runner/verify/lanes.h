/* The subgroups that expectations are evaluated over: observed, or made up for `check`. */
#pragma once

#include "runner/evidence/pictures.h"

/* The recorded lanes, by invocation index. Fails unless they partition every group, and then
 * gives the outcome a picture. */
const Lane *lanes_observe(const Memory *record, const Shader *shader, const Grid *grid,
                          Outcome *outcome, GError **error);

/* Subgroups of consecutive local indices, the last of a group perhaps smaller. */
Lane *lanes_make_up(const Grid *grid, uint32_t size);
