/* A Server in the main process, where a debugger can see the driver. */
#pragma once

#include "runner/workers/driver.h"
#include "runner/workers/protocol.h"

/* Returns the first reply. Fails if this process has ever loaded a driver. */
json_t *inside_start(const Driver *driver, const DriverOptions *options, bool takes_shortcuts,
                     GError **error);
/* NULL if it was told to quit, and has. */
json_t *inside_answer(const json_t *request);
/* Does nothing if it has quit. */
void inside_end(void);
