#include "runner/reduce/syntax.h"

enum {
    MAX_DEPTH = 200
};

static size_t comment_length(const char *at)
{
    if (g_str_has_prefix(at, "//"))
        return strcspn(at, "\n");
    const char *end = g_str_has_prefix(at, "/*") ? strstr(at + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - at) : 0;
}

static size_t directive_length(const char *start)
{
    const char *at = start;
    while (*at && (*at != '\n' || at[-1] == '\\'))
        at += MAX(comment_length(at), 1);
    return at - start;
}

static size_t token_length(const char *at, TokenKind *kind)
{
    static const char *const signs[] = {
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "^^",
        "++",  "--",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "->"};
    size_t length = 0;
    if (*at == '#') {
        *kind = TOKEN_DIRECTIVE;
        return directive_length(at);
    }
    *kind = g_ascii_isdigit(*at) ? TOKEN_NUMBER : TOKEN_WORD;
    while (g_ascii_isalnum(at[length]) || at[length] == '_' || at[length] & 0x80 ||
           (*kind == TOKEN_NUMBER && at[length] == '.'))
        length++;
    if (length)
        return length;
    *kind = TOKEN_SIGN;
    for (size_t n = 0; n < G_N_ELEMENTS(signs); n++) {
        if (g_str_has_prefix(at, signs[n]))
            return strlen(signs[n]);
    }
    return 1;
}

static void read_tokens(Syntax *syntax)
{
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(unsigned));
    const char *at = syntax->source;
    for (bool is_last = false; !is_last;) {
        while (g_ascii_isspace(*at) || comment_length(at))
            at += MAX(comment_length(at), 1);
        Token token = {TOKEN_SIGN, .begin = at - syntax->source, .match = syntax->tokens->len};
        is_last = !*at;
        size_t length = is_last ? 0 : token_length(at, &token.kind);
        g_autofree char *text = g_strndup(at, length);
        token.text = g_string_chunk_insert_const(syntax->texts, text);
        token.end = token.begin + length;
        if (length && strchr("([{", *at)) {
            g_array_append_val(open, token.match);
        } else if (length && strchr(")]}", *at) && open->len) {
            token.match = g_array_index(open, unsigned, open->len - 1);
            g_array_index(syntax->tokens, Token, token.match).match = syntax->tokens->len;
            g_array_set_size(open, open->len - 1);
        }
        g_array_append_val(syntax->tokens, token);
        at += length;
    }
}

bool syntax_is(const Syntax *syntax, unsigned index, const char *choices)
{
    const char *text = syntax_token(syntax, index)->text;
    size_t length = strlen(text);
    for (const char *at = choices; length && (at = strstr(at + 1, text));) {
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    }
    return false;
}

/* The next token, or the one after the brackets that open here. */
static unsigned step_over(const Syntax *syntax, unsigned index)
{
    return MAX(syntax_token(syntax, index)->match, index) + 1;
}

static bool ends_operand(const Syntax *syntax, unsigned index)
{
    return syntax_token(syntax, index)->kind != TOKEN_SIGN || syntax_is(syntax, index, " ) ] ");
}

GArray *span_split(const Syntax *syntax, Span span, const char *signs)
{
    GArray *parts = g_array_new(false, false, sizeof(Span));
    Span part = {span.first, span.first};
    while (part.end < span.end) {
        if (part.end > part.first && syntax_is(syntax, part.end, signs) &&
            ends_operand(syntax, part.end - 1)) {
            g_array_append_val(parts, part);
            part.first = part.end + 1;
        }
        part.end = MIN(MAX(syntax_token(syntax, part.end)->match, part.end) + 1, span.end);
    }
    if (part.first < part.end)
        g_array_append_val(parts, part);
    return parts;
}

typedef struct {
    Syntax *syntax;
    unsigned lists;
} Parser;

static unsigned read_statement(Parser *parser, Span room, unsigned list, unsigned depth);

static void read_list(Parser *parser, Span room, unsigned depth)
{
    unsigned list = parser->lists++;
    while (room.first < room.end && depth < MAX_DEPTH)
        room.first = read_statement(parser, room, list, depth);
}

/* A block's content, or else a single statement. */
static unsigned read_body(Parser *parser, Span room, unsigned depth, Span *body)
{
    if (!syntax_is(parser->syntax, room.first, " { ")) {
        bool has_room = room.first < room.end && depth < MAX_DEPTH;
        *body =
            (Span){room.first, has_room ? read_statement(parser, room, parser->lists++, depth + 1)
                                        : room.first};
        return body->end;
    }
    unsigned end = MIN(step_over(parser->syntax, room.first), room.end);
    *body = (Span){room.first + 1, MAX(end - 1, room.first + 1)};
    read_list(parser, *body, depth + 1);
    return end;
}

/* The last of two or more words in a row at its start. */
static unsigned declared_name(const Syntax *syntax, unsigned first)
{
    unsigned end = first;
    while (syntax_token(syntax, end)->kind == TOKEN_WORD)
        end++;
    return end - first >= 2 && !syntax_is(syntax, first, " return case ") ? end - 1 : 0;
}

static unsigned read_simple(Parser *parser, Span room, Statement *statement)
{
    const Syntax *syntax = parser->syntax;
    const char *ending = syntax_is(syntax, room.first, " case default ") ? " : " : " ; ";
    statement->name = declared_name(syntax, room.first);
    unsigned at = room.first;
    for (; at < room.end && !syntax_is(syntax, at, ending); at = step_over(syntax, at)) {
        Span content;
        if (statement->depth == 0 && at > room.first && syntax_is(syntax, at, " { ") &&
            syntax_is(syntax, at - 1, " ) "))
            return read_body(parser, (Span){at, room.end}, 0, &content);
        if (syntax_token(syntax, at)->kind == TOKEN_DIRECTIVE)
            return MAX(at, room.first + 1);
    }
    return at + 1;
}

static unsigned read_statement(Parser *parser, Span room, unsigned list, unsigned depth)
{
    const Syntax *syntax = parser->syntax;
    unsigned position = syntax->statements->len;
    Statement statement = {.list = list, .depth = depth};
    g_array_set_size(syntax->statements, position + 1);
    unsigned at = syntax_is(syntax, room.first, " [ ") ? step_over(syntax, room.first) : room.first;
    if (syntax_is(syntax, at, " if for while switch ")) {
        bool is_if = syntax_is(syntax, at, " if ");
        at = read_body(parser, (Span){step_over(syntax, at + 1), room.end}, depth,
                       &statement.bodies[0]);
        if (is_if && at < room.end && syntax_is(syntax, at, " else "))
            at = read_body(parser, (Span){at + 1, room.end}, depth, &statement.bodies[1]);
    } else if (syntax_is(syntax, at, " do ")) {
        at = read_body(parser, (Span){at + 1, room.end}, depth, &statement.bodies[0]);
        at = step_over(syntax, at + 1) + 1;
    } else if (syntax_is(syntax, at, " { ")) {
        at = read_body(parser, (Span){at, room.end}, depth, &statement.bodies[0]);
    } else {
        at = read_simple(parser, (Span){at, room.end}, &statement);
    }
    statement.span = (Span){room.first, CLAMP(at, room.first + 1, room.end)};
    g_array_index(syntax->statements, Statement, position) = statement;
    return statement.span.end;
}

Syntax *syntax_read(const char *source)
{
    Syntax *syntax = g_new(Syntax, 1);
    *syntax = (Syntax){source, g_array_new(false, false, sizeof(Token)),
                       g_array_new(false, false, sizeof(Statement)), g_string_chunk_new(1024)};
    read_tokens(syntax);
    read_list(&(Parser){syntax}, (Span){0, syntax->tokens->len - 1}, 0);
    return syntax;
}

void syntax_free(Syntax *syntax)
{
    g_array_unref(syntax->tokens);
    g_array_unref(syntax->statements);
    g_string_chunk_free(syntax->texts);
    g_free(syntax);
}

char *syntax_tidy(const char *source)
{
    g_autoptr(Syntax) syntax = syntax_read(source);
    GString *text = g_string_new(NULL);
    int depth = 0;
    for (unsigned n = 0; n + 1 < syntax->tokens->len; n++) {
        const Token *token = syntax_token(syntax, n);
        size_t gap = n ? token[-1].end : 0;
        depth -= depth && *token->text == '}';
        if (n && memchr(source + gap, '\n', token->begin - gap))
            g_string_append_printf(text, "\n%*s",
                                   token->kind == TOKEN_DIRECTIVE ? 0 : 4 * MIN(depth, 20), "");
        else if (n && gap < token->begin)
            g_string_append_c(text, ' ');
        g_string_append(text, token->text);
        depth += *token->text == '{';
    }
    return g_string_free(g_string_append_c(text, '\n'), false);
}

unsigned syntax_count_statements(const char *source)
{
    g_autoptr(Syntax) syntax = syntax_read(source);
    unsigned count = 0;
    for (unsigned n = 0; n < syntax->statements->len; n++) {
        const Statement *statement = &g_array_index(syntax->statements, Statement, n);
        count += statement->depth && !syntax_is(syntax, statement->span.first, " { case default ");
    }
    return count;
}
