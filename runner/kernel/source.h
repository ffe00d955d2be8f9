/* Generated text that knows which line of which file each of its lines came from. */
#pragma once

#include "runner/load/node.h"

typedef struct {
    GString *text;
    GArray *origins; /* a Node for each line; its `text` is the name declared there, or NULL */
    Pool *pool;
} Source;

Source *source_new(void);
void source_free(Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Source, source_free)

/* Appends whole lines of crosslane's own, on behalf of a place in the spec. */
void source_add(Source *source, const Node *place, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Likewise, for a line that declares the name in `name`. */
void source_declare(Source *source, const Node *name, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Appends a kernel, with the files that it includes. */
bool source_add_kernel(Source *source, const Node *kernel, GError **error);

/* Of a line counted from 1; one out of range gives the nearest. */
const Node *source_origin(const Source *source, unsigned line);
