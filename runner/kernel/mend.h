/* Where glslang's output is not what Vulkan wants, so that no driver is blamed for it. */
#pragma once

#include "runner/kernel/module.h"
#include "runner/load/node.h"

/* In SPIR-V 1.0 it makes a storage buffer's 8-bit types need those of uniform buffers too. */
bool glslang_overstates_needs(const Module *module);

/* Adds the capabilities that it left out, and refuses what it and the validator let through. */
bool glslang_mend(Module **module, const Node *place, GError **error);
