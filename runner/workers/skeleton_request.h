/* What `crosslane new` asks of a worker, since a user's shader may crash or hang a compiler. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* As on the command line: a define is NAME or NAME=VALUE, and `entry` may be NULL. */
json_t *skeleton_request(const char *path, char *const *defines, char *const *include_folders,
                         const char *entry);

/* The worker's side. Returns the spec's text. */
char *skeleton_answer(const json_t *request, GError **error);
