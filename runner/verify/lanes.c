#include "runner/verify/lanes.h"

#include <string.h>

#include "runner/build/limits.h"

enum {
    /* Vulkan's largest; an OpenCL subgroup may also be as large as its group. */
    MAX_SUBGROUP_SIZE = 128
};

/* Names the invocations at fault below the cause. */
static bool fail_at(const Grid *grid, const Lane *lanes, const uint32_t *indices, size_t count,
                    const char *cause, GError **error)
{
    if (!error)
        return false;
    g_autoptr(GString) text = g_string_new(cause);
    for (size_t n = 0; n < count; n++) {
        g_string_append_printf(text, "\ninvocation %u  ", indices[n]);
        invocation_append(text, grid, lanes, indices[n]);
        if (lanes)
            g_string_append_printf(text, "  size %u", lanes[indices[n]].size);
    }
    return backend_fail(error, BACKEND_ERROR_DRIVER, "%s", text->str);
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
    return require_ballot(shader, lane->size, error);
}

/* Marks in `wrong`, if given, all that share a seat. */
static bool check_group(const Lane *lanes, const Grid *grid, uint32_t group, Seat *seats,
                        bool *wrong, GError **error)
{
    uint32_t size = grid_group_size(grid);
    group_seats(grid, lanes, group, seats);
    for (uint32_t n = 1; n < size; n++) {
        if (seats[n - 1].order != seats[n].order)
            continue;
        if (!wrong)
            return fail_at(grid, lanes, (uint32_t[]){seats[n - 1].index, seats[n].index}, 2,
                           "two invocations of a group share a subgroup id and lane", error);
        wrong[seats[n - 1].index] = wrong[seats[n].index] = true;
    }
    return true;
}

/* Where the first fault was an invocation's own, its seat means nothing and is not shown. */
static void draw_faults(Site site, const Shader *shader, Outcome *outcome)
{
    const Grid *grid = site.grid;
    uint32_t invocations = grid_invocations(grid);
    g_autofree bool *wrong = g_new(bool, invocations);
    g_autofree Seat *seats = g_new(Seat, grid_group_size(grid));
    for (uint32_t index = 0; index < invocations; index++)
        wrong[index] = !check_lane(site.memory, shader, grid, index, NULL);
    if (memchr(wrong, true, invocations))
        site.lanes = NULL;
    for (uint32_t group = 0; site.lanes && group < invocations / grid_group_size(grid); group++)
        check_group(site.lanes, grid, group, seats, wrong, NULL);
    picture_grid(outcome, &site, wrong);
}

static bool check_partition(Site site, const Shader *shader, GError **error)
{
    uint32_t invocations = grid_invocations(site.grid);
    for (uint32_t index = 0; index < invocations; index++) {
        if (!check_lane(site.memory, shader, site.grid, index, error))
            return false;
    }
    g_autofree Seat *seats = g_new(Seat, grid_group_size(site.grid));
    for (uint32_t group = 0; group < invocations / grid_group_size(site.grid); group++) {
        if (!check_group(site.lanes, site.grid, group, seats, NULL, error))
            return false;
    }
    return true;
}

const Lane *lanes_observe(const Memory *record, const Shader *shader, const Grid *grid,
                          Outcome *outcome, GError **error)
{
    Site site = {record, grid, (const Lane *)memory_final(record, 0)};
    GError *cause = NULL;
    if (check_partition(site, shader, &cause))
        return site.lanes;
    if (g_error_matches(cause, BACKEND_ERROR, BACKEND_ERROR_DRIVER))
        draw_faults(site, shader, outcome);
    g_propagate_error(error, cause);
    return NULL;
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
