/* Rewrites of a valid module. Each returns a new one, or NULL as editor_finish does. */
#pragma once

#include "shaders/common/program.h"
#include "shaders/spirv/module.h"

/* A whole launch, before any split. */
typedef struct {
    uint32_t local[3];
    uint32_t groups[3];
    uint32_t offset[3]; /* in groups */
} LaunchShape;

/*
 * Each invocation first stores its subgroup's id, its lane and the subgroup size, as three uints,
 * into one more storage buffer of set 0. Their place is the index of its global id in the launch.
 */
Module *pass_record_lanes(const Module *module, const LaunchShape *shape, uint32_t binding);

/*
 * For a launch in pieces: one more push constant, a uvec3 at `offset`, gives a piece's first group,
 * and the built-ins are those of the whole.
 */
Module *pass_split_launch(const Module *module, const LaunchShape *shape, uint32_t offset);

/* Drops source text and OpLine. Each instruction still knows its line. */
Module *pass_strip_lines(const Module *module);

/* Gives integer specialisation constants these defaults. */
Module *pass_set_defaults(const Module *module, const Specialization *defaults, size_t count);

/* Drops what debuggers and reflection read, and a device would need extensions to pass over. */
Module *pass_strip_non_semantic(const Module *module);

/* Drops other entry points, and the functions and variables that its own does not use. Ids stay. */
Module *pass_isolate_entry(const Module *module);
