/* Sets of words, and those of a kernel in OpenCL C. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A set that owns its texts. */
GHashTable *words_new(void);
void words_add(GHashTable *words, const char *format, ...) G_GNUC_PRINTF(2, 3);
GStrv words_sorted(GHashTable *words);

typedef struct {
    GHashTable *calls; /* the functions that it calls and does not define */
    GHashTable *names; /* every identifier outside comments */
} SourceWords;

/* It reads tokens, and runs no preprocessor. */
SourceWords source_words_read(const char *text, size_t size);
void source_words_clear(SourceWords *words);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(SourceWords, source_words_clear)

/* Whether it names the scalar type, signed or not, or a vector of it. */
bool source_words_have_type(const SourceWords *words, const char *type);
