/* Running a Job: one command buffer that copies in, dispatches and copies out. */
#pragma once

#include "backends/backend.h"

bool vulkan_execute(Device *device, const Job *job, GError **error);
