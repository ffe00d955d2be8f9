/* Which of a device's extensions bear on compute kernels, and what puts each to the test. */
#pragma once

#include <stdbool.h>

/* By its name, so that one which is newer than crosslane shows as untested. */
bool extension_is_for_compute(const char *name);

/* The other names in Result.uses that stand for the extension, ending with NULL; or NULL. */
const char *const *extension_uses(const char *name);

/* Whether the name is of another API's extension, which no driver for `backend` can gain. */
bool extension_is_foreign(const char *name, const char *backend);
