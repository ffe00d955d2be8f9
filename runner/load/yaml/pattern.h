/* The forms in which a spec gives contents and tolerances, as formulas over an element's scalars.
 */
#pragma once

#include "runner/load/yaml/node.h"
#include "runner/plan/check.h"

/* Adds to `parts` the contents of a buffer. Scalars that the node leaves out get no part. */
bool pattern_read(Scope *scope, const Node *node, const Symbol *buffer, Uses allowed, GArray *parts,
                  GError **error);

/* Evaluates a literal, which may be nested lists and maps, into bytes laid out as std430. */
bool literal_read(Scope *scope, const Node *node, const Type *type, uint8_t *bytes, GError **error);

/* Adds parts for each kind. Where two of a kind cover a scalar, the later one holds. */
bool tolerance_read(Scope *scope, const Node *node, const Type *type, Uses allowed,
                    GArray *parts[TOLERANCE_COUNT], GError **error);
