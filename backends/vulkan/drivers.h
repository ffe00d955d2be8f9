/* Vulkan driver manifests. */
#pragma once

#include "backends/backend.h"

bool vulkan_owns_driver(const char *file);
GStrv vulkan_system_drivers(void);

/* Sets the environment so that the loader sees this manifest and no other. */
void vulkan_select_driver(const char *file);
