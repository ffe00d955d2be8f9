/* A buffer's type, layout and size: as its spec says, or else its shader or its files. */
#pragma once

#include "runner/load/yaml/own.h"

/* Adds the buffer, with the contents of its `init_file`. `expected` gets those of `expect_file`. */
Buffer *shape_read(const OwnSteps *own, const Node *name, const Node *record, Elements *expected,
                   GError **error);
