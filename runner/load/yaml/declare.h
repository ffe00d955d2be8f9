/* The names that a spec declares for its kernel: structs, constants and values. */
#pragma once

#include "runner/load/yaml/own.h"

/* Whether the name is an identifier that nothing else has. */
bool declare_check_name(const Scope *scope, const Node *name, GError **error);

/* A type's name, with any array lengths. */
const Type *declare_read_type(Scope *scope, const Node *node, GError **error);

/* Of an entry under `constants` or `values`. */
const Node *declare_find_value(const OwnSteps *own, const Node *entry);

/* Each reads the map under its key, which may be NULL, into an array of Declaration. */

bool declare_constants(const OwnSteps *own, const Node *map, GArray *constants, GError **error);
bool declare_structs(Scope *scope, const Node *map, GArray *structs, GError **error);
/* Their bytes are left for each step to give. */
bool declare_values(const OwnSteps *own, const Node *map, GArray *values, GError **error);
