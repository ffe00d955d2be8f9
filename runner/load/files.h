/* Users' text files. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* How often the character stands in the first `size` bytes. */
unsigned count_character(const char *text, size_t size, char wanted);

/* In either case of letters, lest a folder's TEST.YAML be passed over in silence. */
bool has_extension(const char *path, const char *extension);

/* Reads a regular file of UTF-8, less any BOM. */
char *read_text_file(const char *path, GError **error);
