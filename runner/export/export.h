/* A case as a reproducer that needs nothing of crosslane. */
#pragma once

#include "runner/execute/execute.h"

/* The formats' names, ending with NULL. */
extern const char *const export_formats[];

/* The only backend that one of those serves, or NULL. */
const char *export_backend(const char *format);

typedef struct {
    const char *format;
    const char *report; /* for the header: the device, and what came of the case there */
    bool dry;           /* give the driver no kernel, since it did not survive this one */
} ExportOptions;

/* Fails with BACKEND_ERROR_UNSUPPORTED, naming it, for what the format cannot express. */
char *case_export(const Case *test, const Target *target, const ExportOptions *options,
                  GError **error);
