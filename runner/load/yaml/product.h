/* A spec's `cooperative_matrix`: choosing one of the products that a device lists. */
#pragma once

#include <jansson.h>

#include "runner/load/yaml/node.h"
#include "runner/plan/plan.h"

/*
 * Declares its sizes as `shape`, and its types under their aliases. If the device lists no such
 * product, that is the plan's unmet requirement, and a usual product stands in for it.
 */
bool product_declare(Plan *plan, const DeviceInfo *device, const Node *product, GError **error);

/* For a draft: the key's value that chooses this product on any device. */
json_t *product_write(const MatrixShape *shape);
