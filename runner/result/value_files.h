/*
 * All the values of a buffer with `compare` that is too large for its result. Each file is named by
 * its digest, and lies in a folder beside results.jsonl. docs/comparing.md has its layout.
 */
#pragma once

#include "runner/result/result.h"

#define VALUES_FOLDER "values"

/* Makes the folder if need be. Returns the file's name. */
char *value_file_write(const char *folder, GBytes *contents, GError **error);

/* The file that a buffer's record names; NULL if it names none, or the file cannot be read. */
GBytes *value_file_read(const Result *result, const json_t *record);

/* Copies those of the result's files that can be read. */
bool value_files_copy(const Result *result, const char *folder, GError **error);

/* Leaves any other file alone, and then the folder too. */
void value_files_remove(const char *folder);
