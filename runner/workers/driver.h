/* A driver as the main process knows it: a file, and variables to load it with. */
#pragma once

#include "backends/backend.h"

typedef struct {
    const Backend *backend;
    char *argument; /* of --driver; NULL for one of the system's */
    char *file;     /* absolute */
    GStrv settings; /* "VAR=VALUE" */
} Driver;

/* Reads "FILE[,VAR=VALUE...]". A comma that no "VAR=" follows belongs to the text before it. */
Driver *driver_parse(const char *argument, GError **error);

/* Adds to `drivers` those that the backend's loader would use. */
void drivers_add_system(GPtrArray *drivers, const Backend *backend);

void driver_free(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_free)

/* For messages. */
const char *driver_label(const Driver *driver);
