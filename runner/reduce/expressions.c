/* Puts one of an expression's parts, or a constant, in its place. Types are left to the compiler.
 */
#include "runner/reduce/edits.h"
#include "runner/types/type.h"

typedef struct {
    GArray *edits;
    json_t *source;
    const Syntax *syntax;
} Shrinker;

static void replace(const Shrinker *shrinker, Span span, const char *text)
{
    Splicer splicer = splicer_start(shrinker->syntax);
    splicer_replace(&splicer, span, text);
    splicer_finish(&splicer, shrinker->edits, shrinker->source);
}

/* Splits at the signs that bind least. A single part if it has none. */
static GArray *operands_of(const Syntax *syntax, Span span)
{
    static const char *const levels[] = {
        " ? : ", " || ^^ && ", " | ^ & ", " == != < > <= >= ", " << >> ", " + - ", " * / % "};
    for (size_t n = 0;; n++) {
        GArray *parts = span_split(syntax, span, levels[n]);
        if (parts->len > 1 || n + 1 == G_N_ELEMENTS(levels))
            return parts;
        g_array_unref(parts);
    }
}

static void replace_by_part(const Shrinker *shrinker, Span whole, Span part, bool needs_brackets)
{
    g_autofree char *text = span_text(shrinker->syntax, part);
    g_autoptr(GArray) operands = operands_of(shrinker->syntax, part);
    g_autofree char *wrapped =
        g_strdup_printf(needs_brackets && operands->len > 1 ? "(%s)" : "%s", text);
    replace(shrinker, whole, wrapped);
}

/* `whole` is the span itself, or has brackets around it. */
static void shrink_operators(const Shrinker *shrinker, Span span, Span whole)
{
    g_autoptr(GArray) parts = operands_of(shrinker->syntax, span);
    for (unsigned n = 0; n < parts->len && parts->len > 1; n++) {
        Span part = g_array_index(parts, Span, n);
        replace_by_part(shrinker, whole, part, whole.first < span.first);
        if (parts->len > 2 && n > 0)
            replace(shrinker, (Span){part.first - 1, part.end}, "");
    }
}

/* The second keeps a fault that needs invocations to differ. */
static void replace_by_simplest(const Shrinker *shrinker, Span span)
{
    replace(shrinker, span, "1u");
    if (strstr(shrinker->syntax->source, "invocation_index()"))
        replace(shrinker, span, "invocation_index()");
}

/* A name with all the indices and members after it, unless that is assigned to. */
static void shrink_access(const Shrinker *shrinker, unsigned name)
{
    const Syntax *syntax = shrinker->syntax;
    unsigned end = name + 1;
    while (syntax_is(syntax, end, " [ . "))
        end = MAX(syntax_token(syntax, end)->match, end + 1) + 1;
    if (end > name + 1 && end < syntax->tokens->len && !syntax_is(syntax, end, " = += -= ^= ") &&
        !syntax_is(syntax, name - 1, " . "))
        replace_by_simplest(shrinker, (Span){name, end});
}

static void shrink_call(const Shrinker *shrinker, unsigned name, Span content)
{
    const Syntax *syntax = shrinker->syntax;
    Span whole = {name, content.end + 1};
    g_autoptr(GArray) arguments = span_split(syntax, content, " , ");
    bool is_constructor = type_builtin(syntax_token(syntax, name)->text);
    if (is_constructor)
        replace(shrinker, content, "1");
    else
        replace_by_simplest(shrinker, whole);
    for (unsigned n = 0; n < arguments->len; n++) {
        Span argument = g_array_index(arguments, Span, n);
        replace_by_part(shrinker, whole, argument, true);
        if (is_constructor && arguments->len > 1)
            replace_by_part(shrinker, content, argument, false);
        shrink_operators(shrinker, argument, argument);
    }
}

static void shrink_brackets(const Shrinker *shrinker, unsigned open)
{
    const Syntax *syntax = shrinker->syntax;
    Span content = {open + 1, syntax_token(syntax, open)->match};
    Span whole = {open, content.end + 1};
    if (content.end <= content.first || syntax_is(syntax, open - 1, " for layout "))
        return;
    if (syntax_is(syntax, open, " [ ")) {
        replace(shrinker, content, "0");
        shrink_operators(shrinker, content, content);
    } else if (syntax_is(syntax, open - 1, " if while switch ")) {
        replace(shrinker, content,
                syntax_is(syntax, open - 1, " if ")      ? "true"
                : syntax_is(syntax, open - 1, " while ") ? "false"
                                                         : "1u");
        shrink_operators(shrinker, content, content);
    } else if (syntax_token(syntax, open - 1)->kind == TOKEN_WORD &&
               !syntax_is(syntax, open - 1, " return ")) {
        if (!syntax_is(syntax, whole.end, " { "))
            shrink_call(shrinker, open - 1, content);
    } else {
        replace_by_simplest(shrinker, whole);
        replace_by_part(shrinker, whole, content, true);
        shrink_operators(shrinker, content, whole);
        if (syntax_is(syntax, content.first, " - ~ ! "))
            replace(shrinker, (Span){content.first, content.first + 1}, "");
    }
}

/* What stands after the sign of an assignment, or after `return`. */
static void shrink_value(const Shrinker *shrinker, const Statement *statement)
{
    const Syntax *syntax = shrinker->syntax;
    if (statement->bodies[0].first || !syntax_is(syntax, statement->span.end - 1, " ; "))
        return;
    g_autoptr(GArray) sides = span_split(
        syntax, (Span){statement->span.first, statement->span.end - 1}, " = += -= *= ^= |= &= ");
    bool returns = syntax_is(syntax, statement->span.first, " return ");
    if (sides->len < (returns ? 1 : 2))
        return;
    Span value = g_array_index(sides, Span, sides->len - 1);
    value.first += returns;
    shrink_operators(shrinker, value, value);
}

void edits_of_expressions(GArray *edits, json_t *source, const Syntax *syntax)
{
    Shrinker shrinker = {edits, source, syntax};
    for (unsigned n = 1; n < syntax->tokens->len; n++) {
        const Token *token = syntax_token(syntax, n);
        if (syntax_is(syntax, n, " ( [ "))
            shrink_brackets(&shrinker, n);
        else if (token->kind == TOKEN_WORD)
            shrink_access(&shrinker, n);
        else if (token->kind == TOKEN_NUMBER && strlen(token->text) > 4)
            replace(&shrinker, (Span){n, n + 1},
                    strchr(token->text, '.')   ? "1.0"
                    : strchr(token->text, 'u') ? "1u"
                                               : "1");
    }
    for (unsigned n = 0; n < syntax->statements->len; n++)
        shrink_value(&shrinker, &g_array_index(syntax->statements, Statement, n));
}
