#include "runner/load/amber/cursor.h"

#include <errno.h>
#include <string.h>

#include "backends/backend.h"
#include "runner/load/files.h"

#define BLANKS " \t\r\f"

Cursor cursor_start(const char *file, const char *text, Pool *pool)
{
    return (Cursor){text, file, 1, pool, g_string_new(NULL)};
}

void cursor_clear(Cursor *cursor)
{
    g_string_free(cursor->word, true);
    g_clear_error(&cursor->error);
}

bool cursor_finish(Cursor *cursor, GError **error)
{
    if (!cursor->error)
        return true;
    g_propagate_error(error, g_steal_pointer(&cursor->error));
    return false;
}

void cursor_fail(Cursor *cursor, SpecError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!cursor->error)
        snippet_fail(&(Snippet){cursor->file, cursor->line}, &cursor->error, code, "%s", cause);
}

void cursor_skip(Cursor *cursor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *what = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!cursor->error)
        backend_skip(&cursor->error, "crosslane does not support %s", what);
}

bool cursor_more(Cursor *cursor)
{
    while (!cursor->error) {
        cursor->at += strspn(cursor->at, BLANKS);
        if (*cursor->at == '#')
            cursor->at += strcspn(cursor->at, "\n");
        const char *end =
            *cursor->at == '\\' ? cursor->at + 1 + strspn(cursor->at + 1, BLANKS) : "";
        if (*end != '\n')
            return *cursor->at && *cursor->at != '\n';
        cursor->at = end + 1;
        cursor->line++;
    }
    return false;
}

bool cursor_more_lines(Cursor *cursor)
{
    while (!cursor_more(cursor)) {
        if (cursor->error || !*cursor->at)
            return false;
        cursor->at++;
        cursor->line++;
    }
    return true;
}

void cursor_end_line(Cursor *cursor)
{
    if (cursor_more(cursor))
        cursor_fail(cursor, SPEC_ERROR_SYNTAX, "expected the end of the line, and found \"%s\"",
                    cursor_word(cursor, "a word"));
}

bool cursor_in_block(Cursor *cursor, unsigned line)
{
    if (cursor_more_lines(cursor))
        return !cursor_accept(cursor, "END");
    cursor->line = line;
    cursor_fail(cursor, SPEC_ERROR_SYNTAX, "this block has no END");
    return false;
}

static bool starts_number(const char *text)
{
    text += *text == '-';
    return g_ascii_isdigit(text[*text == '.']) ||
           (!g_ascii_strncasecmp(text, "nan", 3) && strchr(BLANKS "\n", text[3]));
}

static size_t word_length(const char *text)
{
    if (starts_number(text))
        return strcspn(text, BLANKS "\n,():%#");
    if (strchr(",():%", *text))
        return 1;
    size_t inside = *text == '"' ? strcspn(text + 1, "\"\n") : 0;
    return *text == '"' && text[inside + 1] == '"' ? inside + 2 : strcspn(text, BLANKS "\n,()");
}

const char *cursor_word(Cursor *cursor, const char *what)
{
    g_string_truncate(cursor->word, 0);
    if (!cursor_more(cursor)) {
        cursor_fail(cursor, SPEC_ERROR_SYNTAX, "expected %s, and found the end of the line", what);
        return cursor->word->str;
    }
    size_t length = word_length(cursor->at);
    size_t quote = length > 1 && *cursor->at == '"' && cursor->at[length - 1] == '"';
    g_string_append_len(cursor->word, cursor->at + quote, (gssize)(length - 2 * quote));
    cursor->at += length;
    return cursor->word->str;
}

static const Snippet *keep(const Cursor *cursor, char *text)
{
    Snippet snippet = {cursor->file, cursor->line, pool_own(cursor->pool, text)};
    return pool_own(cursor->pool, g_memdup2(&snippet, sizeof snippet));
}

const Snippet *cursor_name(Cursor *cursor, const char *what)
{
    return keep(cursor, g_strdup(cursor_word(cursor, what)));
}

unsigned cursor_choose(Cursor *cursor, const char *what, const char *const *words)
{
    g_autofree char *wanted = g_strconcat("the ", what, NULL);
    const char *word = cursor_word(cursor, wanted);
    for (unsigned n = 0; words[n]; n++) {
        if (g_str_equal(word, words[n]))
            return n;
    }
    if (!cursor->error)
        snippet_fail_unknown(&(Snippet){cursor->file, cursor->line, word}, &cursor->error,
                             SPEC_ERROR_KEY, what, words);
    return 0;
}

bool cursor_accept(Cursor *cursor, const char *word)
{
    if (!cursor_more(cursor) || !g_str_has_prefix(cursor->at, word) ||
        word_length(cursor->at) != strlen(word))
        return false;
    cursor->at += strlen(word);
    return true;
}

void cursor_expect(Cursor *cursor, const char *word)
{
    if (!cursor_accept(cursor, word))
        cursor_fail(cursor, SPEC_ERROR_SYNTAX, "expected %s, and found \"%s\"", word,
                    cursor_word(cursor, word));
}

const Snippet *cursor_take_text(Cursor *cursor, const char *end)
{
    const Snippet *text = keep(cursor, g_strndup(cursor->at, end - cursor->at));
    cursor->line += count_character(cursor->at, end - cursor->at, '\n');
    cursor->at = end;
    return text;
}

bool cursor_has_number(Cursor *cursor)
{
    return cursor_more(cursor) && starts_number(cursor->at);
}

Number cursor_number(Cursor *cursor, const char *what)
{
    const char *word = cursor_word(cursor, what);
    bool is_negative = *word == '-';
    const char *digits = word + is_negative;
    char *end;
    errno = 0;
    uint64_t magnitude = g_ascii_strtoull(digits, &end, g_str_has_prefix(digits, "0x") ? 16 : 10);
    if (starts_number(word) && !*end && !errno) {
        uint64_t bits = is_negative ? -magnitude : magnitude;
        return (Number){true, bits, is_negative && bits ? -(double)magnitude : (double)magnitude};
    }
    Number number = {.value = g_ascii_strtod(word, &end)};
    if (!starts_number(word) || *end)
        cursor_fail(cursor, SPEC_ERROR_VALUE, "expected %s, and found \"%s\"", what, word);
    return number;
}

uint32_t cursor_count(Cursor *cursor, const char *what)
{
    Number number = cursor_number(cursor, what);
    if (number.is_integer && number.bits <= UINT32_MAX)
        return number.bits;
    cursor_fail(cursor, SPEC_ERROR_VALUE, "%s must be a whole number from 0 to %u, and is %s", what,
                UINT32_MAX, cursor->word->str);
    return 0;
}
