/* Finds and reads the files that glslang asks for, and remembers them. */
#pragma once

#include "shaders/common/error.h"

/* Files are numbered from 1, in the order of asking. The kernel itself is 0. */
typedef struct {
    unsigned parent;
    char *name;       /* as the directive gives it */
    const char *path; /* interned */
    char *text;
    char *sha256; /* of the text as it was read, in hexadecimal */
} Include;

typedef struct {
    const char *kernel_file;
    const char *library; /* a folder to search after the including file's, or NULL */
    char *(*read)(const char *path, GError **error);
    const char *const *folders; /* the user's, to search between those two; or NULL */
} IncludeRules;

typedef struct {
    IncludeRules rules;
    GArray *files;
    size_t bytes; /* of the kernel and the files, as is the next */
    size_t lines;
    GError *error; /* the first. A SHADER_ERROR has no place yet: it is the directive's */
} Includes;

Includes *includes_new(const IncludeRules *rules, const char *kernel);
void includes_free(Includes *includes);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Includes, includes_free)

/* Returns the file's number; 0 after any error. */
unsigned includes_add(Includes *includes, const char *name, unsigned parent);

const Include *includes_file(const Includes *includes, unsigned number);

/* Adds each file's path and digest to the table. Either may be NULL. */
void includes_note(const Includes *includes, GHashTable *digests);
