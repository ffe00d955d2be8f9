/* The subgroups that expectations are evaluated over: observed, or made up for `check`. */
#pragma once

#include "runner/execute/pictures.h"

/* The recorded lanes, by invocation index. Fails unless they partition every group, and then
 * gives the outcome a picture. */
const Lane *lanes_observe(const Memory *record, const Shader *shader, const Grid *grid,
                          Outcome *outcome, GError **error);

/* Subgroups of consecutive local indices, the last of a group perhaps smaller. */
Lane *lanes_make_up(const Grid *grid, uint32_t size);

/* Appends "group (x,y,z)  local (x,y,z)", and with `lanes` "  subgroup n lane n". */
void invocation_append(GString *text, const Grid *grid, const Lane *lanes, uint32_t index);
