/* What can be wrong with a kernel before any driver has seen it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SHADER_ERROR (shader_error_quark())
GQuark shader_error_quark(void);

typedef enum {
    SHADER_ERROR_INVALID,     /* it does not compile or validate */
    SHADER_ERROR_LIMIT,       /* it is past one of crosslane's own limits */
    SHADER_ERROR_UNSUPPORTED, /* it is valid, but has what the message names */
    SHADER_ERROR_TOO_NEW,     /* it may be valid, but is newer than crosslane or its tools */
} ShaderError;

/* Follows a tool's name in the message for a kernel that it turned into an invalid module. */
#define TOOL_FAULT " made of the kernel is "

/* A line of a user's file. */
typedef struct {
    const char *file; /* interned, so it lasts; NULL if the place is not known */
    unsigned line;
} SourceLine;

/* Sets a SHADER_ERROR, after "FILE:LINE: " if the place is known, and returns false. */
bool shader_fail(GError **error, ShaderError code, SourceLine place, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
