/* A piece of a user's file with its place there, and errors that name that place. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define SPEC_ERROR (spec_error_quark())
GQuark spec_error_quark(void);

/* Every message starts with "FILE:LINE: ", or "FILE: " where no line is at fault. */
typedef enum {
    SPEC_ERROR_FILE,      /* cannot be read */
    SPEC_ERROR_SYNTAX,    /* not in its format, or written so that an expression would be bent */
    SPEC_ERROR_KEY,       /* unknown, repeated or missing */
    SPEC_ERROR_VALUE,     /* not what its key takes */
    SPEC_ERROR_KERNEL,    /* does not compile or validate */
    SPEC_ERROR_UNDEFINED, /* an expectation has no single right value */
    SPEC_ERROR_VACUOUS,   /* checks nothing */
    SPEC_ERROR_LIMIT,     /* past one of crosslane's own limits */
} SpecError;

typedef struct {
    const char *file; /* NULL for what the command line gives */
    unsigned line;
    const char *text;           /* NULL where only the place matters */
    const unsigned *text_lines; /* the file's line for each line of `text`, or NULL: all `line` */
} Snippet;

/* The file's line for a line of the text, counted from 0. */
unsigned snippet_line(const Snippet *snippet, unsigned text_line);

/* Sets an error at the snippet's file and line, and returns false. */
bool snippet_fail(const Snippet *snippet, GError **error, SpecError code, const char *format, ...)
    G_GNUC_PRINTF(4, 5);

/* Fails for a word that is none of `known`, suggesting the nearest. `what` is such as "key". */
bool snippet_fail_unknown(const Snippet *word, GError **error, SpecError code, const char *what,
                          const char *const *known);

/* Finds the text among `words`, which ends with NULL. */
bool snippet_choose(const Snippet *word, const char *const *words, unsigned *choice,
                    GError **error);

/* What is wrong with a kernel is wrong with its spec: turns a SHADER_ERROR into a SPEC_ERROR. */
void blame_spec_for_shader(GError *error);
