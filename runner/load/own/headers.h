/* The files that an OpenCL C kernel includes. */
#pragma once

#include "runner/plan/snippet.h"

/*
 * The kernel's text, with each #include "NAME" of a file beside the including one replaced by that
 * file, since a driver knows nothing of the spec's folder. So is any include that is found in
 * `folders`, which ends with NULL or is NULL. Others are left to the driver.
 * `includes` is as for shader_new, and also gets the files that a -I among the options leads to.
 */
char *headers_embed(const Snippet *kernel, const char *options, const char *const *folders,
                    GHashTable *includes, GError **error);
