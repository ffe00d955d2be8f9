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

/* Takes the blame from a driver that was not given the program as the reference was. */
void blame_allow_for_build(Result *result, const Backend *backend, OpenclBuild build);
