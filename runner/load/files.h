/* Users' files. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "runner/plan/snippet.h"

/* The limits that every format keeps to. docs/limits.md lists them. */
enum {
    MAX_TEXT_BYTES = 4 << 20,
    MAX_NESTING = 32,
    MAX_ENTRIES_OF_A_KIND = 1024, /* buffers, values, steps and the like */
};

/* Put before a regular expression, this keeps it from matching within a comment of C or GLSL. */
#define OUTSIDE_COMMENTS "(?:/\\*[^*]*+\\*++(?:[^/][^*]*+\\*++)*+/|//.*+)(*SKIP)(*FAIL)|"

/* How often the character stands in the first `size` bytes. */
unsigned count_character(const char *text, size_t size, char wanted);

/* In either case of letters, lest a folder's TEST.YAML be passed over in silence. */
bool has_extension(const char *path, const char *extension);

/* A copy of text that ends with a NUL after `size`, less any BOM. It must be UTF-8. */
char *accept_text(const char *path, const char *text, size_t size, GError **error);

/* Reads a regular file of UTF-8, less any BOM. */
char *read_text_file(const char *path, GError **error);
/* Likewise, with a limit in bytes in place of MAX_TEXT_BYTES. */
char *read_text_file_within(const char *path, int limit, GError **error);

/* The path that a snippet's text gives from the folder of the snippet's file. */
char *path_beside(const Snippet *name);

/*
 * Any regular file, of any size. Errors are at `place`, which may be NULL. `digests`, unless NULL,
 * gets the path and the file's digest, as Outcome.includes has them.
 */
GBytes *map_file(const Snippet *place, const char *path, GHashTable *digests, GError **error);

/* SHA-256 in hexadecimal, less any BOM, so that it is also that of what read_text_file gives. */
char *digest_file(GBytes *file);
