/* Which builds of which shared libraries a driver brought into this process. */
#pragma once

#include "runner/result/run_record.h"

/* How many libraries are loaded. Those that a driver loads afterwards follow them. */
unsigned libraries_count(void);

/* Sets `library` and `dependencies` from the libraries after the first `earlier`. */
void libraries_describe(unsigned earlier, const char *driver_file, DeviceRecord *device);
