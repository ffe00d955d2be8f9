/* Generated GLSL that knows which line of which file each of its lines came from. */
#pragma once

#include "shaders/common/error.h"

typedef struct {
    SourceLine place;
    const char *name; /* the user's name that the line declares, or NULL */
} Origin;

typedef struct {
    GString *text;
    GArray *origins; /* for each line */
} Source;

Source *source_new(void);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* Appends whole lines. The origin's name must outlive the source. */
void source_add(Source *source, Origin origin, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Of a line counted from 1; one out of range gives the nearest. */
Origin source_origin(const Source *source, unsigned line);

/* A user's GLSL as it can follow crosslane's own, line for line. It ends with a newline. */
char *glsl_embeddable(const char *text);
