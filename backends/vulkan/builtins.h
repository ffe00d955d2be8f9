/* The cases that test Vulkan's own calls and limits. */
#pragma once

#include "backends/backend.h"

extern const BuiltinCase vulkan_builtins[];
