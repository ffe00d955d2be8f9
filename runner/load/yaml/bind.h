/* Which of a spec's buffers and values goes to which port of each step's shader. */
#pragma once

#include "runner/load/yaml/own.h"

/*
 * By names and bindings alone. `buffers` gets the map of those that are in memory, which leaves out
 * OpenCL's local ones; it is NULL if the spec has none.
 */
bool bind_buffers(const OwnSteps *own, const Node **buffers, GError **error);

/* The first port that has the buffer of this name, or NULL. */
const Port *bind_find_port(const OwnSteps *own, const char *name);

/* Once the plan has its buffers and values: holds them against the ports, and makes parameters. */
bool bind_parameters(const OwnSteps *own, GError **error);
