/* Which bytes of a written element must come back unchanged. */
#pragma once

#include "runner/kernel/setup.h"

/*
 * Their offsets, as uint32_t: the scalars that the check's expectation leaves out, and the
 * padding that the API promises to leave alone.
 */
GArray *padding_kept_bytes(const Setup *setup, const Check *check);
