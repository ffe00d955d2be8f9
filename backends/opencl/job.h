/* Running a Job on the in-order queue. */
#pragma once

#include "backends/backend.h"

bool opencl_execute(Device *device, const Job *job, GError **error);
