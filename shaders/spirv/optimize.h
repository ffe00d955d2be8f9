/* A module as `spirv-opt -O` leaves it: helpers inlined, variables as phis, loops unrolled. */
#pragma once

#include "shaders/spirv/module.h"

/*
 * A valid module with the same buffers and specialisation constants, whose instructions still know
 * their lines. An error is at `place`, and says that the optimiser is at fault.
 */
Module *module_optimize(const Module *module, SourceLine place, GError **error);

/* Likewise with any of spirv-opt's flags, which end with NULL. */
Module *module_run_passes(const Module *module, const char *const *passes, SourceLine place,
                          GError **error);
