#include "runner/model/block.h"

#include <stdlib.h>

/* Enough to pay for the walk over an expression, and few enough to stay in the cache. */
enum {
    BLOCK_ELEMENTS = 1024
};

struct Walk {
    Block block;
    uint32_t count;
    uint32_t visited;
    uint32_t *indices;
    /* With lanes: */
    uint32_t *subgroup_start;
    uint32_t *subgroup_end;
    uint32_t *subgroup_count;
    Seat *seats; /* of the group being visited, in order */
    uint32_t group_subgroups;
};

uint32_t grid_group_size(const Grid *grid)
{
    return grid->local[0] * grid->local[1] * grid->local[2];
}

uint32_t grid_invocations(const Grid *grid)
{
    return grid_group_size(grid) * grid->groups[0] * grid->groups[1] * grid->groups[2];
}

Position grid_position(const Grid *grid, uint32_t index)
{
    Position position;
    for (unsigned axis = 0; axis < 3; axis++) {
        /* An empty launch has no invocations, but its buffers may still have elements. */
        uint32_t local = MAX(grid->local[axis], 1);
        uint32_t groups = MAX(grid->groups[axis], 1);
        position.local[axis] = index % local;
        index /= local;
        position.group[axis] = index % groups + grid->offset[axis];
        index /= groups;
    }
    return position;
}

uint32_t grid_index(const Grid *grid, uint32_t group, uint32_t local_index)
{
    uint32_t index = 0;
    uint32_t stride = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        uint32_t local = grid->local[axis];
        index += stride * (group % grid->groups[axis] * local + local_index % local);
        stride *= local * grid->groups[axis];
        group /= grid->groups[axis];
        local_index /= local;
    }
    return index;
}

static int compare_seats(const void *first, const void *second)
{
    const Seat *a = first;
    const Seat *b = second;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void group_seats(const Grid *grid, const Lane *lanes, uint32_t group, Seat *seats)
{
    uint32_t size = grid_group_size(grid);
    bool sorted = true;
    for (uint32_t n = 0; n < size;) {
        /* Along x, neighbours in a group are neighbours in the launch. */
        uint32_t index = grid_index(grid, group, n);
        for (uint32_t end = n + grid->local[0]; n < end; n++, index++) {
            seats[n] = (Seat){(uint64_t)lanes[index].subgroup << 32 | lanes[index].lane, index};
            sorted &= n == 0 || seats[n - 1].order < seats[n].order;
        }
    }
    if (!sorted)
        qsort(seats, size, sizeof *seats, compare_seats);
}

Block block_single(const Grid *grid)
{
    static const uint32_t first = 0;
    return (Block){.size = 1, .indices = &first, .grid = grid};
}

Walk *walk_new(uint32_t count, const Grid *grid, const Lane *lanes)
{
    Walk *walk = g_new0(Walk, 1);
    size_t group_size = lanes ? MIN(grid_group_size(grid), count) : 0;
    size_t capacity = MIN(count, BLOCK_ELEMENTS + group_size);
    walk->count = count;
    walk->indices = g_new(uint32_t, capacity);
    if (lanes) {
        walk->subgroup_start = g_new(uint32_t, capacity);
        walk->subgroup_end = g_new(uint32_t, capacity);
        walk->subgroup_count = g_new(uint32_t, capacity);
        walk->seats = g_new(Seat, group_size);
    }
    walk->block = (Block){
        .indices = walk->indices,
        .grid = grid,
        .lanes = lanes,
        .subgroup_start = walk->subgroup_start,
        .subgroup_end = walk->subgroup_end,
        .subgroup_count = walk->subgroup_count,
    };
    return walk;
}

static bool same_subgroup(const Seat *a, const Seat *b)
{
    return a->order >> 32 == b->order >> 32;
}

static void seat_group(Walk *walk, uint32_t group)
{
    uint32_t size = grid_group_size(walk->block.grid);
    group_seats(walk->block.grid, walk->block.lanes, group, walk->seats);
    walk->group_subgroups = 1;
    for (uint32_t n = 1; n < size; n++)
        walk->group_subgroups += !same_subgroup(&walk->seats[n - 1], &walk->seats[n]);
}

static void add_subgroup(Walk *walk)
{
    uint32_t group_size = grid_group_size(walk->block.grid);
    uint32_t first = walk->visited % group_size;
    if (first == 0)
        seat_group(walk, walk->visited / group_size);
    const Seat *seats = walk->seats + first;
    uint32_t size = 1;
    while (first + size < group_size && same_subgroup(seats, seats + size))
        size++;
    uint32_t start = walk->block.size;
    for (uint32_t n = 0; n < size; n++) {
        walk->indices[start + n] = seats[n].index;
        walk->subgroup_start[start + n] = start;
        walk->subgroup_end[start + n] = start + size;
        walk->subgroup_count[start + n] = walk->group_subgroups;
    }
    walk->block.size += size;
    walk->visited += size;
}

const Block *walk_next(Walk *walk)
{
    if (walk->visited == walk->count)
        return NULL;
    if (walk->block.lanes) {
        walk->block.size = 0;
        while (walk->block.size < BLOCK_ELEMENTS && walk->visited < walk->count)
            add_subgroup(walk);
        return &walk->block;
    }
    uint32_t first = walk->visited;
    uint32_t size = MIN(walk->count - first, BLOCK_ELEMENTS);
    uint32_t *indices = walk->indices;
    for (uint32_t n = 0; n < size; n++)
        indices[n] = first + n;
    walk->block.size = size;
    walk->visited += size;
    return &walk->block;
}

void walk_free(Walk *walk)
{
    if (!walk)
        return;
    g_free(walk->indices);
    g_free(walk->subgroup_start);
    g_free(walk->subgroup_end);
    g_free(walk->subgroup_count);
    g_free(walk->seats);
    g_free(walk);
}
