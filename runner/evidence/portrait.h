/* What an outcome says of the case itself, whatever came of it. */
#pragma once

#include "runner/kernel/setup.h"
#include "runner/result/outcome.h"

/* Its uses, traits and invocations. */
void portrait_add(Outcome *outcome, const Setup *setup);

/* The last step's GLSL, and what the driver was given for it. */
void portrait_add_sources(Outcome *outcome, const Setup *setup);
