/* The invocations of a launch, and the blocks of elements in which the model visits them. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* A launch of at most UINT32_MAX invocations. */
typedef struct {
    uint32_t local[3];
    uint32_t groups[3];
    uint32_t offset[3]; /* in groups */
} Grid;

uint32_t grid_group_size(const Grid *grid);
uint32_t grid_invocations(const Grid *grid);

/* Where an invocation is. The group id includes the offset. */
typedef struct {
    uint32_t group[3];
    uint32_t local[3];
} Position;

/* Of the invocation whose global id, less the offset, gives x + width * (y + height * z). */
Position grid_position(const Grid *grid, uint32_t index);
/* The index of an invocation, by its group's place in x, y, z order and its local index. */
uint32_t grid_index(const Grid *grid, uint32_t group, uint32_t local_index);

/* What one invocation saw of its subgroup, as the kernel records it. */
typedef struct {
    uint32_t subgroup;
    uint32_t lane;
    uint32_t size;
} Lane;

typedef struct {
    uint64_t order; /* the subgroup in the upper half, and the lane in the lower */
    uint32_t index; /* of the invocation */
} Seat;

/* Fills in a seat for each invocation of one group, sorted by order and then by index. */
void group_seats(const Grid *grid, const Lane *lanes, uint32_t group, Seat *seats);

/* Some elements of a buffer. With `lanes`, they are whole subgroups, each in lane order. */
typedef struct {
    uint32_t size;
    const uint32_t *indices;
    const Grid *grid;  /* NULL where the launch is not known yet */
    const Lane *lanes; /* by invocation index, or NULL */
    /* With `lanes`, for each element: */
    const uint32_t *subgroup_start; /* its subgroup's first place in the block */
    const uint32_t *subgroup_end;   /* and the place after the last */
    const uint32_t *subgroup_count; /* how many subgroups were seen in its group */
} Block;

/* A block of element 0 alone, for expressions that are the same for every element. */
Block block_single(const Grid *grid);

/* Visits each of `count` elements once. */
typedef struct Walk Walk;

/*
 * Without `lanes` the elements come in order. With them, `count` is the grid's invocations, no two
 * invocations of a group share a subgroup and lane, and each lane is below its size.
 */
Walk *walk_new(uint32_t count, const Grid *grid, const Lane *lanes);
/* Valid until the next call; NULL at the end. */
const Block *walk_next(Walk *walk);
void walk_free(Walk *walk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Walk, walk_free)
