/* Finding spec files, and multiplying them out into named cases. Needs no device. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SPEC_ERROR (spec_error_quark())
GQuark spec_error_quark(void);

/* Every message starts with "FILE:LINE: ", or "FILE: " where no line is at fault. */
typedef enum {
    SPEC_ERROR_FILE,      /* cannot be read */
    SPEC_ERROR_SYNTAX,    /* not YAML, or YAML that would bend an expression */
    SPEC_ERROR_KEY,       /* unknown, repeated or missing */
    SPEC_ERROR_VALUE,     /* not what its key takes */
    SPEC_ERROR_KERNEL,    /* does not compile or validate */
    SPEC_ERROR_UNDEFINED, /* an expectation has no single right value */
    SPEC_ERROR_VACUOUS,   /* checks nothing */
    SPEC_ERROR_LIMIT,     /* past one of crosslane's own limits */
} SpecError;

typedef struct Matrix Matrix;
typedef struct Node Node;
typedef struct PiglitTest PiglitTest;

/* One file. */
typedef struct {
    char *path;   /* as reached from the command line */
    char *root;   /* the PATH on the command line that led to it */
    char *name;   /* what its cases' names start with */
    char *text;   /* the file's, as UTF-8 */
    char *digest; /* SHA-256 of the text, in hexadecimal */
    GPtrArray *cases;
    const Node *document;
    const Matrix *matrix;
    GPtrArray *pool; /* owns those two, and the cases' texts */
} Spec;

typedef struct {
    const Spec *spec;
    char *name;
    unsigned index;       /* among the spec's cases */
    unsigned combination; /* of the matrix */
    const char *about;    /* or NULL */
    const char *const *tags;
    const PiglitTest *piglit; /* NULL unless the file is one of piglit's, which has no matrix */
} Case;

/* Loads one file, as a worker does to find a case again from its spec's path, name and index. */
Spec *spec_load(const char *path, const char *name, GError **error);
void spec_free(Spec *spec);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Spec, spec_free)

bool case_has_tag(const Case *test, const char *tag);

typedef struct {
    GPtrArray *specs;
    GPtrArray *cases;    /* by path, then in the order of the matrix; no two share a name */
    GPtrArray *problems; /* a GError for each path or file that was left out */
} Suite;

/* Loads files, and the specs and piglit tests below folders. `paths` ends with NULL. */
Suite *suite_load(const char *const *paths);
void suite_free(Suite *suite);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

/* The folder `name` ("spec", "shaders") that is installed or built with this program, or NULL. */
char *installed_folder(const char *name);
