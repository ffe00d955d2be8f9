#include "runner/fuzz/constructs.h"

#include "runner/reduce/edits.h"
#include "runner/types/type.h"

static void add(GHashTable *constructs, const char *word)
{
    g_hash_table_add(constructs, (void *)g_intern_string(word));
}

static void add_type(GHashTable *constructs, const Type *type)
{
    const ScalarInfo *info = &scalar_info[type->scalar];
    if (type->kind == TYPE_MATRIX)
        add(constructs, "matrix");
    if (info->is_float)
        add(constructs, info->size == 2 ? "half" : info->size == 4 ? "float" : "double");
    else if (info->size != 4)
        add(constructs, info->size == 1 ? "8-bit" : info->size == 2 ? "16-bit" : "64-bit");
}

static bool is_declared(const Syntax *syntax, const char *word)
{
    for (unsigned n = 0; n < syntax->statements->len; n++) {
        unsigned name = g_array_index(syntax->statements, Statement, n).name;
        if (name && syntax_token(syntax, name)->text == word)
            return true;
    }
    return false;
}

static void add_token(GHashTable *constructs, const Syntax *syntax, unsigned index)
{
    static const struct {
        const char *tokens;
        const char *construct;
    } kinds[] = {
        {" for while do ", "loop"},   {" if ? && || ", "branch"},  {" switch ", "switch"},
        {" break continue ", "jump"}, {" shared ", "shared"},      {" / ", "division"},
        {" << >> ", "shift"},         {" inout ", "call"},         {" * ", "product"},
        {" % ", "remainder"},         {" & | ^ ^= ~ ", "bitwise"}, {" - -= ", "difference"},
    };
    const Token *token = syntax_token(syntax, index);
    const Type *type = token->kind == TOKEN_WORD ? type_builtin(token->text) : NULL;
    if (type) {
        add_type(constructs, type);
        return;
    }
    for (size_t n = 0; n < G_N_ELEMENTS(kinds); n++) {
        if (syntax_is(syntax, index, kinds[n].tokens)) {
            add(constructs, kinds[n].construct);
            return;
        }
    }
    if (token->kind == TOKEN_WORD && syntax_is(syntax, index + 1, " ( ") &&
        !syntax_is(syntax, index, " invocation_index return layout ") &&
        !is_declared(syntax, token->text))
        add(constructs, token->text);
}

GHashTable *constructs_of(const json_t *draft)
{
    GHashTable *constructs = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) sources = draft_sources(draft);
    for (unsigned n = 0; n < sources->len; n++) {
        g_autoptr(Syntax) syntax = syntax_read(json_string_value(sources->pdata[n]));
        for (unsigned k = 0; k < syntax->tokens->len; k++)
            add_token(constructs, syntax, k);
    }
    return constructs;
}

unsigned constructs_shared(GHashTable *one, GHashTable *other)
{
    unsigned count = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, one);
    for (void *word; g_hash_table_iter_next(&iterator, &word, NULL);)
        count += g_hash_table_contains(other, word);
    return count;
}

static bool is_common(const char *word)
{
    return g_strv_contains(
        (const char *[]){"branch", "product", "remainder", "bitwise", "difference", "shift", NULL},
        word);
}

/* A longer name is as a rule that of a rarer thing. */
static int by_rarity(const void *first, const void *second)
{
    const char *one = *(const char *const *)first;
    const char *other = *(const char *const *)second;
    int order = is_common(one) - is_common(other);
    order = order ? order : (int)strlen(other) - (int)strlen(one);
    return order ? order : strcmp(one, other);
}

GPtrArray *constructs_ranked(GHashTable *constructs)
{
    GPtrArray *words = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, constructs);
    for (void *word; g_hash_table_iter_next(&iterator, &word, NULL);)
        g_ptr_array_add(words, word);
    g_ptr_array_sort(words, by_rarity);
    return words;
}
