/* Finding spec files, and multiplying them out into named cases. Needs no device. */
#pragma once

#include <stdint.h>

#include "runner/plan/snippet.h"

/* The characters of a case's name. */
#define NAME_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_.-"

typedef struct Loader Loader;

/* What a run's options impose on all of its cases. */
typedef struct {
    bool optimize;          /* see Plan */
    uint32_t subgroup_size; /* for cases that require none themselves; or 0 */
} Overrides;

/* One file. */
typedef struct {
    char *path;   /* as reached from the command line */
    char *root;   /* the PATH on the command line that led to it */
    char *name;   /* what its cases' names start with */
    char *text;   /* the file's, as UTF-8 */
    char *digest; /* SHA-256 of the text, in hexadecimal */
    GPtrArray *cases;
    bool in_memory;      /* no file has its text */
    unsigned line;       /* where the test starts, for what is wrong with it as a whole */
    unsigned names_line; /* of what gives the cases their names */
    Overrides overrides; /* none, unless its owner sets them */
    const Loader *loader;
    GPtrArray *pool; /* owns the cases' texts and data */
} Spec;

typedef struct {
    const Spec *spec;
    char *name;
    unsigned index;    /* among the spec's cases */
    const char *about; /* or NULL */
    const char *const *tags;
    const void *data; /* its loader's */
} Case;

/* Loads one file, as a worker does to find a case again from its spec's path, name and index. */
Spec *spec_load(const char *path, const char *name, GError **error);
/* Likewise for a text. `path` need not exist: it gives the format, and stands in messages. */
Spec *spec_load_text(const char *path, const char *name, const char *text, GError **error);
void spec_free(Spec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spec, spec_free)

bool case_has_tag(const Case *test, const char *tag);

typedef struct {
    GPtrArray *specs;
    GPtrArray *cases;    /* by path, then in the order of the matrix; no two share a name */
    GPtrArray *problems; /* a GError for each path or file that was left out */
} Suite;

/* Loads files, and the tests below folders. `paths` ends with NULL. */
Suite *suite_load(const char *const *paths);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

/* The folder `name` ("spec", "shaders") that is installed or built with this program, or NULL. */
char *installed_folder(const char *name);
