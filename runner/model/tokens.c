/* Splits text into GLSL's tokens. */
#include "runner/model/compiler.h"

enum {
    LONGEST_QUOTE = 40
};

static const char *skip_space(const char *text)
{
    for (;;) {
        const char *comment_end = text[0] == '/' && text[1] == '*' ? strstr(text + 2, "*/") : NULL;
        if (g_ascii_isspace(*text))
            text++;
        else if (comment_end)
            text = comment_end + 2;
        else if (text[0] == '/' && text[1] == '/')
            text += strcspn(text, "\n");
        else
            return text;
    }
}

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

/* Everything that could belong to the number, so that a bad one is reported whole. */
static int number_length(const char *text)
{
    bool hexadecimal = g_ascii_strncasecmp(text, "0x", 2) == 0;
    int length = 1;
    for (;; length++) {
        char next = text[length];
        bool is_sign = (next == '+' || next == '-') && g_ascii_tolower(text[length - 1]) == 'e';
        if (!is_name_character(next) && next != '.' && (!is_sign || hexadecimal))
            return length;
    }
}

static int mark_length(const char *text)
{
    if ((text[1] == text[0] && strchr("<>&|^+-", text[0])) ||
        (text[1] == '=' && strchr("<>=!", text[0])))
        return 2;
    int length = 1;
    while ((text[length] & 0xc0) == 0x80) /* the rest of a character in UTF-8 */
        length++;
    return length;
}

Token token_at(const char *text)
{
    text = skip_space(text);
    if (!*text)
        return (Token){TOKEN_END, text, 0};
    if (g_ascii_isdigit(text[0]) || (text[0] == '.' && g_ascii_isdigit(text[1])))
        return (Token){TOKEN_NUMBER, text, number_length(text)};
    int length = 0;
    while (is_name_character(text[length]))
        length++;
    return length ? (Token){TOKEN_NAME, text, length}
                  : (Token){TOKEN_MARK, text, mark_length(text)};
}

Token token_after(Token token)
{
    return token_at(token.start + token.length);
}

bool token_is(Token token, const char *text)
{
    return *token.start == *text && strncmp(token.start, text, (size_t)token.length) == 0 &&
           !text[token.length];
}

void skip_token(Compiler *compiler)
{
    compiler->source.token = token_after(compiler->source.token);
}

bool accept_token(Compiler *compiler, const char *text)
{
    bool found = token_is(compiler->source.token, text);
    if (found)
        skip_token(compiler);
    return found;
}

void *fail_expected(Compiler *compiler, const char *wanted)
{
    Token token = compiler->source.token;
    if (token.kind == TOKEN_END)
        return fail(compiler, MODEL_ERROR_SYNTAX, "expected %s, but the expression ends", wanted);
    g_autofree char *found = g_utf8_make_valid(token.start, MIN(token.length, LONGEST_QUOTE));
    return fail(compiler, MODEL_ERROR_SYNTAX, "expected %s, but found '%s'", wanted, found);
}

bool expect_token(Compiler *compiler, const char *text)
{
    if (accept_token(compiler, text))
        return true;
    g_autofree char *wanted = g_strdup_printf("'%s'", text);
    fail_expected(compiler, wanted);
    return false;
}

const char *take_name(Compiler *compiler)
{
    Token token = compiler->source.token;
    if (token.kind != TOKEN_NAME)
        return fail_expected(compiler, "a name");
    skip_token(compiler);
    return compiler_own(compiler, g_strndup(token.start, (size_t)token.length));
}
