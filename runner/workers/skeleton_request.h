/* What `crosslane new` asks of a worker, since a user's shader may crash or hang a compiler. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* A define is NAME or NAME=VALUE. `entry` may be NULL, and `error` may not. */
json_t *skeleton_request(const char *path, char *const *defines, char *const *include_folders,
                         const char *entry, GError **error);

/* The worker's side. Returns the spec's text. */
char *skeleton_answer(const json_t *request, GError **error);
