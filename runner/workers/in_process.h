/* A Server in the main process, where a debugger can see the driver. */
#pragma once

#include "runner/workers/worker.h"

/* Returns the first reply. Fails if this process has ever loaded a driver. */
json_t *in_process_start(const Driver *driver, const char *scratch, const WorkerOptions *options,
                         GError **error);
/* NULL if it was told to quit, and has. */
json_t *in_process_answer(const json_t *request);
/* Does nothing if it has quit. */
void in_process_end(void);
