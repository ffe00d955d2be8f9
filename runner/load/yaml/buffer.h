/* A spec's buffers: their shapes, what they start with, and how they are checked. */
#pragma once

#include "runner/load/yaml/node.h"
#include "runner/plan/plan.h"

/* Reads the map under `buffers`, which may be NULL, and adds a check of each. Needs the grid. */
bool buffers_read(Plan *plan, const Node *map, GError **error);
