#include "runner/fuzz/constructs.h"

#include "runner/reduce/edits.h"
#include "runner/types/type.h"

static void add(GHashTable *constructs, const char *word, unsigned weight)
{
    g_hash_table_insert(constructs, (void *)g_intern_string(word), GUINT_TO_POINTER(weight));
}

static unsigned weight_in(GHashTable *constructs, const char *word)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(constructs, word));
}

static void add_type(GHashTable *constructs, const Type *type)
{
    const ScalarInfo *info = &scalar_info[type->scalar];
    if (type->kind == TYPE_MATRIX)
        add(constructs, "matrix", WEIGHT_OF_FORM);
    if (info->is_float)
        add(constructs,
            info->size == 2   ? "half"
            : info->size == 4 ? "float"
                              : "double",
            WEIGHT_OF_FORM);
    else if (info->size != 4)
        add(constructs, info->size == 8 ? "64-bit" : "narrow", WEIGHT_OF_FORM);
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
        unsigned weight;
    } kinds[] = {
        {" for while do ", "loop", WEIGHT_OF_FORM},   {" switch ", "switch", WEIGHT_OF_FORM},
        {" break continue ", "jump", WEIGHT_OF_SIGN}, {" shared ", "shared", WEIGHT_OF_FORM},
        {" / ", "division", WEIGHT_OF_FORM},          {" if ? && || ", "branch", WEIGHT_OF_SIGN},
        {" << >> ", "shift", WEIGHT_OF_SIGN},         {" * ", "product", WEIGHT_OF_SIGN},
        {" % ", "remainder", WEIGHT_OF_SIGN},         {" & | ^ ^= ~ ", "bitwise", WEIGHT_OF_SIGN},
        {" - -= ", "difference", WEIGHT_OF_SIGN},
    };
    const Token *token = syntax_token(syntax, index);
    const Type *type = token->kind == TOKEN_WORD ? type_builtin(token->text) : NULL;
    if (type) {
        add_type(constructs, type);
        return;
    }
    for (size_t n = 0; n < G_N_ELEMENTS(kinds); n++) {
        if (syntax_is(syntax, index, kinds[n].tokens)) {
            add(constructs, kinds[n].construct, kinds[n].weight);
            return;
        }
    }
    if (token->kind == TOKEN_WORD && syntax_is(syntax, index + 1, " ( ") &&
        !syntax_is(syntax, index, " invocation_index main return layout ")) {
        bool is_own = is_declared(syntax, token->text);
        add(constructs, is_own ? "call" : token->text,
            is_own ? WEIGHT_OF_FORM : WEIGHT_OF_FUNCTION);
    }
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

unsigned constructs_weigh_shared(GHashTable *one, GHashTable *other)
{
    unsigned total = 0;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, one);
    for (void *word; g_hash_table_iter_next(&iterator, &word, NULL);)
        total += weight_in(other, word);
    return total;
}

static int by_weight(const void *first, const void *second, void *constructs)
{
    const char *one = *(const char *const *)first;
    const char *other = *(const char *const *)second;
    int order = (int)weight_in(constructs, other) - (int)weight_in(constructs, one);
    return order ? order : strcmp(one, other);
}

GPtrArray *constructs_ranked(GHashTable *constructs)
{
    GPtrArray *words = g_ptr_array_new();
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, constructs);
    for (void *word; g_hash_table_iter_next(&iterator, &word, NULL);)
        g_ptr_array_add(words, word);
    g_ptr_array_sort_with_data(words, by_weight, constructs);
    return words;
}
