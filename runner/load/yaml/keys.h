/* Which keys stand where in a spec. docs/spec.schema.json says the same to editors. */
#pragma once

#include "runner/load/yaml/node.h"

/* Before the matrix is `substituted`, whatever holds a $name is passed over. */
bool keys_check(const Node *document, bool substituted, GError **error);

/* Whether an entry under `constants` or `values` is a record, and not the value itself. */
bool keys_is_record(const Node *node);
