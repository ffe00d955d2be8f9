/* Removes runs of statements, and puts a construct's body in its place. */
#include "runner/reduce/edits.h"
#include "runner/types/type.h"

static bool is_named_within(const Syntax *syntax, const char *name, Span span)
{
    for (unsigned n = span.first; n < span.end; n++) {
        if (syntax_token(syntax, n)->text == name)
            return true;
    }
    return false;
}

/* A declaration that is still used stays, with the simplest value. */
static void remove_statement(Splicer *splicer, const Statement *statement, bool is_used)
{
    const Syntax *syntax = splicer->syntax;
    if (!is_used) {
        splicer_replace(splicer, statement->span, "");
        return;
    }
    const char *type = syntax_token(syntax, statement->name - 1)->text;
    if (!syntax_is(syntax, statement->name + 1, " = ") || !type_builtin(type))
        return;
    Span value = {statement->name + 2, statement->span.end - 1};
    g_autofree char *one = g_strdup_printf("%s(1)", type);
    g_autofree char *old = span_text(syntax, value);
    if (value.first < value.end && strlen(one) < strlen(old))
        splicer_replace(splicer, value, one);
}

static void remove_run(GArray *edits, json_t *source, const Syntax *syntax, const GPtrArray *list,
                       Span run)
{
    const Statement *last = list->pdata[run.end - 1];
    Span rest = {last->span.end, last->depth
                                     ? ((const Statement *)list->pdata[list->len - 1])->span.end
                                     : syntax->tokens->len};
    Splicer splicer = splicer_start(syntax);
    for (unsigned n = run.first; n < run.end; n++) {
        const Statement *statement = list->pdata[n];
        const char *name = syntax_token(syntax, statement->name)->text;
        remove_statement(&splicer, statement,
                         statement->name &&
                             (g_str_equal(name, "main") || is_named_within(syntax, name, rest)));
    }
    splicer_finish(&splicer, edits, source);
}

/* Halves, quarters and so on. A function's last statement is often one that must stay. */
static void remove_runs(GArray *edits, json_t *source, const Syntax *syntax, const GPtrArray *list)
{
    unsigned count = list->len;
    remove_run(edits, source, syntax, list, (Span){count - 1, count});
    if (count > 1)
        remove_run(edits, source, syntax, list, (Span){0, count});
    for (unsigned size = 1; size < 2 * (count - 1); size *= 2) {
        for (unsigned end = count - 1; end; end -= MIN(size, end))
            remove_run(edits, source, syntax, list, (Span){end - MIN(size, end), end});
    }
}

static void replace(GArray *edits, json_t *source, const Syntax *syntax, Span span,
                    const char *text)
{
    Splicer splicer = splicer_start(syntax);
    splicer_replace(&splicer, span, text);
    splicer_finish(&splicer, edits, source);
}

/* What makes sense only inside the construct goes with it. A loop's counter stays. */
static char *unwrapped(const Syntax *syntax, const Statement *statement, Span body)
{
    unsigned head = statement->span.first;
    head = syntax_is(syntax, head, " [ ") ? syntax_token(syntax, head)->match + 1 : head;
    GString *text = g_string_new(NULL);
    Span start = {head + 2, head + 2};
    while (syntax_is(syntax, head, " for ") && start.end < body.first &&
           !syntax_is(syntax, start.end++, " ; "))
        continue;
    g_autofree char *counter = span_text(syntax, start);
    g_autofree char *content = span_text(syntax, body);
    g_string_printf(text, "\n%s\n%s\n", counter, content);
    if (!syntax_is(syntax, head, " switch "))
        return g_string_free(text, false);
    g_autoptr(GRegex) labels =
        g_regex_new("\\b(case [^:]*|default):|\\bbreak;", G_REGEX_RAW, 0, NULL);
    g_autofree char *whole = g_string_free(text, false);
    return g_regex_replace_literal(labels, whole, -1, 0, "", 0, NULL);
}

static void unwrap(GArray *edits, json_t *source, const Syntax *syntax, const Statement *statement)
{
    for (unsigned n = 0; n < G_N_ELEMENTS(statement->bodies); n++) {
        if (statement->bodies[n].first == statement->bodies[n].end)
            continue;
        g_autofree char *text = unwrapped(syntax, statement, statement->bodies[n]);
        replace(edits, source, syntax, statement->span, text);
    }
    Span otherwise = {statement->bodies[0].end, statement->span.end};
    otherwise.first += syntax_is(syntax, otherwise.first, " } ");
    if (statement->bodies[1].first)
        replace(edits, source, syntax, otherwise, "");
    unsigned first = statement->span.first;
    if (syntax_is(syntax, first, " [ "))
        replace(edits, source, syntax, (Span){first, syntax_token(syntax, first)->match + 1}, "");
}

/* An #if goes with its #endif. */
static void remove_conditionals(GArray *edits, json_t *source, const Syntax *syntax)
{
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(unsigned));
    for (unsigned n = 0; n < syntax->tokens->len; n++) {
        const Token *token = syntax_token(syntax, n);
        const char *word =
            token->kind == TOKEN_DIRECTIVE ? token->text + strspn(token->text, "# \t") : "";
        if (g_str_has_prefix(word, "if"))
            g_array_append_val(open, n);
        if (!g_str_has_prefix(word, "endif") || !open->len)
            continue;
        unsigned first = g_array_index(open, unsigned, open->len - 1);
        g_autofree char *content = span_text(syntax, (Span){first + 1, n});
        replace(edits, source, syntax, (Span){first, n + 1}, "");
        replace(edits, source, syntax, (Span){first, n + 1}, content);
        g_array_set_size(open, open->len - 1);
    }
}

void edits_of_statements(GArray *edits, json_t *source, const Syntax *syntax)
{
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    for (unsigned n = 0; n < syntax->statements->len; n++) {
        Statement *statement = &g_array_index(syntax->statements, Statement, n);
        while (lists->len <= statement->list)
            g_ptr_array_add(lists, g_ptr_array_new());
        g_ptr_array_add(lists->pdata[statement->list], statement);
        unwrap(edits, source, syntax, statement);
    }
    for (unsigned n = 0; n < lists->len; n++) {
        const GPtrArray *list = lists->pdata[n];
        if (list->len)
            remove_runs(edits, source, syntax, list);
        edits_of_inlining(edits, source, syntax, list);
    }
    remove_conditionals(edits, source, syntax);
}
