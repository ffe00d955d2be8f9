/* A driver as the main process knows it: a file, and variables to load it with. */
#pragma once

#include "backends/backend.h"
#include "runner/result/record.h"

typedef struct {
    const Backend *backend;
    char *argument; /* of --driver; NULL for one of the system's */
    char *file;     /* absolute; for a backend that needs no driver, its name */
    GStrv settings; /* "VAR=VALUE" */
} Driver;

/*
 * Reads "FILE[,VAR=VALUE...]". A comma that no "VAR=" follows belongs to the text before it. In
 * place of FILE may stand the name of a backend that needs no driver.
 */
Driver *driver_parse(const char *argument, GError **error);

/* Adds to `drivers` those that the backend's loader would use. */
void drivers_add_system(GPtrArray *drivers, const Backend *backend);

void driver_free(Driver *driver);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Driver, driver_free)

/* This process's environment with the driver's settings. `driver` may be NULL. */
GStrv driver_environment(const Driver *driver);

/* An object of this process's variables that drivers are known to read. */
json_t *driver_inherited_variables(void);

/* For messages. */
const char *driver_label(const Driver *driver);
