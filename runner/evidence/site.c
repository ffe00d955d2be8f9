#include "runner/evidence/site.h"

void invocation_append(GString *text, const Grid *grid, const Lane *lanes, uint32_t index)
{
    Position at = grid_position(grid, index);
    g_string_append_printf(text, "group (%u,%u,%u)  local (%u,%u,%u)", at.group[0], at.group[1],
                           at.group[2], at.local[0], at.local[1], at.local[2]);
    if (lanes)
        g_string_append_printf(text, "  subgroup %u lane %u", lanes[index].subgroup,
                               lanes[index].lane);
}
