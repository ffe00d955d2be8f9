/* Commands that run one case again, quoted for a shell, with the options that bear on its result.
 */
#pragma once

#include "runner/cli/options.h"
#include "runner/workers/pool.h"

char *again_command(const Options *options, const Task *task);

/* For a failure that needs other cases in its program. `tests` has those Cases and the task's. */
char *again_with_neighbours(const Options *options, const Task *task, const GPtrArray *tests);

/* For a difference among devices, which it takes all of the run's to see. */
char *again_on_all_devices(const Options *options, const Case *test);

/* The installed suite, on the devices that the options choose. */
char *again_for_suite(const Options *options);
