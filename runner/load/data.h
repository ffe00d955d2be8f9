/* A buffer's contents from a file: .npy, or else raw bytes in the buffer's own layout. */
#pragma once

#include "runner/plan/plan.h"

/*
 * `name` gives a path from its own file's folder. A `count` of 0 in the symbol becomes the file's,
 * and any other must be the file's. The plan keeps the bytes.
 */
bool data_read(Plan *plan, const Snippet *name, Symbol *symbol, Elements *elements, GError **error);
