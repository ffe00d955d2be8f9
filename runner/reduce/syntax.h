/* Just enough of the syntax that GLSL and OpenCL C share to cut a source at sensible places. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef enum {
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_SIGN,
    TOKEN_DIRECTIVE, /* a whole line of the preprocessor's */
} TokenKind;

typedef struct {
    TokenKind kind;
    const char *text; /* interned by the Syntax */
    size_t begin;     /* bytes */
    size_t end;
    unsigned match; /* of a bracket: its partner. Of any other token: itself */
} Token;

/* Tokens from `first` up to `end`. */
typedef struct {
    unsigned first;
    unsigned end;
} Span;

typedef struct {
    Span span;
    unsigned list;  /* those with the same number follow one another, in one block */
    unsigned depth; /* 0 outside functions */
    unsigned name;  /* the token that it declares, or 0 */
    Span bodies[2]; /* of a branch, loop or block; empty where it has none */
} Statement;

typedef struct {
    const char *source;
    GArray *tokens;     /* without comments. The last is an empty one */
    GArray *statements; /* each before those inside it */
    GStringChunk *texts;
} Syntax;

/* Takes any text. It must outlive the result. */
Syntax *syntax_read(const char *source);
void syntax_free(Syntax *syntax);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Syntax, syntax_free)

static inline const Token *syntax_token(const Syntax *syntax, unsigned index)
{
    return &g_array_index(syntax->tokens, Token, MIN(index, syntax->tokens->len - 1));
}

/* Whether the token is one of the words in `choices`, each of which has a space before and after.
 */
bool syntax_is(const Syntax *syntax, unsigned index, const char *choices);

/* The Spans between those of the signs that have an operand before them, outside any brackets. */
GArray *span_split(const Syntax *syntax, Span span, const char *signs);

/* The source without comments and empty lines, indented by its braces. */
char *syntax_tidy(const char *source);

/* Those inside functions, but for bare blocks and labels. */
unsigned syntax_count_statements(const char *source);
