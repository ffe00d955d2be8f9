/* How a module meets the buffers and values that it is given. */
#pragma once

#include "backends/backend.h"
#include "runner/kernel/module.h"
#include "runner/load/node.h"

/* What a kernel does with one buffer. */
typedef enum {
    ACCESS_MEASURES = 1 << 0,     /* takes its .length() */
    ACCESS_STORES_WHOLE = 1 << 1, /* stores structs, arrays or matrices, which may touch padding */
} Access;

/* Fails if the module asks for anything that the program will not be given. */
bool interface_check(const Module *module, const Program *program, const Node *place,
                     GError **error);

/* Adds to `access`, which is indexed by binding, for a module that passed the check. */
void interface_find_access(const Module *module, Access *access);
