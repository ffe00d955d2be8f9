#include "runner/execute/lanes.h"

#include <stdlib.h>
#include <string.h>

#include "runner/execute/fit.h"

enum {
    /* Vulkan's largest; an OpenCL subgroup may also be as large as its group. */
    MAX_SUBGROUP_SIZE = 128
};

typedef struct {
    uint64_t pair; /* subgroup and lane */
    uint32_t index;
} Seat;

void invocation_append(GString *text, const Grid *grid, const Lane *lanes, uint32_t index)
{
    Position at = grid_position(grid, index);
    g_string_append_printf(text, "group (%u,%u,%u)  local (%u,%u,%u)", at.group[0], at.group[1],
                           at.group[2], at.local[0], at.local[1], at.local[2]);
    if (lanes)
        g_string_append_printf(text, "  subgroup %u lane %u", lanes[index].subgroup,
                               lanes[index].lane);
}

/* Names the invocations at fault below the cause. */
static bool fail_at(const Grid *grid, const Lane *lanes, const uint32_t *indices, size_t count,
                    const char *cause, GError **error)
{
    g_autoptr(GString) text = g_string_new(cause);
    for (size_t n = 0; n < count; n++) {
        g_string_append_printf(text, "\ninvocation %u  ", indices[n]);
        invocation_append(text, grid, lanes, indices[n]);
        if (lanes)
            g_string_append_printf(text, "  size %u", lanes[indices[n]].size);
    }
    g_set_error_literal(error, BACKEND_ERROR, BACKEND_ERROR_DRIVER, text->str);
    return false;
}

static bool check_lane(const Memory *record, const Shader *shader, const Grid *grid, uint32_t index,
                       GError **error)
{
    const Lane *lanes = (const Lane *)memory_final(record, 0);
    const Lane *lane = &lanes[index];
    uint32_t required = shader->program.subgroup_size;
    if (memcmp(lane, memory_initial(record, index), sizeof *lane) == 0)
        return fail_at(grid, NULL, &index, 1, "an invocation did not record its subgroup", error);
    if (lane->lane >= lane->size)
        return fail_at(grid, lanes, &index, 1, "a lane is not below its subgroup's size", error);
    if (lane->size > MAX(grid_group_size(grid), MAX_SUBGROUP_SIZE))
        return fail_at(grid, lanes, &index, 1,
                       "a subgroup size is over both 128 and the group's size", error);
    if (required && lane->size != required) {
        g_autofree char *cause =
            g_strdup_printf("a subgroup size of %u was required, and %u ran", required, lane->size);
        return fail_at(grid, lanes, &index, 1, cause, error);
    }
    return fit_ballot(shader, lane->size, error);
}

static int compare_seats(const void *a, const void *b)
{
    const Seat *left = a;
    const Seat *right = b;
    if (left->pair != right->pair)
        return left->pair < right->pair ? -1 : 1;
    return left->index < right->index ? -1 : 1;
}

static bool check_group(const Lane *lanes, const Grid *grid, uint32_t group, Seat *seats,
                        GError **error)
{
    uint32_t size = grid_group_size(grid);
    for (uint32_t n = 0; n < size; n++) {
        uint32_t index = grid_index(grid, group, n);
        seats[n] = (Seat){(uint64_t)lanes[index].subgroup << 32 | lanes[index].lane, index};
    }
    qsort(seats, size, sizeof *seats, compare_seats);
    for (uint32_t n = 1; n < size; n++) {
        if (seats[n - 1].pair == seats[n].pair)
            return fail_at(grid, lanes, (uint32_t[]){seats[n - 1].index, seats[n].index}, 2,
                           "two invocations of a group share a subgroup id and lane", error);
    }
    return true;
}

const Lane *lanes_observe(const Memory *record, const Shader *shader, const Grid *grid,
                          GError **error)
{
    const Lane *lanes = (const Lane *)memory_final(record, 0);
    uint32_t invocations = grid_invocations(grid);
    for (uint32_t index = 0; index < invocations; index++) {
        if (!check_lane(record, shader, grid, index, error))
            return NULL;
    }
    g_autofree Seat *seats = g_new(Seat, grid_group_size(grid));
    for (uint32_t group = 0; group < invocations / grid_group_size(grid); group++) {
        if (!check_group(lanes, grid, group, seats, error))
            return NULL;
    }
    return lanes;
}

Lane *lanes_make_up(const Grid *grid, uint32_t size)
{
    uint32_t group_size = grid_group_size(grid);
    uint32_t invocations = grid_invocations(grid);
    Lane *lanes = g_new(Lane, invocations);
    for (uint32_t n = 0; n < invocations; n++) {
        uint32_t local = n % group_size;
        lanes[grid_index(grid, n / group_size, local)] = (Lane){local / size, local % size, size};
    }
    return lanes;
}
