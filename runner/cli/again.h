/* The command that runs one task again. */
#pragma once

#include "runner/cli/options.h"
#include "runner/workers/pool.h"

/* Quoted for a shell, with those of the options that can change the result. */
char *again_command(const Options *options, const Task *task);
