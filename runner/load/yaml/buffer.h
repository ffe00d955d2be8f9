/* A spec's buffers: their shapes, what they start with, and how they are checked. */
#pragma once

#include "runner/load/yaml/own.h"

/* Reads the map under `buffers`, which may be NULL, and adds a check of each. Needs the grid. */
bool buffers_read(const OwnSteps *own, const Node *map, GError **error);
