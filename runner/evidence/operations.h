/* The traits of a module: its operations, with what they act on and where they stand. */
#pragma once

#include "shaders/spirv/module.h"

/* `traits` is a set of words.h. */
void operations_add(GHashTable *traits, const Module *module);
