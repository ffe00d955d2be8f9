/* A buffer's contents from a file: .npy, or else raw bytes in the buffer's own layout. */
#pragma once

#include "runner/load/own/view.h"
#include "runner/plan/plan.h"

/* Of a view with a header: how long the file makes its open array. Faults are left to data_read. */
uint32_t data_open_length(const Snippet *name, const View *view);

/*
 * `name` gives a path from its own file's folder. A `count` of 0 in the symbol becomes the file's,
 * and any other must be the file's. The plan keeps the bytes.
 */
bool data_read(Plan *plan, const Snippet *name, Symbol *symbol, Elements *elements, GError **error);
