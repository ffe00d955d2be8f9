/* Where a worker was when a signal killed it. The frames pass through a file in its scratch folder.
 */
#pragma once

#include <glib.h>

/* The worker's side, before it loads a driver. The signal still has the effect that it had. */
void backtrace_arm(const char *scratch);

/*
 * The frames from the innermost, as "libfoo.so+0x1a2b function", where the offset is one for
 * addr2line. The function is left out if the file has no symbol for it. There may be no frames.
 */
GStrv backtrace_read(const char *scratch);
