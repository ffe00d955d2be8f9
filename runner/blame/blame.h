/* Whose fault a failure is. */
#pragma once

#include "backends/backend.h"
#include "runner/load/suite.h"
#include "runner/result/result.h"

/*
 * Sets the outcome's `blame` and `blame_reason` for what the case did on this device. It calls no
 * driver. `failure` is a fail, crash, timeout or flake; for a difference among devices it holds the
 * values that this one gave.
 */
void case_blame(const Case *test, const Backend *backend, const DeviceInfo *device,
                const Result *failure, Outcome *outcome);

/* For a kernel that went through an offline compiler, whose faults look just like the driver's. */
void blame_share_with_compiler(Outcome *outcome);
