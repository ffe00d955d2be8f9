/*
 * Reads a script word by word. The first error is kept; from then on the text seems to have ended,
 * and each function returns something harmless.
 */
#pragma once

#include <stdint.h>

#include "runner/plan/pool.h"
#include "runner/plan/snippet.h"

typedef struct {
    const char *at;
    const char *file;
    unsigned line;
    Pool *pool;    /* owns the snippets that are made */
    GString *word; /* the latest */
    GError *error; /* a SPEC_ERROR, or BACKEND_ERROR_UNSUPPORTED */
} Cursor;

Cursor cursor_start(const char *file, const char *text, Pool *pool);
void cursor_clear(Cursor *cursor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cursor, cursor_clear)

/* Passes on the error, if there is one. */
bool cursor_finish(Cursor *cursor, GError **error);

void cursor_fail(Cursor *cursor, SpecError code, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* For a script that may be right, but uses what the format names. */
void cursor_skip(Cursor *cursor, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the line has another word. */
bool cursor_more(Cursor *cursor);
/* Likewise for the text: passes over the ends of lines. */
bool cursor_more_lines(Cursor *cursor);
/* The line must have no more words. */
void cursor_end_line(Cursor *cursor);
/* Whether a block that was opened at `line` goes on. If not, its END is taken. */
bool cursor_in_block(Cursor *cursor, unsigned line);

/* The line must have another word; `what` describes it. It lasts until the next is read. */
const char *cursor_word(Cursor *cursor, const char *what);
/* Likewise, but the pool keeps it. */
const Snippet *cursor_name(Cursor *cursor, const char *what);
/* The index of the next word among `words`, which ends with NULL. */
unsigned cursor_choose(Cursor *cursor, const char *what, const char *const *words);
/* Takes the next word if it is this one. */
bool cursor_accept(Cursor *cursor, const char *word);
void cursor_expect(Cursor *cursor, const char *word);

/* Takes the text up to `end` as it stands. */
const Snippet *cursor_take_text(Cursor *cursor, const char *end);

typedef struct {
    bool is_integer;
    uint64_t bits; /* of an integer, in two's complement */
    double value;
} Number;

bool cursor_has_number(Cursor *cursor);
Number cursor_number(Cursor *cursor, const char *what);
uint32_t cursor_count(Cursor *cursor, const char *what);
