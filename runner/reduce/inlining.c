/* Puts a variable's value, or a function's body, where it is used. */
#include "runner/reduce/edits.h"

static bool same_word(const Syntax *syntax, unsigned one, unsigned other)
{
    return syntax_token(syntax, one)->text == syntax_token(syntax, other)->text;
}

/* In brackets, unless it is one token, one call or in brackets already. */
static char *as_operand(const Syntax *syntax, Span value)
{
    g_autofree char *text = span_text(syntax, value);
    bool is_whole = value.end - value.first == 1 ||
                    syntax_token(syntax, value.end - 1)->match <= value.first + 1;
    return g_strdup_printf(is_whole ? "%s" : "(%s)", text);
}

/* Of a declaration or an assignment to a name, up to `end`. */
static void inline_value(GArray *edits, json_t *source, const Syntax *syntax,
                         const Statement *statement, unsigned end)
{
    unsigned name = statement->name ? statement->name : statement->span.first;
    Span value = {name + 2, statement->span.end - 1};
    if (!syntax_is(syntax, name + 1, " = ") || value.first >= value.end)
        return;
    g_autofree char *operand = as_operand(syntax, value);
    Splicer splicer = splicer_start(syntax);
    splicer_replace(&splicer, statement->span, "");
    bool is_assigned = false;
    for (unsigned n = statement->span.end; n < end; n++) {
        if (!same_word(syntax, n, name))
            continue;
        bool is_target = syntax_is(syntax, n + 1, " = += -= *= ^= |= &= ++ -- ");
        if (!is_target)
            splicer_replace(&splicer, (Span){n, n + 1}, operand);
        is_assigned |= is_target && statement->name;
    }
    if (is_assigned || splicer.splices->len == 1)
        g_array_set_size(splicer.splices, 0);
    splicer_finish(&splicer, edits, source);
}

/* The token that names the function, if only one after its definition does; otherwise 0. */
static unsigned find_only_call(const Syntax *syntax, const Statement *function)
{
    unsigned call = 0;
    for (unsigned n = function->span.end; n < syntax->tokens->len; n++) {
        if (!same_word(syntax, n, function->name))
            continue;
        if (call || !syntax_is(syntax, n + 1, " ( "))
            return 0;
        call = n;
    }
    return call;
}

/* The innermost that ends after the token and starts no later. */
static const Statement *statement_around(const Syntax *syntax, unsigned token)
{
    const Statement *found = NULL;
    for (unsigned n = 0; n < syntax->statements->len; n++) {
        const Statement *statement = &g_array_index(syntax->statements, Statement, n);
        if (statement->span.first <= token && token < statement->span.end)
            found = statement;
    }
    return found;
}

static Span within_brackets(const Syntax *syntax, unsigned open)
{
    return (Span){open + 1, MAX(syntax_token(syntax, open)->match, open + 1)};
}

/* Each as a variable that starts as its argument. What the function gave back through one is lost.
 */
static void declare_parameters(GString *text, const Syntax *syntax, unsigned name, unsigned call)
{
    g_autoptr(GArray) parameters = span_split(syntax, within_brackets(syntax, name + 1), " , ");
    g_autoptr(GArray) arguments = span_split(syntax, within_brackets(syntax, call + 1), " , ");
    for (unsigned n = 0; n < MIN(parameters->len, arguments->len); n++) {
        Span parameter = g_array_index(parameters, Span, n);
        parameter.first += syntax_is(syntax, parameter.first, " in out inout ");
        g_autofree char *declaration = span_text(syntax, parameter);
        g_autofree char *argument = span_text(syntax, g_array_index(arguments, Span, n));
        g_string_append_printf(text, "%s = %s;\n", declaration, argument);
    }
}

/* Its body goes before the statement that calls it, and what it returns last in the call's place.
 */
static void inline_function(GArray *edits, json_t *source, const Syntax *syntax,
                            const Statement *function)
{
    unsigned call = find_only_call(syntax, function);
    const Statement *caller = call ? statement_around(syntax, call) : NULL;
    if (!caller || !syntax_is(syntax, function->span.end - 1, " } "))
        return;
    Span body = within_brackets(syntax, syntax_token(syntax, function->span.end - 1)->match);
    const Statement *last = statement_around(syntax, body.end - 1);
    bool returns = syntax_is(syntax, last->span.first, " return ") && last->depth == 1;
    g_autofree char *result =
        returns && last->span.first + 2 < last->span.end
            ? as_operand(syntax, (Span){last->span.first + 1, last->span.end - 1})
            : g_strdup("");
    g_autoptr(GString) text = g_string_new(NULL);
    declare_parameters(text, syntax, function->name, call);
    g_autofree char *code =
        span_text(syntax, (Span){body.first, returns ? last->span.first : body.end});
    g_string_append_printf(text, "%s\n", code);
    Splicer splicer = splicer_start(syntax);
    splicer_replace(&splicer, function->span, "");
    splicer_replace(&splicer, (Span){caller->span.first, caller->span.first}, text->str);
    splicer_replace(&splicer, (Span){call, within_brackets(syntax, call + 1).end + 1}, result);
    splicer_finish(&splicer, edits, source);
}

void edits_of_inlining(GArray *edits, json_t *source, const Syntax *syntax, const GPtrArray *list)
{
    for (unsigned n = 0; n < list->len; n++) {
        const Statement *statement = list->pdata[n];
        /* An assigned value is only put into the next statement. */
        const Statement *last = list->pdata[MIN(statement->name ? UINT_MAX : n + 1, list->len - 1)];
        if (statement->name && syntax_is(syntax, statement->name + 1, " ( "))
            inline_function(edits, source, syntax, statement);
        else
            inline_value(edits, source, syntax, statement, last->span.end);
    }
}
